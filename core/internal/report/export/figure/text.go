package figure

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestNote is the most characters of a paragraph in a picture or a page.
const longestNote = 2000

// printable replaces what XML forbids, or what would show as nothing, by a visible sign. Tabs and line ends stay.
func printable(text string) string {
	const controlPictures = '␀'
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r':
			return r
		case r < ' ':
			return controlPictures + r
		case unicode.IsControl(r), r == 0xFFFE, r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// escape makes text safe in HTML and XML, between tags or in an attribute in double quotes.
func escape(text string) string { return entities.Replace(printable(text)) }

// Shortened cuts text to at most some characters.
func Shortened(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most-1]) + "…"
}

// joined puts the texts that are not empty on one line.
func joined(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), " · ")
}
