package athena

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

// units are the fields of EXTRACT.
var units = map[string]string{
	"day_of_month": "DAY", "day_of_week": "DOW", "day_of_year": "DOY", "year_of_week": "YOW",
}

const (
	dateUnits  = "unit:DAY|WEEK|MONTH|QUARTER|YEAR"
	clockUnits = "unit:MILLISECOND|SECOND|MINUTE|HOUR"
	allUnits   = clockUnits + "|DAY|WEEK|MONTH|QUARTER|YEAR"
	periods    = clockUnits + "|DAY|MONTH|QUARTER|YEAR"
	moments    = "DATE|DATETIME|TIMESTAMP"

	// Differences are counted between whole milliseconds, and days and months on the clocks of the start's zone.
	start  = "date_trunc(_same_zone($2, $2), millisecond)"
	end    = "date_trunc(_same_zone($2, $3), millisecond)"
	months = "_whole_months(" + start + ", " + end + ")"

	fromSeconds = "timestamp_millis(cast(floor($1 * 1000 + 0.5) as int64))"
	earlier     = "timestamp($1, $2)"
)

var times = []dialect.Overload{
	{"now", "", "current_timestamp()"},
	{"localtimestamp", "", "current_datetime()"},
	{"localtime", "", "current_time()"},
	{"current_timezone", "", "'UTC'"},

	{"date_add", dateUnits + ", INT64, DATE", "date_add($3, interval $2 $1)"},
	{"date_add", clockUnits + ", INT64, DATE", dialect.Refused},
	{"date_add", allUnits + ", INT64, DATETIME", "datetime_add($3, interval $2 $1)"},
	{"date_add", clockUnits + ", INT64, TIMESTAMP", "timestamp_add($3, interval $2 $1)"},
	{"date_add", dateUnits + ", INT64, TIMESTAMP", "_like($3, datetime_add(datetime($3), interval $2 $1))"},
	{"date_add", clockUnits + ", INT64, TIME", "time_add($3, interval $2 $1)"},

	{"date_diff", clockUnits + ", DATE, DATE", dialect.Refused},
	{"date_diff", "unit:DAY, DATE, DATE", "date_diff($3, $2, day)"},
	{"date_diff", clockUnits + "|DAY, " + moments + ", " + moments, "timestamp_diff(" + end + ", " + start + ", $1)"},
	{"date_diff", "unit:WEEK, " + moments + ", " + moments, "div(timestamp_diff(" + end + ", " + start + ", day), 7)"},
	{"date_diff", "unit:MONTH, " + moments + ", " + moments, months},
	{"date_diff", "unit:QUARTER, " + moments + ", " + moments, "div(" + months + ", 3)"},
	{"date_diff", "unit:YEAR, " + moments + ", " + moments, "div(" + months + ", 12)"},

	{"date_trunc", clockUnits + ", DATE", dialect.Refused},
	// A zone's hours may start at half past UTC's.
	{"date_trunc", "unit:HOUR, TIMESTAMP", "timestamp_sub(date_trunc($2, minute), interval extract(minute from $2) minute)"},
	{"date_trunc", periods + ", " + moments, "date_trunc($2, $1)"},
	{"date_trunc", "unit:WEEK, " + moments, "date_trunc($2, isoweek)"},
	{"date_trunc", clockUnits + ", TIME", "time_trunc($2, $1)"},
	{"last_day_of_month", moments, "last_day(date($1))"},

	{"date_format format_datetime", "STRING|NUMBER, STRING", dialect.Refused},
	{"from_iso8601_date", "STRING", "_iso_date($1)"},
	{"from_iso8601_timestamp", "STRING", "timestamp_trunc(_iso_timestamp(if(length($1) = 10, concat($1, 'T00:00:00'), $1)), millisecond)"},
	{"to_iso8601", "DATE", "cast($1 as string)"},
	{"to_iso8601", "DATETIME|TIMESTAMP", "replace(replace(_text_with_zone($1), ' UTC', 'Z'), ' ', 'T')"},
	{"to_unixtime", moments, "unix_micros(cast($1 as timestamp)) / 1000000"},
	{"from_unixtime", "FLOAT64", fromSeconds},
	{"from_unixtime", "FLOAT64, STRING", "_in_zone($2, " + fromSeconds + ")"},
	{"at_timezone", moments + ", STRING", "_in_zone($2, $1)"},
	// East of Greenwich, a time that the clocks show twice is the later instant.
	{"with_timezone", "DATETIME, STRING", "_in_zone($2, if(" + earlier + " > timestamp($1), " + earlier + ", _later($1, $2)))"},
	{"to_milliseconds", "INTERVAL", "cast(extract(epoch from $1) * 1000 as int64)"},
}

// fields are the parts of a time, each by its functions and by EXTRACT.
func fields() (all []dialect.Overload) {
	const clocked = "DATETIME|TIMESTAMP|TIME"
	for _, f := range []struct{ names, unit, of, before, after string }{
		{"year", "YEAR", moments, "extract(year", ""},
		{"quarter", "QUARTER", moments, "extract(quarter", ""},
		{"month", "MONTH", moments, "extract(month", ""},
		{"week week_of_year", "WEEK", moments, "extract(isoweek", ""},
		{"yow year_of_week", "YOW", moments, "extract(isoyear", ""},
		{"day day_of_month", "DAY", moments, "extract(day", ""},
		{"doy day_of_year", "DOY", moments, "extract(dayofyear", ""},
		{"dow day_of_week", "DOW", moments, "mod(extract(dayofweek", " + 5, 7) + 1"},
		{"hour", "HOUR", clocked, "extract(hour", ""},
		{"minute", "MINUTE", clocked, "extract(minute", ""},
		{"second", "SECOND", clocked, "extract(second", ""},
	} {
		all = append(all, dialect.Overload{f.names, f.of, f.before + " from $1)" + f.after}, dialect.Overload{"extract", "unit:" + f.unit + ", " + f.of, f.before + " from $2)" + f.after})
	}
	const seconds = "cast(trunc(extract(epoch from $%d)) as int64)"
	for _, f := range [][2]string{{"day", "div(%s, 86400)"}, {"hour", "mod(div(%s, 3600), 24)"}, {"minute", "mod(div(%s, 60), 60)"}, {"second", "mod(%s, 60)"}} {
		all = append(all, dialect.Overload{f[0], "INTERVAL", fmt.Sprintf(f[1], fmt.Sprintf(seconds, 1))},
			dialect.Overload{"extract", "unit:" + strings.ToUpper(f[0]) + ", INTERVAL", fmt.Sprintf(f[1], fmt.Sprintf(seconds, 2))})
	}
	return append(all, dialect.Overload{"millisecond", clocked, "extract(millisecond from $1)"})
}
