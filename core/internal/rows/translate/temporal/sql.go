package temporal

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// operand is the name of a value inside the body that apply is given.
func operand(position int) string { return "_args['" + duck.FieldName(position) + "']" }

// apply evaluates each value once, and then body unless one is NULL. The user's SQL stays outside the lambda,
// where DuckDB allows subqueries, and where the names used in this package cannot capture it.
func apply(result typed.Type, body string, values ...duck.Expr) duck.Expr {
	fields, present := make([]string, len(values)), make([]string, len(values))
	var inPlace []string
	for i, value := range values {
		fields[i] = "'" + duck.FieldName(i) + "': " + value.SQL
		present[i] = operand(i) + " IS NOT NULL"
		if value.IsPlain() {
			inPlace = append(inPlace, operand(i), value.SQL)
		}
	}
	body = "CASE WHEN " + strings.Join(present, " AND ") + " THEN " + body + " END"
	if len(inPlace) == 2*len(values) && !strings.Contains(body, "lambda ") {
		return duck.As(strings.NewReplacer(inPlace...).Replace(body), result)
	}
	return duck.As(duck.Let("_args", "{"+strings.Join(fields, ", ")+"}", body), result)
}

func choose(condition, then, otherwise string) string {
	return "CASE WHEN " + condition + " THEN " + then + " ELSE " + otherwise + " END"
}

// fail is SQL that fails with the message at key, or is NULL under SAFE.
func (c call) fail(key string) string {
	if c.Safe {
		return "NULL"
	}
	return duck.Raise(key)
}

// checked is moment if that lies in the years 1 to 9999. Otherwise, and for NULL, it fails.
func (c call) checked(moment, key string) string {
	if isBrief(moment) {
		return choose(inRange(moment), moment, c.fail(key))
	}
	return duck.Let("_result", moment, choose(inRange("_result"), "_result", c.fail(key)))
}

// inRange compares, as DuckDB fills a table of 30,000 days for each mention of year().
func inRange(moment string) string {
	return "(" + moment + ") BETWEEN TIMESTAMP '0001-01-01' AND TIMESTAMP '9999-12-31 23:59:59.999999'"
}

// isBrief reports whether DuckDB plans SQL twice sooner than it plans a lambda that names it.
func isBrief(sql string) bool { return len(sql) <= 200 && !strings.Contains(sql, "lambda ") }

// asMoment makes any date or time a DuckDB TIMESTAMP, so that one formula serves all four types.
func asMoment(sql string, kind typed.Kind) string {
	switch kind {
	case typed.Time:
		return "(DATE '1970-01-01' + " + sql + ")"
	case typed.Date:
		return "CAST(" + sql + " AS TIMESTAMP)"
	default:
		return sql
	}
}

// fields is SQL for the whole numbers that make up a moment.
type fields struct{ year, month, day, hour, minute, second, micros string }

var epochFields = fields{"1970", "1", "1", "0", "0", "0", "0"}

// moment is NULL if there is no such time. A leap second is the start of the next minute. The years 0 and 10000
// pass, because an offset may yet bring them into range.
func (f fields) moment() string {
	return fmt.Sprintf("CASE WHEN %[1]s BETWEEN 0 AND 10000 AND %[2]s BETWEEN 1 AND 12 AND %[3]s BETWEEN 1 AND 31"+
		" AND %[4]s BETWEEN 0 AND 23 AND %[5]s BETWEEN 0 AND 59 AND %[6]s BETWEEN 0 AND 60"+
		" THEN TRY(make_date(%[1]s, %[2]s, %[3]s)) + to_minutes(%[4]s * 60 + %[5]s)"+
		" + to_microseconds(least(%[6]s * 1000000 + %[7]s, 60000000)) END",
		f.year, f.month, f.day, f.hour, f.minute, f.second, f.micros)
}

// mostGroups is as many as a replacement can refer to.
const mostGroups = 9

// capture matches the start of text against a pattern, and makes its groups known to body. One that did not match
// is empty. They are a list, as DuckDB is slow to plan each mention of the wide struct that regexp_extract gives.
func capture(name, text, pattern string, groups int, body string) string {
	references := make([]string, groups)
	for i := range references {
		references[i] = fmt.Sprintf(`\%d`, i+1)
	}
	joined := "regexp_replace(" + text + ", " + duck.Quote(pattern+`(?s:.*)|^(?s:.*)`) + ", '" + strings.Join(references, "\t") + "')"
	return duck.Let(name, "string_split("+joined+", chr(9))", body)
}

// group is a group of a capture, counted from 1. Its pattern must not match a tab.
func group(name string, n int) string { return fmt.Sprintf("%s[%d]", name, n) }

// digits reads a group of digits, and is 0 for an empty one.
func digits(text string) string { return "CAST('0' || " + text + " AS BIGINT)" }

// fraction reads the digits after a decimal point as microseconds.
func fraction(text string) string { return digits("rpad(" + text + ", 6, '0')") }
