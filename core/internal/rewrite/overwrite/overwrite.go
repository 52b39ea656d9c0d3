// Package overwrite rewrites a model to replace whole partitions, or the whole table.
// What such a run does not select of a partition is lost, so every filter here takes a partition whole or not at all.
package overwrite

import (
	"cmp"
	"slices"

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
	// places must all select the same partitions. The first is the one that stands for them. dropped are the filters that cannot.
	place
	places  []place
	dropped []*draft.Filter
}

// Write is a draft.Writer.
func Write(s *draft.Subject) ([]draft.Candidate, error) {
	if s.To.Behaviour().Effect == strategy.ReplacesTable {
		return s.Finish(wholeTable(s))
	}
	return s.Propose(propose)
}

func propose(s *draft.Subject) ([]draft.Candidate, error) {
	w := &writer{Subject: s, sql: spell.For(s.Pane.Adapter), effect: s.To.Behaviour().Effect}
	if w.effect != strategy.ReplacesPartitions {
		w.Subject = s.WithinDays()
	}
	w.by = partitionsOf(s.To, w.sql)
	w.today = reachOf(s.Filtered().Selection(), w.by)
	w.marked = w.today.marked || s.Witness.Event == scenario.MissedRun
	if s.Needs.Moves && w.effect == strategy.ReplacesPartitions {
		return nil, draft.Cannot(messages.New("overwrite.moves", "field", w.by.field))
	}
	var stays, rewrites []draft.Candidate
	if w.canStay() {
		stays = []draft.Candidate{{}}
	}
	sides, err := s.Filters()
	if err == nil {
		w.findPlaces(sides)
		if w.effect != strategy.ReplacesPartitions && w.selectsNulls() {
			return nil, draft.Cannot(messages.New("overwrite.nulls", "field", w.by.field))
		}
		if err = w.instead(); w.isSpelt() && w.by.width <= 1 {
			rewrites = w.rewrites()
		}
	}
	// A window follows changes only so far back.
	if s.Needs.Updates && !w.today.touched && len(rewrites) > 0 && rewrites[0].Changes[0].Code == touchedCode {
		return slices.Concat(rewrites[:1], stays, rewrites[1:], w.asItIs()), err
	}
	return slices.Concat(stays, rewrites, w.asItIs()), err
}

func wholeTable(s *draft.Subject) ([]draft.Candidate, error) {
	instead := draft.Cannot(messages.New("overwrite.instead_table"))
	if s.Model.Incremental().SQL == s.Model.First().SQL {
		return []draft.Candidate{{}}, instead
	}
	removal := draft.Candidate{Changes: []draft.Change{{Code: "filter_removed", Reason: messages.New("overwrite.no_filter")}}}
	if filter, err := s.Filter(); err == nil {
		removal.Edits = filter.Remove()
	} else if bare, err := s.Unfiltered(); err == nil {
		removal.Edits = s.Becomes(bare.Scenario.Model)
	} else {
		return nil, instead
	}
	return []draft.Candidate{removal}, instead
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

// asItIs keeps a model that selects everything, which is right though it saves nothing, or that puts its own rows back beside the new ones.
func (w *writer) asItIs() []draft.Candidate {
	if w.effect == strategy.ReplacesPartitions && (w.Model.Incremental().SQL == w.Model.First().SQL || w.Model.Selection().KeepsOwnRows()) {
		return []draft.Candidate{{}}
	}
	return nil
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
	case w.MarksSides():
		// A window from the table's newest would pass by a side that is behind the others.
		return touched
	case w.Needs.Updates && w.loses() && len(touched) > 0:
		// Each of these has the window in it.
		return touched
	case w.Needs.Updates || w.today.other:
		return append(touched, w.windows()...)
	}
	return append(w.windows(), touched...)
}

// instead says what to write where nothing is proved.
func (w *writer) instead() error {
	field := cmp.Or(w.by.field, "partition_column")
	switch {
	case !w.by.kind.HasDate() || !w.isSpelt():
		return draft.Cannot(messages.New("overwrite.instead_whole", "field", field))
	case w.effect == strategy.ReplacesPartitions:
		return draft.Cannot(messages.New("overwrite.instead_window", "field", field, "filter", w.column+" >= "+w.since(w.widths(false)[0])))
	}
	return draft.Cannot(messages.New("overwrite.instead_same", "field", field))
}
