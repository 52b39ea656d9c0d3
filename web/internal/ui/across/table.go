package across

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// supportTable is strategy by warehouse. Where it has no room, each row is a card, whose cells repeat their headings.
func (v *head) supportTable() app.UI {
	a := v.support.Answer
	if !v.TableOpen || a == nil {
		return nil
	}
	headings := kit.Each(append([]string{v.Say(messages.New("page.warehouse"))}, a.Strategies...), func(name string) app.UI {
		return app.Elem("th").Attr("scope", "col").Text(name)
	})
	hint := messages.New("across.table_hint")
	if !v.Bare {
		hint = messages.New("across.table_pick", "hint", hint)
	}
	return app.Elem("table").ID("support").Body(
		app.Elem("caption").Body(app.Elem("div").Class("shareable").Body(
			app.Elem("span").Text(v.Say(hint)),
			share.For(v.Env, "support-share", messages.New("share.this_table"), state.Piece{}))),
		app.Elem("thead").Body(app.Elem("tr").Body(headings...)),
		app.Elem("tbody").Body(kit.Each(a.Warehouses, v.supportRow)...),
	)
}

func (v *head) supportRow(row scenario.WarehouseSupport) app.UI {
	cells := []app.UI{app.Elem("th").Attr("scope", "row").Text(row.Warehouse)}
	for i, cell := range row.Cells {
		name, merit := v.support.Answer.Strategies[i], "merit-no"
		if cell.Supported {
			merit = "merit-yes"
		}
		face := []app.UI{
			app.Elem("code").Text(name),
			app.Elem("span").Class(merit).Text(cell.Effect),
			app.If(cell.Default, v.Mark("own", messages.New("across.default"))),
		}
		face = append(face, kit.Each(cell.Notes, func(note string) app.UI { return app.Elem("small").Text(note) })...)
		if v.Bare {
			cells = append(cells, app.Elem("td").Body(app.Elem("div").Body(face...)))
			continue
		}
		cells = append(cells, app.Elem("td").Class(kit.When(name == v.Answer.Strategy, "chosen")).Body(
			kit.Button("").DataSet("cell", row.Adapter+" "+name).Body(face...).OnClick(v.On(func(s *state.State) {
				s.View.Strategy, s.View.SupportOpen = name, false
				v.FocusSoon("#across-strategy")
				choose(v.Env, row.Adapter)(s)
			}), row.Adapter, name)))
	}
	return app.Elem("tr").Body(cells...)
}
