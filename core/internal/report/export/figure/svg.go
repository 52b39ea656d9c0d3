package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

// A picture's width, in pixels. The default is that of an article's column.
const (
	DefaultWidth = 680
	LeastWidth   = 320
	MostWidth    = 4000
)

// Lengths are in pixels.
const (
	margin  = 12.0
	padding = 10.0
	gap     = 8.0
	// narrowestSQL is the width of a card in which most lines of SQL stay whole.
	narrowestSQL = 400.0
	// tallest is the height at which a card or a block is cut off.
	tallest = 3600.0
)

// SVG draws a picture of a width, and gives its height. No text in it is smaller than 12 px.
func (f Figure) SVG(width int) (picture string, height int) {
	s := &sheet{language: f.Language, left: margin, width: float64(width) - 2*margin, y: margin, limit: math.Inf(1)}
	if !f.Bare {
		s.paragraph(f.Title, titleFont, "text")
		s.paragraph(f.Caption, smallFont, "muted")
		s.y += gap
	}
	for _, block := range f.Blocks {
		part := s.part(0, s.width)
		part.limit = s.y + tallest
		part.block(block)
		part.admitCut()
		s.adopt(part)
		s.y += gap
	}
	if !f.Bare {
		s.put(`<a href="%s">`, escape(f.Back.url()))
		s.paragraph(s.say(messages.New("export.made_with", "site", Shortened(f.Back.Playground, longestNote))), smallFont, "accent")
		s.put("</a>\n")
		s.y += gap
	}
	height = int(math.Ceil(s.y - gap + margin))
	return f.envelope(s.out.String(), width, height), height
}

func (s *sheet) block(block Block) {
	switch b := block.(type) {
	case Heading:
		s.heading(b)
	case Text:
		s.prose(b)
	case Note:
		s.note(b)
	case Code:
		s.framed(func(inner *sheet) { inner.code(b) })
	case Table:
		s.table(b)
	case Diff:
		s.diff(b)
	case Chart:
		s.framed(func(inner *sheet) {
			element, height := b.svg(inner.left, inner.y, inner.width)
			inner.out.WriteString(element)
			inner.y += height
		})
	case Card:
		s.cards([]Card{b})
	case Columns:
		s.columns(b)
	}
}

// columns draws cards in rows that are as evenly filled as they can be.
func (s *sheet) columns(c Columns) {
	if len(c.Cards) == 0 {
		return
	}
	most := max(int((s.width+gap)/(cmp.Or(c.Least, narrowestSQL)+gap)), 1)
	for row := range slices.Chunk(c.Cards, evenly(len(c.Cards), most)) {
		s.cards(row)
		s.y += gap
	}
	s.y -= gap
}

// evenly is the size of the fewest groups of at most some items, that leaves the last as full as it can be.
func evenly(items, most int) int {
	groups := (items + most - 1) / most
	return (items + groups - 1) / groups
}

// cards draws one row. They share its width, and are framed as tall as its tallest.
func (s *sheet) cards(row []Card) {
	width, bottom := math.Floor((s.width+gap)/float64(len(row))-gap), s.y
	insides := make([]*sheet, len(row))
	for i, card := range row {
		insides[i] = s.part(float64(i)*(width+gap)+padding, width-2*padding)
		insides[i].card(card)
		bottom = max(bottom, insides[i].y)
	}
	for i, inside := range insides {
		frame := "border-line"
		if row[i].Own {
			frame = "accent-line"
		}
		s.put("<g>")
		s.box(inside.left-padding, s.y, width, bottom-s.y, 8, "surface")
		s.out.WriteString(inside.out.String())
		s.box(inside.left-padding+0.5, s.y+0.5, width-1, bottom-s.y-1, 8, frame)
		s.put("</g>\n")
	}
	s.y = bottom
}

func (s *sheet) card(c Card) {
	s.inCard, s.limit = true, s.y+tallest
	s.y += gap
	s.cardTitle(c)
	for _, block := range c.Blocks {
		table, _ := block.(Table)
		if note, isNote := block.(Note); isNote {
			// What qualifies the part that is shown outlasts the rest.
			s.whole(func(inner *sheet) { inner.note(note) })
		} else if !table.hasWrongRows() && s.full() {
			continue
		} else {
			s.block(block)
		}
		s.y += gap
	}
	s.admitCut()
}

// cardTitle sets the title, the detail and the marks one after another, and goes to a new row for what does not fit.
func (s *sheet) cardTitle(c Card) {
	const rowHeight = 22
	x := 0.0
	place := func(text string, face font, class string, pad float64) {
		if text == "" {
			return
		}
		width := face.width(text) + 2*pad
		if x > 0 && x+width > s.width {
			x, s.y = 0, s.y+rowHeight
		}
		if x == 0 && width > s.width {
			s.paragraph(text, face, class)
			s.y += rowHeight - face.leading()
			return
		}
		if pad > 0 {
			s.box(s.left+x, s.y, width, 19, 5, "accent-wash")
			s.centred(s.left+x+width/2, s.y+13.5, text, face, class)
		} else {
			s.text(s.left+x, s.y+14, spaced(Line{Text: text}), face, class)
		}
		x += width + gap
	}
	place(c.Title, font{size: 13, bold: true, mono: c.ID != ""}, "text", 0)
	place(c.Detail, proseFont, "muted", 0)
	for _, mark := range c.Marks {
		place(mark, smallBold, "accent", 5)
	}
	if x > 0 {
		s.y += rowHeight + 4
	}
}

func (f Figure) envelope(body string, width, height int) string {
	// The class keeps the rules to this picture, should it be pasted into a page beside another.
	scope := "increlab-" + cmp.Or(f.Theme, "auto")
	rules := fills
	if strings.Contains(body, `class="chart-axis"`) {
		rules = func(value colours) string { return fills(value) + chartRules(value) }
	}
	style := themed(f.Theme, rules) + `
.sans{font-family:Inter,system-ui,-apple-system,"Segoe UI","Hiragino Sans","Noto Sans CJK JP","Yu Gothic UI",sans-serif}
.mono{font-family:ui-monospace,"SF Mono",Menlo,Consolas,"Liberation Mono","DejaVu Sans Mono","Noto Sans Mono CJK JP",monospace}
.sans,.mono{white-space:pre}.bold,.v,.f,.p,.w{font-weight:700}.c,.p{font-style:italic}.struck{text-decoration:line-through}`
	style = strings.NewReplacer("{.", "{."+scope+" .", "}.", "}."+scope+" .", ",.", ",."+scope+" .", "\n.", "\n."+scope+" .").Replace("\n" + style)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="%s" width="%d" height="%d" viewBox="0 0 %[2]d %[3]d" xml:lang="%s" xml:space="preserve">
<title>%s</title>
<style>%s
</style>
<rect class="page" width="%[2]d" height="%[3]d"/>
%[7]s</svg>
`, scope, width, height, escape(string(f.Language)), escape(f.Title), style, body)
}

// fills gives each shade a class, and the inks theirs. They are spelled out, as not every SVG viewer has CSS variables.
func fills(value colours) string {
	inks := map[string]string{"accent": ",.k", "verb": ",.v", "good": ",.s,.f", "number": ",.n,.u", "muted": ",.c,.l", "name": ",.q", "warning": ",.p"}
	var out strings.Builder
	for _, shade := range palette {
		out.WriteString("." + shade.name + inks[shade.name] + "{fill:" + value(shade.name) + "}")
		if shade.name == "border" || shade.name == "accent" {
			out.WriteString("." + shade.name + "-line{fill:none;stroke:" + value(shade.name) + "}")
		}
	}
	return out.String()
}
