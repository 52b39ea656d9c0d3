package naming

import (
	"slices"
	"strings"
)

// Period is the unit of which a column is named as the start or the end, such as "month" for report_month, or "".
func Period(name string) string {
	words := Words(name)
	if strings.HasSuffix(name, "月") {
		return "month"
	}
	units := strings.Fields("minute hour day week month quarter year")
	if among("first last", words...) && among("of", words...) {
		// As in first_day_of_month.
		slices.Reverse(units)
	}
	for _, unit := range units {
		if slices.Contains(words, unit) {
			return unit
		}
	}
	return ""
}

// IsEditTime recognises, among the times of loading and change, one that the source's own system sets.
func IsEditTime(name string) bool {
	name = strings.ToLower(name)
	return IsLoadTime(name) && (strings.Contains(name, "updat") || strings.Contains(name, "modif") || strings.Contains(name, "chang"))
}

// IsDelivery recognises a column that may say in which load a row came, such as snapshot_date.
func IsDelivery(name string) bool {
	return IsLoadTime(name) || among("snapshot batch run export file import partitiontime partitiondate suffix", Words(name)...)
}

// Event is what a time is the time of, such as "shipped" for shipped_at. It is "" for a name that could be of anything, such as dt.
func Event(name string) string {
	const vague = "at on ts dt ds date day time timestamp tstamp datetime hour week month year utc jst local event created creation partition partitiontime partitiondate"
	for _, word := range Words(name) {
		if !among(vague, word) {
			return word
		}
	}
	return ""
}

// SameEvent reports whether two times are named after one event, as tapped_at and tap_date are.
func SameEvent(a, b string) bool {
	const stem = 5
	a, b = Event(a), Event(b)
	n := min(len(a), len(b), stem)
	return n > 0 && a[:n] == b[:n]
}
