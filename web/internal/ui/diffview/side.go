package diffview

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// variation is an entry of a side's menu of states.
type variation struct {
	value string
	label messages.Text
	// side has no pane, which the other menu chooses.
	side scenario.DiffSide
}

func variations() []variation {
	run := func(kind state.RunKind, label messages.Text) variation {
		return variation{string(kind), label, scenario.DiffSide{Run: string(kind)}}
	}
	return []variation{
		{"now", messages.New("diff.now"), scenario.DiffSide{}},
		run(state.FirstRun, messages.New("page.run_first")),
		run(state.IncrementalRun, messages.New("page.run_incremental")),
		run(state.FullRefresh, messages.New("page.run_full_refresh")),
		{"pinned", messages.New("diff.pinned"), scenario.DiffSide{Pinned: true}},
	}
}

func runLabel(s scenario.Scenario) messages.Text {
	kind, all := (&state.Document{Scenario: s}).RunKind(), variations()
	return all[slices.IndexFunc(all, func(v variation) bool { return v.side.Run == string(kind) })].label
}

// diffSide heads a column: its menus, and all that is not plain fact about its SQL.
func (v *view) diffSide(index int) app.UI {
	name := []messages.Text{messages.New("diff.left"), messages.New("diff.right")}[index]
	panes, notes := []scenario.Pane(nil), []app.UI(nil)
	if v.shown != nil {
		panes, notes = v.shown.sides[index].comparison.Panes, v.sideNotes(index)
	}
	return app.Elem("div").Class("diff-side").DataSet("side", index).Role("group").Aria("label", v.Say(name)).Body(
		app.Elem("div").Class("diff-menus").Body(v.sideMenus(index, name, panes)...),
		app.Elem("div").Class("diff-notes").Body(notes...),
	)
}

// sideMenus choose a side. A bare embed only names it.
func (v *view) sideMenus(index int, name messages.Text, panes []scenario.Pane) []app.UI {
	if !v.Bare {
		return []app.UI{
			v.strategyMenu(index, panes).Aria("label", v.Say(messages.New("diff.side_strategy", "side", name))),
			v.warehouseMenu(index).Aria("label", v.Say(messages.New("across.side_warehouse", "side", name))),
			v.variationMenu(index).Aria("label", v.Say(messages.New("diff.side_state", "side", name))),
		}
	}
	choice := v.Choice.Sides[index]
	title := choice.Pane
	if pane := present.ChosenPane(panes, choice.Pane); pane != nil {
		title = present.Title(*pane)
	}
	return []app.UI{app.Elem("h2").Text(title + kit.When(choice.Pinned, " · "+v.Say(messages.New("diff.pinned"))))}
}

func (v *view) strategyMenu(index int, panes []scenario.Pane) app.HTMLElem {
	if len(panes) == 0 {
		panes = v.Result.Comparison.Panes
	}
	current, options := v.Choice.Sides[index].Pane, []kit.Option{{Value: ownStrategy, Label: v.Say(messages.New("diff.own"))}}
	for _, pane := range present.InOrder(panes) {
		if options = append(options, kit.Option{Value: pane.ID, Label: present.Title(pane)}); pane.Own {
			options[0].Label = v.Say(messages.New("diff.own_is", "pane", present.Title(pane)))
		}
	}
	if current == "" {
		current = ownStrategy
	} else if !slices.ContainsFunc(options, func(o kit.Option) bool { return o.Value == current }) {
		options = append(options, kit.Option{Value: current, Label: v.titleOf(current)})
	}
	return v.Menu("diff-pane-"+strconv.Itoa(index), current, options, func(s *state.State, id string) {
		if id == ownStrategy {
			id = ""
		}
		s.View.Diff.SetPane(index, id)
	}).DataSet("value", current)
}

// ownStrategy is the menu's value for a side that names no pane.
const ownStrategy = "own"

