package pane

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// maxLines keeps the page responsive when a template writes megabytes.
const maxLines = 2000

// Code is a step's SQL, folded, or its API call. A change replaces only the lines that differ.
type Code struct {
	app.Compo
	kit.Env
	// Pane is the ID that the state's Unfolded knows it by.
	Pane, Adapter string
	Step          scenario.Step
	// First is the same step of the first batch, if this is of a later one.
	First *scenario.Step
	// Unfolded spells out the model's SELECT. Whole folds nothing.
	Unfolded, Whole bool
	// ShareAs begins the IDs of its statements' share buttons. Without it, they have none.
	ShareAs string
	// Only, unless nil, lists the parts of Step to show.
	Only []present.Part

	// opened holds the other folds that the reader opened, each after its pane's ID, as panes change places.
	opened []string
}

// Render implements app.Composer.
func (c *Code) Render() app.UI {
	step := c.Step
	if step.Kind == "api" {
		return app.Elem("div").Class("call").Body(app.Elem("b").Text(c.Say(messages.New("page.api_call", "call", step.Call))), app.Elem("div").Text(step.Target()))
	}
	dialect := form.DialectOf(scenario.Scenario{Adapter: c.Adapter})
	var rows []app.UI
	statements := c.captioned()
	for _, line := range dialect.FoldedLines(step.SQL, step.Spans, c.folds(dialect), c.Language, maxLines) {
		hidden := leftOut(step.SQL, line, c.Only)
		for ; len(statements) > 0 && statements[0].Start <= line.End; statements = statements[1:] {
			if caption := present.Caption(statements[0].Name); !caption.IsZero() && hidden == nil {
				// An attribute keeps it out of the SQL's text.
				row := app.Elem("div").Class("caption").DataSet("caption", c.Say(caption))
				rows = append(rows, c.heading(row, len(statements), actionsOf(step, statements[0])))
			}
		}
		if hidden != nil {
			rows = append(rows, hidden)
		} else {
			rows = append(rows, app.Raw(line.HTML))
		}
	}
	return app.Elem("div").Class("sql").Attr("translate", "no").OnClick(c.toggle).Body(rows...)
}

// captioned lists the statements of a script but the first, which the step's own account leads.
func (c *Code) captioned() []scenario.Span {
	statements := statementsOf(c.Step)
	if c.First != nil || len(statements) == 0 {
		return nil
	}
	return statements[1:]
}

func statementsOf(step scenario.Step) []scenario.Span {
	return slices.DeleteFunc(slices.Clone(step.Spans), func(span scenario.Span) bool { return span.Kind != scenario.SpanStatement })
}

func (c *Code) isOpen(id string) bool { return slices.Contains(c.opened, c.Pane+" "+id) }

func (c *Code) folds(dialect present.Dialect) (folds []present.Fold) {
	if c.Whole {
		return nil
	}
	if c.First != nil {
		if folds = dialect.FoldsAfter(*c.First, c.Step); folds != nil && c.isOpen(string(present.FoldRepeat)) {
			folds = append([]present.Fold{{Kind: present.FoldRepeat, Count: repeatedLines(folds)}}, dialect.Folds(c.Step.SQL, c.Step.Spans)...)
		}
	}
	if folds == nil {
		folds = dialect.Folds(c.Step.SQL, c.Step.Spans)
	}
	for i, fold := range folds {
		folds[i].Open = c.isOpen(fold.ID()) || c.Unfolded && fold.Kind == present.FoldSelect
	}
	return folds
}

func repeatedLines(folds []present.Fold) (count int) {
	for _, fold := range folds {
		count += fold.Count
	}
	return count
}

// toggle hears the folds' buttons, which are raw markup and so have no handlers.
func (c *Code) toggle(ctx app.Context, event app.Event) {
	target := event.Get("target").Get("dataset").Get("fold")
	if !target.Truthy() {
		return
	}
	id, pane, block := target.String(), c.Pane, ctx.JSSrc()
	if id == string(present.FoldSelect) {
		c.Host.Send(func(s *state.State) {
			s.View.ToggleFold(pane)
			c.refocus(block, id)
		})
		return
	}
	c.opened = state.Toggled(c.opened, pane+" "+id)
	c.refocus(block, id)
}

// refocus finds the button that takes the place of the one that was pressed, unless the focus has moved on.
func (c *Code) refocus(block app.Value, id string) {
	c.Host.AfterDraw(func() {
		if button := block.Call("querySelector", `[data-fold="`+id+`"]`); button.Truthy() && !c.Host.Find(":focus").Truthy() {
			button.Call("focus", map[string]any{"preventScroll": true})
		}
	})
}
