package snowflake

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

var units = dialect.Spellings(map[string]string{
	"YEAR":              "year,y,yy,yyy,yyyy,yr,years,yrs",
	"QUARTER":           "quarter,q,qtr,qtrs,quarters",
	"MONTH":             "month,mm,mon,mons,months",
	"WEEK":              "week,w,wk,weeks,weekofyear,woy,wy",
	"ISOWEEK":           "weekiso,week_iso,weekofyeariso,weekofyear_iso",
	"ISOYEAR":           "yearofweek,yearofweekiso",
	"DAY":               "day,d,dd,days,dayofmonth",
	"DAYOFWEEK":         "dayofweek,weekday,dow,dw",
	"DAYOFWEEKISO":      "dayofweekiso,weekday_iso,dow_iso,dw_iso",
	"DAYOFYEAR":         "dayofyear,yearday,doy,dy",
	"HOUR":              "hour,h,hh,hr,hours,hrs",
	"MINUTE":            "minute,m,mi,min,minutes,mins",
	"SECOND":            "second,s,sec,seconds,secs",
	"MILLISECOND":       "millisecond,ms,msec,milliseconds",
	"MICROSECOND":       "microsecond,us,usec,microseconds",
	"NANOSECOND":        "nanosecond,ns,nsec,nanosec,nsecond,nanoseconds,nanosecs,nseconds",
	"EPOCH_SECOND":      "epoch_second,epoch,epoch_seconds",
	"EPOCH_MILLISECOND": "epoch_millisecond,epoch_milliseconds",
	"EPOCH_MICROSECOND": "epoch_microsecond,epoch_microseconds",
	"EPOCH_NANOSECOND":  "epoch_nanosecond,epoch_nanoseconds",
})
