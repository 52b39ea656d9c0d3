package rowsview

import (
	"html"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// maxCellRunes keeps a huge value from slowing the page.
const maxCellRunes = 200

// Change is one way in which a statement can treat a row. Name is its class in the stylesheet.
type Change struct {
	Name, Sign string
	Label      messages.Text
}

// Changes lists them for a legend.
func Changes() []Change {
	return []Change{
		{"inserted", "+", messages.New("rowsview.inserted")},
		{"updated", "~", messages.New("rowsview.updated")},
		{"rewritten", "=", messages.New("rowsview.rewritten")},
		{deleted, "−", messages.New("rowsview.deleted")},
	}
}

func changeNamed(name string) Change {
	for _, change := range Changes() {
		if change.Name == name {
			return change
		}
	}
	return Change{}
}

// tableWriter escapes every text that it is given, and writes only class names of its own.
type tableWriter struct {
	strings.Builder
	language messages.Language
	width    int
}

// HTML is one table element. As text, it costs the page far less than an element for each cell would.
func (t Table) HTML(language messages.Language) string {
	w := &tableWriter{language: language, width: len(t.Columns)}
	w.WriteString(`<table><thead><tr><th scope="col" class="row-status"><span class="visually-hidden">` + w.say(messages.New("rowsview.status")) + `</span></th>`)
	for _, column := range t.Columns {
		name := strings.ReplaceAll(html.EscapeString(column.Name), "_", "_<wbr>")
		w.WriteString(`<th scope="col" translate="no" title="` + html.EscapeString(column.Type) + `">` + name + `</th>`)
	}
	w.WriteString(`</tr></thead>`)
	for i, g := range t.groups(MaxRows) {
		w.WriteString(`<tbody>`)
		w.heading(g, i == 0)
		for _, l := range g.lines {
			w.line(l)
		}
		w.WriteString(`</tbody>`)
	}
	return w.String() + `</table>`
}

func (w *tableWriter) say(text messages.Text) string { return html.EscapeString(text.In(w.language)) }

func (w *tableWriter) heading(g group, first bool) {
	title := messages.New("rowsview.partition", "partition", g.partition)
	switch {
	case g.section == missingRows:
		title = messages.New("rowsview.missing_rows")
	case g.section == deletedRows:
		title = messages.New("rowsview.deleted_rows")
	case g.partition == "" && first:
		return
	case g.partition == "":
		title = messages.New("rowsview.table_rows")
	}
	w.WriteString(`<tr class="row-group"><th scope="rowgroup" colspan="` + strconv.Itoa(w.width+1) + `"><span>` + w.say(title) + `</span></th></tr>`)
}

func (w *tableWriter) line(l line) {
	class, status := "row", ""
	if change := changeNamed(l.change); change.Name != "" {
		class += " row-" + change.Name
		status = `<span class="sign sign-` + change.Name + `" role="img" aria-label="` + w.say(change.Label) + `" title="` + w.say(change.Label) + `">` + change.Sign + `</span>`
	}
	if label := faultLabel(l.fault); !label.IsZero() {
		class += " row-fault row-" + l.fault
		status += `<b>` + w.say(label) + `</b>`
	}
	w.WriteString(`<tr class="` + class + `"><td class="row-status">` + status + `</td>`)
	w.cells(l.row)
	w.WriteString(`</tr>`)
}

func faultLabel(fault string) messages.Text {
	switch fault {
	case missing:
		return messages.New("rowsview.missing")
	case "repeated":
		return messages.New("rowsview.repeated")
	case "stale":
		return messages.New("rowsview.stale")
	}
	return messages.Text{}
}

func (w *tableWriter) cells(row scenario.Row) {
	for _, value := range row {
		if value == nil {
			w.WriteString(`<td translate="no"><i class="null">NULL</i></td>`)
		} else {
			w.WriteString(`<td translate="no">` + html.EscapeString(spell(*value)) + `</td>`)
		}
	}
}

// spell quotes text that could be taken for NULL, or whose ends cannot be seen.
func spell(value string) string {
	if runes := []rune(value); len(runes) > maxCellRunes {
		return string(runes[:maxCellRunes]) + "…"
	}
	if value == "" || strings.EqualFold(value, "null") || strings.TrimSpace(value) != value {
		return `"` + value + `"`
	}
	return value
}
