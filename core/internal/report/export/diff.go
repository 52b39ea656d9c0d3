package export

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/diff"
	"github.com/increlab/increlab/core/scenario"
)

// diffSide is one pane of a variation on the scenario.
type diffSide struct {
	choice     scenario.DiffSide
	scenario   scenario.Scenario
	comparison scenario.Comparison
	pane       scenario.Pane
}

// Diff shows the view's diff. Without one, that is of its two panes, or else the page's first pair.
func (d *Document) Diff() (Piece, *scenario.Error) {
	chosen := cmp.Or(d.view.Diff, present.DiffOf(d.comparison.Panes, d.view.Panes))
	piece := Piece{Title: d.say(messages.New("piece.diff_title", "name", d.name()))}
	if len(d.comparison.Panes) == 0 && d.view.Diff == nil {
		return d.failedModel(piece)
	}
	left, failure := d.diffSide(chosen.Left, chosen.Pinned)
	if failure != nil {
		return Piece{}, failure
	}
	right, failure := d.diffSide(chosen.Right, chosen.Pinned)
	if failure != nil {
		return Piece{}, failure
	}
	names := [2]string{d.sideName(left), d.sideName(right)}
	if (chosen.Left.Pinned || chosen.Right.Pinned) && !d.view.Bare {
		piece.Blocks = d.pinnedSources(*chosen.Pinned)
	}
	var assumptions []scenario.Assumption
	for i, side := range []*diffSide{&left, &right} {
		piece.Blocks = append(piece.Blocks, d.sideStoppers(*side, names[i])...)
		for _, assumption := range side.pane.Assumptions {
			assumptions = append(assumptions, scenario.Assumption{Message: d.labelled(names[i], assumption.Message)})
		}
		if len(side.pane.Steps) == 0 {
			why := cmp.Or(side.pane.Error, side.pane.Refusal, &scenario.Error{Code: diag.Unsupported, Message: d.say(messages.New("diff.nothing"))})
			return Piece{}, &scenario.Error{Code: why.Code, Message: d.labelled(names[i], why.Message)}
		}
	}
	if failure := d.keepStatement(&left.pane, &right.pane); failure != nil {
		return Piece{}, failure
	}
	view := diff.Between(left.pane, right.pane, dialectOf, d.language)
	unfolded := slices.Contains(d.view.Unfolded, left.pane.ID) || slices.Contains(d.view.Unfolded, right.pane.ID)
	piece.Blocks = append(piece.Blocks, figure.Text{Text: view.Summary(d.language)}, figure.Diff{Left: names[0], Right: names[1], Lines: d.diffLines(view.Unified(unfolded))})
	if chosen.Left.Warehouse != "" || chosen.Right.Warehouse != "" {
		piece.Blocks = append(piece.Blocks, d.remark(messages.New("across.untranslated")))
	}
	piece.Blocks = append(piece.Blocks, d.assumed(assumptions)...)
	return piece, nil
}

func (d *Document) diffSide(choice scenario.DiffSide, pinned *scenario.Scenario) (diffSide, *scenario.Error) {
	side := diffSide{choice: choice, scenario: d.scenario, comparison: d.comparison}
	if choice.Pinned && pinned == nil {
		return side, d.misuse(messages.New("piece.no_pin"))
	}
	if choice.Pinned {
		side.scenario = *pinned
	}
	side.scenario = onRun(side.scenario, choice.Run)
	if choice.Warehouse != "" {
		side.comparison = report.On(new(analysis.Cache), side.scenario, choice.Warehouse, d.language)
		side.scenario.Adapter = choice.Warehouse
	} else if choice.Pinned || choice.Run != "" {
		side.comparison = report.CompareWith(new(analysis.Cache), side.scenario, report.Extras{}, d.language)
	}
	switch pane := present.ChosenPane(side.comparison.Panes, choice.Pane); {
	case pane != nil:
		side.pane = *pane
		return side, nil
	case side.comparison.Error != nil:
		return side, side.comparison.Error
	case choice.Pane == "":
		return side, d.misuse(messages.New("diff.no_own"))
	}
	return side, d.misuse(messages.New("diff.no_pane", "warehouse", warehouseTitle(side.scenario), "pane", choice.Pane))
}

// onRun is a scenario on a DiffSide's kind of run.
func onRun(s scenario.Scenario, kind string) scenario.Scenario {
	switch {
	case kind == "":
		return s
	case kind == "first":
		s.Existing = &scenario.Existing{Kind: "none"}
	case s.Existing != nil && s.Existing.Kind == "none":
		s.Existing = nil
	}
	s.Run.FullRefresh = kind == "full_refresh"
	return s
}

func (d *Document) sideName(side diffSide) string {
	parts := []string{present.Title(side.pane), warehouseTitle(side.pane.Scenario), d.say(runKind(side.scenario))}
	if side.choice.Pinned {
		parts = append(parts, d.say(messages.New("diff.pinned")))
	}
	parts = append(parts, d.assumingMark(side.pane.Assumptions)...)
	return strings.Join(parts, " · ")
}

func (d *Document) sideStoppers(side diffSide, name string) (blocks []figure.Block) {
	if side.comparison.Refused(side.pane) {
		blocks = append(blocks, d.refusalOf(side.pane))
	}
	if side.pane.Error != nil {
		blocks = append(blocks, d.errorNote(messages.New("piece.labelled", "label", name, "text", messages.New("page.pane_error")), side.pane.Error))
	}
	return append(blocks, d.placeholdersOf(side.pane)...)
}

func (d *Document) diffLines(rows []diff.Row) []figure.DiffLine {
	lines := make([]figure.DiffLine, len(rows))
	for i, row := range rows {
		// Once statements are left out, a step's place is not its number.
		if row.Step > 0 && d.view.Statement == "" {
			row.Text = strconv.Itoa(row.Step) + ". " + row.Text
		}
		for _, placeholder := range row.Placeholders {
			for at := placeholder[0]; at < placeholder[1]; at++ {
				row.Inks[at] = figure.Placeholder
			}
		}
		lines[i] = figure.DiffLine{Line: figure.Line{Text: row.Text, Inks: row.Inks}, Change: figure.Change(row.Sign), Words: row.Words, Remark: row.Remark}
	}
	return lines
}

// keepStatement cuts panes down to the statements that have the view's action, if it names one.
func (d *Document) keepStatement(left, right *scenario.Pane) *scenario.Error {
	if failure := d.checkAction([]scenario.Pane{*left, *right}); failure != nil {
		return failure
	}
	left.Steps, right.Steps = present.StepsWithAction(left.Steps, d.view.Statement), present.StepsWithAction(right.Steps, d.view.Statement)
	return nil
}

// pinnedSources are the pinned scenario's texts that differ from those above them.
func (d *Document) pinnedSources(pinned scenario.Scenario) (blocks []figure.Block) {
	current := d.sourceCards(d.scenario)
	for _, card := range d.sourceCards(pinned) {
		if !slices.ContainsFunc(current, func(other figure.Card) bool { return reflect.DeepEqual(card, other) }) {
			card.Title = d.labelled(d.say(messages.New("diff.pinned")), card.Title)
			blocks = append(blocks, card)
		}
	}
	return blocks
}
