package redshift

import (
	"maps"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/moment"
)

func units() map[string]string {
	all := maps.Clone(postgres.Dialect.Units)
	for unit, words := range map[string]string{
		"QUARTER": "quarters qtrs", "DOW": "dayofweek dw weekday", "DOY": "dayofyear dy yearday", "DECADE": "decades dec decs",
		"CENTURY": "centuries c cent cents", "MILLENNIUM": "millennia mil mils",
		"MILLISECOND": "msecs msecond mseconds millisec millisecs millisecon", "MICROSECOND": "microsec microsecs usecond useconds usecs",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = unit
		}
	}
	return all
}

const (
	clockUnits = "unit:MICROSECOND|MILLISECOND|SECOND|MINUTE|HOUR"
	periods    = clockUnits + "|DAY|MONTH|QUARTER|YEAR"
	moments    = "DATETIME|TIMESTAMP|DATE"

	isMonthEnd = "date($1) = last_day(date($1))"
	movedMonth = "datetime_add($1, interval $2 month)"
	shownEnd   = "datetime(last_day(" + movedMonth + "), time($1))"
)

var times = []dialect.Overload{
	overload("getdate", "", "datetime_trunc(current_datetime(), second)"),
	overload("sysdate", "", "current_datetime()"),
	overload("trunc", moments, "date($1)"),

	// The reference lists no TIMESTAMPTZ for these.
	overload("dateadd date_add", periods+"|WEEK, INT64, DATETIME", "datetime_add($3, interval $2 $1)"),
	overload("dateadd date_add", clockUnits+", INT64, TIME", "time_add($3, interval $2 $1)"),
	overload("dateadd date_add", "unit, INT64, TIMESTAMP", ""),
	overload("datediff date_diff", periods+", DATETIME|DATE, DATETIME|DATE", "datetime_diff($3, $2, $1)"),
	overload("datediff date_diff", "unit:WEEK, DATETIME|DATE, DATETIME|DATE", "datetime_diff($3, $2, week(sunday))"),
	overload("datediff date_diff", clockUnits+", TIME, TIME", "time_diff($3, $2, $1)"),
	overload("datediff date_diff", "unit, "+moments+", "+moments, ""),

	overload("add_months", "DATETIME, INT64", "if("+isMonthEnd+", "+shownEnd+", "+movedMonth+")"),
	overload("months_between", "DATE, DATE", "date_diff($1, $2, month) + "+
		"if("+isMonthEnd+" and $2 = last_day($2), 0, (extract(day from $1) - extract(day from $2)) / 31)"),
	overload("months_between", moments+", "+moments, ""),
	overload("last_day", "DATE|DATETIME", "last_day($1)"),
	overload("date_cmp", "DATE, DATE", "sign(date_diff($1, $2, day))"),
	overload("timestamp_cmp", "DATETIME, DATETIME", "sign(datetime_diff($1, $2, microsecond))"),
	overload("date_part_year", "DATE", "extract(year from $1)"),

	overload("date_trunc", periods+", DATETIME|DATE", "datetime_trunc(datetime($2), $1)"),
	overload("date_trunc", "unit:WEEK, DATETIME|DATE", "datetime_trunc(datetime($2), isoweek)"),

	overload("convert_timezone", "STRING, DATETIME|TIMESTAMP", "datetime(timestamp($2), _zone($1))"),
	overload("convert_timezone", "STRING, STRING, DATETIME", "datetime(timestamp($3, _zone($1)), _zone($2))"),
	overload("convert_timezone", "STRING, STRING, TIMESTAMP", ""),

	// Unlike DATE_PART, EXTRACT gives a whole number, and a part of a second without the larger ones.
	overload("extract", "unit:YEAR|QUARTER|MONTH|DAY, "+moments, "extract($1 from $2)"),
	overload("extract", clockUnits+", DATETIME|TIMESTAMP|TIME", "extract($1 from $2)"),
	overload("extract", "unit:DAY|HOUR|MINUTE, INTERVAL", ""),
	overload("extract", "unit:WEEK, "+moments, "extract(isoweek from $2)"),
	overload("extract", "unit:DOW, "+moments, "extract(dayofweek from $2) - 1"),
	overload("extract", "unit:DOY, "+moments, "extract(dayofyear from $2)"),
	overload("extract", "unit:EPOCH, "+moments, "unix_seconds(timestamp($2))"),
	overload("extract", "unit:EPOCH, INTERVAL", "cast(trunc(extract(epoch from $2)) as int64)"),

	overload("to_date", "DATE|DATETIME|INT64, STRING", "to_date(cast($1 as string), $2)"),
	overload("to_date to_timestamp", "ANY, ANY, BOOL", ""),
}

var (
	// posixOffset ends a zone of the form NAME+9, whose hours count west.
	posixOffset = lazy.Regexp(`^[A-Za-z_/]* *([+-]?)(\d\d?(?::\d\d)?)$`)
	// abbreviations are fixed offsets, whatever the season.
	abbreviations = map[string]string{
		"UTC": "UTC", "GMT": "UTC", "JST": "+9", "KST": "+9", "EST": "-5", "EDT": "-4", "CST": "-6", "CDT": "-5", "MST": "-7", "MDT": "-6",
		"PST": "-8", "PDT": "-7", "HST": "-10", "BST": "+1", "CEST": "+2", "AEST": "+10",
	}
)

// zone respells a time zone as the core reads it.
func zone(c duck.Call) (duck.Expr, error) {
	const longestAbbreviation = 4
	x := c.Args[0].Expr
	if x.Literal == nil {
		return duck.As("CASE WHEN regexp_matches("+x.SQL+`, '^[^/]*\d') THEN `+duck.RaiseUnsupported("temporal.zone_at_run_time")+" ELSE "+x.SQL+" END", x.Type), nil
	}
	name, isShort := abbreviations[strings.ToUpper(*x.Literal)]
	_, isNamed := moment.NamedZone(*x.Literal)
	switch offset := posixOffset().FindStringSubmatch(*x.Literal); {
	case isShort:
	case offset != nil && offset[1] == "-":
		name = "+" + offset[2]
	case offset != nil:
		name = "-" + offset[2]
	case strings.Contains(*x.Literal, "/") || isNamed && len(*x.Literal) > longestAbbreviation:
		return x, nil
	default:
		return duck.Expr{}, duck.Unsupported(duck.Quote(*x.Literal))
	}
	return duck.Expr{SQL: duck.Quote(name), Type: x.Type, Literal: &name}, nil
}
