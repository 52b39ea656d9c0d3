package findings

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// What partial_partition knows of how a filtered column relates to the partitions.

// periodOf is the period in which a value's column has only one value, by its name or by the function that makes it.
func (f *filter) periodOf(v selection.Value) moment.Grain {
	unit := naming.Period(v.Column.Name)
	if v.Column.Computed {
		unit = ""
		if call, ok := v.Source.(*syntax.Call); ok {
			unit = f.periodMadeBy(call)
		}
	}
	period, _ := moment.GrainNamed(unit)
	return period
}

func (f *filter) periodMadeBy(call *syntax.Call) string {
	switch args := call.Args; strings.ToLower(f.Text(call.Name)) {
	case "last_day", "last_day_of_month":
		if len(args) == 2 {
			return strings.Trim(f.Text(args[1]), "'")
		}
		return "month"
	case "date", "date_from_parts", "make_date":
		if len(args) == 3 && f.Text(args[2]) == "1" {
			return "month"
		}
	case "parse_date":
		if len(args) == 2 && strings.HasSuffix(strings.Trim(f.Text(args[0]), `'"`), "%m") && !strings.Contains(f.Text(args[0]), "%d") {
			return "month"
		}
	}
	return ""
}

// cutsOffStart reports whether an edge parts only a partition's first instant from the rest, or an equality takes only its first day.
func cutsOffStart(c *selection.Condition, partition selection.Value, edge time.Time) bool {
	first := partition.Reaches(partition.At(edge))
	return edge.Sub(first) == moment.Tick ||
		c.Op == "=" && edge.Equal(moment.ByDay.After(first)) && c.Bound.Grain() >= partition.Grain() && naming.Period(c.Subject.Column.Name) == ""
}

// dropsFirstInstant reports whether a > leaves out the rows at a period's very start, of a column that is named for instants of any kind.
func dropsFirstInstant(c *selection.Condition, period selection.Value, edge time.Time) bool {
	name := c.Subject.Column.Name
	return c.Op == ">" && cutsOffStart(c, period, edge) && c.Subject.Grain() == moment.Exact &&
		!c.Subject.Column.Computed && naming.Kind(name).Is(typed.Timestamp, typed.Datetime) && naming.Period(name) == "" && !naming.IsDelivery(name)
}

// picksByChange finds a bound on when rows changed or were loaded, where the partitions go by something else.
func (f *filter) picksByChange(b selection.Branch, value selection.Value) *selection.Condition {
	if value.Origin != selection.FromColumn || value.Aggregated || slices.ContainsFunc(selection.Leaves(b.Conditions), mayLimit) {
		return nil
	}
	alike := b.Alike(value)
	if slices.ContainsFunc(alike, func(v selection.Value) bool { return slices.ContainsFunc(columnNames(v), naming.IsDelivery) }) {
		return nil
	}
	moving := f.moving(b)
	bounded := slices.ContainsFunc(alike, func(v selection.Value) bool { return len(on(v.Column, moving)) > 0 && f.bounded(b, v) })
	return firstThat(moving, func(c *selection.Condition) bool {
		if !c.Lower() || c.Subject.Aggregated || isWindowed(c.Subject) || !slices.ContainsFunc(columnNames(c.Subject), naming.IsLoadTime) || !picksRows(b, c, alike) {
			return false
		}
		if bounded {
			// No row is loaded before it happens, so beside a bound on the partitions only the newest load leaves any out.
			if !afterWatermark(c) {
				return false
			}
			_, same := b.Stored(c)
			return same && lookback(c) == 0 && max(c.Subject.Grain(), c.Bound.Grain()) < moment.ByDay
		}
		// A column such as dt may be the day of that very time.
		mayBeItsDay := !value.Column.Computed && slices.Contains([]string{"dt", "ds", "partition"}, naming.Words(value.Column.Name)[0])
		return !mayBeItsDay || max(c.Subject.Grain(), c.Bound.Grain()) < moment.ByDay
	})
}

