package figure

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
)

// detail is how much of a figure an HTML file holds.
type detail struct {
	// foldsOpen keeps a copy of the lines behind each fold, so that it opens in place.
	foldsOpen bool
	// closedBytes and openBytes are the most text of one closed card, and of any other card or block.
	closedBytes, openBytes int
}

// markup writes blocks as HTML.
type markup struct {
	detail
	language messages.Language
	out      strings.Builder
	// room is how many more bytes of text the card in hand may take.
	room int
}

// put writes markup, and escapes every value in it.
func (h *markup) put(format string, values ...any) {
	for i, value := range values {
		if text, ok := value.(messages.Text); ok {
			value = text.In(h.language)
		}
		values[i] = escape(fmt.Sprint(value))
	}
	fmt.Fprintf(&h.out, format, values...)
}

func (h *markup) gap(text messages.Text) { h.put(`<p class="muted">%s</p>`, text) }

func (h *markup) topBlocks(blocks []Block) {
	h.put(`<div class="blocks">` + "\n")
	for _, block := range blocks {
		h.room = h.openBytes
		h.block(block, "h2")
	}
	h.put("</div>\n")
}

func (h *markup) block(block Block, heading string) {
	switch b := block.(type) {
	case Heading:
		h.put("<%s>%s</%[1]s>", heading, b.Text)
	case Text:
		h.text(b)
	case Note:
		h.note(b)
	case Code:
		h.code(b)
	case Table:
		h.table(b)
	case Diff:
		h.diff(b)
	case Chart:
		const width = 640
		element, _ := b.svg(0, 0, width)
		h.out.WriteString(`<div class="chart" tabindex="0">` + element + "</div>\n")
	case Card:
		h.card(b)
	case Columns:
		h.columns(b)
	}
}

func (h *markup) columns(c Columns) {
	class := "cards"
	if len(c.Cards) > 0 && c.Cards[0].Closed {
		class = "drawers"
	} else if c.Least > 0 && c.Least < narrowestSQL {
		class = "cards narrow"
	}
	h.put(`<div class="%s">`+"\n", class)
	for _, card := range c.Cards {
		h.card(card)
	}
	h.put("</div>\n")
}

func (h *markup) card(c Card) {
	tag, title, class := "article", "h2", "card"
	if h.room = h.openBytes; c.Closed {
		tag, title, h.room = "details", "summary", h.closedBytes
	}
	if c.Own {
		class = "card own"
	}
	if c.ID != "" {
		h.put(`<%s class="%s" data-pane="%s"><%s><code>%s</code>`, tag, class, c.ID, title, c.Title)
	} else {
		h.put(`<%s class="%s"><%s>%s`, tag, class, title, c.Title)
	}
	if c.Detail != "" {
		h.put(" <span>%s</span>", c.Detail)
	}
	for _, mark := range c.Marks {
		h.put(" <b>%s</b>", mark)
	}
	h.put("</%s>\n", title)
	cut := false
	for _, block := range c.Blocks {
		if _, isNote := block.(Note); isNote || h.room > 0 {
			h.block(block, "h3")
		} else if !cut {
			cut = true
			h.gap(messages.New("export.rest_omitted"))
		}
	}
	h.put("</%s>\n", tag)
}

func (h *markup) text(t Text) {
	text := Shortened(t.Text, longestNote)
	switch h.room -= len(text); {
	case t.Number > 0:
		h.put(`<p class="account"><b>%v</b> <span>%s</span></p>`, t.Number, text)
	case t.Muted:
		h.put(`<p class="muted">%s</p>`, text)
	default:
		h.put("<p>%s</p>", text)
	}
}

func (h *markup) note(n Note) {
	h.put(`<div class="note %s"><b>%s</b>`, n.Tone, n.Title)
	for i, item := range n.Items {
		if i > 0 && h.room <= 0 {
			h.gap(messages.New("export.rest_omitted"))
			break
		}
		h.put("<p>%s</p>", Shortened(item, longestNote))
		h.room -= len(item)
	}
	h.put("</div>\n")
}

