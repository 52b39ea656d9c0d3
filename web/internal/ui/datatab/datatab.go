// Package datatab is the Data tab: a grid for each input's sample rows, the runs, and the buttons that make test cases.
package datatab

import (
	"cmp"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/sheet"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// view stays in the tree while its tab is hidden, with no props that change, and so keeps its grids and its undo.
type view struct {
	app.Compo
	kit.Env
	Document string
	Shown    bool
	// Data has the scenario's inputs and timeline, and no more. Inputs are those that the model reads.
	Data   scenario.Scenario
	Inputs []scenario.Input

	book *sheet.Book
	// bookOf is the ID of the document that book belongs to.
	bookOf string
	// target names the input in which the buttons make a mishap.
	target string
	// pasted says that the field with the focus is behind its cell.
	pasted bool
}

// New draws the tab, if it is on show.
func New(env kit.Env, s *state.State) app.UI {
	v := &view{Env: env, Document: s.ID, Shown: s.View.Tab == state.TabData}
	if !v.Shown {
		return v
	}
	v.Data, v.Inputs = scenario.Scenario{Inputs: s.Scenario.Inputs, Timeline: s.Scenario.Timeline}, s.Result.Comparison.Inputs
	if len(s.Result.Comparison.Panes) == 0 {
		v.Inputs = s.Scenario.Inputs
	}
	return v
}

// edit changes the scenario through the book, unless another document has been opened since the tab was drawn.
func (v *view) edit(s *state.State, change func(*scenario.Scenario)) {
	if s.ID == v.bookOf {
		change(&s.Scenario)
		// An action needs the whole scenario, and goes on while the tab is hidden.
		v.ask(s.Scenario, nil)
		v.Update()
	}
}

func (v *view) on(change func(*scenario.Scenario)) app.EventHandler {
	return v.On(func(s *state.State) { v.edit(s, change) })
}

// typing is on, for the kit's controls.
func (v *view) typing(change func(*scenario.Scenario, string)) func(*state.State, string) {
	return func(s *state.State, text string) { v.edit(s, func(now *scenario.Scenario) { change(now, text) }) }
}

func (v *view) ask(about scenario.Scenario, inputs []scenario.Input) {
	book, document := v.book, v.bookOf
	book.Ask(v.Host.Workers(), about, inputs, v.Language, func(accept func(*scenario.Scenario)) {
		v.Host.Send(func(s *state.State) {
			if v.book == book && s.ID == document {
				v.edit(s, accept)
			}
		})
	})
}

func (v *view) sync() {
	v.ask(v.Data, v.Inputs)
	if v.pasted && !v.Host.Find(`.data-table[aria-busy="true"]`).Truthy() {
		if field := v.Host.Find(".data-grid [data-value][data-row]:focus"); field.Truthy() {
			field.Set("value", field.Call("getAttribute", "data-value"))
		}
		v.pasted = false
	}
}

func (v *view) Render() app.UI {
	if v.bookOf != v.Document {
		v.book, v.bookOf, v.target = new(sheet.Book), v.Document, ""
	}
	tab := app.Elem("div").Class("data-tab")
	if !v.Shown {
		return tab
	}
	v.Host.AfterDraw(v.sync)
	tables := make([]app.UI, len(v.Inputs))
	for i, input := range v.Inputs {
		tables[i] = v.table("data-"+strconv.Itoa(i), sheet.Listed(v.Data, input))
	}
	return tab.Body(
		app.Elem("div").Class("data-scroll").Body(
			app.Elem("div").Body(v.listedTwice()),
			v.actions(),
			app.Elem("div").Body(tables...),
			app.Elem("p").Class("data-hint data-none").Hidden(len(v.Inputs) > 0).Text(v.Say(messages.New("data.no_inputs"))),
			v.timeline(),
		),
		v.status(),
	)
}

// listedTwice lets the user choose between two lists of one input, which only a file or a link can bring.
func (v *view) listedTwice() app.UI {
	first, second, found := sheet.ListedTwice(v.Data)
	if !found {
		return nil
	}
	choice := func(kept, dropped int) app.UI {
		keep := func(s *scenario.Scenario) {
			v.book.Unlist(s, dropped)
			v.FocusSoon("#data-undo")
		}
		return app.Elem("div").Body(
			app.Elem("pre").Class("need-sql").TabIndex(0).Text(cmp.Or(v.Data.Inputs[kept].CSV, v.Say(messages.New("data.row_count", "rows", 0)))),
			kit.Button("").DataSet("keep", kept).Text(v.Say(messages.New("data.keep_these"))).OnClick(v.on(keep), dropped),
		)
	}
	return app.Elem("div").ID("data-twice").Class("note note-error data-twice").Body(
		app.Elem("p").Text(v.Say(messages.New("data.listed_twice", "input", sheet.Name(v.Data.Inputs[first])))), choice(first, second), choice(second, first))
}

// status lies under the tables, so that a message does not move the buttons.
func (v *view) status() app.UI {
	text, canUndo := "", v.book.CanUndo(v.Data)
	if v.book.Status != nil {
		text = v.book.Status(v.Language)
	}
	undo := func(s *scenario.Scenario) {
		if v.book.Undo(s); !v.book.CanUndo(*s) {
			v.Host.Focus("#data-invent")
		}
	}
	return app.Elem("div").Class("data-status", kit.When(text != "" || canUndo, "banner"), kit.When(v.book.Failed, "failed")).Body(
		app.Elem("p").ID("data-status").Role("status").Text(text),
		kit.Button("").ID("data-undo").Hidden(!canUndo).Text(v.Say(messages.New("data.undo"))).OnClick(v.on(undo)),
	)
}
