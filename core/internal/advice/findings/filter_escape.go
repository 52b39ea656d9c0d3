package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// escapesByOr is append_window_overlaps for a filter beside which an OR selects the same rows on every run.
func (f *filter) escapesByOr(b selection.Branch) *Finding {
	limit := firstThat(f.moving(b), (*selection.Condition).Lower)
	if limit == nil {
		limit = b.Find(selection.AntiJoin)
	}
	if limit == nil || f.Model.Config.IsMicrobatch() || !f.escapes(b, limit) {
		return nil
	}
	either := holding(b, limit)
	if either == nil {
		return nil
	}
	return new(warning(appendOverlaps, f.place(limit.Node), messages.New("overlap.or_escapes")).fixedBy(f.bracketFix(either)))
}

// oneSideRepeats looks for a side of an OR of bounds that would repeat rows as the only filter.
func (f *filter) oneSideRepeats(b selection.Branch) *Finding {
	at := slices.IndexFunc(b.Conditions, func(c *selection.Condition) bool {
		_, written := c.Node.(*syntax.Chain)
		return c.Kind == selection.Any && written
	})
	if at < 0 {
		return nil
	}
	for _, part := range b.Conditions[at].Parts {
		side := b
		side.Conditions = slices.Replace(slices.Clone(b.Conditions), at, at+1, part)
		// A fixed date there may be a backfill's.
		if !part.Lower() || !afterWatermark(part) && !f.onClock(part.Bound) {
			continue
		}
		if found, filtered := f.overlaps(side); filtered && found != nil && found.Severity == scenario.Warning {
			// Mending one side does not show that the others let no loaded row through.
			return new(found.fixedBy(nil))
		}
	}
	return nil
}

// holding is the OR among a branch's conditions that has a comparison somewhere in it, or nil.
func holding(b selection.Branch, limit *selection.Condition) *selection.Condition {
	return firstThat(b.Conditions, func(c *selection.Condition) bool { return slices.Contains(selection.Leaves(c.Parts), limit) })
}

func (f *filter) escapes(b selection.Branch, limit *selection.Condition) bool {
	return f.passesAgain(&selection.Condition{Kind: selection.All, Parts: b.Conditions}, limit)
}

// passesAgain reports whether a condition surely lets through rows that it let through before, whatever the limit says of them.
func (f *filter) passesAgain(c, limit *selection.Condition) bool {
	switch c.Kind {
	case selection.All:
		return !slices.ContainsFunc(c.Parts, func(part *selection.Condition) bool { return !f.passesAgain(part, limit) })
	case selection.Any:
		return slices.ContainsFunc(c.Parts, func(part *selection.Condition) bool { return f.passesAgain(part, limit) })
	case selection.Fixed:
		// A test of no row may be a switch that is off.
		return c.ReadsRow() || slices.Contains([]string{"1=1", "1 = 1", "true", "TRUE"}, f.Text(c.Node))
	case selection.Opaque:
		return c.Steady && f.compiled.Origins.Verbatim(c.Node.Range().Start, c.Node.Range().End)
	case selection.IfNull:
		// Rows with no time at all may never come.
		return c.Subject.Column != limit.Subject.Column
	case selection.Compares:
		return !c.Moves() && !f.rendered(c.Bound)
	default:
		return false
	}
}

// bracketFix mends "a OR b AND filter", where the first run has only "a OR b".
func (f *filter) bracketFix(either *selection.Condition) *Fix {
	or, isChain := either.Node.(*syntax.Chain)
	if !isChain {
		return nil
	}
	and, isChain := or.Operands[len(or.Operands)-1].(*syntax.Chain)
	if !isChain || and.Op != "AND" {
		return nil
	}
	start := or.Range().Start
	for _, operand := range slices.Backward(and.Operands[:len(and.Operands)-1]) {
		end := operand.Range().End
		if place, ok := f.compiled.Origins.Editable(start, end); ok && strings.Contains(f.Model.First().SQL, f.SQL[start:end]) {
			return newFix(messages.New("overlap.fix_brackets"), []edit.Edit{insertion(place.Source, place.Start, "("), insertion(place.Source, place.End, ")")})
		}
	}
	return nil
}
