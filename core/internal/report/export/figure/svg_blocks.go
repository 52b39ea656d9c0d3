package figure

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

func (s *sheet) heading(h Heading) {
	if s.inCard {
		s.paragraph(h.Text, labelFont, "text")
		return
	}
	s.y += 4
	s.paragraph(h.Text, headingFont, "text")
}

func (s *sheet) prose(t Text) {
	switch {
	case t.Number > 0:
		s.account(t)
	case t.Muted:
		s.paragraph(t.Text, smallFont, "muted")
	default:
		s.paragraph(t.Text, proseFont, "text")
	}
}

func (s *sheet) account(t Text) {
	number := strconv.Itoa(t.Number)
	badge := 11 + 8*float64(len(number))
	s.over(6, 4, func(height float64) { s.box(s.left, s.y, s.width, height, 4, "page") }, func(inner *sheet) {
		inner.box(inner.left, inner.y, badge, 19, 9, "muted")
		inner.centred(inner.left+badge/2, inner.y+14, number, smallBold, "surface")
		inner.left, inner.width = inner.left+badge+gap, inner.width-badge-gap
		inner.paragraph(cmp.Or(t.Text, " "), proseFont, "text")
	})
}

func (s *sheet) note(n Note) {
	edge, wash := n.Tone.shades()
	s.over(padding, 6, func(height float64) {
		s.box(s.left, s.y, s.width, height, 4, wash)
		s.box(s.left, s.y, 3, height, 1, edge)
	}, func(inner *sheet) {
		inner.paragraph(n.Title, labelFont, edge)
		for i, item := range n.Items {
			if i > 0 && !inner.full() {
				inner.y += 3
			}
			inner.paragraph(item, proseFont, "text")
		}
	})
}

func (s *sheet) code(c Code) {
	digits, indent := len(strconv.Itoa(len(c.Lines))), 0.0
	if c.Numbered {
		indent = float64(digits+2) * codeFont.advance(' ')
	}
	inner := s.part(indent, s.width-indent)
	for i, line := range c.Lines {
		if inner.full() {
			break
		}
		if c.Numbered {
			inner.text(s.left, inner.y+14, Line{Text: fmt.Sprintf("%*d", digits, i+1)}, codeFont, "muted")
		}
		if strings.TrimSpace(line.Text) == "" && !c.Numbered {
			inner.y += codeFont.leading() / 2
		} else {
			inner.wrapped(line, codeFont, "text", "")
		}
	}
	if s.adopt(inner); c.Omitted > 0 {
		s.paragraph(s.say(messages.New("export.lines_omitted", "count", c.Omitted)), smallBold, "warning")
	}
}

func (s *sheet) diff(d Diff) {
	s.framed(func(inner *sheet) {
		inner.diffLine(Removed, func(row *sheet, class, _ string) { row.paragraph(d.Left, labelFont, class) })
		inner.diffLine(Added, func(row *sheet, class, _ string) { row.paragraph(d.Right, labelFont, class) })
		inner.y += gap
		for _, line := range d.Lines {
			if inner.full() {
				return
			}
			inner.diffLine(line.Change, func(row *sheet, _, mark string) {
				if line.Remark {
					row.wrapped(Line{Text: line.Text}, smallBold, "muted", "")
				} else {
					row.wrapped(line.marked(), codeFont, "text", mark)
				}
			})
		}
	})
}

// diffLine draws content beside a change's sign, on its colour.
func (s *sheet) diffLine(change Change, content func(row *sheet, class, mark string)) {
	const signWidth = 18
	class := map[Change]string{Removed: "error", Added: "good"}[change]
	row := s.part(signWidth, s.width-signWidth)
	if content(row, class, class+"-mark"); change != Same && row.y > s.y {
		s.box(s.left, s.y, s.width, row.y-s.y, 0, class+"-wash")
		s.text(s.left+4, s.y+14, Line{Text: change.sign()}, font{size: codeFont.size, mono: true, bold: true}, class)
	}
	s.adopt(row)
}
