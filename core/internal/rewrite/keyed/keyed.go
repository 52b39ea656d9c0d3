// Package keyed rewrites a model to append, or to merge or delete by its key.
package keyed

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

type writer struct {
	*draft.Subject
	dialect spell.Dialect
	// filter is the one of the sides that is being written. It is nil where they cannot be rewritten.
	filter *draft.Filter
	sides  []*draft.Filter
	// groups take rows together after the filter, so that it must select each whole.
	groups []*selection.Group
}

// option is one filter that the model could have.
type option struct {
	draft.Candidate
	// kept says that it selects the rows that the model does today.
	kept bool
	// form tells the windows, which every side of a UNION can have alike, from each other. It is "" for any other filter.
	form string
	// from is a lower bound that the clock alone gives, of the value on. It is "" for any other filter.
	from draft.Term
	// dayBefore is a day earlier than from.
	dayBefore string
	on        selection.Value
}

// Write is a draft.Writer.
func Write(s *draft.Subject) ([]draft.Candidate, error) { return s.Propose(propose) }

func propose(s *draft.Subject) ([]draft.Candidate, error) {
	sides, unfollowed := s.Filters()
	w := &writer{Subject: s, dialect: spell.For(s.Scenario.Adapter), sides: sides}
	if unfollowed == nil {
		w = w.at(sides[0])
	}
	if s.To.Behaviour().Effect == strategy.Appends {
		if needs := s.Needs; needs.Updates || needs.Moves || needs.Deletes {
			return nil, draft.Cannot(messages.New("keyed.append_changes"))
		}
		var candidates []draft.Candidate
		for _, o := range w.onEverySide((*writer).appends) {
			candidates = append(candidates, o.Candidate)
		}
		return candidates, cmp.Or(unfollowed, draft.Cannot(w.insteadOfAppend()))
	}
	keys := append(w.keys(), w.periodKey()...)
	if len(keys) == 0 {
		return nil, draft.Cannot(messages.New("keyed.no_key"))
	}
	var candidates []draft.Candidate
	options := w.onEverySide((*writer).upserts)
	for _, k := range keys {
		for _, o := range options {
			if o.kept || !k.shared {
				candidates = append(candidates, w.withPredicates(k, o)...)
			}
		}
	}
	return candidates, cmp.Or(unfollowed, draft.Cannot(w.insteadOfUpsert()))
}

// upserts are the filters for a strategy that can take a row twice.
func (w *writer) upserts() []option {
	if w.filter == nil {
		return w.asItIs()
	}
	windows := slices.Concat(w.behindWatermark(), w.onClock())
	if w.Model.Config.IsMicrobatch() || slices.ContainsFunc(selection.Leaves(w.filter.Conditions), isOnClock) {
		// A bound on the clock skips partitions, which a model that has one should go on doing.
		slices.Reverse(windows)
	}
	if w.filter.Text == "" {
		return slices.Concat(w.byChangeTime(), windows, w.asItIs())
	}
	return slices.Concat(w.asItIs(), w.byChangeTime(), windows)
}

func (w *writer) appends() []option {
	options := w.asItIs()
	if f := w.filter; f != nil && len(w.groups) == 0 {
		loaded, others := w.after(f.LoadTime), slices.Concat(w.after(w.storedTime()), w.unseen())
		if w.Needs.LateDays > 0 {
			others = w.unseen()
		}
		if len(f.Conditions) == 1 && f.Conditions[0].Subject.Same(f.LoadTime.Value) && f.Conditions[0].Bound.Guarded {
			options = slices.Concat(options, loaded, others)
		} else {
			options = slices.Concat(loaded, options, others)
		}
	}
	return options
}

func (w *writer) insteadOfAppend() messages.Text {
	if len(w.groups) > 0 {
		return messages.New("keyed.append_groups")
	}
	return messages.New("keyed.append_instead")
}

func (w *writer) insteadOfUpsert() messages.Text {
	switch {
	case w.Needs.Deletes:
		return messages.New("keyed.deletes")
	case len(w.groups) > 0:
		return messages.New("keyed.groups_instead")
	}
	return messages.New("keyed.instead")
}

func edited(code string, reason messages.Text, edits []edit.Edit) option {
	return option{Candidate: draft.Candidate{Edits: edits, Changes: []draft.Change{{Code: code, Reason: reason}}}}
}
