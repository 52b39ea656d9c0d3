package snowflake

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	naive = "to_timestamp to_timestamp_ntz"
	zoned = "to_timestamp_ltz to_timestamp_tz"
	// scaled is the instant $1, in units of 10 to the minus $2 of a second.
	scaled = "timestamp_micros(cast(floor(cast($1 as numeric) * 1000000 / cast(pow(10, $2) as int64)) as int64))"
)

// casts are the TO_ functions without a format, and their TRY_ forms.
func casts() map[string]string {
	all := dialect.Spellings(map[string]string{"VARCHAR": "to_char,to_varchar", "DATE": "date", "TIME": "time", "ARRAY": "to_array", "OBJECT": "to_object"})
	for name, to := range dialect.Spellings(map[string]string{
		"DATE": "date", "TIME": "time", "TIMESTAMP_NTZ": "timestamp,timestamp_ntz", "TIMESTAMP_LTZ": "timestamp_ltz", "TIMESTAMP_TZ": "timestamp_tz",
		"NUMBER(…)": "number,numeric,decimal", "FLOAT": "double", "BOOLEAN": "boolean",
	}) {
		all["to_"+name], all["try_to_"+name] = to, "TRY "+to
	}
	return all
}

var conversions = overloads{
	{"to_char to_varchar", "TIME_LIKE, STRING", "_print($1, $2)"},
	{"to_char to_varchar", "NUMBER|BYTES|JSON, STRING", ""},
	{naive, "INT64|NUMERIC, INT64", "datetime(" + scaled + ")"},
	{zoned, "INT64|NUMERIC, INT64", scaled},
	{"to_date date", "STRING, STRING", "_parse_date($1, $2)"},
	{"to_time time", "STRING, STRING", "_parse_time($1, $2)"},
	{naive, "STRING, STRING", "_parse_datetime($1, $2)"},
	{zoned, "STRING, STRING", "_parse_timestamp($1, $2)"},
	{"try_to_date", "STRING, STRING", "safe._parse_date($1, $2)"},
	{"try_to_time", "STRING, STRING", "safe._parse_time($1, $2)"},
	{"try_to_timestamp try_to_timestamp_ntz", "STRING, STRING", "safe._parse_datetime($1, $2)"},
	{"try_to_timestamp_ltz try_to_timestamp_tz", "STRING, STRING", "safe._parse_timestamp($1, $2)"},
}

func parser(to typed.Kind) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		return timeformat.Snowflake.Parse(c, c.Args[0].Expr, c.Args[1].Expr, to)
	}}
}

func ignoringNulls(name string) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		c.Name = name
		return native.Extreme.Translate(c)
	}}
}

func custom() map[string]duck.Function {
	return map[string]duck.Function{
		"greatest_ignore_nulls": ignoringNulls("greatest"),
		"least_ignore_nulls":    ignoringNulls("least"),
		"_divide": {Translate: func(c duck.Call) (duck.Expr, error) {
			return standard.Rules{Values: &values}.Arithmetic("/", c.Args[0].Expr, c.Args[1].Expr)
		}},
		"_shown_in":        {Translate: func(c duck.Call) (duck.Expr, error) { return standard.ShownIn(c.Args[0].Expr, c.Args[1].Expr) }},
		"_print":           timeformat.Snowflake.Printer(),
		"_parse_date":      parser(typed.Date),
		"_parse_time":      parser(typed.Time),
		"_parse_datetime":  parser(typed.Datetime),
		"_parse_timestamp": parser(typed.Timestamp),
		"_pattern":         patternBetween("", ""),
		"_whole":           patternBetween(`\A`, `\z`),
		"_matches":         {Translate: matches},
		"_unsupported": {Translate: func(duck.Call) (duck.Expr, error) {
			return duck.As(duck.RaiseUnsupported("scalar.unusual_argument"), typed.Of(typed.String)), nil
		}},
	}
}

// detected spells as ISO 8601 the other times that Snowflake recognizes in a string. A whole number counts from 1970, in seconds
// unless that would pass a thousand years, and then in milliseconds, microseconds or nanoseconds.
const (
	epoch    = "CAST($1 AS HUGEINT)"
	detected = `WHEN regexp_full_match($1, '\d{1,19}') THEN CAST(make_timestamp(CAST(CASE WHEN ` + epoch + ` < 31536000000 THEN ` + epoch + ` * 1000000` +
		` WHEN ` + epoch + ` < 31536000000000 THEN ` + epoch + ` * 1000 WHEN ` + epoch + ` < 31536000000000000 THEN ` + epoch +
		` ELSE ` + epoch + ` // 1000 END AS BIGINT)) AS VARCHAR)` +
		` WHEN regexp_matches($1, '^\s*(\d\d?-[A-Za-z]{3}|[A-Za-z]{3},? .*\d{4}|-\d+$|\d+\.\d*$)') THEN #unusual_argument` +
		` ELSE regexp_replace($1, '^\s*(\d\d?)/(\d\d?)/(\d{4})', '\3-\1-\2')`
)

var isoDate = lazy.Regexp(`^\d{4}-`)

// beforeCast reads numbers, and strings in other formats, as times.
func beforeCast(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error) {
	switch {
	case x.Type.Is(typed.Int64, typed.Numeric) && to.Is(typed.Datetime, typed.Timestamp):
		const seconds = "WHEN abs($1) > 253402300799 THEN #unusual_argument ELSE make_timestamp(CAST(floor($1 * 1000000) AS BIGINT))"
		return scalar.Expand(seconds, to, safe, x), nil
	case x.Type.Is(typed.String) && to.Kind.HasDate() && (x.Literal == nil || !isoDate().MatchString(*x.Literal)):
		return scalar.Expand(detected, x.Type, safe, x), nil
	}
	return x, nil
}

// offset ends a time that is not in UTC.
var offset = lazy.Regexp(`:\d\d(?:\.\d*)? *([+-](?:0[1-9]|1\d|00:?[1-9]\d)):?(\d\d)?$`)

// afterCast checks what an ARRAY or an OBJECT holds, and gives a TIMESTAMP_TZ the offset of its text.
func afterCast(x, result duck.Expr, typeName string) (duck.Expr, error) {
	switch {
	case typeName == "ARRAY":
		return document.Narrow(result, "["), nil
	case typeName == "OBJECT":
		return document.Narrow(result, "{"), nil
	case !x.Type.Is(typed.String, typed.JSON) || !slices.Contains([]string{"TIMESTAMP_TZ", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE"}, typeName):
		return result, nil
	case x.Literal == nil:
		guarded := `CASE WHEN regexp_matches(trim($1, '" '), '` + offset().String() + `') THEN #unusual_argument ELSE $2 END`
		return scalar.Expand(guarded, result.Type, false, x, result), nil
	}
	found := offset().FindStringSubmatch(*x.Literal)
	if found == nil {
		return result, nil
	}
	zone := found[1] + ":" + cmp.Or(found[2], "00")
	return standard.ShownIn(result, duck.Expr{Type: x.Type, Literal: &zone})
}
