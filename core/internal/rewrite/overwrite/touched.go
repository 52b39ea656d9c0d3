package overwrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rows/probe"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/messages"
)

const touchedCode = "touched_partitions"

// sign is how a place tells its new and changed rows, or is zero if it cannot.
type sign struct {
	test   string
	reason messages.Text
}

// touched select every row of each partition that has a new or a changed row, in any of the inputs that are filtered.
func (w *writer) touched() (all []draft.Candidate) {
	for _, signOf := range []func(place) sign{w.byOwnTest, w.byTime} {
		var selects []string
		for _, at := range w.places {
			if recent := signOf(at).test; recent != "" && at.filter.From != "" {
				selects = append(selects, at.filter.Cased("select "+w.key(at)+"\nfrom "+at.filter.From+"\nwhere "+recent))
			}
		}
		if len(selects) == len(w.places) {
			all = append(all, w.among(strings.Join(selects, w.filter.Cased("\nunion all\n")), signOf(w.place).reason))
		}
	}
	return all
}

// among selects the partitions that a query gives. Several places read it from one variable.
func (w *writer) among(query string, reason messages.Text) draft.Candidate {
	var shared draft.Candidate
	list := "(\n    " + indent(query) + "\n)"
	if name := w.unusedName("changed_partitions"); len(w.places) > 1 {
		if shared.Edits = w.filter.Above("{% set " + name + " %}\n    " + indent(query) + "\n{% endset %}"); shared.Edits != nil {
			list = "({{ " + name + " }})"
		}
	}
	test := func(at place) string { return w.key(at) + " in " + list }
	if !w.loses() || !w.by.kind.HasDate() {
		return w.replacing(touchedCode, test, reason).With(shared)
	}
	days := w.widths(w.marked)[0]
	shared.Changes = []draft.Change{{Code: "whole_partitions", Reason: messages.New("overwrite.window_for_deletes", "days", probe.Days(days))}}
	return w.replacing(touchedCode, func(at place) string {
		return "(\n    " + indent(from(w.bound(days))(at)+"\nor "+test(at)) + "\n)"
	}, reason).With(shared)
}

// showsChanges reports whether today's test may stand as the sign of a change. One window on the very column does not.
func (w *writer) showsChanges(at place) bool {
	return at.filter.Text != "" && !w.today.touched && (w.today.other || !w.by.kind.HasDate() || w.MarksSides())
}

func (w *writer) byOwnTest(at place) sign {
	if !w.showsChanges(at) || w.missesLateRows(at.filter) {
		return sign{}
	}
	return sign{at.filter.Text, messages.New("overwrite.touched_by_filter", "field", w.by.field)}
}

func (w *writer) byTime(at place) sign {
	f := at.filter
	if loaded := f.LoadTime; loaded.SQL != "" && (loaded.Value.Column != at.value.Column || !w.by.kind.HasDate()) {
		recent := w.changed(loaded)
		if w.showsChanges(at) {
			recent += "\n    or (\n        " + indent(indent(f.Text)) + "\n    )"
		}
		return sign{recent, messages.New("overwrite.touched", "field", w.by.field, "column", loaded.SQL)}
	}
	if event := f.EventTime; event.SQL != "" && !w.by.kind.HasDate() && !w.MarksSides() {
		days := w.widths(false)[0]
		return sign{event.SQL + " >= " + w.daysAgo(days, event.Type), messages.New("overwrite.touched_recently", "field", w.by.field, "days", probe.Days(days))}
	}
	return sign{}
}

// missesLateRows reports whether rows arrive late, and a filter goes by when they happened.
func (w *writer) missesLateRows(f *draft.Filter) bool {
	event := f.EventTime.Value.Column
	return w.Needs.LateDays > 0 && event != nil && event != f.LoadTime.Value.Column &&
		slices.ContainsFunc(f.Conditions, func(c *selection.Condition) bool { return c.Lower() && c.Subject.Column == event })
}

// changed tests whether a row has arrived or changed since the last run.
func (w *writer) changed(loaded draft.Term) string {
	switch {
	case loaded.Stored != "" && len(w.places) == 1:
		// Of several inputs, one that is loaded later would move this past the rows of another.
		return loaded.SQL + " >= " + w.sql.Watermark(loaded.Stored, loaded.Type, this)
	case w.by.kind.HasDate():
		// The last run came after the newest event that it loaded. A day allows for zones.
		return loaded.SQL + " >= " + w.sql.Cast(w.sql.Back(w.newest(), w.by.kind, strconv.Itoa(max(1, w.today.days(w.by))), "day"), w.by.kind, loaded.Type)
	}
	return loaded.SQL + " >= " + w.daysAgo(max(w.today.days(w.by), w.needed(false)-w.Needs.LateDays), loaded.Type)
}

func (w *writer) daysAgo(days int, kind spell.Kind) string {
	return w.sql.Since(strconv.Itoa(days), "day", kind, "")
}

func indent(sql string) string { return strings.ReplaceAll(sql, "\n", "\n    ") }
