package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// cut is a comparison that selects some rows of a group, and leaves out others.
type cut struct {
	*selection.Condition
	// sure is false where the group may be whole for a reason that only the data shows.
	sure bool
	// period is the key in whose period the filter starts, if that is how the group is cut.
	period *selection.Value
}

// cutOf finds what divides a group on its way to the result b, or gives nil.
func (f *filter) cutOf(b selection.Branch, g *selection.Group) (found *cut) {
	if slices.ContainsFunc(g.By, selection.Value.Unreadable) || f.completed(g) {
		return nil
	}
	keys := selection.Periods(g.By)
	for _, c := range f.limitsOf(g) {
		if next := f.divides(b, g, c, withoutCarried(keys, c)); next != nil && (found == nil || next.sure && !found.sure) {
			found = next
		}
	}
	return cmp.Or(found, f.leak(g, keys))
}

// withoutCarried leaves out the keys that only come along with a party's own, as a customer's name and time of joining do.
func withoutCarried(keys []selection.Value, c *selection.Condition) []selection.Value {
	for _, own := range keys {
		if party := own.Column.Scan; party != nil && party != scanOf(c.Subject) && isRowKey(party, own.Column.Name) && lasting([]selection.Value{own}, c) {
			return slices.DeleteFunc(slices.Clone(keys), func(key selection.Value) bool { return key.Column.Scan == party && key.Column != own.Column })
		}
	}
	return keys
}

// leak finds an OR that lets some rows of old periods past a bound, by a test of another column.
func (f *filter) leak(g *selection.Group, keys []selection.Value) *cut {
	for _, either := range g.Below.Conditions {
		if either.Kind != selection.Any || !onlyPeriods(keys) || len(g.Below.Scans) != 1 {
			continue
		}
		bound := firstThat(either.Parts, func(c *selection.Condition) bool { return c.Lower() && !c.Always })
		if bound != nil && len(keys) > 0 && len(either.Parts) == 2 && firstThat(either.Parts, func(c *selection.Condition) bool { return c.Steady }) != nil {
			whole := *bound
			whole.Node = either.Node
			return &cut{Condition: &whole, sure: true}
		}
	}
	return nil
}

// limitsOf lists the comparisons that keep earlier rows from a group.
func (f *filter) limitsOf(g *selection.Group) (limits []*selection.Condition) {
	for _, whole := range slices.Concat(g.Below.Conditions, g.Below.Side) {
		leaves := selection.Leaves([]*selection.Condition{whole})
		moving := f.moving(selection.Branch{Conditions: leaves})
		if touched := whole.AsComparison(); touched != nil {
			moving = []*selection.Condition{touched}
		} else if firstThat(leaves, func(c *selection.Condition) bool { return c.Kind == selection.Opaque || c.Kind == selection.AntiJoin }) != nil {
			// The other side of an OR may bring the rest of each group.
			continue
		}
		for _, c := range moving {
			if c.Lower() && limitsRows(g, c, slices.Contains(g.Below.Side, whole)) {
				limits = append(limits, c)
			}
		}
	}
	size, sized := moment.GrainNamed(string(f.Model.Config.BatchSize))
	for _, scan := range g.Below.Scans {
		if sized && f.Model.CutToBatch(scan.Input) {
			if c := scan.Batch(size); limitsRows(g, c, scan.Optional && len(g.Below.Scans) > 1) {
				limits = append(limits, c)
			}
		}
	}
	return limits
}

// listsValues reports whether a comparison stands for x IN (SELECT …), and so has no bound.
func listsValues(c *selection.Condition) bool { return c.Bound.Origin == selection.FromUnknown }

func anyKey(keys []selection.Value, named func(string) bool) bool {
	return slices.ContainsFunc(keys, func(key selection.Value) bool { return key.Column != nil && named(key.Column.Name) })
}

