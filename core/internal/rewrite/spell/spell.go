// Package spell writes dates and times as readable SQL, in each warehouse's dialect.
// Operands are text, and may hold Jinja. A count is a number or one tag that prints it. An empty zone is UTC, which sessions are taken to be in.
// A unit is "hour", "day", "month" or "year".
package spell

import (
	"strings"

	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Kind is a type of time. Any other kind is spelt as a Timestamp.
type Kind = typed.Kind

// A Timestamp is an instant, and a Datetime is a wall clock that is taken to show UTC.
const (
	Unknown   = typed.Unknown
	Date      = typed.Date
	Timestamp = typed.Timestamp
	Datetime  = typed.Datetime
)

const hour, day = "hour", "day"

func fill(pattern, x string, more ...string) string {
	return strings.NewReplacer(append(more, "$x", x)...).Replace(pattern)
}

func inZone(pattern, x, zone string) string { return fill(pattern, x, "$z", "'"+zone+"'") }

func isUTC(zone string) bool { return zone == "" || zone == "UTC" }

// KindOf is the kind of a column's declared type.
func (d Dialect) KindOf(declared string) Kind {
	kind := typed.Named(declared)
	bare, _, _ := strings.Cut(declared, "(")
	if d.bareIsWall && strings.EqualFold(bare, "timestamp") && !strings.Contains(strings.ToLower(declared), "with time zone") {
		return Datetime
	}
	return kind
}

// Today is the date in a zone.
func (d Dialect) Today(zone string) string {
	switch {
	case isUTC(zone):
		return d.today
	case d.zoned:
		return inZone("current_date($z)", "", zone)
	}
	return d.DateOf(d.Now(Timestamp), Timestamp, zone)
}

// Now is the present, as a kind.
func (d Dialect) Now(kind Kind) string {
	if kind == Date {
		return d.today
	}
	return d.now.of(kind)
}

// Back is n units before x, and of the same kind. A date cannot move by hours.
func (d Dialect) Back(x string, kind Kind, n, unit string) string {
	pattern := d.back.of(kind)
	switch {
	case n == "0":
		return x
	case kind == Date && unit == day && d.dayBack != "":
		pattern = d.dayBack
	case d.zoned && pattern == d.back.timestamp && unit != hour && unit != day:
		// timestamp_sub takes no unit longer than a day.
		return d.Cast(d.Back(d.Cast(x, kind, Datetime), Datetime, n, unit), Datetime, kind)
	}
	return fill(pattern, x, "$n", n, "$u", unit)
}

// Start is the start of the period that holds x, and of the same kind.
func (d Dialect) Start(x string, kind Kind, unit string) string {
	if kind == Date && (unit == day || unit == hour) {
		return x
	}
	return fill(d.start.of(kind), x, "$u", unit)
}

// Cast converts x between kinds, in UTC.
func (d Dialect) Cast(x string, from, to Kind) string {
	if from == to {
		return x
	}
	return fill(d.cast.of(to), x)
}

// DateOf is the date of x in a zone.
func (d Dialect) DateOf(x string, kind Kind, zone string) string {
	switch {
	case kind == Date || isUTC(zone):
		return d.Cast(x, kind, Date)
	case d.zoned && kind == Datetime:
		return inZone("date(timestamp($x), $z)", x, zone)
	case d.zoned:
		return inZone("date($x, $z)", x, zone)
	}
	return d.Cast(inZone(d.wall.of(kind), x, zone), Datetime, Date)
}

// As is the moment at which a date begins in a zone, as a kind.
func (d Dialect) As(date string, kind Kind, zone string) string {
	if kind == Date || isUTC(zone) {
		return d.Cast(date, Date, kind)
	}
	if !d.zoned {
		date = d.Cast(date, Date, Datetime)
	}
	return inZone(d.instant.of(kind), date, zone)
}

// Since is the start of the period n before the present one in a zone: the lower bound of a window of whole partitions.
// Hours are UTC's. Of a date, they give the day that holds that hour.
func (d Dialect) Since(n, unit string, kind Kind, zone string) string {
	switch {
	case unit == hour && kind == Date:
		return d.DateOf(d.Back(d.Now(Timestamp), Timestamp, n, unit), Timestamp, zone)
	case unit == hour:
		return d.Start(d.Back(d.Now(kind), kind, n, unit), kind, unit)
	}
	return d.As(d.Back(d.Start(d.Today(zone), Date, unit), Date, n, unit), kind, zone)
}

// Literal is midnight of a date such as "2025-01-31", as a kind. Of an unknown kind, it is a bare string where that suits any time.
func (d Dialect) Literal(date string, kind Kind) string {
	if kind == Unknown && !d.strict {
		return "'" + date + "'"
	}
	return fill(d.literal.of(kind), "'"+date+"'")
}

// Floor is x, or a time before any row where x is null.
func (d Dialect) Floor(x string, kind Kind) string {
	return "coalesce(" + x + ", " + d.Literal("1900-01-01", kind) + ")"
}

// Watermark is a subquery for the latest value of a column, which an empty table has too.
func (d Dialect) Watermark(column string, kind Kind, relation string) string {
	return "(select " + d.Floor("max("+column+")", kind) + " from " + relation + ")"
}
