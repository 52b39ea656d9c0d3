package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/edit"
)

// generalCodes tell of the way a model is filtered, which is one cause however many of its inputs are filtered so.
var generalCodes = []string{"watermark_null", "watermark_late_rows", "watermark_skips_ties", "watermark_no_pruning", "window_can_skip"}

// withoutRepeats keeps the first of the findings that say the same, and gives its fix the edits of the others.
func withoutRepeats(all []Finding) (distinct []Finding) {
	for _, found := range all {
		if i := slices.IndexFunc(distinct, found.repeats); i >= 0 {
			distinct[i].Fix = distinct[i].Fix.joined(found.Fix)
		} else {
			distinct = append(distinct, found)
		}
	}
	return distinct
}

func (f Finding) repeats(other Finding) bool {
	return f.Code == other.Code && (slices.Contains(generalCodes, f.Code) || f.Message.String() == other.Message.String())
}

// joined is the fix that also makes another's edits, if one title describes both and they touch different text.
func (fix *Fix) joined(other *Fix) *Fix {
	if fix == nil || other == nil || len(fix.Edits) == 0 || fix.Title.String() != other.Title.String() {
		return fix
	}
	for _, e := range other.Edits {
		if slices.ContainsFunc(fix.Edits, func(made edit.Edit) bool { return touch(made, e) }) {
			return fix
		}
	}
	return &Fix{Title: fix.Title, Edits: slices.Concat(fix.Edits, other.Edits)}
}

func touch(a, b edit.Edit) bool {
	return a.Place.Source.Name == b.Place.Source.Name && a.Place.Start <= b.Place.End && b.Place.Start <= a.Place.End
}
