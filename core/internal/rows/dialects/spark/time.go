package spark

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
)

const (
	fixedUnits = "unit:MICROSECOND|MILLISECOND|SECOND|MINUTE|HOUR|DAY"
	stepUnits  = fixedUnits + "|WEEK|MONTH|QUARTER|YEAR"
	adders     = "timestampadd dateadd date_add"
	differs    = "timestampdiff datediff date_diff timediff"

	// monthsBetween is whole between the same days of two months, or their last days. Otherwise a month has 31 days.
	monthsBetween = `date_diff(date($1), date($2), month) +
		if(extract(day from $1) = extract(day from $2) or date($1) = last_day(date($1)) and date($2) = last_day(date($2)), 0,
		(timestamp_diff($1, timestamp_trunc($1, month), second) - timestamp_diff($2, timestamp_trunc($2, month), second)) / 2678400)`

	// wholeMonths counts as java.time does: from the start's date to the date that its whole days reach.
	wholeMonths = "div(date_diff(" + reached + ", date($2), month) * 32 + extract(day from " + reached + ") - extract(day from $2), 32)"
	reached     = "date_add(date($2), interval timestamp_diff($3, $2, day) day)"

	defaultPattern = "'yyyy-MM-dd HH:mm:ss'"
)

var timeArithmetic = []dialect.Overload{
	{"date_add dateadd", "DATE, INT64", "date_add($1, interval $2 day)"},
	{"date_sub", "DATE, INT64", "date_sub($1, interval $2 day)"},
	{"add_months", "DATE, INT64", "date_add($1, interval $2 month)"},
	{adders + " " + differs, "STRING, ANY, ANY", dialect.Refused},
	{adders, stepUnits + ", INT64, TIMESTAMP", "timestamp(datetime_add(datetime($3), interval $2 $1))"},
	{adders, stepUnits + ", INT64, DATE", "timestamp(datetime_add(datetime($3), interval $2 $1))"},
	{adders, stepUnits + ", INT64, DATETIME", "datetime_add($3, interval $2 $1)"},
	{adders, "unit:DAYOFYEAR, INT64, TIMESTAMP", "timestamp_add($3, interval $2 day)"},
	{"datediff date_diff", "DATE, DATE", "date_diff($1, $2, day)"},
	{differs, fixedUnits + ", TIMESTAMP, TIMESTAMP", "timestamp_diff($3, $2, $1)"},
	{differs, "unit:WEEK, TIMESTAMP, TIMESTAMP", "div(timestamp_diff($3, $2, day), 7)"},
	{differs, "unit:MONTH, TIMESTAMP, TIMESTAMP", wholeMonths},
	{differs, "unit:QUARTER, TIMESTAMP, TIMESTAMP", "div(" + wholeMonths + ", 3)"},
	{differs, "unit:YEAR, TIMESTAMP, TIMESTAMP", "div(" + wholeMonths + ", 12)"},
	{"months_between", "TIMESTAMP, TIMESTAMP", "round(" + monthsBetween + ", 8)"},
	{"months_between", "TIMESTAMP, TIMESTAMP, BOOL", "case $3 when true then round(" + monthsBetween + ", 8) when false then " + monthsBetween + " end"},
	{"date_trunc", "STRING, TIMESTAMP", "_date_trunc($2, $1)"},
	{"trunc", "DATE, STRING", "_trunc($1, $2)"},
	{"last_day", "DATE", "last_day($1)"},
	{"next_day", "DATE, STRING", "_next_day($1, $2)"},
}

