package rows

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) legend() app.UI {
	return app.Elem("p").Class("legend").Aria("hidden", true).Body(kit.Each(rowsview.Changes(), func(change rowsview.Change) app.UI {
		return app.Elem("span").Body(app.Elem("span").Class("sign", "sign-"+change.Name).Text(change.Sign), app.Elem("span").Text(v.Say(change.Label)))
	})...)
}

// Table draws rows, with a remark if there are none or too many.
func Table(env kit.Env, table rowsview.Table, name messages.Text) app.UI {
	remark := table.Remark(rowsview.MaxRows)
	return app.Elem("div").Body(
		app.Elem("p").Class("omitted").Hidden(remark.IsZero()).Text(env.Say(remark)),
		app.Elem("div").Class("rows-table").Hidden(table.Size() == 0).TabIndex(0).Role("group").Aria("label", env.Say(name)).
			Body(&rowsTable{Table: table, Language: env.Language}),
	)
}

// rowsTable is redrawn only when a field changes.
type rowsTable struct {
	app.Compo
	Table    rowsview.Table
	Language messages.Language
}

// Render wraps the table, since go-app cannot replace a component's own root with other markup.
func (t *rowsTable) Render() app.UI { return app.Elem("div").Body(app.Raw(t.Table.HTML(t.Language))) }