// picksSomeRows judges the filters that take rows from partitions of any age: an OR beside the bound, and the keys that have changed.
func (f *filter) picksSomeRows(b selection.Branch, value selection.Value) *Finding {
	if value.Origin != selection.FromColumn || value.Aggregated || f.Model.Config.IsMicrobatch() {
		return nil
	}
	moving, field := f.moving(b), f.Partition.Field
	if limit := firstThat(on(value.Column, moving), (*selection.Condition).Lower); limit != nil && f.does(strategy.ReplacesPartitions) && f.escapes(b, limit) {
		either := holding(b, limit)
		// A test of the partition column itself takes whole partitions.
		if either != nil && !slices.ContainsFunc(selection.Leaves(either.Parts), func(c *selection.Condition) bool {
			return !slices.Contains(moving, c) && slices.Contains(namesIn(c.Node), value.Column.Name)
		}) {
			return new(warning(partial, f.place(limit.Node), messages.New("overlap.partial_or")).fixedBy(f.bracketFix(either)))
		}
	}
	c := f.onlyTouched(b)
	if c == nil || !naming.IsKey(c.Subject.Column.Name) || naming.IsDailyKey(c.Subject.Column.Name) || slices.Contains(columnNames(value), c.Subject.Column.Name) {
		return nil
	}
	return new(warning(partial, f.place(c.Node), messages.New("overlap.partial_changes", "column", f.quote(c.Subject.Node), "field", field)))
}

// onlyTouched returns the test of a branch that is filtered by nothing but the values which recent rows touch, or nil.
func (f *filter) onlyTouched(b selection.Branch) *selection.Condition {
	c := firstThat(b.Conditions, func(c *selection.Condition) bool { return c.Touched })
	if c == nil || len(f.moving(b)) > 0 || b.Find(selection.AntiJoin) != nil ||
		slices.ContainsFunc(selection.Leaves(b.Conditions), func(other *selection.Condition) bool { return other != c && mayLimit(other) }) {
		return nil
	}
	return c
}

func mayLimit(c *selection.Condition) bool { return c.Kind == selection.Opaque && !c.Steady }

func isWindowed(v selection.Value) bool {
	call, ok := v.Source.(*syntax.Call)
	return ok && call.Over != nil
}

// columnNames are the names of the columns that a value is made from.
func columnNames(v selection.Value) []string {
	if !v.Column.Computed {
		return []string{v.Column.Name}
	}
	return namesIn(v.Source)
}

func namesIn(root syntax.Node) (names []string) {
	var function *syntax.Path
	syntax.Inspect(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			function = n.Name
		case *syntax.Path:
			if n != function {
				names = append(names, strings.ToLower(n.Parts[len(n.Parts)-1].Text))
			}
		}
		return true
	})
	return names
}

// picksRows reports whether a comparison surely selects single rows, and not the partitions that a join then reads whole.
func picksRows(b selection.Branch, c *selection.Condition, alike []selection.Value) bool {
	scan, own := c.Subject.Column.Scan, alike[0].Column.Scan
	pairs := selection.Equalities(b.Conditions)
	onPartition := func(pair [2]selection.Value) bool { return pair[0].Column == alike[0].Column }
	switch {
	case len(b.Scans) == 1:
		return true
	case scan == nil:
		return !slices.ContainsFunc(b.Scans, func(other *selection.Scan) bool { return other.List })
	case scan == own:
		// A table that is joined to itself on the partition column is read again in full.
		return !scan.List && !slices.ContainsFunc(pairs, func(pair [2]selection.Value) bool {
			other := pair[1].Column.Scan
			return onPartition(pair) && (other == nil || other.Input == scan.Input)
		})
	}
	ofScan := func(pair [2]selection.Value) bool { return pair[1].Column.Scan == scan }
	return slices.ContainsFunc(pairs, ofScan) && !slices.ContainsFunc(pairs, func(pair [2]selection.Value) bool {
		return ofScan(pair) && (onPartition(pair) || naming.IsTime(pair[1].Column.Name))
	})
}

// picksPartitions reports whether a comparison only makes a list of partitions, to which the rows are joined.
func picksPartitions(b selection.Branch, c *selection.Condition, value selection.Value) bool {
	scan := c.Subject.Column.Scan
	if scan == nil || !scan.List || value.Origin != selection.FromColumn {
		return false
	}
	alike := b.Alike(value)
	return len(alike) > 1 && slices.ContainsFunc(alike, func(v selection.Value) bool { return v.Column.Scan == scan })
}
