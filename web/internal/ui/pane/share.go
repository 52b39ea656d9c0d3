package pane

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Share is the button that shares a pane alone: its rows while the page shows rows, and otherwise its SQL.
func Share(env kit.Env, s *state.State, id, name string) app.UI {
	label := messages.New("share.this_pane", "pane", name)
	if s.View.ShowsRows() {
		label = messages.New("share.these_rows", "pane", name)
	}
	return share.For(env, shareID(id), label, state.Piece{Pane: id})
}

func shareID(pane string) string { return "piece-" + pane }

// actionsOf are the names by which a view may pick one statement of a script.
func actionsOf(step scenario.Step, statement scenario.Span) []string {
	sql := step.SQL[min(statement.Start, len(step.SQL)):min(statement.End, len(step.SQL))]
	statement.Start, statement.End = 0, len(sql)
	return present.Actions(scenario.Step{SQL: sql, Spans: []scenario.Span{statement}})
}

// heading fills the row that leads a statement, which number tells from the others of its step.
func (c *Code) heading(row app.HTMLElem, number int, actions []string, contents ...app.UI) app.UI {
	if c.ShareAs != "" && len(actions) > 0 {
		piece := state.Piece{Pane: c.Pane, Statement: actions[0]}
		if slices.Contains(actions, "merge") {
			piece.Statement = "merge" // So that a pane which is added in the dialog brings its own MERGE.
		}
		contents = append(contents, share.For(c.Env, c.ShareAs+"-"+strconv.Itoa(number), messages.New("share.this_statement"), piece))
	}
	return row.DataSet("actions", strings.Join(actions, " ")).Body(contents...)
}

// Reveal scrolls each pane to its first statement with an action, and the page to the active pane's.
func Reveal(env kit.Env, action string) {
	view := env.Host.Find("#view")
	if action == "" || env.Embedded || !view.Truthy() {
		return
	}
	selector, bodies := "[data-actions~="+strconv.Quote(action)+"]", view.Call("querySelectorAll", ".pane-body")
	for i := range bodies.Length() {
		// A pane that begins with it keeps its warnings in sight.
		body := bodies.Index(i)
		if found := body.Call("querySelector", selector); found.Truthy() && !found.Call("matches", ".card:first-child > *").Bool() {
			body.Call("scrollBy", 0, kit.Measure(found, "top")-kit.Measure(body, "top"))
		}
	}
	env.Host.ScrollTo(".pane.active " + selector)
}
