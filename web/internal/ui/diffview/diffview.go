// Package diffview sets the SQL of two panes against each other: two strategies, warehouses, kinds of run or states of the model.
package diffview

import (
	"cmp"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type view struct {
	app.Compo
	kit.Env
	Choice   state.DiffChoice
	Document string
	// Result has the document's own panes, which are not asked for twice.
	Result state.Result
	// Varied is each side's scenario, or nil for one that wants a pin when there is none.
	Varied [2]*scenario.Scenario
	CanPin bool

	asked [2]answer.Comparison
	shown *pair
}

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	choice := s.View.Diff
	return &view{
		Env: env, Choice: choice, Document: s.ID, Result: s.Result, CanPin: s.CanPin(),
		Varied: [2]*scenario.Scenario{s.Variation(choice.Sides[0]), s.Variation(choice.Sides[1])},
	}
}

func (v *view) Render() app.UI {
	current := v.follow()
	return app.Elem("div").Class("diff-view").Body(
		app.If(!v.Bare, v.controls()),
		answer.LineWith(v.Env, v.shown != nil && (v.Result.Stale || !current), share.For(v.Env, "diff-share", messages.New("share.this_diff"), state.Piece{}),
			app.Elem("b").Class("diff-summary").Text(v.summary())),
		app.Elem("div").ID("diff").Role("region").Aria("label", v.Say(messages.New("diff.view"))).TabIndex(0).Body(
			app.Elem("div").Body(v.pinContents()),
			app.Elem("div").Class("diff-sides").Body(v.diffSide(0), v.diffSide(1)),
			app.Elem("div").Class("diff-lines").Body(v.blocks()...),
		),
	)
}

// controls choose the kind of diff, and keep the pin.
func (v *view) controls() app.UI {
	position := func(kind state.DiffKind, label messages.Text) app.UI {
		return kit.Button("").ID("diff-"+string(kind)).Aria("pressed", v.Choice.Kind() == kind).Text(v.Say(label)).
			OnClick(v.On(func(s *state.State) { s.ChooseDiff(kind) }), kind)
	}
	pinLabel := messages.New("diff.pin")
	if v.Choice.Pin != nil {
		pinLabel = messages.New("diff.pin_again")
	}
	unpin := func(s *state.State) {
		v.Host.Focus("#diff-pin")
		s.View.Diff.Pin = nil
	}
	return app.Elem("div").Class("view-controls").Body(
		app.Elem("div").Class("switch", "diff-kinds").Role("group").Aria("label", v.Say(messages.New("diff.kinds"))).Body(
			position(state.DiffStrategies, messages.New("diff.strategies")),
			position(state.DiffWarehouses, messages.New("across.diff_kind")),
			position(state.DiffRuns, messages.New("diff.runs")),
			position(state.DiffPinned, messages.New("diff.pinned_kind")),
		),
		kit.Button("").ID("diff-swap").Text(v.Say(messages.New("diff.swap"))).OnClick(v.On(func(s *state.State) { s.View.Diff.Swap() })),
		app.Elem("div").Class("diff-pinning").Hidden(v.ReadOnly).Body(
			kit.Button("").ID("diff-unpin").Hidden(v.Choice.Pin == nil).Text(v.Say(messages.New("diff.unpin"))).OnClick(v.On(unpin)),
			kit.Button("").ID("diff-pin").Title(v.Say(messages.New("diff.pin_hint"))).Disabled(!v.CanPin).Text(v.Say(pinLabel)).OnClick(v.On((*state.State).Pin)),
		),
	)
}

// pinContents says what the pin holds, and opens on the texts that it was made from.
func (v *view) pinContents() app.UI {
	pin := v.Choice.Pin
	if pin == nil {
		return nil
	}
	title := messages.New("diff.pin_holds", "name", cmp.Or(pin.Name, scenario.DefaultName), "warehouse", form.WarehouseOf(*pin).Name, "run", runLabel(*pin))
	body := []app.UI{app.Elem("summary").Text(v.Say(title))}
	for _, source := range state.Sources(*pin) {
		label := kit.EditorLabel(source.Name)
		if label.IsZero() {
			label = messages.New("export.override")
		}
		body = append(body, app.Elem("b").Text(v.Say(label)), app.Elem("pre").Attr("translate", "no").Text(source.Text))
	}
	return app.Elem("details").ID("diff-pin-holds").Body(body...)
}

func (v *view) summary() string {
	d := v.shown
	switch {
	case d == nil:
		return v.Say(messages.New("diff.waiting"))
	case d.lines == nil:
		return v.Say(messages.New("diff.nothing"))
	}
	return d.lines.Summary(v.Language)
}

func (v *view) blocks() (blocks []app.UI) {
	if v.shown == nil || v.shown.lines == nil {
		return nil
	}
	folds := 0
	for _, block := range v.shown.lines.Blocks {
		shown := true
		if block.Folds > 0 {
			number := folds
			folds, shown = folds+1, v.shown.expanded[number]
			blocks = append(blocks, kit.Button("diff-fold").Aria("expanded", shown).Text(v.Say(messages.New("diff.unchanged", "count", block.Folds))).
				OnClick(kit.Do(func() { v.shown.expanded[number] = !v.shown.expanded[number] }), number))
		}
		if shown {
			blocks = append(blocks, app.Elem("div").Attr("translate", "no").Body(app.Raw(block.HTML)))
		}
	}
	return blocks
}
