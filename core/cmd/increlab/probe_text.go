package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (p *probing) tell(indent string, text messages.Text) {
	fmt.Fprintln(p.out, indent+oneLine(p.say(text)))
}

func (p *probing) showProbed(model probedModel) {
	if len(model.Events) == 0 {
		return
	}
	p.grid(model.Probed).print(p.out, "")
	fmt.Fprintln(p.out)
	for _, found := range model.witnesses() {
		p.showWitness("", found)
	}
	p.showUntried("", model.Events)
	none := p.say(messages.New("probecommand.none"))
	for _, input := range model.Inputs {
		p.tell("", messages.New("probecommand.roles", "input", input.Name(),
			"key", cmp.Or(strings.Join(input.Key, ", "), none), "event_time", cmp.Or(input.EventTime, none), "loaded_at", cmp.Or(input.LoadedAt, none)))
	}
	p.showAssumed(model.Assumptions)
	others := otherPanes(model.Probed)
	for _, pane := range others {
		for _, assumption := range pane.Assumptions {
			p.tell(pane.ID+": ", messages.New("command.assumed", "text", assumption.Message))
		}
	}
	fmt.Fprintln(p.out)
	if len(others) > 0 && model.named == nil {
		p.tell("", messages.New("probecommand.name_a_pane", "id", others[0].ID))
	}
	if slices.ContainsFunc(model.Events, held) || slices.ContainsFunc(others, func(pane scenario.PaneProbed) bool { return slices.ContainsFunc(pane.Events, held) }) {
		p.tell("", messages.New("probecommand.no_proof"))
	}
	p.showOutcome(model)
}

func held(result scenario.EventResult) bool { return result.Verdict == scenario.Holds }

// showOutcome is the last line, which says what the exit status does and does not mean.
func (p *probing) showOutcome(model probedModel) {
	switch {
	case model.Error != nil:
	case model.untried():
		p.tell("", messages.New("probecommand.nothing_tried"))
	case model.failing():
		p.tell("", messages.New("probecommand.fails", "events", eventIDs(model.Events, model.failsOn)))
	case model.Fails():
		p.showBaselined("", model)
	case slices.ContainsFunc(model.Events, func(result scenario.EventResult) bool { return result.Verdict == scenario.Breaks }):
		p.tell("", messages.New("probecommand.only_unneeded"))
	}
}

func eventIDs(results []scenario.EventResult, wanted func(scenario.EventResult) bool) string {
	var ids []string
	for _, result := range results {
		if wanted(result) {
			ids = append(ids, string(result.Event))
		}
	}
	return strings.Join(ids, ", ")
}

// grid has a line for each event, and a column for each strategy, the model's own first.
func (p *probing) grid(probed scenario.Probed) table {
	own := messages.New("probecommand.own")
	if at := slices.IndexFunc(probed.Panes, func(pane scenario.PaneProbed) bool { return pane.Own }); at >= 0 {
		own = messages.New("probecommand.own_pane", "id", probed.Panes[at].ID)
	}
	lines := table{{p.say(messages.New("probecommand.event")), ""}}
	for _, event := range scenario.Events() {
		lines = append(lines, []string{event.Title(p.language), string(event)})
	}
	for _, pane := range append([]scenario.PaneProbed{{ID: p.say(own), Events: probed.Events}}, otherPanes(probed)...) {
		labels := map[scenario.Event]string{}
		for _, result := range pane.Events {
			labels[result.Event] = result.Label
		}
		lines[0] = append(lines[0], pane.ID)
		for i, event := range scenario.Events() {
			lines[i+1] = append(lines[i+1], cmp.Or(labels[event], "-"))
		}
	}
	return lines
}

// showUntried says each reason once.
func (p *probing) showUntried(indent string, results []scenario.EventResult) {
	for i, result := range results {
		alike := func(other scenario.EventResult) bool { return !wasTried(other) && other.Message == result.Message }
		if slices.IndexFunc(results, alike) == i {
			p.tell(indent, messages.New("probecommand.not_tried", "events", eventIDs(results, alike), "why", result.Message+" ["+result.Reason+"]"))
		}
	}
}

func (p *probing) showWitness(indent string, found witness) {
	heading := messages.New("probecommand.heading", "event", found.Event.Title(p.language), "verdict", found.Label)
	if found.pane != "" {
		heading = messages.New("probecommand.heading_in_pane", "event", found.Event.Title(p.language), "id", found.pane, "verdict", found.Label)
	}
	p.tell(indent, heading)
	indent += "  "
	fmt.Fprintln(p.out, indent+oneLine(found.Message))
	if found.Scenario == nil {
		fmt.Fprintln(p.out)
		return
	}
	for _, input := range found.Scenario.Inputs {
		if input.CSV != "" || input.Model == "" {
			p.showHistory(indent, input, len(found.Scenario.Timeline))
		}
	}
	for i, moment := range found.Scenario.Timeline {
		line := p.say(messages.New("command.run", "number", i+1, "now", moment.Now))
		if len(moment.Vars) > 0 {
			line += "  vars: " + spellVars(moment.Vars)
		}
		fmt.Fprintln(p.out, indent+line)
	}
	switch run := found.Result; {
	case run == nil:
	case run.Error != nil:
		p.tell(indent, messages.New("command.run_failed", "error", p.describe(run.Error)))
	case run.Verdict != nil:
		p.tell(indent, messages.New("probecommand.table", "number", found.Run, "summary", run.Verdict.Summary))
		p.tableAfter(*run).fitted().print(p.out, indent+"  ")
	}
	fmt.Fprintln(p.out)
}

func spellVars(vars scenario.Object) string {
	spelled, _ := plainjson.Marshal(vars) // They are those of a valid scenario.
	return string(spelled)
}

// showHistory prints an input's rows, each with the runs that see it.
func (p *probing) showHistory(indent string, input scenario.Input, runs int) {
	if input.CSV == "" {
		return
	}
	rows, err := samples.Read(input)
	if err != nil {
		fmt.Fprintln(p.out, input.CSV)
		return
	}
	if len(rows.Rows) == 0 {
		p.tell(indent, messages.New("probecommand.no_rows", "input", input.Name()))
		return
	}
	lines := table{append(columnNames(rows.Columns), p.say(messages.New("probecommand.seen_by")))}
	for _, row := range rows.Rows {
		first, last := max(row.FirstRun, 1), cmp.Or(row.LastRun, runs)
		seenBy := strconv.Itoa(first)
		if last > first {
			seenBy += "-" + strconv.Itoa(last)
		}
		lines = append(lines, append(cellTexts(row.Cells), seenBy))
	}
	p.tell(indent, messages.New("probecommand.input", "input", input.Name()))
	lines.fitted().print(p.out, indent+"  ")
}
