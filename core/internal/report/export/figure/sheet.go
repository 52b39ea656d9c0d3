package figure

import (
	"fmt"
	"math"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
)

var (
	titleFont   = font{size: 18, bold: true}
	headingFont = font{size: 15, bold: true}
	proseFont   = font{size: 13}
	labelFont   = font{size: 13, bold: true}
	codeFont    = font{size: 12.5, mono: true}
	smallFont   = font{size: 12}
	smallBold   = font{size: 12, bold: true}
)

// sheet is a strip of a picture that is drawn from the top down. Colours are classes, named as in the palette.
type sheet struct {
	language       messages.Language
	out            strings.Builder
	left, width, y float64
	inCard         bool
	// limit is the height past which nothing more is drawn, and cut says that something was left off.
	limit float64
	cut   bool
}

func (s *sheet) say(text messages.Text) string { return text.In(s.language) }

func (s *sheet) put(markup string, values ...any) { fmt.Fprintf(&s.out, markup, values...) }

// part is an empty sheet within this one. What it holds can be measured before anything is drawn behind it.
func (s *sheet) part(indent, width float64) *sheet {
	return &sheet{language: s.language, left: s.left + indent, width: width, y: s.y, inCard: s.inCard, limit: s.limit, cut: s.cut}
}

// adopt draws a part, and moves below it.
func (s *sheet) adopt(part *sheet) {
	s.out.WriteString(part.out.String())
	s.y, s.cut = max(s.y, part.y), s.cut || part.cut
}

// full is asked before drawing something, which is then left off if the answer is yes.
func (s *sheet) full() bool {
	s.cut = s.cut || s.y > s.limit
	return s.cut
}

// whole draws content even past the limit.
func (s *sheet) whole(content func(*sheet)) {
	inner := s.part(0, s.width)
	inner.cut, inner.limit = false, s.y+tallest
	content(inner)
	s.adopt(inner)
}

func (s *sheet) admitCut() {
	if s.cut {
		s.cut, s.limit = false, math.Inf(1)
		s.paragraph(s.say(messages.New("export.rest_omitted")), smallBold, "warning")
		s.y += gap
	}
}

func (s *sheet) box(x, y, width, height, radius float64, class string) {
	s.put(`<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.0f"/>`, class, x, y, width, height, radius)
}

func (f font) leading() float64 { return math.Round(f.size * 1.45) }

func (f font) class() string {
	face := "sans"
	if f.mono {
		face = "mono"
	}
	if f.bold {
		face += " bold"
	}
	return face
}

// text draws one row on a baseline.
func (s *sheet) text(x, baseline float64, row Line, f font, class string) {
	if strings.TrimSpace(row.Text) == "" {
		return
	}
	s.put(`<text class="%s %s" x="%.1f" y="%.1f" font-size="%g">`, f.class(), class, x, baseline, f.size)
	for text, ink := range row.runs {
		if ink == present.Plain {
			s.out.WriteString(escape(text))
		} else {
			s.put(`<tspan class="%c">%s</tspan>`, ink, escape(text))
		}
	}
	s.put("</text>\n")
}

func (s *sheet) centred(x, baseline float64, text string, f font, class string) {
	s.put(`<text class="%s %s" x="%.1f" y="%.1f" font-size="%g" text-anchor="middle">%s</text>`+"\n", f.class(), class, x, baseline, f.size, escape(text))
}

// row draws a row at the sheet's height, and moves down. A run that has a background is a text of its own,
// so that it is where the background is whatever font draws the runs before it.
func (s *sheet) row(x float64, row Line, f font, class, mark string) {
	baseline := s.y + math.Round(f.size*1.08)
	start, end := 0, 0
	for text, ink := range row.runs {
		if wash := background(ink, mark); wash != "" {
			s.text(x, baseline, row.slice(start, end), f, class)
			x += f.width(row.Text[start:end])
			s.box(x, s.y+1, f.width(text), f.leading()-1, 4, wash)
			s.text(x, baseline, row.slice(end, end+len(text)), f, class)
			x, start = x+f.width(text), end+len(text)
		}
		end += len(text)
	}
	s.text(x, baseline, row.slice(start, end), f, class)
	s.y += f.leading()
}

func background(ink present.Ink, mark string) string {
	switch ink {
	case Label:
		return "refusal-wash"
	case Placeholder:
		return "warning-wash"
	case changedWord:
		return mark
	}
	return ""
}

// wrapped draws a line in as many rows as it takes. mark is the background of its changed words.
func (s *sheet) wrapped(l Line, f font, class, mark string) {
	for row, indent := range f.rows(spaced(l), s.width) {
		if s.full() {
			return
		}
		s.row(s.left+indent, row, f, class, mark)
	}
}

func (s *sheet) paragraph(text string, f font, class string) {
	for line := range strings.Lines(Shortened(text, longestNote)) {
		s.wrapped(Line{Text: strings.TrimRight(line, "\r\n")}, f, class, "")
	}
}

// over draws content, with some room around it, on a background that can only be sized once the content is laid out.
func (s *sheet) over(side, above float64, background func(height float64), content func(*sheet)) {
	inner := s.part(side, s.width-2*side)
	inner.y += above
	content(inner)
	inner.y += above
	background(inner.y - s.y)
	s.adopt(inner)
}

// framed gives content the ground that a card would, if it is not in one.
func (s *sheet) framed(content func(*sheet)) {
	if s.inCard {
		content(s)
		return
	}
	s.over(padding, gap, func(height float64) {
		s.box(s.left, s.y, s.width, height, 8, "surface")
		s.box(s.left+0.5, s.y+0.5, s.width-1, height-1, 8, "border-line")
	}, content)
}
