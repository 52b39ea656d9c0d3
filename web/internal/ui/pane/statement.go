package pane

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// An embed may show only the statements that have one action. What it leaves out keeps an empty element,
// since clauses are explained, and changes marked, by counting cards and lines.

// statementNote says that something is left out, or that nothing is left.
func (v *steps) statementNote() app.UI {
	if v.Statement == "" || len(v.Steps) == 0 {
		return nil
	}
	switch shown := present.StepsWithAction(v.Steps, v.Statement); {
	case len(shown) == 0:
		return app.Elem("p").Class("omitted").Text(v.Say(messages.New("embed.no_statement", "action", v.Statement)))
	case slices.EqualFunc(shown, v.Steps, func(a, b scenario.Step) bool { return a.SQL == b.SQL }):
		return nil
	}
	// The statements on show read what the others made, placeholders and all.
	var placeholders app.UI
	if texts := present.Placeholders(v.Steps); texts != nil {
		placeholders = v.Note("assumption", messages.New("export.placeholders"), app.Elem("p").Text(strings.Join(texts, ", ")))
	}
	return app.Elem("div").Class("statement-alone").Body(app.Elem("p").Text(v.Say(messages.New("embed.statement_alone", "action", v.Statement))), placeholders)
}

// leftOut gives the stand-in for a line that lies in none of the parts, or else nil. With no parts, every line shows.
func leftOut(sql string, line present.Line, parts []present.Part) app.UI {
	if parts == nil || slices.ContainsFunc(parts, func(p present.Part) bool { return p.Start <= line.End && line.Start < p.Start+len(p.SQL) }) {
		return nil
	}
	return app.Elem("div").Class("line").Hidden(true).DataSet("lines", strings.Count(sql[line.Start:line.End], "\n")+1)
}