// lasting reports whether the keys are all parties that the filtered table has rows of over a long time, such as the customers of orders.
func lasting(keys []selection.Value, c *selection.Condition) bool {
	table := tableName(scanOf(c.Subject))
	return !anyKey(keys, func(name string) bool { return !naming.IsForeignKey(table, name) || naming.IsSessionKey(name) })
}

// completed reports whether another side of a UNION brings the group its earlier rows.
func (f *filter) completed(g *selection.Group) bool {
	return slices.ContainsFunc(f.Branches, func(b selection.Branch) bool {
		return slices.ContainsFunc(b.Groups, func(other *selection.Group) bool {
			if other == g || other.Node != g.Node {
				return false
			}
			moving := f.moving(other.Below)
			return len(moving) > 0 && firstThat(moving, (*selection.Condition).Lower) == nil || other.Below.Find(selection.Opaque) != nil
		})
	})
}

// scanOf is the table that a value is read from, or nil if that is not known.
func scanOf(v selection.Value) *selection.Scan {
	if columns := selection.Ingredients(v); len(columns) > 0 {
		return columns[0].Column.Scan
	}
	return nil
}

// measures reports whether a group's function reads a column of one of the tables.
func measures(g *selection.Group, scans ...*selection.Scan) bool {
	return slices.ContainsFunc(selection.Ingredients(append(slices.Clip(g.Args), g.Order)...), func(v selection.Value) bool {
		return slices.Contains(scans, v.Column.Scan)
	})
}

// limitsRows reports whether a comparison is on the rows that a group is made of, and not on a list of changed keys that they are joined to.
func limitsRows(g *selection.Group, c *selection.Condition, optional bool) bool {
	scan := scanOf(c.Subject)
	if scan != nil && readsAgain(g.Below.Scans, scan) || optional && !measures(g, scan) {
		return false
	}
	return !slices.ContainsFunc(g.Below.Groups, func(inner *selection.Group) bool {
		if !inner.Reduces() || scan != nil && !slices.Contains(inner.Below.Scans, scan) {
			return false
		}
		return len(inner.Below.Scans) < len(g.Below.Scans) && (scan == nil || !measures(g, scan)) || within(inner.By, g.By) && len(inner.By) < len(g.By)
	})
}

func readsAgain(scans []*selection.Scan, scan *selection.Scan) bool {
	return scan.Input != nil && slices.ContainsFunc(scans, func(other *selection.Scan) bool { return other != scan && other.Input == scan.Input })
}

// within reports whether rows that agree in the keys also agree in the values.
func within(values, keys []selection.Value) bool {
	keys = selection.Periods(keys)
	return !slices.ContainsFunc(values, func(v selection.Value) bool {
		return v.Origin == selection.FromColumn &&
			!slices.ContainsFunc(keys, func(key selection.Value) bool { return key.Column == v.Column && key.Grain() <= v.Grain() })
	})
}

func (f *filter) divides(b selection.Branch, g *selection.Group, c *selection.Condition, keys []selection.Value) *cut {
	if from := selection.Ingredients(c.Subject); c.Subject.Column.Computed && len(from) > 0 && within(from, keys) {
		return nil
	}
	var found *cut
	for _, key := range keys {
		if key.Column != c.Subject.Column {
			continue
		}
		if !f.startsInside(b, g, c, key) {
			return nil
		}
		found = &cut{c, !hasUnknownWatermark(b, c), &key}
		found.sure = found.sure && (c.Bound.Origin == selection.FromClock || !f.onlyDropsStart(b, found))
	}
	if found == nil && c.Always && !afterWatermark(c) || identifies(g, c, keys) {
		// A window that the first run has too is a part of what the model means.
		return nil
	}
	if found == nil && listsValues(c) && !splitsOthers(g, c, keys) {
		return nil
	}
	if found == nil {
		found = f.dividesUnrelated(b, g, c, keys)
	}
	if found != nil && !listsValues(c) && f.rendered(c.Bound) && !f.onClock(c.Bound) {
		// Whoever gives the bound may choose one that divides nothing.
		found.sure = false
	}
	return found
}

