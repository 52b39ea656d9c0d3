package standard

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Cast translates CAST, or TRY_CAST when safe is set.
func (r Rules) Cast(x duck.Expr, to Target, safe bool) (duck.Expr, error) {
	safe = safe || r.NullOnFailure
	from := x.Type
	switch {
	case r.unwraps(x) && !to.Is(typed.JSON):
		held, err := r.Unwrap(x, to.Type, safe)
		if err != nil {
			return held, err
		}
		return r.Cast(held, to, safe)
	case from.Is(typed.Null):
		return duck.As(x.SQL, to.Type), nil
	case to.Is(typed.String):
		value, err := r.Text(x)
		if r.Strings == dialect.StringsOnly && !from.Is(typed.String) {
			// Only a string is cut there.
			r.Values = &dialect.Values{LongText: dialect.RefuseText}
		}
		return r.limited(value, to, safe), err
	case isTime(to.Type) && (isTime(from) || from.Is(typed.String)):
		return r.toTime(x, to.Type, safe)
	case to.Is(typed.Interval) && from.Is(typed.String, typed.Interval):
		return r.toInterval(x)
	case to.Is(typed.Bool) && from.Is(typed.String):
		return r.toBoolean(x, safe), nil
	case to.Is(typed.Bool) && from.Is(typed.Numeric, typed.Float64) && r.Strings != dialect.LiteralsAsAnything:
		return duck.As(x.SQL+" <> 0", boolType), nil
	case to.Kind.IsNumber() && (from.Kind.IsNumber() || from.Is(typed.String)):
		return r.toNumber(x, to, safe)
	case to.Kind.IsNumber() && from.Is(typed.Bool) && r.Strings != dialect.LiteralsAsAnything:
		return r.toNumber(duck.As(x.SQL, int64Type), to, safe)
	case r.EpochCasts && (to.Is(typed.Timestamp) && from.Kind.IsNumber() || from.Is(typed.Timestamp) && to.Kind.IsNumber()):
		return r.epochCast(x, to, safe)
	}
	value, err := scalar.Cast(x, to.Type, safe)
	if err != nil && r.Strings == dialect.StringsAsAnything || err != nil && from.Kind.HasParts() {
		// These warehouses cast far more than is known here, such as a number to a time.
		return value, duck.Unsupported("CAST(" + from.String() + " AS " + to.String() + ")")
	}
	return value, err
}

// Typed translates a literal that follows its type's name. A time there has the decimals, and the zone, that it is written with.
func (r Rules) Typed(written duck.Expr, to Target) (duck.Expr, error) {
	if !isText(written) || !r.StrictTimes || !to.Is(typed.Datetime, typed.Timestamp) {
		return r.Cast(written, to, false)
	}
	if g := momentText().FindStringSubmatch(*written.Literal); g == nil || g[4] != "" || strings.ContainsAny(*written.Literal, "UZ") {
		to.Kind = typed.Timestamp
	}
	_, fraction, _ := strings.Cut(*written.Literal, ".")
	to.Size = typed.Size{Precision: 1, Scale: uint8(len(fraction) - len(strings.TrimLeft(fraction, "0123456789")))}
	return r.Cast(written, to, false)
}

func (r Rules) toNumber(x duck.Expr, to Target, safe bool) (duck.Expr, error) {
	switch {
	case to.Is(typed.Int64) && isText(x) && !isWhole(x) && !safe && r.Strings == dialect.LiteralsAsAnything:
		// Such a literal is read before any row is.
		return x, duck.Reject(messages.New("temporal.bad_literal", "text", *x.Literal, "type", to.String()))
	case to.Is(typed.Int64):
		return r.toInteger(x, to.Type, safe), nil
	case to.Is(typed.Numeric) && isText(x) && to.Size.Precision == 0 && plainNumber().MatchString(*x.Literal):
		if exact := r.Number(duck.Expr{Type: float64Type, Literal: x.Literal}); exact.Type.Is(typed.Numeric) {
			return exact, nil
		}
		fallthrough
	case to.Is(typed.Numeric):
		return r.toDecimal(x, to.Type, safe), nil
	case x.Type.Is(typed.Float64) && isSingle(x.Type) == isSingle(to.Type):
		return x, nil
	case x.Literal != nil && x.Type.Is(typed.Numeric):
		x = duck.As(duck.Quote(*x.Literal), float64Type)
	}
	value, err := scalar.Cast(x, float64Type, safe)
	if isSingle(to.Type) {
		return duck.As("CAST(CAST("+value.SQL+" AS FLOAT) AS VARCHAR)", to.Type), err
	}
	if isSingle(x.Type) {
		return duck.As("CAST("+value.SQL+" AS FLOAT)", to.Type), err
	}
	return value, err
}

