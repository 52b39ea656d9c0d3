package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/messages"
)

// Markdown writes CommonMark and pipe tables, with no HTML, so that every host renders it alike.
func (f Figure) Markdown() string {
	m := markdown{language: f.Language}
	if !f.Bare {
		m.add("## "+prose(f.Title), prose(f.Caption))
	}
	m.blocks(f.Blocks, "###")
	if !f.Bare {
		m.add("[" + prose(messages.New("export.open").In(f.Language)) + "](" + f.Back.url() + ")")
	}
	return strings.Join(m.paragraphs, "\n\n") + "\n"
}

type markdown struct {
	language   messages.Language
	paragraphs []string
}

func (m *markdown) add(paragraphs ...string) {
	m.paragraphs = append(m.paragraphs, slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" })...)
}

// blocks writes its headings after some hashes.
func (m *markdown) blocks(blocks []Block, hashes string) {
	for _, block := range blocks {
		switch b := block.(type) {
		case Heading:
			m.add(hashes + " " + prose(b.Text))
		case Text:
			m.text(b)
		case Note:
			m.note(b)
		case Code:
			m.code(b)
		case Table:
			m.table(b)
		case Diff:
			m.diff(b)
		case Chart:
			m.table(b.Table)
		case Card:
			m.card(b, hashes)
		case Columns:
			for _, card := range b.Cards {
				m.card(card, hashes)
			}
		}
	}
}

func (m *markdown) text(t Text) {
	if t.Number > 0 {
		m.add(fmt.Sprintf("**%d.** %s", t.Number, prose(t.Text)))
	} else {
		m.add(prose(t.Text))
	}
}

func (m *markdown) card(c Card, hashes string) {
	title := prose(c.Title)
	if c.ID != "" && !strings.ContainsAny(c.Title, "`\r\n") {
		title = "`" + c.Title + "`"
	}
	if heading := joined(title, prose(c.Detail), prose(joined(c.Marks...))); heading != "" {
		m.add(hashes + " " + heading)
		hashes += "#"
	}
	m.blocks(c.Blocks, hashes)
}

func (m *markdown) note(n Note) {
	quote := bold(n.Title)
	if len(n.Items) == 1 {
		m.add("> " + joined(quote, prose(n.Items[0])))
		return
	}
	for _, item := range n.Items {
		quote += "\n> - " + prose(item)
	}
	m.add("> " + strings.TrimPrefix(quote, "\n> "))
}

func (m *markdown) code(c Code) {
	text := c.Text
	if text == "" {
		var lines strings.Builder
		for _, line := range c.Lines {
			lines.WriteString(line.Text + "\n")
		}
		text = lines.String()
	}
	m.add(fenced(cmp.Or(c.Syntax, "text"), text))
	if c.Text == "" && c.Omitted > 0 {
		m.add(prose(messages.New("export.lines_omitted", "count", c.Omitted).In(m.language)))
	}
}

func (m *markdown) table(t Table) {
	columns := t.columns()
	if m.add(bold(t.Title)); columns == 0 {
		return
	}
	var out strings.Builder
	for i := range columns {
		out.WriteString("| " + oneCell(at(t.Head, i)) + " ")
	}
	out.WriteString("|\n" + strings.Repeat("|---", columns) + "|")
	for _, row := range t.Rows {
		out.WriteString("\n")
		for i := range columns {
			out.WriteString("| " + at(row, i).markdown(t.Data) + " ")
		}
		out.WriteString("|")
	}
	m.add(out.String())
}

func (c Cell) markdown(data bool) string {
	text := oneCell(c.Text)
	if data {
		// A value's line end is a part of it.
		text = prose(strings.ReplaceAll(c.Text, "\n", "↵"))
	}
	if c.Struck && text != "" {
		text = "~~" + text + "~~"
	}
	return joined(bold(c.Word), text, prose(c.Detail))
}

func oneCell(text string) string { return prose(joined(strings.Split(text, "\n")...)) }

func (m *markdown) diff(d Diff) {
	oneLine := strings.NewReplacer("\n", " ", "\r", " ").Replace
	var out strings.Builder
	out.WriteString("--- " + oneLine(d.Left) + "\n+++ " + oneLine(d.Right) + "\n")
	for _, line := range d.Lines {
		if line.Remark && line.Change == Same {
			out.WriteString("@@ " + oneLine(line.Text) + " @@\n")
		} else {
			out.WriteString(oneLine(line.signed()) + "\n")
		}
	}
	m.add(fenced("diff", out.String()))
}

func bold(text string) string {
	if text = prose(text); text == "" {
		return ""
	}
	return "**" + text + "**"
}

// fenced encloses text in more backticks than it has in a row.
func fenced(syntax, text string) string {
	longest, run := 2, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + syntax + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// prose makes one line of text that no Markdown dialect reads as markup, a formula, an emoji or a JSX expression.
func prose(text string) string {
	runes := []rune(strings.Join(strings.Fields(printable(text)), " "))
	var out strings.Builder
	counting := true // Only digits so far: a "." or ")" here would start a list.
	for i, r := range runes {
		before, after := ' ', ' '
		if i > 0 {
			before = runes[i-1]
		}
		if i+1 < len(runes) {
			after = runes[i+1]
		}
		switch {
		case strings.ContainsRune("<>&", r):
			out.WriteString(escape(string(r)))
		case isMarkup(before, r, after), counting && strings.ContainsRune("-+=.)", r) && (i == 0 || after == ' '):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
		counting = counting && unicode.IsDigit(r)
	}
	return out.String()
}

// isMarkup spares the harmless underscores of names and colons of times, to keep the source readable.
func isMarkup(before, r, after rune) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch r {
	case '_':
		return !inWord(before) || !inWord(after)
	case ':':
		return after != ' ' && (!unicode.IsDigit(before) || !unicode.IsDigit(after))
	}
	return strings.ContainsRune("\\`*{}[]#|~$^@", r)
}
