package keyed

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
)

// at is the writer of one side.
func (w *writer) at(side *draft.Filter) *writer {
	one := *w
	one.filter, one.groups = side, groupsAfter(side)
	return &one
}

// onEverySide lists the filters that each side of a UNION can have: its own, or a window.
// One watermark on several inputs is not among them, as the input that is loaded last would hide the rows of the others.
func (w *writer) onEverySide(optionsOf func(*writer) []option) []option {
	if w.filter == nil {
		return optionsOf(w)
	}
	var all []option
	for i, side := range w.sides {
		options := optionsOf(w.at(side))
		for n, o := range options {
			if !o.kept {
				options[n].Candidate = o.With(draft.RemoveOthers(side.Others))
			}
		}
		if i == 0 {
			all = options
		} else {
			all = paired(all, options)
		}
	}
	return all
}

// paired joins each filter to the next side's of the same form.
func paired(sofar, next []option) (all []option) {
	for _, o := range sofar {
		at := slices.IndexFunc(next, func(other option) bool { return o.kept && other.kept || o.form != "" && o.form == other.form })
		if at < 0 {
			continue
		}
		// A predicate that suits one side could hide the old rows of another.
		o.Candidate, o.from = o.With(next[at].Candidate), draft.Term{}
		all = append(all, o)
	}
	return all
}
