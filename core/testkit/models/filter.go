package models

import (
	"fmt"
	"strings"
)

// site is where a filter stands.
type site struct {
	// spell gives the way to write a column there, and input is what is read.
	spell func(column) string
	input string
	// own limits the table to the rows of one branch of a union, or is empty.
	own string
}

// filter draws the condition of incremental runs, in which the rows have the alias o. It is empty for none.
func (a *author) filter(at site) string {
	kind := pick(a, "filter", "watermark", "watermark", "watermark", "window", "window", "window", "touched", "touched", "or",
		pick(a, "rare filter", "list", "between", "one day", "anti-join", "max partition", "none"))
	switch a.strategy {
	case static:
		kind = mostly(a, "static filter", pick(a, "listed filter", "list", "window"), kind)
	case overwrite:
		kind = pick(a, "overwrite's filter", kind, kind, kind, "max partition")
	case microbatch:
		kind = mostly(a, "batch filter", "none", kind)
	}
	c, subject := a.column, at.spell(a.column)
	switch kind {
	case "watermark":
		return a.after(subject, a.watermark(at))
	case "window":
		return a.window(subject)
	case "touched":
		return a.touched(at)
	case "or":
		first, window, changed := a.after(subject, a.watermark(at)), a.window(subject), a.changed(at.spell(loadedAt), at)
		second := pick(a, "or", window, changed, "o.amount > 0")
		a.mixesTimes = a.mixesTimes || second == changed && c != loadedAt
		return "(" + first + " or " + second + ")"
	case "max partition":
		if a.adapter != bigQuery.adapter {
			return a.window(subject)
		}
		return a.after(subject, a.fromNewest(a.converted("_dbt_max_partition", a.partition, c.kind)))
	case "list":
		return a.converted(subject, c, date) + " in (" + strings.Join(a.list(column{kind: date, zone: c.zone}, "day"), ", ") + ")"
	case "between":
		today := a.clock(date, c.zone)
		return a.converted(subject, c, date) + " between " + a.daysBefore(today, a.days+1) + " and " + a.daysBefore(today, pick(a, "lag", 0, 1))
	case "one day":
		return a.converted(subject, c, date) + " = " + a.daysBefore(a.clock(date, c.zone), pick(a, "lag", 1, 0))
	case "anti-join":
		days := at.spell(a.day()) + " not in (select day from {{ this }}" + at.own + ")"
		if a.shape.key != byOrder {
			return days
		}
		return pick(a, "anti-join", "o.order_id not in (select order_id from {{ this }})", "not exists (select 1 from {{ this }} as t where t.order_id = o.order_id)", days)
	}
	return ""
}

// after is mostly strict where a row would be repeated, and on a date mostly is not.
func (a *author) after(subject, bound string) string {
	strict := pick(a, "strict", false, true)
	if a.strategy == appendOnly || a.column.kind == date || a.overwrites() {
		strict = mostly(a, "strict as usual", a.strategy == appendOnly, strict)
	}
	more, less, not := " >= ", " <= ", " < "
	if strict {
		more, less, not = " > ", " < ", " <= "
	}
	return mostly(a, "comparison", subject+more+bound, bound+less+subject, "not ("+subject+not+bound+")")
}

func (a *author) window(subject string) string {
	c := a.column
	return a.after(subject, a.truncated(a.earlier(a.clock(c.kind, c.zone), c.kind), c.kind))
}

func (a *author) newest(of column) string {
	if pick(a, "coalesce", false, true) {
		return "coalesce(max(" + of.name + "), " + of.kind + " '2000-01-01')"
	}
	return "max(" + of.name + ")"
}

func (a *author) watermark(at site) string {
	of, kind, table := mostly(a, "watermark column", a.column, a.columns()...), a.column.kind, " from {{ this }}"+at.own+")"
	a.mixesTimes = a.mixesTimes || of.from != a.column.from
	if pick(a, "works outside the subquery", false, true) {
		return a.fromNewest(a.converted("(select "+a.newest(of)+table, of, kind))
	}
	return "(select " + a.fromNewest(a.converted(a.newest(of), of, kind)) + table
}

func (a *author) fromNewest(newest string) string {
	if a.strategy == appendOnly && mostly(a, "appends from the newest row", true, false) {
		return newest
	}
	if pick(a, "looks back", false, true) {
		newest = a.earlier(newest, a.column.kind)
	}
	return a.truncated(newest, a.column.kind)
}

func (a *author) changed(subject string, at site) string {
	return subject + pick(a, "strict change", " > ", " >= ") + "(select " + a.newest(loadedAt) + " from {{ this }}" + at.own + ")"
}

// touched selects the whole of each period, or of each customer, that has a new row.
func (a *author) touched(at site) string {
	outer, inner := at.spell(a.day()), a.expression(a.day(), "n")
	if mostly(a, "touched customers", a.shape.byCustomer, !a.shape.byCustomer) && a.shape.key != byDay && a.shape.key != byDayAndStatus {
		outer, inner = "o.customer_id", "n.customer_id"
	} else if a.unit == "month" {
		outer, inner = fmt.Sprintf(a.truncate, date, outer, a.unit), fmt.Sprintf(a.truncate, date, inner, a.unit)
	}
	return outer + " in (select " + inner + " from " + ref(at.input) + " as n where " + a.changed("n.loaded_at", at) + ")"
}
