package datatab

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/sheet"
	"github.com/increlab/increlab/web/internal/ui/fields"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// table draws one input. Its handlers are scoped by the input's name, as another may come to stand in its place.
type table struct {
	v *view
	*sheet.Table
	id, name                string
	input                   scenario.Input
	faultyRow, faultyColumn int
}

func (v *view) table(id string, input scenario.Input) app.UI {
	t := &table{v: v, Table: v.book.Table(input), id: id, name: sheet.Name(input), input: input}
	t.faultyRow, t.faultyColumn = t.Faulty()
	asText := t.AsText || len(t.Columns) == 0 && t.Shows(input)
	switchTo := func(text bool, label messages.Text) app.HTMLButton {
		show := func(s *scenario.Scenario) {
			if t.now().AsText = text; !text && len(t.now().Columns) == 0 {
				t.addColumn(s)
			}
		}
		return kit.Button("").Aria("pressed", asText == text).Text(v.Say(label)).OnClick(v.on(show), t.name, text)
	}
	body := t.grid
	if asText {
		body = t.text
	}
	notes := make([]app.UI, len(t.Notes))
	for i, note := range t.Notes {
		notes[i] = app.Elem("p").Class("note note-assumption").Text(note)
	}
	return app.Elem("div").ID(id).Class("data-table").Role("group").Aria("labelledby", id+"-name").Aria("busy", !t.Shows(input) && t.Problem == "").Body(
		app.Elem("div").Class("data-title").Body(
			app.Elem("h2").ID(id+"-name").Text(t.name),
			app.Elem("span").Hidden(!t.Shows(input)).Text(v.Say(messages.New("data.row_count", "rows", len(t.Rows)))),
			app.Elem("div").Class("switch").Body(
				switchTo(false, messages.New("data.as_grid")).ID(id+"-as-grid").Disabled(!t.Shows(input) && t.Problem != ""),
				switchTo(true, messages.New("data.as_text")).ID(id+"-as-text"),
			),
		),
		body(),
		app.Elem("div").Role("status").Body(app.Elem("p").ID(id+"-problem").Class("note note-error").Hidden(t.Problem == "").Text(t.Problem)),
		app.Elem("div").ID(id+"-notes").Body(notes...),
	)
}

// now is looked up when an event comes, as a handler can outlive its document.
func (t *table) now() *sheet.Table { return t.v.book.Table(t.input) }

func (t *table) edit(s *scenario.Scenario, edit func(*sheet.Grid)) { t.v.book.Edit(s, t.input, edit) }

func (t *table) text() app.UI {
	v := t.v
	set := v.typing(func(s *scenario.Scenario, text string) {
		t.now().AsText = true
		v.book.SetText(s, t.input, text)
	})
	return fields.TextArea(v.Env, t.id+"-csv", t.name, t.input.CSV, set).Class("data-csv").Attr("rows", min(max(strings.Count(t.input.CSV, "\n")+2, 4), 14)).
		Attr("wrap", "off").Attr("placeholder", v.Say(messages.New("data.paste_here"))).
		Aria("label", v.Say(messages.New("data.csv_of", "input", t.name))).Aria("invalid", t.Problem != "").Aria("describedby", t.id+"-problem")
}

func (t *table) grid() app.UI {
	v := t.v
	from, to := t.Page()
	rows := make([]app.UI, to-from)
	for r := range rows {
		rows[r] = t.row(from + r)
	}
	button := func(name string, label messages.Text, change func(*scenario.Scenario)) app.HTMLButton {
		return kit.Button("").ID(t.id+"-"+name).Text(v.Say(label)).OnClick(v.on(change), t.id, t.name, name)
	}
	// A button that is disabled would lose the focus.
	pager := app.Elem("div").Class("data-buttons data-pager").Hidden(len(rows) == len(t.Rows)).Body(
		button("earlier", messages.New("data.earlier_rows"), func(*scenario.Scenario) { t.now().Turn(-1) }).Aria("disabled", from == 0),
		button("later", messages.New("data.later_rows"), func(*scenario.Scenario) { t.now().Turn(1) }).Aria("disabled", to == len(t.Rows)),
		app.Elem("span").ID(t.id+"-page").Role("status").Text(v.Say(messages.New("data.first_rows", "from", from+1, "to", to, "rows", len(t.Rows)))),
	)
	return app.Elem("div").Body(
		pager,
		app.Elem("div").Class("data-grid").Body(app.Elem("table").Aria("labelledby", t.id+"-name").
			OnKeyDown(t.onKey, t.id).OnPaste(t.onPaste, t.name).Body(app.Elem("thead").Body(t.header()), app.Elem("tbody").Body(rows...))),
		app.Elem("div").Class("data-buttons").Body(
			button("add-row", messages.New("data.add_row"), t.addRow), button("add-column", messages.New("data.add_column"), t.addColumn)),
		app.Elem("p").Class("data-hint").Text(v.Say(messages.New("data.grid_hint"))),
	)
}

func (t *table) addRow(s *scenario.Scenario) {
	t.edit(s, func(g *sheet.Grid) {
		row := g.AddRow()
		t.now().Top = row
		t.v.Host.AfterDraw(func() { t.enter(row, 0) })
	})
}

func (t *table) addColumn(s *scenario.Scenario) {
	t.edit(s, func(g *sheet.Grid) {
		g.AddColumn()
		t.v.Host.AfterDraw(func() { t.enter(sheet.HeaderRow, len(g.Columns)-1) })
	})
}
