package snowflake

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

type overloads = []dialect.Overload

const (
	calendar = "unit:DAY|WEEK|MONTH|QUARTER|YEAR"
	clock    = "unit:HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND"
	anyUnit  = calendar + "|HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND"
	// moment is any value with a date. A string is read as the first.
	moment = "DATETIME|DATE|TIMESTAMP"
)

func timeFunctions() overloads {
	return slices.Concat(shifts("INT64", "$2"), shifts("NUMBER", "cast($2 as int64)"), periods, parts(), makers)
}

// shifts are DATEADD, for a count of some type.
func shifts(takes, count string) overloads {
	const names = "dateadd timeadd timestampadd"
	step := ", interval " + count + " $1)"
	return overloads{
		{names, anyUnit + ", " + takes + ", DATETIME", "datetime_add($3" + step},
		{names, calendar + ", " + takes + ", DATE", "date_add($3" + step},
		{names, clock + ", " + takes + ", DATE", "datetime_add(datetime($3)" + step},
		{names, "unit:DAY|HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND, " + takes + ", TIMESTAMP", "timestamp_add($3" + step},
		{names, calendar + ", " + takes + ", TIMESTAMP", "timestamp(datetime_add(datetime($3)" + step + ")"},
		{names, clock + ", " + takes + ", TIME", "time_add($3" + step},
		{names, "unit:NANOSECOND, " + takes + ", TIME_LIKE", ""},
	}
}

// monthsLater is ADD_MONTHS of the date d, which goes from one month's end to another.
func monthsLater(d string) string {
	return strings.ReplaceAll("if(@ = last_day(@), last_day(date_add(@, interval $2 month)), date_add(@, interval $2 month))", "@", d)
}

const (
	differences = "datediff timediff timestampdiff"
	// weekday counts from 1 for Sunday the day that the first two letters of $2 name.
	weekday = "(case lower(left(ltrim($2), 2)) when 'su' then 1 when 'mo' then 2 when 'tu' then 3 when 'we' then 4 when 'th' then 5" +
		" when 'fr' then 6 when 'sa' then 7 else if($2 is null, null, error('not a day of the week')) end)"
)

var periods = overloads{
	{differences, "unit:WEEK, " + moment + ", " + moment, "date_diff(date($3), date($2), isoweek)"},
	{differences, anyUnit + ", " + moment + ", " + moment, "datetime_diff(datetime($3), datetime($2), $1)"},
	{differences, clock + ", TIME, TIME", "datetime_diff(datetime(date '2000-01-01', $3), datetime(date '2000-01-01', $2), $1)"},
	{differences, "unit:NANOSECOND, TIME_LIKE, TIME_LIKE", ""},
	{"date_trunc", "unit:WEEK, " + moment, "date_trunc($2, isoweek)"},
	{"date_trunc", calendar + ", " + moment, "date_trunc($2, $1)"},
	{"date_trunc", clock + ", DATETIME|TIMESTAMP", "date_trunc($2, $1)"},
	{"date_trunc", clock + ", TIME", "time_trunc($2, $1)"},
	{"date_trunc", clock + ", DATE", ""},
	{"date_trunc", "unit:NANOSECOND, TIME_LIKE", "$2"},
	{"trunc truncate", moment + ", unit:WEEK", "date_trunc($1, isoweek)"},
	{"trunc truncate", moment + ", " + calendar, "date_trunc($1, $2)"},
	{"trunc truncate", "DATETIME|TIMESTAMP, " + clock, "date_trunc($1, $2)"},
	{"last_day", moment, "last_day(date($1))"},
	{"last_day", moment + ", unit:WEEK", "last_day(date($1), isoweek)"},
	{"last_day", moment + ", unit:MONTH|QUARTER|YEAR", "last_day(date($1), $2)"},
	{"add_months", "DATETIME, INT64", "datetime(" + monthsLater("date($1)") + ", time($1))"},
	{"add_months", "DATE, INT64", monthsLater("$1")},
	{"add_months", "TIMESTAMP, INT64", "timestamp(datetime(" + monthsLater("date($1)") + ", time($1)))"},
	{"next_day", moment + ", STRING", "date_add(date($1), interval mod(" + weekday + " - extract(dayofweek from $1) + 6, 7) + 1 day)"},
	{"previous_day", moment + ", STRING", "date_sub(date($1), interval mod(extract(dayofweek from $1) - " + weekday + " + 6, 7) + 1 day)"},
	{"time_slice", "DATETIME, INT64, unit:DAY|HOUR|MINUTE|SECOND", "datetime_bucket($1, interval $2 $3, datetime '1970-01-01')"},
	{"time_slice", "DATE, INT64, unit:DAY", "date_bucket($1, interval $2 day, date '1970-01-01')"},
	{"time_slice", "TIME_LIKE, INT64, unit", ""},
	{"dayname", moment, "format_date('%a', date($1))"},
	{"monthname", moment, "format_date('%b', date($1))"},
}

