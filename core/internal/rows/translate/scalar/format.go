package scalar

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

var specifierPattern = lazy.Regexp(`(?s)%([-+ #0']*)(\d{0,4})(\.\d{0,2})?(.?)`)

// specifier is one % of a format. Its precision includes the point.
type specifier struct{ text, flags, width, precision, verb string }

func format(c duck.Call) (duck.Expr, error) {
	args, err := c.WantAny(1)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case args[0].Type.Is(typed.Null):
		return coerceNull(args[0], stringType), nil
	case !args[0].Type.Is(typed.String):
		return duck.Expr{}, duck.Mismatch(c)
	case args[0].Literal == nil:
		return duck.Expr{}, notConstant(c)
	}
	layout, values := *args[0].Literal, args[1:]
	between := specifierPattern().Split(layout, -1)
	parts := []string{duck.Quote(between[0])}
	for i, found := range specifierPattern().FindAllStringSubmatch(layout, -1) {
		piece := duck.Expr{SQL: "'%'"}
		if found[0] != "%%" {
			if len(values) == 0 {
				return duck.Expr{}, duck.Reject(messages.New("scalar.format_count"))
			}
			if piece, err = (specifier{found[0], found[1], found[2], found[3], found[4]}).apply(values[0]); err != nil {
				return duck.Expr{}, err
			}
			values = values[1:]
		}
		parts = append(parts, piece.SQL, duck.Quote(between[i+1]))
	}
	if len(values) > 0 {
		return duck.Expr{}, duck.Reject(messages.New("scalar.format_count"))
	}
	return duck.As(strings.Join(parts, " || "), stringType), nil
}

func (s specifier) unsupported(x duck.Expr) error {
	return duck.Unsupported("FORMAT('" + s.text + "', " + x.Type.String() + ")")
}

func (s specifier) apply(x duck.Expr) (duck.Expr, error) {
	isInteger, isFraction := among(s.verb, "d i o x X"), among(s.verb, "f F e E g G")
	switch {
	case among(s.verb, "t T"):
		return s.value(x)
	case !isInteger && !isFraction && s.verb != "s":
		return duck.Expr{}, s.unsupported(x)
	case x.Type.Is(typed.Null):
		return coerceNull(x, stringType), nil
	case s.verb == "s" && x.Type.Is(typed.String):
		return s.fitted(x), nil
	case isInteger && x.Type.Is(typed.Int64), isFraction && x.Type.Is(typed.Float64, typed.Numeric):
		return s.number(x)
	case isFraction && x.Type.Is(typed.Int64):
		return duck.Expr{}, s.unsupported(x)
	}
	return duck.Expr{}, duck.Reject(messages.New("scalar.format_type", "specifier", s.text, "type", x.Type.String()))
}

func (s specifier) decimals() int {
	n, _ := strconv.Atoi(cmp.Or(s.precision, ".6")[1:])
	return n
}

// fitted cuts text to the precision and pads it to the width, in characters.
func (s specifier) fitted(text duck.Expr) duck.Expr {
	if s.precision != "" {
		text = Expand("left($1, "+strconv.Itoa(s.decimals())+")", stringType, false, text)
	}
	if s.width == "" {
		return text
	}
	pad := "lpad"
	if strings.Contains(s.flags, "-") {
		pad = "rpad"
	}
	return Expand(pad+"($1, CAST(greatest(length($1), "+s.width+") AS INTEGER), ' ')", stringType, false, text)
}

func (s specifier) number(x duck.Expr) (duck.Expr, error) {
	grouped := strings.Contains(s.flags, "'")
	if strings.Contains(s.flags, "#") || grouped && (strings.Contains(s.flags, "0") || !among(s.verb, "d i f")) ||
		x.Type.Is(typed.Numeric) && s.verb != "f" || x.Type.Is(typed.Int64) && s.precision != "" {
		return duck.Expr{}, s.unsupported(x)
	}
	if grouped {
		plain := specifier{text: s.text, flags: strings.ReplaceAll(s.flags, "'", ""), precision: s.precision, verb: s.verb}
		digits, err := plain.number(x)
		// Groups are counted from the point, so the whole part is reversed to mark them.
		const template = `regexp_extract($1, '^\D*') || ltrim(reverse(regexp_replace(reverse(regexp_extract($1, '\d+')), '\d{3}', '\0,', 'g')), ',')` +
			` || regexp_extract($1, '\.\d*')`
		return specifier{flags: s.flags, width: s.width}.fitted(Expand(template, stringType, false, digits)), err
	}
	layout := "printf('%" + s.flags + s.width + s.precision + s.verb + "', "
	template := layout + "$1)"
	switch {
	case among(s.verb, "o x X"):
		template = "WHEN $1 < 0 THEN #format_value ELSE " + template
	case x.Type.Is(typed.Float64):
		template = "WHEN isfinite($1) THEN " + template + " WHEN isnan($1) OR " + strconv.FormatBool(strings.Contains(s.flags, "0")) +
			" THEN #format_value ELSE " + template
	case x.Type.Is(typed.Numeric):
		// A double holds fifteen digits exactly.
		template = "WHEN abs($1) >= 1e" + strconv.Itoa(15-s.decimals()) + " THEN #format_value ELSE " +
			layout + "CAST(round($1, " + strconv.Itoa(s.decimals()) + ") AS DOUBLE))"
	}
	return Expand(template, stringType, false, x), nil
}

// value is %t, a value as people read it, or %T, a value as a literal. Both spell out NULL.
func (s specifier) value(x duck.Expr) (duck.Expr, error) {
	template := "$1"
	switch {
	case x.Type.Is(typed.Null, typed.Bool, typed.Int64):
	case x.Type.Is(typed.Float64) && s.verb == "t":
		template = `regexp_replace($1, '^-?\d+$', '\0.0')`
	case x.Type.Is(typed.String) && s.verb == "T":
		template = `WHEN regexp_matches($1, '["\\\pC]') THEN #format_value ELSE '"' || $1 || '"'`
	case x.Type.Kind.IsTemporal() && s.verb == "T":
		template = "'" + x.Type.String() + ` "' || $1 || '"'`
	case !x.Type.Is(typed.String) && !x.Type.Kind.IsTemporal():
		return duck.Expr{}, s.unsupported(x)
	}
	text, err := Cast(x, stringType, false)
	if err != nil {
		return duck.Expr{}, err
	}
	return s.fitted(Expand("coalesce($1, 'NULL')", stringType, false, Expand(template, stringType, false, text))), nil
}
