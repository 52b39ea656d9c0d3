package models

import (
	"fmt"
	"strings"
)

const date, timestamp, datetime = "date", "timestamp", "datetime"

// dialect is how a warehouse spells types and times. Each function is a format, whose first argument is the kind of time.
type dialect struct {
	adapter, integer, text string
	// zones are those that its casts can take.
	zones []string
	now   string
	// convert takes the value and a zone's argument; subtract the value, a count and a unit; and truncate the value and a unit.
	convert, subtract, truncate string
}

var (
	bigQuery = dialect{
		adapter: "bigquery", integer: "INT64", text: "STRING", zones: []string{"Asia/Tokyo", "America/Los_Angeles"},
		now: "current_timestamp()", convert: "%s(%s%s)", subtract: "%s_sub(%s, interval %d %s)", truncate: "%s_trunc(%s, %s)",
	}
	duckDB = dialect{
		adapter: "duckdb", integer: "BIGINT", text: "VARCHAR",
		now: "current_timestamp", convert: "cast(%[2]s%[3]s as %[1]s)", subtract: "%[2]s - interval %[3]d %[4]s", truncate: "date_trunc('%[3]s', %[2]s)",
	}
)

// column is a way to tell an order's time, which every model returns. from is the input's column behind it.
type column struct{ name, from, kind, zone string }

var (
	orderedAt = column{name: "ordered_at", from: "ordered_at", kind: timestamp}
	loadedAt  = column{name: "loaded_at", from: "loaded_at", kind: timestamp}
)

func (a *author) day() column { return column{"day", "ordered_at", date, a.zone} }

func (a *author) columns() []column {
	all := []column{a.day(), orderedAt, loadedAt, {name: "ordered_on", from: "ordered_on", kind: date}}
	if a.zone != "" {
		all = append(all, column{"local_at", "ordered_at", datetime, a.zone})
	}
	return all
}

func (a *author) drawZone() string {
	return pick(a, "zone", append([]string{"", "", "", ""}, a.zones...)...)
}

// meantZone is mostly the zone that is meant, which an author who has one sometimes forgets.
func (a *author) meantZone(zone string) string { return mostly(a, "forgotten zone", zone, "") }

func (d dialect) cast(value, kind, zone string) string {
	if zone != "" {
		zone = ", '" + zone + "'"
	}
	return fmt.Sprintf(d.convert, kind, value, zone)
}

// expression spells a column over the input with an alias.
func (d dialect) expression(c column, alias string) string {
	if c.name == c.from {
		return alias + "." + c.from
	}
	return d.cast(alias+"."+c.from, c.kind, c.zone)
}

// converted gives a value of a column another type.
func (a *author) converted(value string, from column, kind string) string {
	switch {
	case from.kind == kind:
		return value
	case from.kind == timestamp:
		return a.cast(value, kind, a.meantZone(a.column.zone))
	case kind == timestamp:
		return a.cast(value, kind, a.meantZone(from.zone))
	}
	return a.cast(value, kind, "")
}

// clock is now, in a kind of time.
func (a *author) clock(kind, zone string) string {
	switch zone = a.meantZone(zone); {
	case kind == timestamp:
		return pick(a, "clock", a.now, a.cast("current_date", timestamp, ""))
	case mostly(a, "converts the clock", false, true):
		return a.cast(a.now, kind, zone)
	case zone != "":
		return "current_" + kind + "('" + zone + "')"
	}
	return "current_" + kind
}

func (a *author) daysBefore(day string, days int) string {
	switch {
	case days == 0:
		return day
	case strings.HasPrefix(day, "current_date") && pick(a, "subtracts a number", false, true):
		return fmt.Sprint(day, " - ", days)
	}
	return fmt.Sprintf(a.subtract, date, day, days, "day")
}

func (a *author) earlier(moment, kind string) string {
	days := mostly(a, "days back", a.days, 0, 1, 30)
	if kind == date {
		return a.daysBefore(moment, days)
	}
	if hours := mostly(a, "hours back", 0, 6, 25, 48); hours > 0 {
		return fmt.Sprintf(a.subtract, kind, moment, hours, "hour")
	}
	return fmt.Sprintf(a.subtract, kind, moment, days, "day")
}

// truncated is mostly the start of a partition where partitions are replaced, and otherwise half the time.
func (a *author) truncated(moment, kind string) string {
	unit := pick(a, "truncation", "", a.unit)
	if a.overwrites() {
		unit = mostly(a, "overwrite's truncation", a.unit, "", "day", "month")
	}
	if unit == "" || kind == date && unit != "month" {
		return moment
	}
	return fmt.Sprintf(a.truncate, kind, moment, unit)
}