// splitsOthers reports whether a list of changed values is of something that does not hold whole groups, as customers hold their orders.
func splitsOthers(g *selection.Group, c *selection.Condition, keys []selection.Value) bool {
	_, isTime := periodOf(c.Subject)
	scan := c.Subject.Column.Scan
	return !anyKey(keys, func(name string) bool { return name == c.Subject.Column.Name }) &&
		(isTime || onlyPeriods(keys) || scan != nil && len(g.Below.Scans) == 1 && isRowKey(scan, c.Subject.Column.Name) && lasting(keys, c))
}

// startsInside reports whether a comparison begins within one value of a key that is made from its column.
func (f *filter) startsInside(b selection.Branch, g *selection.Group, c *selection.Condition, key selection.Value) bool {
	if listsValues(c) {
		return key.Grain() > max(c.Subject.Grain(), moment.ByDay) || c.Subject.Grain() > moment.Exact && key.Zone() != c.Subject.Zone()
	}
	column := *key.Column
	switch {
	case key.Zone() != "" && column.Type == typed.Date:
		// It was only compared with a date.
		column.Type = typed.Timestamp
	case column.Type == typed.Unknown && naming.Kind(column.Name) == typed.Date && key.Grain() <= moment.ByDay:
		return false
	}
	key.Column = &column
	b.Conditions = slices.Concat(b.Conditions, g.Below.Conditions)
	if !slices.Contains(selection.Leaves(b.Conditions), c) {
		b.Conditions = append(b.Conditions, c)
	}
	return slices.ContainsFunc(f.runs([]*selection.Condition{c}), func(run selection.Run) bool {
		edge, cuts := cutBy(b, c, key, run)
		// A later bound, here or further out, may leave the divided period out.
		return cuts && slices.ContainsFunc(b.Window(c.Subject.Column, run), func(r selection.Range) bool { return r.From.Equal(edge) })
	})
}

func tableName(scan *selection.Scan) string {
	if scan == nil || scan.Input == nil {
		return ""
	}
	return cmp.Or(scan.Input.Ref, scan.Input.Table, scan.Input.Relation.Identifier)
}

// isRowKey reports whether a column's name says that it identifies a row of a table.
func isRowKey(scan *selection.Scan, column string) bool {
	if scan.Input != nil && len(scan.Input.Key) > 0 {
		return len(scan.Input.Key) == 1 && strings.EqualFold(scan.Input.Key[0], column)
	}
	words := naming.Words(column)
	return naming.IsKey(column) && (len(words) == 1 || words[len(words)-2] == naming.Subject(tableName(scan)))
}

// identifies reports whether the keys pick out one row of the filtered table, or something that the filter's time belongs to,
// as ordered_at does to order_id. To de-duplicate a table by its key is to say that the key repeats.
func identifies(g *selection.Group, c *selection.Condition, keys []selection.Value) bool {
	scans := g.Below.Scans
	if scan := scanOf(c.Subject); scan != nil {
		scans = []*selection.Scan{scan}
	}
	return !g.Reduces() && slices.ContainsFunc(keys, func(key selection.Value) bool {
		name := key.Column.Name
		if words := naming.Words(name); naming.IsKey(name) && len(words) > 1 && strings.HasPrefix(naming.Words(c.Subject.Column.Name)[0], words[len(words)-2]) &&
			(len(g.Below.Scans) > 1 || !naming.IsLoadTime(c.Subject.Column.Name)) {
			return true
		}
		return slices.ContainsFunc(scans, func(scan *selection.Scan) bool {
			return isRowKey(scan, name) && (key.Column.Scan == scan || len(naming.Words(name)) > 1)
		}) && !slices.ContainsFunc(scans, func(scan *selection.Scan) bool { return naming.IsForeignKey(tableName(scan), name) })
	})
}

