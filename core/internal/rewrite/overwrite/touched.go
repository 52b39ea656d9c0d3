package overwrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/messages"
)

const touchedCode = "touched_partitions"

// touched select every row of each partition that has a new or a changed row.
func (w *writer) touched() (all []draft.Candidate) {
	f := w.filter
	add := func(recent string, reason messages.Text) {
		sql := w.key() + " in (\n    select " + w.key() + "\n    from " + indent(f.From) + "\n    where " + indent(recent) + "\n)"
		candidate := w.replacing(touchedCode, sql, reason)
		if w.loses() && w.by.kind.HasDate() {
			days := w.widths(w.marked)[0]
			candidate = w.replacing(touchedCode, "(\n    "+indent(w.window(days)+"\nor "+sql)+"\n)", reason)
			candidate.Changes = append(candidate.Changes, draft.Change{Code: "whole_partitions", Reason: messages.New("overwrite.window_for_deletes", "days", inDays(days))})
		}
		all = append(all, candidate)
	}
	// Today's test may stand as the sign of a change, unless it is a window on the very column.
	own := f.Text != "" && !w.today.touched && (w.today.other || !w.by.kind.HasDate())
	if own && !w.missesLateRows() {
		add(f.Text, messages.New("overwrite.touched_by_filter", "field", w.by.field))
	}
	if loaded := f.LoadTime; loaded.SQL != "" && (loaded.Value.Column != f.Output(w.by.field).Value.Column || !w.by.kind.HasDate()) {
		recent := w.changed(loaded)
		if own {
			recent += "\n    or (\n        " + indent(indent(f.Text)) + "\n    )"
		}
		add(recent, messages.New("overwrite.touched", "field", w.by.field, "column", loaded.SQL))
	} else if event := f.EventTime; event.SQL != "" && !w.by.kind.HasDate() {
		days := w.widths(false)[0]
		add(event.SQL+" >= "+w.daysAgo(days, event.Type), messages.New("overwrite.touched_recently", "field", w.by.field, "days", inDays(days)))
	}
	return all
}

// missesLateRows reports whether rows arrive late, and today's filter goes by when they happened.
func (w *writer) missesLateRows() bool {
	event := w.filter.EventTime.Value.Column
	return w.Needs.LateDays > 0 && event != nil && event != w.filter.LoadTime.Value.Column &&
		slices.ContainsFunc(w.filter.Conditions, func(c *selection.Condition) bool { return c.Lower() && c.Subject.Column == event })
}

// changed tests whether a row has arrived or changed since the last run.
func (w *writer) changed(loaded draft.Term) string {
	switch {
	case loaded.Stored != "":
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
