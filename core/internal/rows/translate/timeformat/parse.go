package timeformat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Parse reads text as a date or time. Where the call is safe, a text that does not fit gives NULL.
func (l Language) Parse(c duck.Call, written, pattern duck.Expr, to typed.Kind) (duck.Expr, error) {
	text, ok := duck.Coerce(written, typed.Of(typed.String))
	if !ok {
		return duck.Expr{}, c.Unsupported(written.Type.String() + ", …")
	}
	elements, err := l.elements(c, pattern)
	if err != nil {
		return duck.Expr{}, err
	}
	for i, e := range elements {
		followsSeconds := i >= 2 && elements[i-2].format == "%S" && elements[i-1].format == "."
		if e.reads == "" || e.isFraction() && !followsSeconds || e.offset != "" && to != typed.Timestamp {
			return duck.Expr{}, c.Unsupported(duck.Quote(e.token))
		}
	}
	has := func(formats ...string) bool {
		return slices.ContainsFunc(elements, func(e element) bool { return slices.Contains(formats, e.format) })
	}
	// The parsers differ over a missing year, and over PM beside an hour of 24.
	if to != typed.Time && !has("%E4Y", "%y") || has("%p") && !has("%I") {
		return duck.Expr{}, c.Unsupported(duck.Quote(*pattern.Literal))
	}
	value, err := l.reading(elements).Read(c, text, to)
	if err == nil && l.millis && to != typed.Date {
		value = toMillis(value.SQL, value.Type)
	}
	return value, err
}

func (l Language) reading(elements []element) temporal.Reading {
	var format, alike, possible string
	for i, e := range elements {
		if e.isFraction() {
			format = strings.TrimSuffix(format, "%S.") + "%E*S"
		} else {
			format += cmp.Or(e.offset, e.format)
		}
		isBesideNumber := i > 0 && elements[i-1].isNumber || i+1 < len(elements) && elements[i+1].isNumber
		if e.mayBeShort && !isBesideNumber {
			alike += "(?:" + e.reads + `|\d)`
		} else {
			alike += e.reads
		}
		possible += `\s*` + e.possible()
	}
	alike = "^(" + alike + ")"
	if l.ignoresRest {
		alike += "(?:[ T].*)?"
	}
	return temporal.Reading{
		Format: format, Alike: alike + "$", Possible: cmp.Or(l.possible, "(?i)^"+possible+`\s*$`), Overflows: l.overflows,
	}
}

// possible matches all that a strict parser might take for the element.
func (e element) possible() string {
	switch {
	case e.offset != "":
		return `\S*`
	case e.isFraction():
		return `\d*`
	case e.isNumber:
		return `[+-]?\d+`
	case e.format[0] == '%' && e.format != "%%":
		return `[a-z.]+`
	case e.format == "." || e.format == " ":
		return e.reads + "?"
	}
	return e.reads
}
