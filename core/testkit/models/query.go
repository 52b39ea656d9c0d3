package models

import (
	"slices"
	"strings"
)

const (
	byOrder        = "'order_id'"
	byCustomer     = "'customer_id'"
	byDay          = "'day'"
	byDayAndStatus = "['day', 'status']"
)

// shape is a SELECT without its times and its filter.
type shape struct {
	// key is the unique_key that suits it.
	key string
	// more adds to the columns of an order. groups replaces them by totals, and ‹day› in it is the day's expression.
	more, groups      string
	join, where, tail string
	// byCustomer says that a row depends on the customer's other orders.
	byCustomer, union bool
}

var shapes = []shape{
	{key: byOrder}, {key: byOrder}, {key: byOrder}, {key: byOrder},
	{key: byOrder, where: "o.status != 'cancelled'"},
	{key: byOrder, more: "c.tier", join: "left join " + ref(Customers) + " as c on c.customer_id = o.customer_id"},
	{key: byOrder, tail: "qualify row_number() over (partition by o.order_id order by o.loaded_at desc, o.amount) = 1"},
	{key: byCustomer, byCustomer: true, tail: "qualify row_number() over (partition by o.customer_id order by o.ordered_at desc, o.amount) = 1"},
	{key: byOrder, byCustomer: true, more: "lag(o.amount) over (partition by o.customer_id order by o.ordered_at, o.amount) as previous"},
	{key: byOrder, more: "sum(o.amount) over (partition by ‹day›) as day_total"},
	{key: "'n'", more: "row_number() over (order by o.ordered_at, o.amount) as n"},
	{key: byDay, groups: "‹day› as day", tail: "group by 1"},
	{key: byDayAndStatus, groups: "‹day› as day, o.status", tail: "group by day, o.status"},
	{key: byCustomer, byCustomer: true, groups: "o.customer_id", tail: "group by all"},
	{key: "['channel', 'order_id']", union: true},
}

func (a *author) query() string {
	spelling := pick(a, "spelling", "direct", "direct", "early", "late", "renamed")
	if !a.shape.union {
		return a.branch(Orders, "", spelling)
	}
	shared := pick(a, "shares the watermark", false, true)
	var branches []string
	for _, input := range []string{Orders, StoreOrders} {
		own := " where channel = '" + input + "'"
		if shared {
			own = ""
		}
		branches = append(branches, "("+a.branch(input, own, spelling)+")")
	}
	return strings.Join(branches, "\nunion all\n")
}

func (a *author) selectList(input string) string {
	s := a.shape
	list := []string{"o.order_id, o.customer_id, o.status, o.amount"}
	switch {
	case s.groups != "":
		list = []string{s.groups, "sum(o.amount) as amount, count(*) as orders"}
	case s.union:
		list = append(list, "'"+input+"' as channel")
	case s.more != "":
		list = append(list, s.more)
	}
	for _, c := range a.columns() {
		switch value := a.expression(c, "o"); {
		case s.groups == "":
			list = append(list, value+" as "+c.name)
		case !strings.Contains(s.groups, " as "+c.name):
			list = append(list, "max("+value+") as "+c.name)
		}
	}
	return "select " + strings.ReplaceAll(strings.Join(list, ", "), "‹day›", a.expression(a.day(), "o"))
}

// branch spells the SELECT over one input, with the filter in one of the places where people put it.
func (a *author) branch(input, own, spelling string) string {
	at := site{input: input, own: own, spell: func(c column) string { return a.expression(c, "o") }}
	shaped := func(from, filter string) string {
		return lines(a.selectList(input), "from "+from+" as o", a.shape.join, where(a.shape.where, filter), a.shape.tail)
	}
	source := ref(input)
	if a.strategy == microbatch {
		source = "(select * from " + source + ")"
	}
	switch spelling {
	case "early":
		return lines("with recent as (select * from "+source+" as o", where("", a.sharedFilter(at))+")", shaped("recent", ""))
	case "late":
		at.spell = func(c column) string { return "o." + c.name }
		return lines("with shaped as ("+shaped(source, "")+")", "select * from shaped as o", where("", a.sharedFilter(at)))
	case "renamed":
		at.spell = func(c column) string {
			if c == a.column {
				return "moment"
			}
			return a.expression(c, "o")
		}
		source = "(select *, " + a.expression(a.column, "i") + " as moment from " + source + " as i)"
	}
	return shaped(source, a.sharedFilter(at))
}

// sharedFilter gives a union's second branch the filter of its first.
func (a *author) sharedFilter(at site) string {
	if at.input == Orders {
		a.firstFilter = a.filter(at)
	}
	return strings.ReplaceAll(a.firstFilter, "'"+Orders+"'", "'"+at.input+"'")
}

func where(always, filter string) string {
	guarded := func(word string) string { return "{% if is_incremental() %}" + word + filter + "{% endif %}" }
	switch {
	case always == "" && filter == "":
		return ""
	case always == "":
		return guarded("where ")
	case filter == "":
		return "where " + always
	}
	return "where " + always + " " + guarded("and ")
}

func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
