package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
)

// probedPanes are the IDs of the panes whose verdicts the view shows. "all" stands for every one.
func (d *Document) probedPanes() []string {
	if len(d.comparison.Panes) == 0 {
		return []string{"all"}
	}
	wanted := idsOf(d.picked())
	open := present.ChosenPane(d.comparison.Panes, d.openPane())
	switch {
	case open == nil || d.view.Event == "":
	case d.view.Bare:
		wanted = []string{open.ID}
	case !slices.Contains(wanted, open.ID):
		wanted = append(wanted, open.ID)
	}
	return wanted
}

// Probe shows the grid, and then the view's witness or else the first. A bare view has only the witness that it names, or only the grid.
func (d *Document) Probe(search func(panes []string) scenario.Probed) (Piece, *scenario.Error) {
	event := scenario.Event(d.view.Event)
	if event != "" && !slices.Contains(scenario.Events(), event) {
		return Piece{}, d.misuse(messages.New("piece.no_event", "event", d.view.Event, "known", strings.Join(present.EventNames(), ", ")))
	}
	wanted := d.probedPanes()
	probed := search(wanted)
	piece := Piece{Title: d.say(messages.New("piece.probe_title", "name", d.name())), Timeless: true}
	if probed.Error != nil && d.comparison.Error != nil {
		return d.failedModel(piece)
	}
	if probed.Error != nil {
		return Piece{}, probed.Error
	}
	all := probeview.Columns(d.comparison, probed)
	columns := slices.DeleteFunc(slices.Clone(all), func(c probeview.Column) bool {
		return wanted[0] != "all" && !slices.Contains(wanted, c.ID) && (c.ID != "" || !d.showsOwn(wanted))
	})
	open, event, failure := d.openVerdict(all, columns, event)
	if failure != nil {
		return Piece{}, failure
	}
	if !d.view.Bare || d.view.Event == "" {
		piece.Blocks = d.grid(columns, probed.Summary)
	}
	if verdict := open.Result(event); verdict != nil && (d.view.Event != "" || !d.view.Bare && verdict.Verdict == scenario.Breaks) {
		piece.Blocks = append(piece.Blocks, d.witness(open, verdict))
	}
	piece.Blocks = append(piece.Blocks, d.searchedBy(probed, columns)...)
	return piece, nil
}

// openPane is the ID of the pane in view, or empty for the model's own. If that is not picked, the first that is takes its place.
func (d *Document) openPane() string {
	if picked := idsOf(d.picked()); d.view.Pane == "" && !d.showsOwn(picked) {
		return picked[0]
	}
	return d.view.Pane
}

// showsOwn is also true of a model whose strategy has no pane, which could not be picked.
func (d *Document) showsOwn(wanted []string) bool {
	own := present.ChosenPane(d.comparison.Panes, "")
	return own == nil || slices.Contains(wanted, own.ID)
}

// openVerdict is the cell that the view names or, without an event, the first that breaks in the columns on show.
func (d *Document) openVerdict(all, shown []probeview.Column, event scenario.Event) (probeview.Column, scenario.Event, *scenario.Error) {
	id := d.openPane()
	if own := present.ChosenPane(d.comparison.Panes, ""); own != nil && own.ID == id {
		id = ""
	}
	named := func(c probeview.Column) bool { return c.ID == id }
	breaks := func(c probeview.Column) bool {
		verdict := c.Result(probeview.FirstBreak(c.Events))
		return verdict != nil && verdict.Verdict == scenario.Breaks
	}
	if event != "" {
		at := slices.IndexFunc(all, named)
		if at < 0 {
			return probeview.Column{}, "", d.noPane(id, idsOf(d.comparison.Panes))
		}
		return all[at], event, nil
	}
	at := slices.IndexFunc(shown, func(c probeview.Column) bool { return named(c) && breaks(c) })
	if at < 0 {
		at = slices.IndexFunc(shown, breaks)
	}
	if at < 0 {
		return probeview.Column{}, "", nil
	}
	return shown[at], probeview.FirstBreak(shown[at].Events), nil
}

func (d *Document) grid(columns []probeview.Column, summary string) (blocks []figure.Block) {
	table := figure.Table{Head: []string{d.say(messages.New("breakit.when"))}, Keys: 1}
	for _, c := range columns {
		head := []string{cmp.Or(c.Title, d.say(messages.New("probecommand.own"))), c.Variant}
		if c.ID == "" {
			head = append(head, d.say(messages.New("export.own")))
		} else if c.StandIn {
			head[1] = d.say(messages.New("breakit.stand_in"))
		}
		table.Head = append(table.Head, strings.Join(slices.DeleteFunc(head, func(line string) bool { return line == "" }), "\n"))
	}
	for _, event := range scenario.Events() {
		row := []figure.Cell{{Text: event.Title(d.language)}}
		for _, c := range columns {
			cell := figure.Cell{Text: d.say(messages.New("breakit.pending")), Tone: figure.Quiet}
			if verdict := c.Result(event); verdict != nil {
				cell = figure.Cell{Text: verdict.Label, Tone: probeTone(verdict)}
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	if !d.view.Bare && summary != "" && len(columns) > 0 && columns[0].ID == "" {
		blocks = append(blocks, figure.Text{Text: summary})
	}
	return append(blocks, table, d.remark(messages.New("breakit.no_proof")))
}

func probeTone(verdict *scenario.EventResult) figure.Tone {
	switch {
	case verdict.Verdict == scenario.NotTried:
		return figure.Quiet
	case verdict.HoldsDays != nil && *verdict.HoldsDays > 0:
		return figure.Warning
	case verdict.Verdict == scenario.Holds:
		return figure.Good
	}
	return figure.Bad
}

// searchedBy says why the first column's events were not tried, and what the verdicts rest on. A bare view keeps only why nothing was tried.
func (d *Document) searchedBy(probed scenario.Probed, columns []probeview.Column) (blocks []figure.Block) {
	if len(columns) == 0 {
		return nil
	}
	var reasons []string
	events, tried := map[string][]string{}, false
	for _, verdict := range columns[0].Events {
		if verdict.Verdict != scenario.NotTried {
			tried = true
			continue
		}
		if events[verdict.Message] == nil {
			reasons = append(reasons, verdict.Message)
		}
		events[verdict.Message] = append(events[verdict.Message], verdict.Event.Title(d.language))
	}
	untried := figure.Note{Tone: figure.Quiet, Title: present.Titled(d.say(messages.New("piece.not_tried")), columns[0].Name())}
	for _, why := range reasons {
		if len(events[why]) < len(scenario.Events()) {
			why = d.labelled(strings.Join(events[why], " / "), why)
		}
		untried.Items = append(untried.Items, why)
	}
	if len(reasons) > 0 && (!d.view.Bare || !tried && d.view.Event == "") {
		blocks = append(blocks, untried)
	}
	var assumptions []scenario.Assumption
	for _, input := range probed.Inputs {
		roles, _, _, _ := probeview.Roles(input, d.language)
		assumptions = append(assumptions, scenario.Assumption{Message: roles})
	}
	assumptions = append(assumptions, probed.Assumptions...)
	for _, c := range columns {
		for _, assumption := range c.Assumptions {
			assumptions = append(assumptions, scenario.Assumption{Message: d.labelled(c.Name(), assumption.Message)})
		}
	}
	return append(blocks, d.assumed(assumptions)...)
}
