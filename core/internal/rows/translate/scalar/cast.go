package scalar

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

const (
	decimalPattern = `(\d+\.?\d*|\.\d+)(e[+-]?\d+)?`
	trimmedNumber  = `regexp_replace($1, '^\s+|\s+$', '', 'g')`

	// Fifteen digits, or seventeen when fifteen would read back as another number.
	float64AsText = "CASE WHEN isnan($1) THEN 'nan' WHEN $1 = 0 THEN '0' WHEN CAST(printf('%.15g', $1) AS DOUBLE) = $1" +
		" THEN printf('%.15g', $1) ELSE printf('%.17g', $1) END"
	numericAsText = "rtrim(rtrim(CAST($1 AS VARCHAR), '0'), '.')"
)

// casts has every conversion between two different simple types that BigQuery allows, dates and times aside.
var casts = map[[2]typed.Kind]string{
	{typed.Bool, typed.Int64}:      "$1",
	{typed.Bool, typed.String}:     "$1",
	{typed.Int64, typed.Bool}:      "$1 <> 0",
	{typed.Int64, typed.Numeric}:   "$1",
	{typed.Int64, typed.Float64}:   "$1",
	{typed.Int64, typed.String}:    "$1",
	{typed.Numeric, typed.Int64}:   "WHEN true THEN coalesce(TRY_CAST(round($1) AS BIGINT), @cast_range)",
	{typed.Numeric, typed.Float64}: "CAST($1 AS VARCHAR)",
	{typed.Numeric, typed.String}:  numericAsText,
	{typed.Float64, typed.Int64}:   "WHEN true THEN coalesce(TRY_CAST(round($1) AS BIGINT), @cast_range)",
	{typed.Float64, typed.Numeric}: "WHEN abs($1) < 1e29 THEN " + float64AsNumeric("$1") + " ELSE @cast_range",
	{typed.Float64, typed.String}:  float64AsText,
	{typed.String, typed.Bool}:     "WHEN lower($1) = 'true' THEN true WHEN lower($1) = 'false' THEN false ELSE @bad_bool",
	{typed.String, typed.Int64}: whenNumber(`\d+`) + "coalesce(TRY_CAST(" + trimmedNumber + " AS BIGINT), @bad_int) " +
		whenNumber(`0x[0-9a-f]+`) + "coalesce(TRY_CAST(CAST(TRY_CAST(ltrim(lower(" + trimmedNumber + "), '+-') AS UBIGINT) AS HUGEINT)" +
		" * if(contains($1, '-'), -1, 1) AS BIGINT), @bad_int) ELSE @bad_int",
	{typed.String, typed.Numeric}: whenNumber(decimalPattern) + "coalesce(TRY_CAST(" + trimmedNumber + " AS DECIMAL(38,9)), @bad_number) ELSE @bad_number",
	{typed.String, typed.Float64}: whenNumber(decimalPattern+"|inf|infinity|nan") + "CAST(" + trimmedNumber + " AS DOUBLE) ELSE @bad_number",
	{typed.String, typed.Bytes}:   "encode($1)",
	{typed.Bytes, typed.String}:   "WHEN true THEN coalesce(try(decode($1)), @bad_text)",
}

// whenNumber guards DuckDB's casts, which read more than BigQuery's: 1.5 as an integer, or 1_000.
func whenNumber(pattern string) string {
	return `WHEN regexp_full_match($1, '(?i)\s*[+-]?(` + pattern + `)\s*') THEN `
}

// float64AsNumeric goes through text, because DuckDB's cast scales the double first and so loses digits.
func float64AsNumeric(x string) string { return "CAST(printf('%.30f', " + x + ") AS DECIMAL(38,9))" }

// Cast translates CAST, or SAFE_CAST when safe is set.
func Cast(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error) {
	from := x.Type
	switch {
	case from.Equal(to):
		return duck.Expr{SQL: x.SQL, Type: to}, nil
	case from.Is(typed.Null):
		return coerceNull(x, to), nil
	case from.Kind.IsTemporal() || to.Kind.IsTemporal():
		return temporal.Cast(x, to, safe)
	case from.Is(typed.Struct) && to.Is(typed.Struct) && len(from.Fields) == len(to.Fields):
		return castFields(x, to, safe)
	case from.Is(typed.Array) || from.Is(typed.Float64) && x.Literal != nil:
		// An empty array takes any element type, and a literal keeps the digits that a double would lose.
		if coerced, ok := duck.Coerce(x, to); ok {
			return duck.Expr{SQL: coerced.SQL, Type: to}, nil
		}
	}
	template, ok := casts[[2]typed.Kind{from.Kind, to.Kind}]
	if !ok {
		return duck.Expr{}, duck.Reject(messages.New("scalar.invalid_cast", "from", from.String(), "to", to.String()))
	}
	return Expand(template, to, safe, x), nil
}

func castFields(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error) {
	fields := make([]string, len(to.Fields))
	present := []string{"_struct IS NOT NULL"}
	for i, field := range to.Fields {
		name := duck.FieldName(i)
		source := duck.Expr{SQL: "struct_extract(_struct, '" + name + "')", Type: x.Type.Fields[i].Type}
		value, err := Cast(source, field.Type, safe)
		if err != nil {
			return duck.Expr{}, err
		}
		fields[i] = name + " := " + value.SQL
		if safe {
			// One field that fails makes the whole struct NULL.
			present = append(present, "("+source.SQL+" IS NULL OR "+value.SQL+" IS NOT NULL)")
		}
	}
	body := "CASE WHEN " + strings.Join(present, " AND ") + " THEN struct_pack(" + strings.Join(fields, ", ") + ") END"
	return duck.As(duck.Let("_struct", x.SQL, body), to), nil
}
