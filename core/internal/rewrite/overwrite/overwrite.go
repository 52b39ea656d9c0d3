// Package overwrite rewrites a model to replace whole partitions, or the whole table.
// What such a run does not select of a partition is lost, so every filter here takes a partition whole or not at all.
package overwrite

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"

	"github.com/increlab/increlab/core/scenario"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// writer has what every form of filter is made from.
type writer struct {
	*draft.Subject
	sql    spell.Dialect
	effect strategy.Effect
	by     partitions
	today  reach
	// marked says that a window goes by the table and not by the clock, so that it catches up after a pause.
	marked bool
	filter *draft.Filter
	// column is the partition column, as an expression at the filter's place.
	column string
}

// Write is a draft.Writer.
func Write(s *draft.Subject) ([]draft.Candidate, error) {
	w := &writer{Subject: s, sql: spell.For(s.Pane.Adapter), effect: s.To.Behaviour().Effect}
	if w.effect == strategy.ReplacesTable {
		return wholeTable(s)
	}
	w.by = partitionsOf(s.To, w.sql)
	w.today = reachOf(s.Model.Selection(), w.by)
	w.marked = w.today.marked || s.Witness.Event == scenario.MissedRun
	if s.Needs.Moves && w.effect == strategy.ReplacesPartitions {
		return nil, draft.Cannot(messages.New("overwrite.moves", "field", w.by.field))
	}
	var stays, rewrites []draft.Candidate
	if w.canStay() {
		stays = []draft.Candidate{{}}
	}
	filter, err := s.Filter()
	if err == nil {
		w.filter, w.column = filter, filter.Output(w.by.field).SQL
		if w.effect != strategy.ReplacesPartitions && w.selectsNulls() {
			return nil, draft.Cannot(messages.New("overwrite.nulls", "field", w.by.field))
		}
		if err = w.instead(); w.column != "" && w.by.width <= 1 {
			rewrites = w.rewrites()
		}
	}
	// A window follows changes only so far back.
	if s.Needs.Updates && !w.today.touched && len(rewrites) > 0 && rewrites[0].Changes[0].Code == touchedCode {
		return slices.Concat(rewrites[:1], stays, rewrites[1:], w.unfiltered()), err
	}
	return slices.Concat(stays, rewrites, w.unfiltered()), err
}

func wholeTable(s *draft.Subject) ([]draft.Candidate, error) {
	instead := draft.Cannot(messages.New("overwrite.instead_table"))
	if s.Model.Incremental().SQL == s.Model.First().SQL {
		return []draft.Candidate{{}}, instead
	}
	filter, err := s.Filter()
	if err != nil {
		return nil, instead
	}
	change := draft.Change{Code: "filter_removed", Reason: messages.New("overwrite.no_filter")}
	return []draft.Candidate{{Edits: filter.Remove(), Changes: []draft.Change{change}}}, instead
}

// canStay reports whether today's filter takes whole partitions, and enough of them.
func (w *writer) canStay() bool {
	switch w.effect {
	case strategy.ReplacesPartitions:
	case strategy.ReplacesListed:
		if len(w.Model.Partitioning().Listed) == 0 {
			return false
		}
	default:
		if w.Model.Behaviour().Effect != w.effect {
			return false
		}
	}
	return w.today.whole && (w.today.touched && !w.loses() || w.today.covers(w.by, w.needed(w.today.marked)))
}

// unfiltered keeps a model that selects everything as it is. That is right, though it saves nothing.
func (w *writer) unfiltered() []draft.Candidate {
	if w.effect != strategy.ReplacesPartitions || w.Model.Incremental().SQL != w.Model.First().SQL {
		return nil
	}
	return []draft.Candidate{{}}
}

// loses reports whether rows leave their partitions, which no load time shows.
func (w *writer) loses() bool { return w.Needs.Deletes || w.Needs.Moves }

func (w *writer) rewrites() []draft.Candidate {
	switch {
	case w.effect == strategy.ReplacesPartitions:
		return w.filters()
	case !w.by.kind.HasDate():
		return nil
	case w.effect == strategy.ReplacesListed:
		return w.lists()
	}
	return w.predicates()
}

// filters put a window first, as it prunes, unless rows of any age must be followed.
func (w *writer) filters() []draft.Candidate {
	touched := w.touched()
	switch {
	case w.Needs.Updates && w.loses() && len(touched) > 0:
		// Each of these has the window in it.
		return touched
	case w.Needs.Updates || w.today.other:
		return append(touched, w.windows()...)
	}
	return append(w.windows(), touched...)
}

// selectsNulls reports whether today's filter asks for the rows that have nothing in the column which the partitions are made from.
func (w *writer) selectsNulls() bool {
	column := w.filter.Output(w.by.field).Value.Column
	return slices.ContainsFunc(selection.Leaves(w.filter.Conditions), func(c *selection.Condition) bool { return c.Kind == selection.IfNull && c.Tested() == column })
}

func (w *writer) replacing(code, sql string, reason messages.Text) draft.Candidate {
	// No bound or list selects a NULL, so without today's test those rows would be lost.
	if w.selectsNulls() {
		sql = "(" + sql + " or " + w.column + " is null)"
	}
	return draft.Candidate{Edits: w.filter.Replace(sql), Changes: []draft.Change{{Code: code, Reason: reason}}}
}

// instead says what to write where nothing is proved.
func (w *writer) instead() error {
	field := cmp.Or(w.by.field, "partition_column")
	switch {
	case !w.by.kind.HasDate() || w.column == "":
		return draft.Cannot(messages.New("overwrite.instead_whole", "field", field))
	case w.effect == strategy.ReplacesPartitions:
		return draft.Cannot(messages.New("overwrite.instead_window", "field", field, "filter", w.column+" >= "+w.since(w.widths(false)[0])))
	}
	return draft.Cannot(messages.New("overwrite.instead_same", "field", field))
}

func inDays(count int) messages.Text {
	if count == 1 {
		return messages.New("probe.one_day")
	}
	return messages.New("probe.days", "count", count)
}
