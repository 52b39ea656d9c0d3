package samples

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// typeNamed gives BigQuery's name for a declared type, without any length or precision.
func typeNamed(column scenario.Column) (string, messages.Text) {
	if kind := typed.Named(column.Type); typed.Tells(column.Type) {
		if kind.HasParts() {
			// Lists, structs and maps are read by the engine, from the cell's text.
			return strings.TrimSpace(column.Type), messages.Text{}
		}
		return string(kind), messages.Text{}
	}
	message := messages.New("samples.unknown_type", "type", Excerpt(column.Type), "column", column.Name)
	return "", diag.Suggest(message, strings.ToUpper(column.Type), typed.ScalarNames())
}

// goesByCells is for a type that does not tell. It is false of a slip in a known name, of a text that is no type at all,
// and where cells would need the parts.
func goesByCells(declared string, cells []string) bool {
	if typed.Named(declared).HasParts() {
		return !slices.ContainsFunc(cells, func(cell string) bool { return !isNullWord(cell) })
	}
	return declared == "" || typeLike().MatchString(declared) && diag.Typo(strings.ToUpper(declared), typed.ScalarNames()) == ""
}

var typeLike = lazy.Regexp(`^[^()'|;]*(\([^()'|;]*\))?[^()'|;]*$`)

// Canonical spells a value of a type as Read does. A point in it is a decimal point.
func Canonical(text string, dataType typed.Kind) (string, bool) {
	value, why := canonical(text, dataType, conventions{decimalPoint: true})
	return value, why.IsZero()
}

// narrow trims text, and turns full-width and typographic characters into ASCII.
func narrow(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '−' || r == '‐' || r == '–':
			return '-'
		case r == '’':
			return '\''
		case isPadding(r):
			return ' '
		}
		return r
	}, text))
}

// isNullWord recognises how databases export NULL. In a STRING column these are text.
func isNullWord(text string) bool {
	return strings.EqualFold(text, "null") || text == `\N` || strings.TrimFunc(text, isPadding) == ""
}

// KindOf is the type that one value looks like, even if it is ambiguous or out of range.
func KindOf(text string) typed.Kind {
	text = narrow(text)
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return typed.Bool
	}
	if text == "" || !strings.ContainsAny(text, "0123456789") {
		return typed.String
	}
	return cmp.Or(numberKind(text), timeKind(text), typed.String)
}

func isOneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }

// conventions are how a column or a file writes numbers and dates, as far as its values prove.
type conventions struct {
	decimalPoint, decimalComma bool
	dayFirst, monthFirst       bool
	// semicolons marks a file from a locale in which 1.234 may well be over a thousand.
	semicolons bool
	// wholeNumbers marks a column that was declared INT64.
	wholeNumbers bool
}

func survey(cells []string) (found conventions) {
	for _, text := range cells {
		text = narrow(text)
		if !strings.ContainsAny(text, ".,/-") {
			continue
		}
		_, withPoint := plainNumber(text, '.')
		_, withComma := plainNumber(text, ',')
		found.decimalPoint = found.decimalPoint || withPoint && !withComma
		found.decimalComma = found.decimalComma || withComma && !withPoint
		if first, second, ok := yearLast(text); ok {
			found.dayFirst, found.monthFirst = found.dayFirst || first > 12 && second <= 12, found.monthFirst || second > 12 && first <= 12
		}
	}
	return found
}

// conventions leaves out the columns of text, whose values prove nothing. columns have the inferred types too.
func (l *layout) conventions(columns []scenario.Column) conventions {
	var cells []string
	for c, column := range columns {
		if typed.Named(column.Type) != typed.String {
			cells = append(cells, l.column(c)...)
		}
	}
	found := survey(cells)
	found.semicolons = l.separator == ';'
	return found
}

// or fills in what a column's own values leave open.
func (c conventions) or(file conventions) conventions {
	if !c.decimalPoint && !c.decimalComma {
		c.decimalPoint, c.decimalComma = file.decimalPoint, file.decimalComma
	}
	if !c.dayFirst && !c.monthFirst {
		c.dayFirst, c.monthFirst = file.dayFirst, file.monthFirst
	}
	c.semicolons = file.semicolons
	return c
}

// canonical spells a value as results do, or says why it cannot. Types that we do not compute with keep their text.
func canonical(text string, dataType typed.Kind, habits conventions) (value string, why messages.Text) {
	switch dataType {
	case typed.Int64, typed.Float64, typed.Numeric:
		return canonicalNumber(narrow(text), dataType, habits)
	case typed.Date, typed.Datetime, typed.Timestamp, typed.Time:
		return canonicalTime(narrow(text), dataType, habits)
	case typed.Bool:
		switch strings.ToLower(narrow(text)) {
		case "true", "t", "yes", "y", "1":
			return "true", why
		case "false", "f", "no", "n", "0":
			return "false", why
		}
		return "", notOfType(dataType)
	}
	return text, why
}

func notOfType(dataType typed.Kind) messages.Text {
	example := map[typed.Kind]string{
		typed.Int64: "1234", typed.Float64: "1234.5", typed.Numeric: "1234.5", typed.Bool: "true", typed.Date: "2025-05-20",
		typed.Time: "09:00:00", typed.Datetime: "2025-05-20 09:00:00", typed.Timestamp: "2025-05-20 09:00:00",
	}[dataType]
	return messages.New("samples.not_of_type", "type", string(dataType), "example", example)
}
