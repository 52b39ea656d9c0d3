package standard

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// These patterns are for Go and DuckDB alike.
const (
	datePattern  = `(\d{4}-\d\d?-\d\d?)`
	clockPattern = `(\d\d?:\d\d)(?:(:[0-5]\d(?:\.\d{1,6})?)0*)?`
	// momentPattern has the date, the hour and minute, the seconds, and the hours and minutes of an offset.
	momentPattern = `^ *` + datePattern + `(?:[ T]` + clockPattern + ` ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)? *$`
	// otherPattern is text in no form known here that some warehouse may yet read as a time.
	otherPattern = `(?i)^ *(\d+|now|today|tomorrow|yesterday|epoch|-?infinity) *$|(\d.*){4}`
)

var (
	momentText = lazy.Regexp(momentPattern)
	clockText  = lazy.Regexp(`^ *` + clockPattern + ` *$`)
	otherText  = lazy.Regexp(otherPattern)
	regionText = lazy.Regexp(` [A-Z]\w+/[\w/]+$`)
)

func (r Rules) toTime(x duck.Expr, to typed.Type, safe bool) (value duck.Expr, err error) {
	kind := typed.Of(to.Kind)
	switch {
	case isText(x):
		value, err = r.timeLiteral(*x.Literal, kind, safe)
	case x.Type.Is(typed.String) && to.Is(typed.Time):
		value, err = temporal.Cast(x, kind, safe)
	case x.Type.Is(typed.String):
		value = r.readTime(x, kind, safe)
	case to.Is(typed.Timestamp):
		value, err = temporal.Cast(x, kind, safe)
	default:
		if value, err = WallClock(x); err == nil {
			value, err = temporal.Cast(value, kind, safe)
		}
	}
	// Some warehouses round the decimals that a type has no room for, and some cut them.
	const microDigits = 6
	if to.Size.Precision > 0 && to.Size.Scale < microDigits && !x.Type.Is(typed.Date) {
		step := "1" + strings.Repeat("0", microDigits-int(to.Size.Scale))
		value = scalar.Expand("CASE WHEN epoch_us($1) % "+step+" <> 0 THEN #time_precision ELSE $1 END", value.Type, safe, value)
	}
	value.Type.Size = to.Size
	return value, err
}

// timeLiteral reads a time in ISO form. A type without a zone passes over the text's, and a date over its time.
func (r Rules) timeLiteral(written string, to typed.Type, safe bool) (duck.Expr, error) {
	if r.Epoch && strings.EqualFold(written, "epoch") {
		written = "1970-01-01"
	}
	region := regionText().FindString(written)
	canonical, g := "", momentText().FindStringSubmatch(strings.TrimSuffix(written, region))
	switch clock := clockText().FindStringSubmatch(written); {
	case to.Is(typed.Time) && clock != nil:
		canonical = clock[1] + cmp.Or(clock[2], ":00")
	case g == nil || to.Is(typed.Time):
		if otherText().MatchString(written) {
			return duck.Expr{}, duck.Unsupported(to.String() + " " + duck.Quote(written))
		}
	case r.StrictTimes && g[2] != "" && (to.Is(typed.Date) || strings.Contains(written, g[1]+"T")):
	case to.Is(typed.Date):
		canonical = g[1]
	default:
		if canonical = g[1] + " " + cmp.Or(g[2], "00:00") + cmp.Or(g[3], ":00"); to.Is(typed.Timestamp) && g[4] != "" {
			canonical += g[4] + ":" + cmp.Or(g[5], "00")
		} else if to.Is(typed.Timestamp) {
			canonical += region
		}
	}
	value, err := temporal.Literal(canonical, to)
	switch {
	case err == nil && r.KeepsZone && to.Is(typed.Timestamp) && (region != "" || g[4] != ""):
		value.Type.Zone = new(cmp.Or(strings.TrimSpace(region), g[4]+":"+cmp.Or(g[5], "00")))
	case err != nil && safe:
		return duck.As("NULL", to), nil
	case err != nil:
		return value, duck.Reject(messages.New("temporal.bad_literal", "text", written, "type", to.String()))
	}
	return value, nil
}

// readTime is timeLiteral at run time.
func (r Rules) readTime(x duck.Expr, to typed.Type, safe bool) duck.Expr {
	rewritten := func(as string) string { return "regexp_replace($1, '" + momentPattern + "', '" + as + "')" }
	value := "TRY_CAST(" + rewritten(`\1`) + " AS DATE)"
	if !to.Is(typed.Date) {
		value = "TRY_CAST(rtrim(" + rewritten(`\1 \2\3`) + ") AS TIMESTAMP)"
	}
	if to.Is(typed.Timestamp) {
		offset := "rpad(" + rewritten(`\4\5`) + ", 5, '0')"
		value += " - to_minutes(CAST(" + offset + " AS BIGINT) // 100 * 60 + CAST(" + offset + " AS BIGINT) % 100)"
	}
	template := "WHEN regexp_matches($1, '" + momentPattern + "') THEN coalesce(" + value + ", @bad_time)" +
		" WHEN regexp_matches($1, '" + otherPattern + "') THEN #time_text ELSE @bad_time"
	if r.KeepsZone && to.Is(typed.Timestamp) {
		// A zone is known only for a whole column.
		template = `WHEN regexp_matches($1, ':.*[+-][0:]*[1-9]') THEN #time_text ` + template
	}
	if r.StrictTimes && to.Is(typed.Date) {
		template = "WHEN contains($1, ':') THEN @bad_time " + template
	} else if r.StrictTimes {
		template = `WHEN regexp_matches($1, '\dT') THEN @bad_time ` + template
	}
	return scalar.Expand(template, to, safe, x)
}

func (r Rules) timeAsText(x duck.Expr) (duck.Expr, error) {
	layout := r.DatetimeText
	if x.Type.Is(typed.Timestamp) {
		layout = r.TimestampText
	}
	if layout == "" || x.Type.Zone != nil || x.Type.Is(typed.Time) && !strings.HasSuffix(layout, "%E*S") {
		return duck.Expr{}, duck.Unsupported("CAST(" + x.Type.String() + " AS STRING)")
	}
	if size := x.Type.Size; r.StrictTimes && size.Precision > 0 {
		layout = strings.Replace(strings.Replace(layout, "%E3S", fmt.Sprintf("%%E%dS", size.Scale), 1), "%E0S", "%S", 1)
	}
	if x.Type.Is(typed.Time) {
		return core(duck.CallOf("format_time", text("%H:%M:%E*S"), x))
	}
	return core(duck.CallOf("format_timestamp", text(layout), duck.Expr{SQL: x.SQL, Type: typed.Of(typed.Timestamp)}))
}
