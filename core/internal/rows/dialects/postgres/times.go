package postgres

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

var units = map[string]string{
	"microseconds": "MICROSECOND", "us": "MICROSECOND", "usec": "MICROSECOND", "milliseconds": "MILLISECOND", "ms": "MILLISECOND", "msec": "MILLISECOND",
	"seconds": "SECOND", "s": "SECOND", "sec": "SECOND", "secs": "SECOND", "minutes": "MINUTE", "m": "MINUTE", "min": "MINUTE", "mins": "MINUTE",
	"hours": "HOUR", "h": "HOUR", "hr": "HOUR", "hrs": "HOUR", "days": "DAY", "d": "DAY", "weeks": "WEEK", "w": "WEEK",
	"months": "MONTH", "mon": "MONTH", "mons": "MONTH", "qtr": "QUARTER", "years": "YEAR", "y": "YEAR", "yr": "YEAR", "yrs": "YEAR",
	"dow": "DOW", "isodow": "ISODOW", "doy": "DOY", "epoch": "EPOCH", "decade": "DECADE", "century": "CENTURY", "millennium": "MILLENNIUM",
}

const (
	periods = "unit:MICROSECOND|MILLISECOND|SECOND|MINUTE|HOUR|DAY|MONTH|QUARTER|YEAR"
	moments = "DATETIME|TIMESTAMP"
	// bin is the last time, up to $2, that is a whole number of strides from $3.
	bin = "timestamp_micros(unix_micros(timestamp($2)) - mod(mod(timestamp_diff(timestamp($2), timestamp($3), microsecond), _stride($1)) + _stride($1), _stride($1)))"
)

var times = slices.Concat([]dialect.Overload{
	{"now transaction_timestamp statement_timestamp clock_timestamp", "", "current_timestamp()"},
	{"localtimestamp", "", "current_datetime()"},
	{"localtime", "", "current_time()"},
	{"date", "DATE|DATETIME|TIMESTAMP|STRING", "date($1)"},
	{"make_date", "INT64, INT64, INT64", "date($1, $2, $3)"},
	{"make_timestamp", "INT64, INT64, INT64, INT64, INT64, INT64", "datetime($1, $2, $3, $4, $5, $6)"},
	{"to_timestamp", "FLOAT64", "timestamp_micros(cast($1 * 1000000 as int64))"},
	{"age", "DATE|" + moments + ", DATE|" + moments, "_age(timestamp($1), timestamp($2))"},
	{"age", "DATE|" + moments, "_age(timestamp(current_date()), timestamp($1))"},
	{"date_bin", "INTERVAL, DATETIME, DATETIME", "datetime(" + bin + ")"},
	{"date_bin", "INTERVAL, DATE|" + moments + ", DATE|" + moments, bin},
	{"timezone", "STRING, DATETIME", "timestamp($2, $1)"},
	{"timezone", "STRING, DATE|TIMESTAMP", "datetime(timestamp($2), $1)"},

	// A date is cut as the instant at which it starts.
	{"date_trunc", periods + ", DATE|TIMESTAMP", "timestamp_trunc(timestamp($2), $1)"},
	{"date_trunc", periods + ", DATETIME", "datetime_trunc($2, $1)"},
	{"date_trunc", periods + ", TIMESTAMP, STRING", "timestamp_trunc($2, $1, $3)"},
	{"date_trunc", "unit:WEEK, DATE|TIMESTAMP", "timestamp_trunc(timestamp($2), isoweek)"},
	{"date_trunc", "unit:WEEK, DATETIME", "datetime_trunc($2, isoweek)"},
	{"date_trunc", "unit:WEEK, TIMESTAMP, STRING", "timestamp_trunc($2, isoweek, $3)"},
	{"date_trunc", "unit:DECADE|CENTURY|MILLENNIUM, TIME_LIKE", ""},
}, fields("extract", "numeric", moments), fields("date_part", "float64", "DATE|"+moments))

// fields are the overloads of EXTRACT or DATE_PART, which differ in their result's type and in whether a date has a clock.
func fields(name, result, clocked string) []dialect.Overload {
	const days = "DATE|" + moments
	micros := func(of string) string {
		return "(extract(second from " + of + ") * 1000000 + extract(microsecond from " + of + "))"
	}
	var all []dialect.Overload
	for _, f := range []struct{ units, of, value, per string }{
		{"YEAR|QUARTER|MONTH|DAY|ISOYEAR", days, "extract($1 from $2)", ""},
		{"WEEK", days, "extract(isoweek from $2)", ""},
		{"DOW", days, "extract(dayofweek from $2) - 1", ""},
		{"ISODOW", days, "mod(extract(dayofweek from $2) + 5, 7) + 1", ""},
		{"DOY", days, "extract(dayofyear from $2)", ""},
		{"DECADE", days, "div(extract(year from $2), 10)", ""},
		{"CENTURY", days, "div(extract(year from $2) + 99, 100)", ""},
		{"MILLENNIUM", days, "div(extract(year from $2) + 999, 1000)", ""},
		{"EPOCH", days, "unix_micros(timestamp($2))", " / 1000000"},
		{"YEAR|MONTH|DAY|HOUR|MINUTE|SECOND|EPOCH", "INTERVAL", "extract($1 from $2)", ""},
		{"HOUR|MINUTE", "TIME", "extract($1 from $2)", ""},
		{"SECOND", "TIME", micros("$2"), " / 1000000"},
		{"HOUR|MINUTE", clocked, "extract($1 from timestamp($2))", ""},
		{"SECOND", clocked, micros("timestamp($2)"), " / 1000000"},
		{"MILLISECOND", clocked, micros("timestamp($2)"), " / 1000"},
		{"MICROSECOND", clocked, micros("timestamp($2)"), ""},
	} {
		all = append(all, dialect.Overload{name, "unit:" + f.units + ", " + f.of, "cast(" + f.value + " as " + result + ")" + f.per})
	}
	return all
}