func (h *markup) code(c Code) {
	class := "code"
	if c.Numbered {
		class = "code numbered"
	}
	h.put(`<div class="%s">`, class)
	for _, line := range c.Lines {
		if h.room -= len(line.Text) + 1; h.room < 0 {
			c.Omitted += max(len(line.Folded), 1)
		} else {
			h.line(line)
		}
	}
	h.put("</div>\n")
	if c.Omitted > 0 {
		h.gap(messages.New("export.lines_omitted", "count", c.Omitted))
	}
}

func (h *markup) line(l Line) {
	if l.Folded == nil || !h.foldsOpen {
		h.put("<div>")
		h.inks(l)
		h.put("\n</div>")
		return
	}
	h.put("<details><summary>")
	h.inks(l)
	h.put("</summary>")
	for _, hidden := range l.Folded {
		h.line(hidden)
	}
	h.put("</details>")
}

func (h *markup) inks(l Line) {
	for text, ink := range l.runs {
		if ink == present.Plain {
			h.put("%s", text)
		} else {
			h.put(`<i class="%s">%s</i>`, string(ink), text)
		}
	}
}

func (h *markup) table(t Table) {
	class := "table"
	if t.Data {
		class = "table data"
	}
	if t.Title != "" {
		h.put("<p><b>%s</b></p>", t.Title)
	}
	h.put(`<div class="%s" tabindex="0" role="region" aria-label="%s"><table>`+"\n<tr>", class, cmp.Or(t.Title, joined(t.Head...)))
	for _, heading := range t.Head {
		h.put(`<th scope="col">%s</th>`, heading)
	}
	h.put("</tr>\n")
	shown := 0
	for ; shown < len(t.Rows) && (shown == 0 || h.room > 0); shown++ {
		h.put("<tr>")
		for i, cell := range t.Rows[shown] {
			h.cell(cell, i < t.Keys)
		}
		h.put("</tr>\n")
	}
	h.put("</table></div>\n")
	if shown < len(t.Rows) {
		h.gap(messages.New("export.rows_omitted", "count", len(t.Rows)-shown))
	}
}

func (h *markup) cell(c Cell, key bool) {
	tag := "td"
	if key {
		tag = "th"
	}
	h.put("<%s", tag)
	if key {
		h.put(` scope="row"`)
	}
	if c.Tone != Plain {
		h.put(` class="%s"`, c.Tone)
	}
	h.put(">")
	if c.Word != "" {
		h.put("<b>%s</b> ", c.Word)
	}
	text := Shortened(c.Text, longestNote)
	if h.room -= len(text) + len(c.Detail) + 1; c.Struck {
		h.put("<s>%s</s>", text)
	} else {
		h.put("%s", text)
	}
	if c.Detail != "" {
		h.put("<small>%s</small>", c.Detail)
	}
	h.put("</%s>", tag)
}

func (h *markup) diff(d Diff) {
	h.put(`<div class="diff"><p class="error">- %s</p><p class="good">+ %s</p><div class="code">`, d.Left, d.Right)
	shown := 0
	for ; shown < len(d.Lines) && h.room > 0; shown++ {
		line := d.Lines[shown]
		tag, class := "div", ""
		switch line.Change {
		case Removed:
			tag = "del"
		case Added:
			tag = "ins"
		}
		if line.Remark {
			class = "remark"
		}
		h.put(`<%s class="%s">%s `, tag, class, line.Change.sign())
		h.inks(line.marked())
		h.put("\n</%s>", tag)
		h.room -= len(line.Text) + 1
	}
	h.put("</div></div>\n")
	if shown < len(d.Lines) {
		h.gap(messages.New("export.lines_omitted", "count", len(d.Lines)-shown))
	}
}
