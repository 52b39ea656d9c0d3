package athena

import (
	"maps"
	"regexp"
	"strconv"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var rules = standard.Rules{Values: &values}

func custom() map[string]duck.Function {
	const isoDay = `[1-9]\d{3}-\d\d-\d\d`
	functions := map[string]duck.Function{
		"date_parse": timeformat.MySQL.Parser(typed.Datetime, false), "date_format": timeformat.MySQL.Printer(),
		"parse_datetime": timeformat.Joda.Parser(typed.Timestamp, false), "format_datetime": timeformat.Joda.Printer(),
		"to_char": timeformat.Teradata.Printer(), "to_date": timeformat.Teradata.Parser(typed.Date, false),
		"to_timestamp": timeformat.Teradata.Parser(typed.Datetime, false),
		"_iso_date":    reader(typed.Date, temporal.Reading{Format: "%F", Alike: "^(" + isoDay + ")$", Possible: `^[-+\dWw]+$`}),
		// Athena keeps an offset that it reads, and a value here has none.
		"_iso_timestamp": reader(typed.Timestamp, temporal.Reading{
			Format: "%FT%H:%M:%E*S", Alike: "^(" + isoDay + `T\d\d:\d\d:[0-5]\d(?:\.\d{1,9})?)(?:Z|\+00:?00)?$`, Possible: `(?i)^[-+\dWT:.,Z]+$`,
		}),
		// DuckDB too counts the last day of a shorter month as a whole month on.
		"_whole_months": native.Template(typed.Int64, "date_sub('month', $1, $2)"),
		"_power":        native.Template(typed.Float64, "pow($1, $2)"),
		"_translate":    native.Translate,
		"_first_match":  {Translate: firstMatch},
		"_split_into":   {Translate: splitInto},
		"_later":        {Translate: laterInstant}, "_like": {Translate: withTypeOf}, "_in_zone": {Translate: inZone}, "_same_zone": {Translate: sameZone}, "_text_with_zone": {Translate: asText},
		"mod":    {Translate: remainder},
		"_short": {Translate: refuseLong},
	}
	maps.Copy(functions, jvm.Helpers())
	return functions
}

func reader(to typed.Kind, reading temporal.Reading) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) { return reading.Read(c, c.Args[0].Expr, to) }}
}

// firstMatch takes a text, a pattern and a group. Unlike Spark's, it is NULL where the group matches nothing.
func firstMatch(c duck.Call) (duck.Expr, error) {
	matches, err := jvm.Matches(c)
	if err != nil {
		return duck.Expr{}, err
	}
	pattern, err := regexp.Compile(*c.Args[1].Literal)
	group, _ := strconv.Atoi(*c.Args[2].Literal)
	if err != nil || group < 0 || group > pattern.NumSubexp() {
		return duck.Expr{}, duck.Mismatch(c)
	}
	sql := "CASE WHEN $1 THEN regexp_extract_all($2, $3, " + strconv.Itoa(group) + ")[1] END"
	return scalar.Expand(sql, typed.Of(typed.String), false, matches, c.Args[0].Expr, c.Args[1].Expr), nil
}

// splitInto splits a text into no more than so many parts.
func splitInto(c duck.Call) (duck.Expr, error) {
	const sql = "WHEN $2 = '' OR $3 < 1 THEN @position WHEN len(string_split($1, $2)) <= $3 THEN string_split($1, $2)" +
		" ELSE list_append(string_split($1, $2)[1:$3 - 1], array_to_string(string_split($1, $2)[$3:], $2))"
	return scalar.Expand(sql, typed.ArrayOf(typed.Of(typed.String)), false, c.Args[0].Expr, c.Args[1].Expr, c.Args[2].Expr), nil
}

// refuseLong refuses a sequence past Trino's limit, which Athena may have raised.
func refuseLong(c duck.Call) (duck.Expr, error) {
	return scalar.Expand("CASE WHEN len($1) > 10000 THEN #long_sequence ELSE $1 END", c.Args[0].Type, false, c.Args[0].Expr), nil
}

// withTypeOf gives a clock's reading the type, and so the zone, of the value before it.
func withTypeOf(c duck.Call) (duck.Expr, error) { return duck.As(c.Args[1].SQL, c.Args[0].Type), nil }

// inZone takes a zone and an instant.
func inZone(c duck.Call) (duck.Expr, error) { return standard.ShownIn(c.Args[1].Expr, c.Args[0].Expr) }

// sameZone is its second argument in the zone of its first.
func sameZone(c duck.Call) (duck.Expr, error) {
	return duck.As(c.Args[1].SQL, typed.Type{Kind: typed.Timestamp, Zone: c.Args[0].Type.Zone}), nil
}

func asText(c duck.Call) (duck.Expr, error) {
	return rules.Text(c.Args[0].Expr)
}

func remainder(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	return rules.Arithmetic("%", args[0], args[1])
}

// laterInstant is the instant at which a zone's clocks last show a time.
func laterInstant(c duck.Call) (duck.Expr, error) {
	c.LaterRepeats = true
	return temporal.Functions()["timestamp"].Translate(c)
}
