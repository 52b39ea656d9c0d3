package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

const unstableKey = "key_not_stable"

// byKey reports whether a run replaces the rows whose key, which is known, it has selected.
func (f *filter) byKey() bool {
	return f.does(strategy.Merges, strategy.DeletesByKey) && !f.Unknown("unique_key") && !f.KeepsOwnRows()
}

func keyNotStable(f *filter, b selection.Branch) []Finding {
	if !f.byKey() {
		return nil
	}
	keys := f.Model.Config.UniqueKey.Texts()
	var moves []Finding
	for _, key := range keys {
		value := b.Output(strings.Trim(key, "`\" "))
		if value.Fresh != nil {
			if found := f.unstable(b, key, value, len(keys) == 1); found != nil {
				return found
			}
		}
		if found := f.movesOn(b, key, value); found != nil {
			moves = found
		}
	}
	if moves == nil || f.hookMayDelete() || f.isSnapshot(b, true) || b.Find(selection.AntiJoin) != nil {
		return nil
	}
	return moves
}

// movesOn judges a key that is made from what a group's new rows change. dedupe_per_run has the key that a row is picked by.
func (f *filter) movesOn(b selection.Branch, key string, value selection.Value) []Finding {
	g, sure := partyTime(b, value)
	if !sure || g.Kind != selection.Aggregates {
		made := selection.GroupsIn(value)
		if len(made) == 0 || made[0].Kind != selection.Aggregates || !slices.Contains([]string{"sum", "count", "avg"}, made[0].Function) ||
			!(grouping{filter: f, b: b}).makesRows(made[0]) {
			return nil
		}
		g, sure = made[0], ofParties(made[0], selection.Value{Origin: selection.FromColumn, Column: &selection.Column{Scan: b.Scans[0]}})
	}
	found := warning(unstableKey, f.place(g.Node), messages.New("key.moves_on", "key", key, "part", f.quote(g.Node)))
	if !sure {
		// Each group may be complete when it is first selected.
		found = f.ifChanged(note(found.Code, found.Place, found.Message))
	}
	return []Finding{found}
}

func (f *filter) unstable(b selection.Branch, key string, value selection.Value, sole bool) []Finding {
	fresh := value.Fresh
	place, message := f.place(fresh.Node), messages.New("key.new_each_run", "key", key, "part", f.quote(fresh.Node))
	switch filtered := firstThat(f.moving(b), (*selection.Condition).Lower) != nil; fresh.Kind {
	case selection.Numbered:
		before, batched := selection.Branch{Conditions: fresh.Among}, f.Model.Config.IsMicrobatch() && len(f.eventTimesOf(b)) > 0
		narrows := func(c *selection.Condition) bool { return c.Kind == selection.AntiJoin || c.Touched }
		if len(f.moving(before)) == 0 && firstThat(selection.Leaves(fresh.Among), narrows) == nil && !batched {
			return nil
		}
		if fresh.Alone && sole {
			return []Finding{warning(unstableKey, place, messages.New("key.numbered", "key", key))}
		}
	case selection.Clocked, selection.Printed:
		// The run's date or hour in the key makes a snapshot, whose rows are meant to be new.
		if f.isSnapshot(b, filtered) || value.OfRun() && value.Grain() >= moment.ByHour ||
			fresh.Kind == selection.Printed && !strings.Contains(textAt(place), "invocation_id") && !f.Model.PrintsClock(fresh.Node.Range()) {
			return nil
		}
	}
	if b.Find(selection.AntiJoin) != nil {
		return nil
	}
	// Past a strict watermark a row comes again only if that column changes.
	once := slices.ContainsFunc(b.Conditions, func(c *selection.Condition) bool {
		return afterWatermark(c) && c.Op == ">" && lookback(c) <= 0 && !marksChange(c.Subject)
	})
	switch {
	case once:
		return []Finding{f.ifChanged(note(unstableKey, place, message))}
	case b.Find(selection.Opaque) != nil || f.hookMayDelete():
		return []Finding{note(unstableKey, place, message)}
	}
	return []Finding{warning(unstableKey, place, message)}
}

// numberedInGroups is for a key that numbers the rows of groups which the filter cuts through. keyNotStable has those of no group.
func (j grouping) numberedInGroups(g *selection.Group, c *cut) []Finding {
	if len(g.By) == 0 || g.Tested || !j.byKey() {
		return nil
	}
	c.sure = c.sure && !j.trimmed(j.b, g, c) && !mayBeConstant(g, c)
	return j.report(unstableKey, g.Node, c, messages.New("key.numbered", "key", strings.Join(j.Model.Config.UniqueKey.Texts(), ", ")))
}