// parts are DATE_PART and EXTRACT, and the functions that are named after a part.
func parts() (all overloads) {
	for _, part := range []struct{ unit, names, gives string }{
		{"YEAR", "year", "extract(year from @)"},
		{"QUARTER", "quarter", "extract(quarter from @)"},
		{"MONTH", "month", "extract(month from @)"},
		{"WEEK|ISOWEEK", "week weekofyear weekiso", "extract(isoweek from @)"},
		{"ISOYEAR", "yearofweek yearofweekiso", "extract(isoyear from @)"},
		{"DAY", "day dayofmonth", "extract(day from @)"},
		{"DAYOFYEAR", "dayofyear", "extract(dayofyear from @)"},
		{"DAYOFWEEK", "dayofweek", "extract(dayofweek from @) - 1"},
		{"DAYOFWEEKISO", "dayofweekiso", "mod(extract(dayofweek from @) + 5, 7) + 1"},
		{"HOUR", "hour", "extract(hour from @)"},
		{"MINUTE", "minute", "extract(minute from @)"},
		{"SECOND", "second", "extract(second from @)"},
		{"NANOSECOND", "", "extract(microsecond from @) * 1000"},
		{"EPOCH_SECOND", "", "unix_seconds(timestamp(@))"},
		{"EPOCH_MILLISECOND", "", "unix_millis(timestamp(@))"},
		{"EPOCH_MICROSECOND", "", "unix_micros(timestamp(@))"},
		{"EPOCH_NANOSECOND", "", "unix_micros(timestamp(@)) * 1000"},
	} {
		takes := moment
		if slices.Contains([]string{"HOUR", "MINUTE", "SECOND", "NANOSECOND"}, part.unit) {
			takes = "DATETIME|TIMESTAMP|TIME"
		}
		all = append(all, overloads{
			{"date_part extract", "unit:" + part.unit + ", " + takes, strings.ReplaceAll(part.gives, "@", "$2")},
			{part.names, takes, strings.ReplaceAll(part.gives, "@", "$1")},
		}...)
	}
	return all
}

// A field that is out of range carries over into the next.
const (
	dateFromParts     = "date_add(date_add(date($1, 1, 1), interval $2 - 1 month), interval $3 - 1 day)"
	datetimeFromParts = "datetime_add(datetime(" + dateFromParts + "), interval $4 * 3600 + $5 * 60 + $6 second)"
	sixFields         = "INT64, INT64, INT64, INT64, INT64, INT64"
	naiveFromParts    = "timestamp_from_parts timestampfromparts timestamp_ntz_from_parts timestampntzfromparts"
)

var makers = overloads{
	{"current_date", "", "current_date()"},
	{"current_time localtime", "", "current_time()"},
	{"current_timestamp localtimestamp getdate systimestamp", "", "current_timestamp()"},
	{"current_timestamp localtimestamp", "INT64", "timestamp_micros(cast(trunc(cast(unix_micros(current_timestamp()) as numeric), $1 - 6) as int64))"},
	{"sysdate", "", "current_datetime()"},
	{"date_from_parts datefromparts", "INT64, INT64, INT64", dateFromParts},
	{"time_from_parts timefromparts", "INT64, INT64, INT64", "time_add(time '00:00:00', interval $1 * 3600 + $2 * 60 + $3 second)"},
	{naiveFromParts, sixFields, datetimeFromParts},
	{naiveFromParts, sixFields + ", ANY...", ""},
	{naiveFromParts, moment + ", TIME", "datetime(date($1), $2)"},
	{"timestamp_ltz_from_parts timestamp_tz_from_parts", sixFields, "timestamp(" + datetimeFromParts + ")"},
	{"timestamp_ltz_from_parts timestamp_tz_from_parts", sixFields + ", ANY...", ""},
	{"convert_timezone", "STRING, TIMESTAMP", "_shown_in($2, $1)"},
	{"convert_timezone", "STRING, STRING, " + moment, "datetime(timestamp(datetime($3), $1), $2)"},
}
