// Package edit changes the user's own texts, and leaves the rest of them as they are.
// It reads YAML only roughly, so it keeps a change of config only if dbt then finds exactly the wanted config.
// It never puts a value in place of Jinja, which may give another under other vars or another target.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/scenario"
)

// Edit puts Text at a place in the "model", the "config" or the "macros".
// Those that go together do not overlap, and each place is in the text as it was before any of them.
type Edit struct {
	Place diag.Place
	Text  string
}

// Replace is the edit of a range of a source.
func Replace(source *diag.Source, start, end int, text string) Edit {
	return Edit{diag.Place{Source: source, Start: start, End: end}, text}
}

// Source is the text of a scenario that has a name, and is empty for any other name.
func Source(s scenario.Scenario, name string) *diag.Source {
	source := &diag.Source{Name: name}
	if text := textOf(&s, name); text != nil {
		source.Text = *text
	}
	return source
}

func textOf(s *scenario.Scenario, name string) *string {
	switch name {
	case "model":
		return &s.Model
	case "config":
		return &s.Config
	case "macros":
		return &s.Macros
	}
	return nil
}

// Apply makes all the edits, or none if one lies outside the scenario's texts or overlaps another.
func Apply(s scenario.Scenario, edits ...Edit) (edited scenario.Scenario, ok bool) {
	// An insertion comes before a replacement that starts at the same offset.
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(strings.Compare(a.Place.Source.Name, b.Place.Source.Name), a.Place.Start-b.Place.Start, a.Place.End-b.Place.End)
	})
	edited = s
	for len(edits) > 0 {
		name := edits[0].Place.Source.Name
		text := textOf(&edited, name)
		var out strings.Builder
		done := 0
		for ; len(edits) > 0 && edits[0].Place.Source.Name == name; edits = edits[1:] {
			at := edits[0].Place
			if text == nil || at.Start < done || at.End < at.Start || at.End > len(*text) {
				return s, false
			}
			out.WriteString((*text)[done:at.Start] + edits[0].Text)
			done = at.End
		}
		*text = out.String() + (*text)[done:]
	}
	return edited, true
}

// Result is a scenario after some edits.
type Result struct {
	Scenario scenario.Scenario
	// Edits are of the texts as they were at first, in order within each.
	Edits []Edit
}

// with gives r after an edit of its present text, which joins any earlier edits that it touches.
func (r Result) with(next Edit) Result {
	at := next.Place
	if at.Start == at.End && next.Text == "" {
		return r
	}
	source := Source(r.Scenario, at.Source.Name)
	present := source.Text
	// from and to bound the joined edit in the present text. The shifts are the growth before it, and up to its end.
	from, to, first, last, shiftBefore, shift := at.Start, at.End, 0, 0, 0, 0
	for i, done := range r.Edits {
		if done.Place.Source.Name != source.Name {
			// The model's edits come first.
			if source.Name != "model" {
				first, last = i+1, i+1
			}
			continue
		}
		source = done.Place.Source
		start := done.Place.Start + shift
		if start > at.End {
			break
		}
		shift += len(done.Text) - (done.Place.End - done.Place.Start)
		if last++; start+len(done.Text) < at.Start {
			first, shiftBefore = last, shift
		} else {
			from, to = min(from, start), max(to, start+len(done.Text))
		}
	}
	joined := Replace(source, from-shiftBefore, to-shift, present[from:at.Start]+next.Text+present[at.End:to])
	r.Edits = slices.Replace(slices.Clone(r.Edits), first, last, joined)
	r.Scenario, _ = Apply(r.Scenario, next)
	return r
}

// LineEnd is the one that a text uses.
func LineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