var roundings = map[dialect.Rounding]string{
	dialect.HalfAway:   "round($1)",
	dialect.HalfEven:   "CASE WHEN abs($1 - trunc($1)) = 0.5 THEN round($1 / 2) * 2 ELSE round($1) END",
	dialect.TowardZero: "trunc($1)",
}

var integerTypes = map[uint8]string{8: "TINYINT", 16: "SMALLINT", 32: "INTEGER"}

func (r Rules) toInteger(x duck.Expr, to typed.Type, safe bool) duck.Expr {
	narrow, overflow := cmp.Or(integerTypes[to.Size.Bits], "BIGINT"), "@cast_range"
	if precision := to.Size.Precision; precision > 0 && precision < 19 {
		narrow = fmt.Sprintf("DECIMAL(%d,0)", precision)
	} else if r.WholeDecimals || r.NullOnFailure {
		overflow = "#huge_number"
	}
	guard, value := "WHEN true", "$1"
	switch {
	case x.Type.Is(typed.Int64) && (narrow == "BIGINT" || x.Type.Size.Bits > 0 && x.Type.Size.Bits <= to.Size.Bits):
		return duck.Expr{SQL: x.SQL, Type: to, Literal: x.Literal}
	case isText(x) && isWhole(x) && narrow == "BIGINT":
		return duck.As(x.SQL, to)
	case x.Type.Is(typed.String) && r.FractionsInText:
		return r.toInteger(r.toDecimal(x, numericType, safe), to, safe)
	case x.Type.Is(typed.String):
		guard, value = `WHEN regexp_full_match($1, ' *[+-]?\d+ *')`, "trim($1)"
	case x.Type.Is(typed.Float64):
		value = roundings[r.FloatToInteger]
	case x.Type.Is(typed.Numeric):
		value = roundings[r.DecimalToInteger]
	}
	return scalar.Expand(guard+" THEN coalesce(TRY_CAST("+value+" AS "+narrow+"), "+overflow+") ELSE @bad_int", to, safe, x)
}

func (r Rules) toBoolean(x duck.Expr, safe bool) duck.Expr {
	yes, no, _ := strings.Cut(cmp.Or(r.Booleans, "true/false"), "/")
	oneOf := func(words string) string {
		return "WHEN lower(trim($1)) IN ('" + strings.Join(strings.Fields(words), "', '") + "') THEN "
	}
	return scalar.Expand(oneOf(yes)+"true "+oneOf(no)+"false ELSE @bad_bool", boolType, safe, x)
}

// limited applies the length of a string's type.
func (r Rules) limited(x duck.Expr, to Target, safe bool) duck.Expr {
	// No string that is worked with here is longer, and the test would be written for every cast.
	const longest = 65535
	n := strconv.Itoa(to.length)
	switch {
	case to.length == 0 || to.length >= longest || r.LongText == dialect.KeepText:
		return x
	case r.LongText == dialect.RefuseText:
		return scalar.Expand("WHEN length($1) > "+n+" THEN @cast_range ELSE $1", stringType, safe, x)
	case to.padded:
		return scalar.Expand("WHEN length(rtrim(left($1, "+n+"))) < "+n+" THEN #padded_text ELSE left($1, "+n+")", stringType, safe, x)
	}
	return duck.As("left("+x.SQL+", "+n+")", stringType)
}