var timeConversions = []dialect.Overload{
	{"now current_timestamp", "", "current_timestamp()"},
	{"current_date curdate", "", "current_date()"},
	{"localtimestamp", "", "current_datetime()"},
	{"current_timezone", "", "'UTC'"},
	{"make_date", "INT64, INT64, INT64", "date($1, $2, $3)"},
	{"make_timestamp", "INT64, INT64, INT64, INT64, INT64, FLOAT64",
		"timestamp_add(timestamp(datetime($1, $2, $3, $4, $5, 0)), interval cast(if($6 < 0 or $6 > 60, error(''), $6) * 1e6 as int64) microsecond)"},

	{"to_date", "STRING, STRING", "_to_date($1, $2)"},
	{"to_date try_to_date", "TIME_LIKE, STRING", "date($1)"},
	{"try_to_date", "STRING, STRING", "_try_to_date($1, $2)"},
	{"to_timestamp", "STRING, STRING", "_to_timestamp($1, $2)"},
	{"to_timestamp try_to_timestamp", "TIME_LIKE, STRING", "cast($1 as timestamp)"},
	{"try_to_timestamp", "STRING, STRING", "_try_to_timestamp($1, $2)"},
	{"date_format", "TIMESTAMP, STRING", "_date_format($1, $2)"},
	{"to_char to_varchar", "NUMBER, STRING", ""},
	{"to_char to_varchar", "TIME_LIKE, STRING", "_date_format(cast($1 as timestamp), $2)"},

	{"unix_timestamp", "", "unix_seconds(current_timestamp())"},
	{"unix_timestamp to_unix_timestamp", "STRING", "unix_seconds(_to_timestamp($1, " + defaultPattern + "))"},
	{"unix_timestamp to_unix_timestamp", "STRING, STRING", "unix_seconds(_to_timestamp($1, $2))"},
	{"unix_timestamp to_unix_timestamp", "TIME_LIKE", "unix_seconds(cast($1 as timestamp))"},
	{"unix_timestamp to_unix_timestamp", "TIME_LIKE, STRING", "unix_seconds(cast($1 as timestamp))"},
	{"from_unixtime", "FLOAT64", "format_timestamp('%F %T', timestamp_seconds(cast(trunc($1) as int64)))"},
	{"from_unixtime", "FLOAT64, STRING", "_date_format(timestamp_seconds(cast(trunc($1) as int64)), $2)"},
	{"timestamp_seconds", "INT64", "timestamp_seconds($1)"},
	{"timestamp_seconds", "NUMBER", "timestamp_micros(cast(trunc($1 * 1000000) as int64))"},

	{"from_utc_timestamp", "TIMESTAMP, STRING", "timestamp(_datetime($1, $2))"},
	{"to_utc_timestamp", "TIMESTAMP, STRING", "_timestamp(datetime($1), $2)"},
	{"convert_timezone", "STRING, TIMESTAMP", "_datetime($2, $1)"},
	{"convert_timezone", "STRING, STRING, TIMESTAMP", "_datetime(_timestamp(datetime($3), $1), $2)"},
	{"dayname", "DATE", "format_date('%a', $1)"},
	{"monthname", "DATE", "format_date('%b', $1)"},
	{"weekday", "DATE", "mod(extract(dayofweek from $1) + 5, 7)"},
	{"second", "TIMESTAMP", "extract(second from $1)"},
	{"year", "DATE", "extract(year from $1)"},
	{"quarter", "DATE", "extract(quarter from $1)"},
	{"month", "DATE", "extract(month from $1)"},
	{"weekofyear", "DATE", "extract(isoweek from $1)"},
	{"day dayofmonth", "DATE", "extract(day from $1)"},
	{"dayofweek", "DATE", "extract(dayofweek from $1)"},
	{"dayofyear", "DATE", "extract(dayofyear from $1)"},
	{"hour", "TIMESTAMP", "extract(hour from $1)"},
	{"minute", "TIMESTAMP", "extract(minute from $1)"},
}

// extractions are the fields of extract. Only it takes these spellings: timestampadd has no "days".
func extractions() (overloads []dialect.Overload) {
	for _, field := range [][2]string{
		{"YEAR|Y|YEARS|YR|YRS", "extract(year from $2)"}, {"YEAROFWEEK", "extract(isoyear from $2)"}, {"QUARTER|QTR", "extract(quarter from $2)"},
		{"MONTH|MON|MONS|MONTHS", "extract(month from $2)"}, {"WEEK|W|WEEKS", "extract(isoweek from $2)"}, {"DAY|D|DAYS", "extract(day from $2)"},
		{"DAYOFWEEK|DOW", "extract(dayofweek from $2)"}, {"DAYOFWEEK_ISO|DOW_ISO", "mod(extract(dayofweek from $2) + 5, 7) + 1"},
		{"DOY", "extract(dayofyear from $2)"}, {"HOUR|H|HOURS|HR|HRS", "extract(hour from $2)"}, {"MINUTE|M|MIN|MINS|MINUTES", "extract(minute from $2)"},
		{"SECOND|S|SEC|SECONDS|SECS", "extract(second from $2) + cast(extract(microsecond from $2) as numeric) / 1000000"}, {"EPOCH", dialect.Refused},
	} {
		overloads = append(overloads, dialect.Overload{"extract date_part datepart", "unit:" + field[0] + ", TIMESTAMP", field[1]})
	}
	return overloads
}

