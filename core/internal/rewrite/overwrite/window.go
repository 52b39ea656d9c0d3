package overwrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/messages"
)

const this = "{{ this }}"

// windows select the partitions from some day on.
func (w *writer) windows() (all []draft.Candidate) {
	if !w.by.kind.HasDate() {
		return nil
	}
	for _, days := range w.widths(w.marked) {
		reason := messages.New("overwrite.window", "field", w.by.field, "days", probe.Days(days))
		if w.marked {
			reason = messages.New("overwrite.window_marked", "field", w.by.field, "days", probe.Days(days))
		}
		all = append(all, w.replacing("whole_partitions", from(w.bound(days)), reason))
	}
	aligned := w.aligned()
	// A subquery prunes nothing, and a bound that is moved twice reads badly. Such a one of the user's goes first only for the Jinja in it.
	if (w.today.marked || w.shortfall() > 0) && !strings.Contains(strings.ReplaceAll(w.filter.Text, this, ""), "{") {
		return append(all, aligned...)
	}
	return append(aligned, all...)
}

// bound is where a window starts.
func (w *writer) bound(days int) string {
	if !w.marked {
		return w.since(days)
	}
	return w.startOf(w.sql.Back(w.newest(), w.by.kind, strconv.Itoa(days), "day"), w.by.kind)
}

// since is the start of the period that holds the day so many before today.
func (w *writer) since(days int) string { return w.sinceCount(strconv.Itoa(days)) }

func (w *writer) sinceCount(days string) string {
	return w.startOf(w.sql.Back(w.sql.Today(w.by.zone), spell.Date, days, "day"), spell.Date)
}

// startOf is the start of the period that holds a time, as the partition column's type.
func (w *writer) startOf(time string, kind spell.Kind) string {
	return w.sql.Cast(w.sql.Start(time, kind, w.by.period.String()), kind, w.by.kind)
}

// newest is the greatest value of the partition column that the table holds.
func (w *writer) newest() string {
	newest := w.sql.Watermark(w.by.field, w.by.kind, this)
	if by := w.To.Partitioning(); !by.ByValue && by.Field != "" {
		// Where a table is divided by periods, dbt declares this. Unlike a subquery, it prunes.
		newest = w.sql.Floor("_dbt_max_partition", w.by.kind)
	}
	if w.today.markedByField {
		return newest
	}
	// One row from the future would hide every day before it, which today's filter does not allow.
	return "least(" + newest + ", " + w.sql.Cast(w.sql.Today(w.by.zone), spell.Date, w.by.kind) + ")"
}

// lowerBound parts a filter such as "made_at >= bound", which has no comment.
var lowerBound = lazy.Regexp(`(?s)^([^<>=]+?)\s*>=?\s*(.+)$`)

// aligned keeps the user's own bound, with its Jinja, and moves it back to the start of a partition.
func (w *writer) aligned() []draft.Candidate {
	parts, value := lowerBound().FindStringSubmatch(w.filter.Text), w.filter.Output(w.by.field).Value
	if parts == nil || len(w.filter.Conditions) != 1 || strings.Contains(parts[2], "--") || w.by.behind > 0 {
		return nil
	}
	c, bound := w.filter.Conditions[0], parts[2]
	if slices.ContainsFunc(w.places, func(at place) bool { return !strings.HasSuffix(at.filter.Text, bound) }) {
		return nil
	}
	subject := w.filter.Spell(c.Subject)
	if !c.Lower() || c.Subject.Column != value.Column || !strings.EqualFold(subject.SQL, parts[1]) {
		return nil
	}
	kind := c.Bound.Type()
	if !kind.HasDate() {
		if c.Bound.Origin == selection.FromLiteral {
			return nil
		}
		kind = subject.Type
	}
	switch {
	case subject.SQL == w.column && !kind.HasDate():
		kind = w.by.kind
	case subject.SQL == w.column, kind == spell.Date:
	case kind.HasDate() && c.Subject.Plain() && w.by.kind == spell.Date && value.Shift(w.Model.Now) == 0:
		bound, kind = w.sql.DateOf(bound, kind, value.Zone()), spell.Date
	default:
		return nil
	}
	more := w.shortfall()
	reason := messages.New("overwrite.aligned", "field", w.by.field)
	if more > 0 {
		reason = messages.New("overwrite.aligned_wider", "field", w.by.field, "days", probe.Days(more))
	}
	start := w.startOf(w.sql.Back(bound, kind, strconv.Itoa(more), "day"), kind)
	return []draft.Candidate{w.replacing("whole_partitions", from(start), reason)}
}

// shortfall is the days by which today's bound, once it is at the start of a day, is later than the needs ask.
func (w *writer) shortfall() int {
	if len(w.today.runs) == 0 {
		return w.Needs.LateDays
	}
	most := 0
	for _, run := range w.today.runs {
		back := moment.ByDay.Floor(run.present).Sub(w.by.period.Floor(run.oldest)) / day
		most = max(most, w.needed(w.today.marked)-int(back))
	}
	return most
}
