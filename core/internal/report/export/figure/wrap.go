package figure

import (
	"iter"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/present"
)

// A picture cannot measure its text, as the reader's fonts draw it. These widths, in ems, err on the wide side.
const (
	monoAdvance = 0.605
	wideAdvance = 1.02
	emojiWidth  = 1.3
)

// font is a size in pixels and a kind of face.
type font struct {
	size       float64
	mono, bold bool
}

func (f font) advance(r rune) float64 {
	switch {
	case unicode.Is(unicode.Mn, r):
		return 0
	case r >= 0x1F000 && r < 0x20000, r >= 0x2600 && r < 0x2C00:
		return emojiWidth * f.size
	case r >= 0xFF61 && r <= 0xFF9F, r == '·': // Half-width katakana, and the dot between a name and its variant.
		return monoAdvance * f.size
	case isWide(r), r > 0xA0 && !unicode.Is(unicode.Latin, r):
		return wideAdvance * f.size
	case f.mono:
		return monoAdvance * f.size
	}
	ems := 0.62
	switch {
	case strings.ContainsRune(" \u00a0ijl.,:;'!|I", r):
		ems = 0.32
	case strings.ContainsRune("ftr()[]-/", r):
		ems = 0.4
	case r >= '0' && r <= '9', r == '$':
		ems = 0.64
	case strings.ContainsRune("mwMW@%", r):
		ems = 0.95
	case r >= 'A' && r <= 'Z', strings.ContainsRune("<>=+#&~^", r):
		ems = 0.76
	}
	if f.bold {
		ems *= 1.14
	}
	return ems * f.size
}

func (f font) width(text string) (width float64) {
	for _, r := range text {
		width += f.advance(r)
	}
	return width
}

// longestWord is the width of the widest stretch of a text in which a row cannot end.
func (f font) longestWord(text string) (longest float64) {
	var width float64
	previous := ' '
	for _, r := range text {
		if breaksBetween(previous, r) {
			width = 0
		}
		if width, previous = width+f.advance(r), r; r != ' ' {
			longest = max(longest, width)
		}
	}
	return longest
}

// isWide covers Chinese, Japanese and Korean, whose lines may break between any two characters.
func isWide(r rune) bool {
	return r >= 0x2E80 && r <= 0xD7A3 || r >= 0xF900 && r <= 0xFAFF || r >= 0xFF00 && r <= 0xFFE6 || r >= 0x20000
}

// fit says how many bytes of text go on a row: up to the last good break, and never nothing.
func (f font) fit(text string, room float64) int {
	var width float64
	var previous rune
	good, begun := 0, false
	for at, r := range text {
		// A break in the first third would leave the row nearly empty, and the long word must be split anyway.
		if begun && breaksBetween(previous, r) && width > room/3 {
			good = at
		}
		if width += f.advance(r); width > room && at > 0 && r != ' ' {
			if good > 0 {
				return good
			}
			return at
		}
		previous, begun = r, begun || r != ' '
	}
	return len(text)
}

func breaksBetween(before, after rune) bool {
	if strings.ContainsRune(" 、。，．）」』】！？ーっゃゅょッャュョ,.)", after) || strings.ContainsRune("（「『【", before) {
		return false
	}
	return strings.ContainsRune(" ,(", before) || before == '.' && !unicode.IsDigit(after) || isWide(before) || isWide(after)
}

// rows yields a line cut to a width. Rows after the first come with the indent, in pixels, that they hang by.
func (f font) rows(l Line, room float64) iter.Seq2[Line, float64] {
	return func(yield func(Line, float64) bool) {
		var indent, hang float64
		if f.mono {
			hang = min(float64(l.indent()+2)*f.advance(' '), room/3)
		}
		for {
			size := f.fit(l.Text, room-indent)
			if !yield(l.slice(0, size), indent) || size == len(l.Text) {
				return
			}
			l, indent = l.slice(size, len(l.Text)), hang
		}
	}
}

var spaces = strings.NewReplacer("\t", "    ", "\r", " ", "\n", " ")

// spaced turns a line's tabs, and whatever else would not advance as it is measured, into spaces.
func spaced(l Line) Line {
	var out strings.Builder
	var inks []present.Ink
	for text, kind := range l.runs {
		out.WriteString(spaces.Replace(printable(text)))
		for len(inks) < out.Len() {
			inks = append(inks, kind)
		}
	}
	return Line{Text: out.String(), Inks: inks}
}