// periodOf is the length of the period that a key names, and whether it is a time at all.
func periodOf(key selection.Value) (moment.Grain, bool) {
	name := key.Column.Name
	named, _ := moment.GrainNamed(naming.LastWord(name))
	if naming.Kind(name) == typed.Date || naming.IsDailyKey(name) {
		named = moment.ByDay
	}
	if key.Column.Computed {
		named = moment.Exact
	}
	grain := max(key.Grain(), named)
	return grain, grain > moment.Exact || key.Type().HasDate() || !key.Column.Computed && naming.IsTime(name)
}

// stepOf is the period by whole numbers of which a comparison selects.
func (f *filter) stepOf(b selection.Branch, c *selection.Condition) moment.Grain {
	step, _ := periodOf(c.Subject)
	if afterWatermark(c) {
		if stored, _ := b.Stored(c); stored.Origin == selection.FromColumn {
			grain, _ := periodOf(stored)
			step = max(step, grain)
		}
	} else if at := c.Bound.At(f.Now); c.Bound.Origin == selection.FromLiteral && at.Equal(moment.ByDay.Floor(at)) {
		step = max(step, moment.ByDay)
	}
	return max(step, c.Bound.Grain())
}

// joinsSameDays reports whether a group is joined to rows that have a filter of their own, as the details of each day's records are.
func (f *filter) joinsSameDays(b selection.Branch, g *selection.Group) bool {
	below := selection.Leaves(slices.Concat(g.Below.Conditions, g.Below.Side))
	return len(g.Below.Scans) < len(b.Scans) && slices.ContainsFunc(f.moving(selection.Branch{Conditions: slices.Concat(b.Conditions, b.Side)}),
		func(c *selection.Condition) bool { return c.Lower() && !slices.Contains(below, c) })
}

// dividesUnrelated judges a comparison on a column that no key is made from.
func (f *filter) dividesUnrelated(b selection.Branch, g *selection.Group, c *selection.Condition, keys []selection.Value) *cut {
	step, scan := f.stepOf(b, c), scanOf(c.Subject)
	found := &cut{Condition: c, sure: len(keys) > 0 || g.Kind == selection.Windows}
	if !g.Reduces() && anyKey(keys, naming.IsMomentKey) || step >= moment.ByDay && !lasting(keys, c) && f.joinsSameDays(b, g) {
		found.sure = false
	}
	for _, key := range keys {
		name := key.Column.Name
		switch grain, isTime := periodOf(key); {
		case isTime && grain == moment.Exact, isTime && grain <= step && !naming.IsLoadTime(c.Subject.Column.Name):
			// Rows of one instant come together, and another column's days may be the filter's.
			return nil
		case isTime && (step > moment.Exact && grain > step || hasUnknownWatermark(b, c)):
			found.sure = false
		case len(g.Below.Scans) > 1 && key.Column.Scan == scan && naming.IsKey(name) && !g.Reduces() && !measures(g, scan) && !naming.IsForeignKey(tableName(scan), name):
			// The filtered table may have one row for each group.
			found.sure = false
		}
	}
	return found
}

// trimmed reports whether a condition above a group may drop the rows that were read only to complete it.
func (f *filter) trimmed(b selection.Branch, g *selection.Group, c *cut) bool {
	below := selection.Leaves(g.Below.Conditions)
	run := f.runs([]*selection.Condition{c.Condition})[0]
	return slices.ContainsFunc(selection.Leaves(b.Conditions), func(outer *selection.Condition) bool {
		switch {
		case slices.Contains(below, outer):
			return false
		case outer.Lower() && outer.Subject.Column == c.Subject.Column && !listsValues(c.Condition):
			return !b.WindowOf(outer, run).Covers(b.WindowOf(c.Condition, run))
		case outer.Lower():
			scan := scanOf(outer.Subject)
			return !outer.Always && (scan == nil || slices.Contains(g.Below.Scans, scan))
		}
		return outer.Kind == selection.Opaque || outer.Kind == selection.AntiJoin
	})
}
