package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// filteredRowStays tells of one test: on a column that is named like a state, or else on any if the model watches for changes.
func filteredRowStays(f *filter) []Finding {
	if !f.byKey() {
		return nil
	}
	var found []Finding
	for _, b := range f.Branches {
		watches := slices.ContainsFunc(f.moving(b), func(c *selection.Condition) bool { return marksChange(c.Subject) })
		for _, c := range b.Conditions {
			name := f.testedName(c)
			if name == "" || f.inKey(name) || !naming.IsState(name) && (!watches || naming.IsKey(name) || found != nil) {
				continue
			}
			found = []Finding{note("filtered_row_stays", f.place(c.Node), messages.New("key.filtered_row_stays", "test", f.quote(c.Node)))}
			if naming.IsState(name) {
				return f.unlessHookDeletes(f.ifLeaves(found[0], name))
			}
		}
	}
	return f.unlessHookDeletes(found...)
}

func (s *Subject) unlessHookDeletes(found ...Finding) []Finding {
	if len(found) == 0 || s.hookMayDelete() {
		return nil
	}
	return found
}

// testedName is the stored column that a test compares with constants, or "". A row seldom goes back to NULL.
func (f *filter) testedName(c *selection.Condition) (name string) {
	leaves := selection.Leaves([]*selection.Condition{c})
	if len(leaves) == 0 || slices.ContainsFunc(leaves, func(leaf *selection.Condition) bool { return leaf.Tested() == nil }) {
		return ""
	}
	var names []string
	syntax.Inspect(c.Node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Is:
			return !n.Not || n.What != "NULL"
		case *syntax.Path:
			names = append(names, strings.ToLower(n.Parts[len(n.Parts)-1].Text))
		}
		return true
	})
	column := leaves[0].Tested()
	_, compares := c.Node.(*syntax.Binary)
	switch {
	case len(names) == 0, compares && len(names) > 1 && !naming.IsState(column.Name):
		return ""
	case !column.Computed:
		return column.Name
	}
	// What a CTE works out, such as is_latest, is not spelled in the test itself.
	if i := slices.IndexFunc(names, naming.IsState); i >= 0 && strings.Contains(column.Name, names[i]) && !strings.Contains(column.Name, "over(") {
		return names[i]
	}
	return ""
}

// ageGoesStale finds a column that is measured up to the clock, in rows that a later run does not select.
func ageGoesStale(f *filter, b selection.Branch) []Finding {
	c := firstThat(f.moving(b), func(c *selection.Condition) bool { return c.Lower() && !c.Always })
	if c == nil || !slices.Contains(b.Conditions, c) || f.does(strategy.Unknown, strategy.ReplacesTable) || f.KeepsOwnRows() || f.isSnapshot(b, true) ||
		f.Model.Config.Setting(dbt.PostHook).True() {
		return nil
	}
	for _, age := range b.OutputsNamed(naming.IsAge) {
		if age.Ages() {
			return []Finding{warning("age_goes_stale", f.place(cmp.Or(age.Source, age.Node)), messages.New("key.age_goes_stale"))}
		}
	}
	return nil
}

// joinSideUnwatched stays a note whatever the needs, which do not say which input's rows change.
func joinSideUnwatched(f *filter) []Finding {
	if !f.byKey() {
		return nil
	}
	// Each side of a UNION may watch one table.
	watched := map[dbt.Relation]bool{}
	for _, c := range f.Comparisons {
		if scan := c.Subject.Column.Scan; c.Moves() && scan != nil && scan.Input != nil {
			watched[scan.Input.Relation] = true
		}
	}
	for _, b := range f.Branches {
		c := firstThat(f.moving(b), func(c *selection.Condition) bool { return c.Lower() && marksArrival(c.Subject) })
		if c == nil || b.Find(selection.Opaque) != nil || slices.ContainsFunc(f.moving(b), func(c *selection.Condition) bool { return c.Subject.Column.Computed }) {
			continue
		}
		var unwatched []*selection.Scan
		for _, scan := range b.Scans {
			if scan.Input != nil && !watched[scan.Input.Relation] && b.Shows(scan) {
				unwatched = append(unwatched, scan)
			}
		}
		if c.Subject.Column.Scan == nil && len(unwatched) > 1 {
			return []Finding{note("join_side_unwatched", f.place(c.Node), messages.New("key.join_one_side", "column", f.quote(c.Subject.Node)))}
		}
		if scan := c.Subject.Column.Scan; scan != nil && scan.Input != nil && len(unwatched) > 0 {
			input := unwatched[0].Input
			message := messages.New("key.join_side_unwatched", "column", f.quote(c.Subject.Node), "table", input.Relation.Identifier)
			return []Finding{note("join_side_unwatched", f.place(unwatched[0].Node), message)}
		}
	}
	return nil
}