func (v *view) variationMenu(index int) app.HTMLElem {
	chosen, all := v.Choice.Sides[index], variations()
	var current string
	var options []kit.Option
	for _, entry := range all {
		options = append(options, kit.Option{Value: entry.value, Label: v.Say(entry.label)})
		if entry.side.Pinned == chosen.Pinned && (chosen.Pinned || entry.side.Run == chosen.Run) {
			current = entry.value
		}
	}
	return v.Menu("diff-state-"+strconv.Itoa(index), current, options, func(s *state.State, value string) {
		if at := slices.IndexFunc(all, func(v variation) bool { return v.value == value }); at >= 0 {
			chosen := &s.View.Diff.Sides[index]
			chosen.Run, chosen.Pinned = all[at].side.Run, all[at].side.Pinned
		}
	}).DataSet("value", current)
}

func (v *view) sideNotes(index int) []app.UI {
	side := v.shown.sides[index]
	pane, warehouse := side.pane, form.WarehouseOf(side.scenario).Name
	hint := func(text messages.Text) []app.UI { return []app.UI{app.Elem("p").Class("diff-hint").Text(v.Say(text))} }
	switch {
	case side.choice.Pinned && v.Choice.Pin == nil:
		return hint(messages.New("diff.no_pin"))
	case pane == nil && v.asked[index].Failure(v.Env) != nil:
		return []app.UI{v.asked[index].Failure(v.Env)}
	case pane == nil && side.comparison.Error != nil:
		return []app.UI{v.sideError(side, messages.New("page.mark_error"), *side.comparison.Error)}
	case pane == nil && side.choice.Pane == "":
		return hint(messages.New("diff.no_own"))
	case pane == nil:
		return hint(messages.New("diff.no_pane", "warehouse", warehouse, "pane", v.titleOf(side.choice.Pane)))
	}
	notes := []app.UI{app.Elem("p").Class("diff-facts").Body(
		app.Elem("span").Text(warehouse+" · "+v.Say(runLabel(side.scenario))+" · "+v.Say(present.StepCount(*pane))),
		app.If(form.WarehouseOf(pane.Scenario).Name != warehouse, v.Mark("elsewhere", messages.New("page.on_warehouse", "warehouse", form.WarehouseOf(pane.Scenario).Name))),
	)}
	if v.Statement != "" {
		notes = append(notes, hint(messages.New("embed.statement_alone", "action", v.Statement))...)
	}
	if side.choice.Warehouse != "" {
		notes = append(notes, app.Elem("p").Class("across-hint").Text(v.Say(messages.New("across.untranslated"))))
	}
	if side.comparison.Refused(*pane) {
		notes = append(notes, v.Note("refusal", messages.New("page.refusal"), app.Elem("p").Text(pane.Refusal.Message)))
	}
	if pane.Error != nil {
		notes = append(notes, v.sideError(side, messages.New("page.pane_error"), *pane.Error))
	}
	if len(pane.Assumptions) > 0 {
		// A pane's own note has buttons that edit the document, which a variation is not.
		items := kit.Each(pane.Assumptions, func(a scenario.Assumption) app.UI { return app.Elem("li").Text(a.Message) })
		notes = append(notes, v.Note("assumption", messages.New("page.assumptions"), app.Elem("ul").Body(items...)))
	}
	return notes
}

// sideError does not lead to the editor from a pinned side, whose lines are no longer there.
func (v *view) sideError(side side, title messages.Text, problem scenario.Error) app.UI {
	if side.choice.Pinned {
		problem.Line = 0
	}
	return v.ErrorNote(title, problem)
}

// warehouseMenu takes a side to another warehouse.
func (v *view) warehouseMenu(index int) app.HTMLElem {
	const here = "here"
	options := []kit.Option{{Value: here, Label: v.Say(messages.New("across.here"))}}
	for _, warehouse := range form.Warehouses() {
		options = append(options, kit.Option{Value: warehouse.ID, Label: warehouse.Name})
	}
	current := cmp.Or(v.Choice.Sides[index].Warehouse, here)
	return v.Menu("diff-warehouse-"+strconv.Itoa(index), current, options, func(s *state.State, adapter string) {
		if adapter == here {
			adapter = ""
		}
		s.View.Diff.Sides[index].Warehouse = adapter
	}).DataSet("value", current)
}

// titleOf names a pane that a side's warehouse lacks, as the document's own warehouse does.
func (v *view) titleOf(id string) string {
	if pane := present.ChosenPane(v.Result.Comparison.Panes, id); pane != nil {
		return present.Title(*pane)
	}
	return id
}
