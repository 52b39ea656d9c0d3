package datatab

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/sheet"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

var sampleTypes = []string{"STRING", "INT64", "NUMERIC", "FLOAT64", "BOOL", "DATE", "TIMESTAMP", "DATETIME", "TIME"}

// cellID counts rows and columns from 1, and the header is row 0.
func (t *table) cellID(row, column int) string {
	return t.id + "-r" + strconv.Itoa(row+1) + "c" + strconv.Itoa(column+1)
}

func (t *table) nameField(column int, name string) app.UI {
	v, id := t.v, t.cellID(sheet.HeaderRow, column)
	rename := v.typing(func(s *scenario.Scenario, typed string) {
		t.edit(s, func(g *sheet.Grid) { g.SetColumn(column, func(c *scenario.Column) { c.Name = typed }) })
	})
	field := app.Input().ID(id).Type("text").Size(fieldWidth(name)).Attr("autocomplete", "off").Attr("spellcheck", "false").
		DataSet("value", name).DataSet("row", sheet.HeaderRow).DataSet("column", column).
		Aria("label", v.Say(messages.New("data.column_name", "position", column+1))).OnInput(v.OnValue(rename), id, t.name).OnBlur(v.On(func(*state.State) {}))
	if t.isFaulty(sheet.HeaderRow, column) {
		field = field.Aria("invalid", true).Aria("describedby", t.id+"-problem")
	}
	return field
}

// cell is a textarea, since an input drops the line breaks in its value.
func (t *table) cell(row, column int, label messages.Text) app.HTMLElem {
	const mostLines = 4
	v, id, text := t.v, t.cellID(row, column), t.Rows[row][column]
	set := v.typing(func(s *scenario.Scenario, typed string) { t.edit(s, func(g *sheet.Grid) { g.Set(row, column, typed) }) })
	field := app.Elem("textarea").ID(id).Attr("cols", fieldWidth(text)).Attr("rows", min(strings.Count(text, "\n")+1, mostLines)).
		Attr("wrap", "off").Attr("autocomplete", "off").Attr("spellcheck", "false").
		DataSet("value", text).DataSet("row", row).DataSet("column", column).Aria("label", v.Say(label)).
		OnInput(v.OnValue(set), id, t.name).OnBlur(v.On(func(*state.State) {}))
	if t.isFaulty(row, column) {
		field = field.Aria("invalid", true).Aria("describedby", t.id+"-problem")
	}
	return field
}

func (t *table) isFaulty(row, column int) bool {
	return row == t.faultyRow && column == t.faultyColumn
}

// fieldWidth is in characters. Those of East Asian scripts take two.
func fieldWidth(text string) int {
	const narrowest, widest, firstWide = 1, 26, 0x2e80
	width := 0
	for _, r := range text {
		if width++; r >= firstWide {
			width++
		}
	}
	return min(max(width, narrowest), widest)
}

func (t *table) header() app.UI {
	cells := make([]app.UI, len(t.Columns))
	for c, column := range t.Columns {
		cells[c] = t.columnHeader(c, column)
	}
	run := func(class string, label messages.Text) app.UI {
		return app.Elem("th").Attr("scope", "col").Class(class).Text(t.v.Say(label))
	}
	return app.Elem("tr").Body(append(cells, run("data-first", messages.New("data.first_run")), run("data-last", messages.New("data.last_run")),
		app.Elem("td").Class("data-remove"))...)
}

func (t *table) columnHeader(c int, column scenario.Column) app.UI {
	v, id := t.v, t.cellID(sheet.HeaderRow, c)
	inferred := messages.New("data.auto")
	if column.Type == "" && len(t.Types) == len(t.Columns) {
		inferred = messages.New("data.auto_as", "type", t.Types[c])
	}
	types := []kit.Option{{Label: v.Say(inferred)}}
	for _, name := range sampleTypes {
		types = append(types, kit.Option{Value: name, Label: name})
	}
	if column.Type != "" && !slices.Contains(sampleTypes, column.Type) {
		types = append(types, kit.Option{Value: column.Type, Label: column.Type})
	}
	retype := v.typing(func(s *scenario.Scenario, name string) {
		t.edit(s, func(g *sheet.Grid) { g.SetColumn(c, func(column *scenario.Column) { column.Type = name }) })
	})
	remove := func(s *scenario.Scenario) {
		v.book.Undoably(s, messages.New("data.column_removed", "column", column.Name, "input", t.name), func() {
			t.edit(s, func(g *sheet.Grid) { g.RemoveColumn(c) })
		})
		v.Host.Focus("#" + t.id + "-add-column")
	}
	return app.Elem("th").Attr("scope", "col").Body(
		t.nameField(c, column.Name),
		app.Elem("div").Class("data-type").Body(
			v.Menu(id+"-type", column.Type, types, retype).OnChange(v.OnValue(retype), id, t.name).DataSet("value", column.Type).
				Aria("label", v.Say(messages.New("data.column_type", "column", column.Name))),
			kit.IconButton("close", v.Say(messages.New("data.remove_column", "column", column.Name))).ID(id+"-remove").
				OnClick(v.on(remove), id, t.name, column.Name),
		),
	)
}

func (t *table) row(r int) app.UI {
	v := t.v
	cells := make([]app.UI, len(t.Rows[r]))
	for c := range t.Rows[r] {
		var name any
		class, empty := "", "NULL"
		switch c - len(t.Columns) {
		case 0:
			name, class, empty = messages.New("data.first_run"), "data-first", "1"
		case 1:
			name, class, empty = messages.New("data.last_run"), "data-last", "–"
		default:
			name = t.Columns[c].Name
		}
		cells[c] = app.Elem("td").Class(class).Body(t.cell(r, c, messages.New("data.cell", "column", name, "row", r+1)).Attr("placeholder", empty))
	}
	remove := func(s *scenario.Scenario) {
		v.book.Undoably(s, messages.New("data.row_removed", "row", r+1, "input", t.name), func() {
			t.edit(s, func(g *sheet.Grid) { g.RemoveRow(r) })
		})
		if r >= len(t.now().Rows) {
			v.Host.Focus("#" + t.id + "-add-row")
		}
	}
	return app.Elem("tr").Body(append(cells, app.Elem("td").Class("data-remove").Body(
		kit.IconButton("close", v.Say(messages.New("data.remove_row", "row", r+1))).OnClick(v.on(remove), r, t.id, t.name)))...)
}
