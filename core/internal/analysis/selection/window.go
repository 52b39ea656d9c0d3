package selection

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/sql/moment"
)

// Run is the state that a filter's bounds are worked out in.
type Run struct {
	Now time.Time
	// Newest is the latest value of the filtered column among the rows already loaded.
	Newest time.Time
}

// Range is the times from From up to, and without, To.
type Range struct{ From, To time.Time }

// Window is the values of a column that a filter lets through: ranges in order, none touching another.
type Window []Range

// The ends of a window that has no bound.
var (
	beginning = time.Date(-9999, 1, 1, 0, 0, 0, 0, time.UTC)
	end       = time.Date(99999, 1, 1, 0, 0, 0, 0, time.UTC)
)

// Bounded reports whether the window leaves out old rows.
func (w Window) Bounded() bool { return len(w) == 0 || w[0].From.After(beginning) }

// Closed reports whether the window leaves out new rows.
func (w Window) Closed() bool { return len(w) == 0 || w[len(w)-1].To.Before(end) }

// Before is the part of the window that is earlier than t.
func (w Window) Before(t time.Time) Window { return w.Intersect(Window{{beginning, t}}) }

// Intersect is the values in both windows.
func (w Window) Intersect(other Window) Window {
	var both Window
	for i, j := 0, 0; i < len(w) && j < len(other); {
		r := w[i]
		if other[j].From.After(r.From) {
			r.From = other[j].From
		}
		if other[j].To.Before(r.To) {
			r.To = other[j].To
			j++
		} else {
			i++
		}
		if r.From.Before(r.To) {
			both = append(both, r)
		}
	}
	return both
}

// Covers reports whether the window has all of another.
func (w Window) Covers(other Window) bool {
	return slices.EqualFunc(w.Intersect(other), other, func(a, b Range) bool { return a.From.Equal(b.From) && a.To.Equal(b.To) })
}

// Union is the values in any of the ranges, which it reorders.
func Union(ranges []Range) Window {
	slices.SortFunc(ranges, func(a, b Range) int { return a.From.Compare(b.From) })
	var w Window
	for _, r := range ranges {
		switch last := len(w) - 1; {
		case last < 0 || r.From.After(w[last].To):
			w = append(w, r)
		case r.To.After(w[last].To):
			w[last].To = r.To
		}
	}
	return w
}

// Window is the values of a column that the branch can select in a run. A test of anything else is taken to pass.
func (b Branch) Window(column *Column, run Run) Window {
	return b.window(&Condition{Kind: All, Parts: b.Conditions}, column, run)
}

// WindowOf is the values that one comparison lets through.
func (b Branch) WindowOf(c *Condition, run Run) Window { return b.window(c, c.Subject.Column, run) }

func (b Branch) window(c *Condition, column *Column, run Run) Window {
	w := Window{{beginning, end}}
	switch {
	case c.Kind == All:
		for _, part := range c.Parts {
			if part.Kind == All || part.Kind == Any || part.Kind == IfEmpty || part.Subject.Column == column {
				w = w.Intersect(b.window(part, column, run))
			}
		}
	case c.Kind == Any:
		var ranges []Range
		for _, part := range c.Parts {
			ranges = append(ranges, b.window(part, column, run)...)
		}
		return Union(ranges)
	case c.Kind == IfEmpty, c.Kind == IfNull && c.Subject.Column == column:
		return nil
	case c.Kind == Compares && c.Subject.Column == column:
		bound := b.boundIn(c, run)
		at, past := c.Subject.Reaches(bound), c.Subject.Reaches(bound.Add(moment.Tick))
		switch c.Op {
		case ">=":
			w[0].From = at
		case ">":
			w[0].From = past
		case "<":
			w[0].To = at
		case "<=":
			w[0].To = past
		default:
			return w.Intersect(Window{{at, past}})
		}
	}
	return w
}

func (b Branch) boundIn(c *Condition, run Run) time.Time {
	if c.Bound.Origin != FromWatermark {
		return c.Bound.At(run.Now)
	}
	stored, same := b.Stored(c)
	if !same && stored.Origin != FromColumn && stored.Origin != FromClock {
		// Columns are taken to run together, as nothing is known of how they relate.
		stored = c.Subject
	}
	return c.Bound.At(stored.At(run.Newest))
}

// Stored is what fills the column that a comparison takes its watermark from, and whether that is made from the compared column.
func (b Branch) Stored(c *Condition) (stored Value, same bool) {
	stored = b.Output(c.Bound.Column.Name)
	return stored, stored.Origin == FromColumn && stored.Column == c.Subject.Column
}

// Through is the values of v's column for which v is in the window.
func (w Window) Through(v Value) Window {
	var ranges []Range
	for _, r := range w {
		if r = (Range{v.Reaches(r.From), v.Reaches(r.To)}); r.From.Before(r.To) {
			ranges = append(ranges, r)
		}
	}
	return Union(ranges)
}
