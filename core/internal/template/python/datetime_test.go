package python

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/rendertest"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func TestTheClockIsTheGivenOne(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`date.today()`, `2025-06-23`},
		{`datetime.now() ~ '|' ~ datetime.utcnow() ~ '|' ~ datetime.today()`, `2025-06-23 22:30:00|2025-06-23 22:30:00|2025-06-23 22:30:00`},
		{`datetime.now(tz=pytz.timezone('Asia/Tokyo'))`, `2025-06-24 07:30:00+09:00`},
		{`datetime.now(none)`, `2025-06-23 22:30:00`},
	})
}

func TestDatetime(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`[date(2024, 2, 29), datetime(2024, 2, 29), datetime(2024, 2, 29, 1, 2, 0, 4), time(9), date]`, `[datetime.date(2024, 2, 29), datetime.datetime(2024, 2, 29, 0, 0), datetime.datetime(2024, 2, 29, 1, 2, 0, 4), datetime.time(9, 0), <class 'datetime.date'>]`},
		{`datetime(2024, 2, 29, 1, 2, 3, 40) ~ ' ' ~ time(9, 5)`, `2024-02-29 01:02:03.000040 09:05:00`},
		{`date(2023, 2, 29)`, rendertest.Raises},
		{`date(2024, 1)`, rendertest.Raises},
		{`date('2024', 1, 1)`, rendertest.Raises},
		{`date.max + timedelta(1)`, rendertest.Raises},
		{`[date.min, datetime.max, time.max, date.resolution]`, `[datetime.date(1, 1, 1), datetime.datetime(9999, 12, 31, 23, 59, 59, 999999), datetime.time(23, 59, 59, 999999), datetime.timedelta(days=1)]`},
		{`date(2024, 3, 1) - timedelta(hours=1)`, `2024-03-01`},
		{`date(2024, 3, 1) + timedelta(hours=-1)`, `2024-02-29`},
		{`timedelta(weeks=1) + datetime(2024, 2, 28, 12)`, `2024-03-06 12:00:00`},
		{`[date(2024, 3, 1) - date(2023, 3, 1)]`, `[datetime.timedelta(days=366)]`},
		{`datetime(2024, 1, 1) - date(2024, 1, 1)`, rendertest.Raises},
		{`datetime(2024, 1, 1) < datetime(2024, 1, 1, tzinfo=pytz.utc)`, rendertest.Raises},
		{`[date(2024, 1, 1) == datetime(2024, 1, 1), date(2024, 1, 1) < date(2024, 1, 2)]`, `[False, True]`},
		{`{date(2024, 1, 1): 'x'}[date(2024, 1, 1)]`, `x`},
		{`date(2024, 1, 31).replace(day=1) - timedelta(days=1)`, `2023-12-31`},
		{`date(2024, 1, 31).replace(month=2)`, rendertest.Raises},
		{`[date(2021, 1, 3).isocalendar(), date(2021, 1, 3).isocalendar()[1], date(2021, 1, 3).isocalendar().year]`, `[datetime.IsoCalendarDate(year=2020, week=53, weekday=7), 53, 2020]`},
		{`[date(2021, 1, 3).weekday(), date(2021, 1, 3).isoweekday(), date(1969, 12, 31).toordinal()]`, `[6, 7, 719162]`},
		{`date(2024, 12, 31).timetuple().tm_yday`, `366`},
		{`[date.fromordinal(739000), date.fromisocalendar(2020, 53, 7), date.fromtimestamp(-0.5)]`, `[datetime.date(2024, 4, 24), datetime.date(2021, 1, 3), datetime.date(1969, 12, 31)]`},
		{`date.fromisocalendar(2021, 53, 1)`, rendertest.Raises},
		{`[datetime.fromtimestamp(1700000000.25), datetime.utcfromtimestamp(0), datetime.fromtimestamp(0, pytz.utc)]`, `[datetime.datetime(2023, 11, 14, 22, 13, 20, 250000), datetime.datetime(1970, 1, 1, 0, 0), datetime.datetime(1970, 1, 1, 0, 0, tzinfo=<UTC>)]`},
		{`datetime(2024, 1, 1, 0, 0, 0, 500).timestamp()`, `1704067200.0005`},
		{`datetime.combine(date(2024, 1, 2), time.max)`, `2024-01-02 23:59:59.999999`},
		{`datetime(2024, 1, 2, 3, 4, 5, 678900).isoformat(' ', 'milliseconds')`, `2024-01-02 03:04:05.678`},
		{`[datetime.fromisoformat('2024-01-02T03:04:05.678+05:30'), datetime.fromisoformat('2024-01-02'), time.fromisoformat('03:04')]`, `[datetime.datetime(2024, 1, 2, 3, 4, 5, 678000, tzinfo=datetime.timezone(datetime.timedelta(seconds=19800))), datetime.datetime(2024, 1, 2, 0, 0), datetime.time(3, 4)]`},
		{`date.fromisoformat('2024/01/02')`, rendertest.Raises},
		{`datetime.fromisoformat('2024-01-02T03:04:05Z')`, rendertest.Refused},
		{`datetime(2024, 1, 1, fold=1)`, rendertest.Refused},
		{`datetime.isoformat(datetime.min)`, rendertest.Refused},
		{`[modules.datetime.timezone is defined, date.now is defined, date.min.hour is defined]`, `[False, False, False]`},
	})
}

