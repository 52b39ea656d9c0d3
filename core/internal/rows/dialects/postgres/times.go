package postgres

import (
	"fmt"
	"slices"
	"strings"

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
	bin = "timestamp_micros(unix_micros(timestamp($2)) - mod(mod(timestamp_diff(timestamp($2), timestamp($3), microsecond), _stride($1, $2, $3)) + _stride($1, $2, $3), _stride($1, $2, $3)))"
)

var times = slices.Concat([]dialect.Overload{
	{"now transaction_timestamp statement_timestamp clock_timestamp", "", "current_timestamp()"},
	{"localtimestamp", "", "current_datetime()"},
	{"localtime", "", "current_time()"},
	{"date", "DATE|DATETIME|TIMESTAMP|STRING", "date($1)"},
	{"make_date", "INT64, INT64, INT64", "date(_year($1), $2, $3)"},
	{"make_timestamp", "INT64, INT64, INT64, INT64, INT64, INT64", "datetime(_year($1), $2, $3, $4, $5, $6)"},
	{"to_timestamp", "FLOAT64", "timestamp_micros(cast($1 * 1000000 as int64))"},
	{"age", "DATE|" + moments + ", DATE|" + moments, "_age(timestamp($1), timestamp($2))"},
	{"age", "DATE|" + moments, "_age(timestamp(current_date()), timestamp($1))"},
	{"date_bin", "INTERVAL, DATE, DATE", bin},
	{"date_bin", "INTERVAL, DATE|DATETIME, DATE|DATETIME", "datetime(" + bin + ")"},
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
	{"date_trunc extract", "unit, STRING", dialect.Refused},
	{"extract", "unit:HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND, DATE", dialect.Refused},
}, fields())

// fields are the overloads of EXTRACT, which gives a numeric, and of DATE_PART, which gives a double and takes a date for its midnight.
func fields() (all []dialect.Overload) {
	const days = "DATE|" + moments
	const micros = "extract(second from $2) * 1000000 + extract(microsecond from $2)"
	// value is a whole number, of which the last so many digits are decimals.
	for _, f := range []struct {
		units, of, value string
		decimals         int
	}{
		{"YEAR|QUARTER|MONTH|DAY|ISOYEAR", days, "extract($1 from $2)", 0},
		{"WEEK", days, "extract(isoweek from $2)", 0},
		{"DOW", days, "extract(dayofweek from $2) - 1", 0},
		{"ISODOW", days, "mod(extract(dayofweek from $2) + 5, 7) + 1", 0},
		{"DOY", days, "extract(dayofyear from $2)", 0},
		{"DECADE", days, "div(extract(year from $2), 10)", 0},
		{"CENTURY", days, "div(extract(year from $2) + 99, 100)", 0},
		{"MILLENNIUM", days, "div(extract(year from $2) + 999, 1000)", 0},
		{"EPOCH", "DATE", "unix_date($2) * 86400", 0},
		{"EPOCH", moments, "unix_micros(timestamp($2))", 6},
		{"YEAR|MONTH|DAY|HOUR|MINUTE", "INTERVAL", "extract($1 from $2)", 0},
		{"SECOND|EPOCH", "INTERVAL", "extract($1 from $2) * 1000000", 6},
		{"HOUR|MINUTE", moments + "|TIME", "extract($1 from $2)", 0},
		{"SECOND", moments + "|TIME", micros, 6},
		{"MILLISECOND", moments + "|TIME", micros, 3},
		{"MICROSECOND", moments + "|TIME", micros, 0},
	} {
		takes, per := "unit:"+f.units+", "+f.of, ""
		if f.decimals > 0 {
			per = " / 1" + strings.Repeat("0", f.decimals)
		}
		all = append(all,
			dialect.Overload{"extract", takes, fmt.Sprintf("_decimals(cast(%s as numeric)%s, %d)", f.value, per, f.decimals)},
			dialect.Overload{"date_part", takes, "cast(" + f.value + " as float64)" + per})
	}
	return all
}
