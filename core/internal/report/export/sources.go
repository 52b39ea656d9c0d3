package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// sources are what the user wrote, and the SELECT that the panes' folds refer to. HTML leaves them closed.
func (d *Document) sources() (blocks []figure.Block) {
	cards := d.sourceCards(d.scenario)
	if d.selection != nil && d.selection.referred && !d.markdown {
		cards = append(cards, figure.Card{Title: d.say(messages.New("export.select")), Closed: true, Blocks: []figure.Block{d.selection.code()}})
	}
	if len(cards) > 0 {
		// Two fit side by side in an article's column.
		const least = 320
		blocks = append(blocks, figure.Columns{Cards: cards, Least: least})
	}
	if names := macroNames(d.scenario.Macros); len(names) > 0 {
		blocks = append(blocks, figure.Text{Muted: true, Text: d.say(messages.New("export.macros", "names", strings.Join(names, ", ")))})
	}
	return blocks
}

func (d *Document) sourceCards(s scenario.Scenario) (cards []figure.Card) {
	add := func(title messages.Text, text, syntax string) {
		if text = strings.TrimLeft(strings.TrimRight(text, " \t\r\n"), "\r\n"); text != "" {
			cards = append(cards, figure.Card{Title: d.say(title), Closed: true, Blocks: []figure.Block{d.source(text, syntax)}})
		}
	}
	add(messages.New("export.model"), s.Model, "sql")
	add(messages.New("export.config"), s.Config, "yaml")
	add(messages.New("export.override"), membersOf(s.Override), "yaml")
	add(messages.New("export.vars"), membersOf(s.Vars), "yaml")
	for _, input := range s.Inputs {
		add(messages.New("export.upstream", "name", figure.Shortened(input.Name(), longestName)), input.Model, "sql")
	}
	return cards
}

func (d *Document) source(text, syntax string) figure.Code {
	if d.markdown {
		return figure.Code{Syntax: syntax, Text: text}
	}
	text, omitted := listable(text)
	inks := dialectOf(d.scenario).ColourTemplate(text)
	for at, ink := range inks {
		if syntax != "sql" && (ink == present.Keyword || ink == present.Verb) {
			inks[at] = present.Plain
		}
	}
	// A witness blames a line by its number.
	return figure.Code{Syntax: syntax, Lines: figure.List(text, inks), Omitted: omitted, Numbered: d.view.Show == "probe"}
}

// macroNames lists what a text of macros defines, though it may not parse.
func macroNames(text string) (names []string) {
	for _, block := range slices.Concat(lex.Blocks(text, "macro"), lex.Blocks(text, "materialization")) {
		names = append(names, block.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// membersOf writes an object as JSON without its outer braces, a member to a line, which is also YAML.
func membersOf(object scenario.Object) string {
	var out strings.Builder
	for _, member := range object {
		if text, err := (scenario.Object{member}).MarshalJSON(); err == nil {
			key, value, _ := strings.Cut(string(text[1:len(text)-1]), "\n:")
			out.WriteString(key + ": " + strings.TrimSpace(value) + "\n")
		}
	}
	return out.String()
}