// The periods that trunc knows, and those that date_trunc adds.
var (
	datePeriods  = dialect.Spellings(map[string]string{"YEAR": "year,yyyy,yy", "QUARTER": "quarter", "MONTH": "month,mm,mon", "ISOWEEK": "week"})
	clockPeriods = dialect.Spellings(map[string]string{
		"DAY": "day,dd", "HOUR": "hour", "MINUTE": "minute", "SECOND": "second", "MILLISECOND": "millisecond", "MICROSECOND": "microsecond",
	})
)

// truncate gives the start of a period. One that Spark does not know is no error: it gives NULL.
func truncate(periods ...map[string]string) translation {
	return func(c duck.Call) (duck.Expr, error) {
		value, name, err := withLiteral(c)
		if err != nil {
			return duck.Expr{}, err
		}
		for _, known := range periods {
			if part, ok := known[strings.ToLower(name)]; ok {
				c.Name, c.Args = "date_trunc", []duck.Argument{{Expr: value}, {Part: part}}
				return temporal.Functions()[c.Name].Translate(c)
			}
		}
		return duck.As("NULL", value.Type), nil
	}
}

func nextDay(c duck.Call) (duck.Expr, error) {
	date, name, err := withLiteral(c)
	if err != nil {
		return duck.Expr{}, err
	}
	name = strings.ToLower(name)
	day := slices.IndexFunc(strings.Fields("sunday monday tuesday wednesday thursday friday saturday"), func(day string) bool {
		return name == day || name == day[:2] || name == day[:3]
	})
	if day < 0 {
		return duck.Expr{}, duck.Mismatch(c)
	}
	return scalar.Expand("$1 + CAST(($2 + 6 - dayofweek($1)) % 7 + 1 AS INTEGER)", date.Type, false, date, whole(day)), nil
}

// javaZones are the short names that Java gives to regions, and the offsets that it gives to three more.
var javaZones = map[string]string{
	"ACT": "Australia/Darwin", "AET": "Australia/Sydney", "AGT": "America/Argentina/Buenos_Aires", "ART": "Africa/Cairo", "AST": "America/Anchorage",
	"BET": "America/Sao_Paulo", "BST": "Asia/Dhaka", "CAT": "Africa/Harare", "CNT": "America/St_Johns", "CST": "America/Chicago", "CTT": "Asia/Shanghai",
	"EAT": "Africa/Addis_Ababa", "ECT": "Europe/Paris", "IET": "America/Indiana/Indianapolis", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo",
	"MIT": "Pacific/Apia", "NET": "Asia/Yerevan", "NST": "Pacific/Auckland", "PLT": "Asia/Karachi", "PNT": "America/Phoenix", "PRT": "America/Puerto_Rico",
	"PST": "America/Los_Angeles", "SST": "Pacific/Guadalcanal", "VST": "Asia/Ho_Chi_Minh", "EST": "-05:00", "MST": "-07:00", "HST": "-10:00", "Z": "UTC",
}

// inZone is GoogleSQL's DATETIME or TIMESTAMP of a time and a zone, which may be spelled as only Java does.
func inZone(c duck.Call) (duck.Expr, error) {
	if name := c.Args[1].Literal; name != nil {
		zone := cmp.Or(javaZones[*name], *name)
		if offset, ok := strings.CutPrefix(zone, "GMT"); ok {
			zone = "UTC" + offset
		}
		c.Args = []duck.Argument{c.Args[0], {Expr: duck.Text(zone)}}
	}
	c.Name = strings.TrimPrefix(c.Name, "_")
	return temporal.Functions()[c.Name].Translate(c)
}
