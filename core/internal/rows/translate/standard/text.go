package standard

import (
	"fmt"
	regexpsyntax "regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var plainNumber = lazy.Regexp(`^-?\d+(\.\d+)?$`)

const (
	// DuckDB writes the fewest digits that read back as the same number.
	shortest   = "CAST($1 AS VARCHAR)"
	unpointed  = `regexp_replace(` + shortest + `, '\.0$', '')`
	notFinite  = "WHEN isnan($1) THEN 'NaN' WHEN isinf($1) THEN if($1 < 0, '-Infinity', 'Infinity') "
	scientific = `regexp_replace(regexp_replace(CASE WHEN CAST(printf('%.14e', $1) AS DOUBLE) = $1 THEN printf('%.14e', $1)` +
		` WHEN CAST(printf('%.15e', $1) AS DOUBLE) = $1 THEN printf('%.15e', $1) ELSE printf('%.16e', $1) END,` +
		` '(\.\d+?)0*e', '\1E'), 'E\+?(-?)0*(\d)', 'E\1\2')`
)

var floatTexts = map[dialect.FloatText]string{
	dialect.ShortestFloats:   notFinite + "WHEN abs($1) >= 1e15 AND abs($1) < 1e16 THEN #float_text ELSE " + unpointed,
	dialect.PointedFloats:    notFinite + "WHEN $1 = 0 OR abs($1) >= 1e-3 AND abs($1) < 1e7 THEN " + shortest + " ELSE " + scientific,
	dialect.ScientificFloats: notFinite + "WHEN $1 = 0 THEN '0E0' ELSE " + scientific,
	dialect.BriefFloats: "WHEN $1 = 0 OR abs($1) >= 1e-4 AND abs($1) < 1e10 AND CAST(printf('%.10g', $1) AS DOUBLE) = $1 THEN " + unpointed +
		" ELSE #float_text",
}

// Text casts a value to a string.
func (r Rules) Text(x duck.Expr) (duck.Expr, error) {
	if x.Type.Is(typed.Bytes) && r.BytesAsText {
		return core(duck.CallOf("safe_convert_bytes_to_string", x))
	}
	switch x.Type.Kind {
	case typed.Numeric:
		return decimalAsText(x)
	case typed.Float64:
		return scalar.Expand(floatTexts[r.Floats], stringType, false, x), nil
	case typed.Time, typed.Datetime, typed.Timestamp:
		return r.timeAsText(x)
	case typed.Interval, typed.Bytes, typed.Array, typed.Struct:
		return duck.Expr{}, duck.Unsupported("CAST(" + x.Type.String() + " AS STRING)")
	}
	return scalar.Cast(x, stringType, false)
}

// Concatenate translates a || b.
func (r Rules) Concatenate(a, b duck.Expr) (duck.Expr, error) {
	switch {
	case a.Type.Is(typed.Array) && b.Type.Is(typed.Array), a.Type.Is(typed.Bytes) && b.Type.Is(typed.Bytes):
		return scalar.Arithmetic("||", a, b)
	case a.Type.Is(typed.Array, typed.JSON) || b.Type.Is(typed.Array, typed.JSON):
		if r.Concatenation != dialect.AnyOperands {
			return duck.Expr{}, duck.Unsupported(a.Type.String() + " || " + b.Type.String())
		}
	}
	first, second := a.Type.Is(typed.String, typed.Null), b.Type.Is(typed.String, typed.Null)
	if r.Concatenation == dialect.BothStrings && (!first || !second) || r.Concatenation == dialect.OneString && !first && !second {
		return duck.Expr{}, mismatch("||", a, b)
	}
	left, err := r.Text(a)
	if err != nil {
		return duck.Expr{}, err
	}
	right, err := r.Text(b)
	return duck.As(left.SQL+" || "+right.SQL, stringType), err
}

// strings converts the operands of an operator on strings.
func (r Rules) strings(op string, a, b duck.Expr) (x, y duck.Expr, err error) {
	if !r.AnythingAsText && (!a.Type.Is(typed.String, typed.Null) || !b.Type.Is(typed.String, typed.Null)) {
		return a, b, mismatch(op, a, b)
	}
	if x, err = r.Text(a); err != nil || isText(b) {
		return x, b, err
	}
	y, err = r.Text(b)
	return x, y, err
}

// Like translates LIKE or ILIKE. escape is nil where no ESCAPE is written.
func (r Rules) Like(op string, x, pattern duck.Expr, escape *duck.Expr) (duck.Expr, error) {
	x, pattern, err := r.strings(op, x, pattern)
	character := `\`
	switch {
	case err != nil:
		return duck.Expr{}, err
	case escape != nil && (!isText(*escape) || len(*escape.Literal) > 1 || !utf8.ValidString(*escape.Literal)):
		return duck.Expr{}, duck.Unsupported("ESCAPE")
	case escape != nil:
		character = *escape.Literal
	case r.PlainBackslash:
		character = ""
	}
	if character == "" || isText(pattern) && !strings.Contains(*pattern.Literal, character) {
		return duck.As(x.SQL+" "+op+" "+pattern.SQL, boolType), nil
	}
	template := fmt.Sprintf("WHEN ends_with(replace($2, $3 || $3, ''), $3) THEN #trailing_escape ELSE $1 %s $2 ESCAPE $3", op)
	return scalar.Expand(template, boolType, false, x, pattern, text(character)), nil
}

// Matches translates ~, ~*, RLIKE or REGEXP, for the patterns that mean the same in RE2.
func (r Rules) Matches(op string, x, pattern duck.Expr) (duck.Expr, error) {
	x, pattern, err := r.strings(op, x, pattern)
	if err != nil {
		return duck.Expr{}, err
	}
	if !isText(pattern) {
		return duck.Expr{}, duck.Unsupported(op + " " + pattern.Type.String())
	}
	source, posix := *pattern.Literal, op[0] == '~'
	// To POSIX, \b is a backspace.
	if _, err := regexpsyntax.Parse(source, regexpsyntax.Perl); err != nil || posix && strings.Contains(source, `\b`) || strings.Contains(source, "&&") {
		return duck.Expr{}, duck.Unsupported(op + " " + duck.Quote(source))
	}
	switch {
	case op == "~*":
		source = "(?is)" + source
	case posix:
		source = "(?s)" + source
	case r.WholeMatch:
		source = "^(?:" + source + ")$"
	}
	return duck.As("regexp_matches("+x.SQL+", "+duck.Quote(source)+")", boolType), nil
}
