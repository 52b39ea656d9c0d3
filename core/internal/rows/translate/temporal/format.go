package temporal

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// sharedLetters are the elements that DuckDB's strftime writes as BigQuery does.
const sharedLetters = "AaBbdHIjMmpSUuVWwy%"

// In this SQL, _shown is the local time and _east is the offset in minutes.
const (
	offsetSign  = "CASE WHEN _east < 0 THEN '-' ELSE '+' END"
	offsetBasic = offsetSign + " || printf('%02d%02d', abs(_east) // 60, abs(_east) % 60)"
	offsetColon = offsetSign + " || printf('%02d:%02d', abs(_east) // 60, abs(_east) % 60)"
)

var formatted = map[string]string{
	"%Y":   "year(_shown)",
	"%E4Y": "strftime(_shown, '%Y')",
	"%C":   "printf('%02d', year(_shown) // 100)",
	"%G":   "isoyear(_shown)",
	"%g":   "printf('%02d', isoyear(_shown) % 100)",
	"%J":   "printf('%03d', week(_shown) * 7 - 7 + isodow(_shown))",
	"%Q":   "quarter(_shown)",
	"%e":   "printf('%2d', day(_shown))",
	"%k":   "printf('%2d', hour(_shown))",
	"%l":   "printf('%2d', (hour(_shown) + 11) % 12 + 1)",
	"%P":   "lower(strftime(_shown, '%p'))",
	"%E*S": `regexp_replace(strftime(_shown, '%S.%f'), '\.?0*$', '')`,
	"%s":   "epoch_us(date_trunc('second', _shown)) // 1000000 - _east * 60",
	"%n":   "chr(10)",
	"%t":   "chr(9)",
	"%z":   offsetBasic,
	"%Ez":  offsetColon,
	"%Z": "'UTC' || CASE WHEN _east = 0 THEN '' WHEN _east % 60 = 0 THEN printf('%+d', _east // 60) ELSE " +
		offsetBasic + " END",
}

// format is FORMAT_DATE and its kin.
func (c call) format() (duck.Expr, error) {
	kind := c.overload(1)
	values, _, err := c.match(2, zoned(kind, typed.String, kind)...)
	if err != nil {
		return duck.Expr{}, err
	}
	if c.Args[0].Type.Is(typed.Null) {
		return values[0], nil
	}
	elements, err := c.elements(values[0])
	if err != nil {
		return duck.Expr{}, err
	}
	pieces := []string{"''"}
	for _, element := range elements {
		piece := formatElement(element)
		if piece == "" || isForeign(element, kind) {
			return duck.Expr{}, c.unsupportedElement(element)
		}
		pieces = append(pieces, piece)
	}
	return c.show(values[1:], kind, "concat("+strings.Join(pieces, ", ")+")")
}

// formatElement is empty for an element that is not known.
func formatElement(element string) string {
	switch places := decimalPlaces(element); {
	case element[0] != '%':
		return duck.Quote(element)
	case len(element) == 2 && strings.Contains(sharedLetters, element[1:]):
		return "strftime(_shown, '" + element + "')"
	case places > 0:
		return fmt.Sprintf("rpad(strftime(_shown, '%%S.%%f'), %d, '0')", len("00.")+places)
	}
	return formatted[element]
}

// text is STRING, of a timestamp in a zone or of any other date or time.
func (c call) text() (duck.Expr, error) {
	if len(c.Args) == 1 && c.Args[0].Type.Is(typed.Date, typed.Datetime, typed.Time) {
		return Cast(c.Args[0].Expr, typed.Of(typed.String), c.Safe)
	}
	values, _, err := c.match(1, typed.Timestamp, typed.String)
	if err != nil {
		return duck.Expr{}, err
	}
	return c.show(values, typed.Timestamp, spell("_shown", typed.Datetime)+" || replace("+offsetColon+", ':00', '')")
}

// show evaluates text for a value and perhaps a zone. As in BigQuery, an offset loses its odd seconds.
func (c call) show(values []duck.Expr, kind typed.Kind, text string) (duck.Expr, error) {
	z, err := c.zoneIn(values)
	if err != nil {
		return duck.Expr{}, err
	}
	moment := asMoment(operand(0), kind)
	text = duck.Let("_shown", moment+" + to_minutes(_east)", choose("_east IS NULL", "NULL", text))
	return apply(typed.Of(typed.String), duck.Let("_east", z.offset(moment, false)+" // 60", text), values...), nil
}
