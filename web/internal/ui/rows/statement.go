package rows

import (
	"fmt"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) tracedStatement(snapshot scenario.Snapshot) app.UI {
	step, statement := snapshot.Step, present.Traced(snapshot)
	var caption, batch messages.Text
	if len(present.Statements(step)) > 1 {
		caption = present.Caption(statement.Action)
	}
	if step.Batch != "" {
		batch = messages.New("page.batch", "id", step.Batch)
	}
	step.SQL, step.Spans = statement.SQL, statement.Spans
	return app.Elem("div").Class("step-statement").Body(
		app.Elem("p").Class("batch").Hidden(batch.IsZero()).Text(v.Say(batch)),
		app.Elem("p").Class("step-account").Text(step.Account),
		app.Elem("h4").Hidden(caption.IsZero()).Text(v.Say(caption)),
		app.Elem("div").Class("step-sql").TabIndex(0).Body(&pane.Code{Env: v.Env, Pane: v.ID, Adapter: v.Adapter, Step: step, Unfolded: v.Unfolded}),
	)
}

// stateAfter is what a statement left: its error, the script's variables, and the tables, temp tables first.
func (v *view) stateAfter(snapshot scenario.Snapshot) []app.UI {
	var parts, tables []app.UI
	if snapshot.Error != nil {
		parts = append(parts, v.ErrorNote(rowsview.ErrorTitle(*snapshot.Error), *snapshot.Error))
	}
	if len(snapshot.Variables) > 0 {
		parts = append(parts, app.Elem("div").Class("step-variables").Body(
			app.Elem("h4").Text(v.Say(messages.New("rowsview.variables"))),
			app.Elem("ul").Attr("translate", "no").Body(kit.Each(snapshot.Variables, variable)...),
		))
	}
	for _, table := range snapshot.Tables {
		class, title := "step-table", rowsview.TableTitle(table)
		if table.Temporary {
			class = "step-temp"
		}
		drawn := app.Elem("div").Class(class).Body(app.Elem("h4").Text(v.Say(title)), Table(v.Env, rowsview.AfterStatement(table), title))
		if table.Temporary {
			parts = append(parts, drawn)
		} else {
			tables = append(tables, drawn)
		}
	}
	if len(tables) == 0 {
		tables = append(tables, app.Elem("p").Class("omitted").Text(v.Say(messages.New("rowsview.no_table"))))
	}
	return slices.Concat(parts, tables, []app.UI{v.legend()})
}

func variable(member scenario.Member) app.UI {
	var value app.UI = app.Elem("i").Class("null").Text("NULL")
	if member.Value != nil {
		value = app.Elem("span").Text(fmt.Sprint(member.Value))
	}
	return app.Elem("li").Body(app.Elem("span").Text(member.Key+" = "), value)
}