func TestStrftime(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`datetime(2021, 1, 3, 0, 4, 5, 6).strftime('%Y %y %C %m %d %e %j %H %I %k %l %M %S %f %p %P')`, `2021 21 20 01 03  3 003 00 12  0 12 04 05 000006 AM am`},
		{`date(2021, 1, 3).strftime('%a %A %b %h %B %u %w %U %W %V %G %g')`, `Sun Sunday Jan Jan January 7 0 01 00 53 2020 20`},
		{`datetime(2021, 1, 3, 13, 4, 5).strftime('%c|%D|%x|%F|%T|%X|%R|%r|%s')`, `Sun Jan  3 13:04:05 2021|01/03/21|01/03/21|2021-01-03|13:04:05|13:04:05|13:04|01:04:05 PM|1609679045`},
		{`date(2021, 1, 3).strftime('%Y年%-m月%-d日 %_m %0e %^b %% %Q%z%Z %')`, `2021年1月3日  1 03 JAN % %Q %`},
		{`'{:%Y%m%d}|{}'.format(date(2021, 1, 3), time(1))`, `20210103|01:00:00`},
		{`date(2021, 1, 3).strftime('%10Y')`, rendertest.Refused},
	})
}

func TestStrptime(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`datetime.strptime('2024-2-9t01:02:03.5', '%Y-%m-%dT%H:%M:%S.%f')`, `2024-02-09 01:02:03.500000`},
		{`datetime.strptime('20240229', '%Y%m%d')`, `2024-02-29 00:00:00`},
		{`datetime.strptime('mon  FEB 5 68 12:30am', '%a %b %d %y %I:%M%p')`, `2068-02-05 00:30:00`},
		{`datetime.strptime('69 060 1 PM', '%y %j %I %p')`, `1969-03-01 13:00:00`},
		{`[datetime.strptime('2024 +0900', '%Y %z'), datetime.strptime('2024Z', '%Y%z')]`, `[datetime.datetime(2024, 1, 1, 0, 0, tzinfo=datetime.timezone(datetime.timedelta(seconds=32400))), datetime.datetime(2024, 1, 1, 0, 0, tzinfo=datetime.timezone.utc)]`},
		{`datetime.strptime('2020-W53-7', '%G-W%V-%u')`, `2021-01-03 00:00:00`},
		{`datetime.strptime('2024 00 6', '%Y %U %w') ~ datetime.strptime('2024 10 Sun', '%Y %W %a')`, `2024-01-06 00:00:002024-03-10 00:00:00`},
		{`datetime.strptime('2024-01-01 x', '%Y-%m-%d')`, rendertest.Raises},
		{`datetime.strptime('2024-02-30', '%Y-%m-%d')`, rendertest.Raises},
		{`datetime.strptime('2024-01-01', '%F')`, rendertest.Raises},
		{`datetime.strptime('２０２４', '%Y')`, rendertest.Refused},
	})
}

func TestTimedelta(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`[timedelta(), timedelta(1.5, 1, 2.5), timedelta.max, -timedelta(microseconds=1)]`, `[datetime.timedelta(0), datetime.timedelta(days=1, seconds=43201, microseconds=2), datetime.timedelta(days=999999999, seconds=86399, microseconds=999999), datetime.timedelta(days=-1, seconds=86399, microseconds=999999)]`},
		{`timedelta(hours=-1) ~ '|' ~ timedelta(2, 3, 4) ~ '|' ~ timedelta(1)`, `-1 day, 23:00:00|2 days, 0:00:03.000004|1 day, 0:00:00`},
		{`[timedelta(hours=-1).days, timedelta(hours=-1).seconds, timedelta(1, 0, 5).total_seconds()]`, `[-1, 82800, 86400.000005]`},
		{`[2 * timedelta(1), timedelta(1) * 0.1, timedelta(1) / 7, timedelta(-1) // 7, timedelta(-1) | abs]`, `[datetime.timedelta(days=2), datetime.timedelta(seconds=8640), datetime.timedelta(seconds=12342, microseconds=857143), datetime.timedelta(days=-1, seconds=74057, microseconds=142857), datetime.timedelta(days=1)]`},
		{`[timedelta(1) / timedelta(hours=16), timedelta(-1) // timedelta(hours=16), timedelta(-1) % timedelta(hours=16)]`, `[1.5, -2, datetime.timedelta(seconds=28800)]`},
		{`[timedelta(1) == timedelta(hours=24), timedelta(-1) < timedelta(), not timedelta()]`, `[True, True, True]`},
		{`timedelta(months=1)`, rendertest.Raises},
		{`timedelta(days='3')`, rendertest.Raises},
		{`timedelta(1) + 1`, rendertest.Raises},
		{`timedelta(1) / 0`, rendertest.Raises},
		{`timedelta(days=1000000000)`, rendertest.Raises},
	})
}

func TestPytz(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`[pytz.utc, pytz.timezone('asia/tokyo'), pytz.timezone('Etc/GMT+5'), pytz.FixedOffset(90), pytz.timezone('Europe/London')]`, `[<UTC>, <DstTzInfo 'Asia/Tokyo' LMT+9:19:00 STD>, <StaticTzInfo 'Etc/GMT+5'>, pytz.FixedOffset(90), <DstTzInfo 'Europe/London' LMT-1 day, 23:59:00 STD>]`},
		{`[pytz.UTC is defined, pytz.timezone('utc') == pytz.utc, pytz.timezone('US/Eastern').zone]`, `[False, True, 'US/Eastern']`},
		{`pytz.timezone('Asia/Tokio')`, rendertest.Raises},
		{`datetime(2024, 1, 1).replace(tzinfo=pytz.timezone('Asia/Tokyo'))`, `2024-01-01 00:00:00+09:19`},
		{`datetime(2024, 1, 1, tzinfo=pytz.timezone('America/New_York')).astimezone(pytz.utc)`, `2024-01-01 04:56:00+00:00`},
		{`datetime(2024, 1, 1, tzinfo=pytz.timezone('Europe/Oslo'))`, `2024-01-01 00:00:00+00:53`},
		{`pytz.timezone('Asia/Tokyo').localize(datetime(2024, 1, 1)).strftime('%z %Z')`, `+0900 JST`},
		{`datetime(2024, 7, 1).astimezone(pytz.timezone('Europe/Paris')).dst()`, `1:00:00`},
		{`datetime(2040, 7, 1).astimezone(pytz.timezone('Europe/Paris'))`, `2040-07-01 01:00:00+01:00`},
		{`[datetime(2024, 7, 1).astimezone()]`, `[datetime.datetime(2024, 7, 1, 0, 0, tzinfo=datetime.timezone(datetime.timedelta(0), 'UTC'))]`},
		{`{% set z = pytz.timezone('America/New_York') %}{% for dst in [true, false] %}{{ z.localize(datetime(2024, 11, 3, 1, 30), dst) }} {{ z.localize(datetime(2024, 3, 10, 2, 30), dst) }} {% endfor %}`, `2024-11-03 01:30:00-04:00 2024-03-10 02:30:00-04:00 2024-11-03 01:30:00-05:00 2024-03-10 02:30:00-05:00 `},
		{`{% set z = pytz.timezone('America/New_York') %}{% set d = z.localize(datetime(2024, 3, 10)) + timedelta(1) %}{{ d }} {{ z.normalize(d) }}`, `2024-03-11 00:00:00-05:00 2024-03-11 01:00:00-04:00`},
		{`pytz.timezone('America/New_York').localize(datetime(2024, 11, 3, 1, 30), is_dst=none)`, rendertest.Raises},
		{`pytz.utc.localize(datetime(2024, 1, 1, tzinfo=pytz.utc))`, rendertest.Raises},
		{`pytz.timezone('Asia/Tokyo').utcoffset(datetime(2024, 1, 1))`, `9:00:00`},
		{`pytz.timezone('Asia/Tokyo').localize(datetime(2024, 1, 1, 9)) == datetime(2024, 1, 1, tzinfo=pytz.utc)`, `True`},
		{`datetime(2024, 1, 1).astimezone('Asia/Tokyo')`, rendertest.Raises},
		{`pytz.all_timezones | length`, rendertest.Refused},
		{`'UTC' in pytz.all_timezones`, rendertest.Refused},
	})
}

func TestAsTimeGivesTheWallClock(t *testing.T) {
	inTokyo := time.Date(2024, 1, 1, 3, 0, 0, 0, time.FixedZone("", 9*3600))
	for value, want := range map[jinja.Value]string{
		NewDate(inTokyo):           "2024-01-01T00:00:00Z",
		NewNaiveDatetime(inTokyo):  "2024-01-01T03:00:00Z",
		NewOffsetDatetime(inTokyo): "2024-01-01T03:00:00Z",
		NewUTCDatetime(inTokyo):    "2023-12-31T18:00:00Z",
	} {
		if got, ok := AsTime(value); !ok || got.Format(time.RFC3339) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if _, ok := AsTime(timeOf(inTokyo, nil)); ok {
		t.Error("a time of day has no date")
	}
}

func TestDatetimesSurviveTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := fmt.Sprintf("(datetime(1000, 1, 1) + timedelta(microseconds=%d))", rapid.Int64Range(0, 2e17).Draw(t, "microseconds"))
		const format = "'%Y %j %I%p %M %S %f'"
		got, err := global.Render("[datetime.fromisoformat(" + d + " | string), datetime.strptime(" + d + ".strftime(" + format + "), " + format + ")] == [" + d + "] * 2")
		if got != "True" {
			t.Fatal(got, err)
		}
	})
}
