package cost

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/scenario"
)

// fit is whether the inputs are laid out so that a filter on them can skip anything.
type fit int

const (
	// fitUnknown is taken as fits, and listed as an assumption.
	fitUnknown fit = iota
	fits
	// mayFit is that of a cluster column, and of inputs that differ.
	mayFit
	misfits
)

// upstream is how a filter suits the inputs that it is on. name is that of one which it does not suit.
type upstream struct {
	fit  fit
	name string
}

func fitOf(input scenario.Input, column string) fit {
	field, _ := input.PartitionBy.Get("field")
	is := func(name string) bool { return strings.EqualFold(strings.Trim(name, "` "), column) }
	switch name, _ := field.(string); {
	case input.PartitionBy == nil:
		return fitUnknown
	case is(name), name != "" && strings.HasPrefix(strings.ToLower(column), "_partition"):
		return fits
	case slices.ContainsFunc(input.ClusterBy, is):
		return mayFit
	}
	return misfits
}

// with adds an input.
func (u upstream) with(name string, f fit, first bool) upstream {
	if f >= mayFit && u.name == "" {
		u.name = name
	}
	switch {
	case first || f == u.fit:
		u.fit = f
	case max(f, u.fit) >= mayFit:
		u.fit = mayFit
	default:
		u.fit = fitUnknown
	}
	return u
}

// filteredUpstream judges each input that a moving bound is on by the best of its filtered columns.
func filteredUpstream(selected *selection.Selection) (u upstream) {
	var scans []*selection.Scan
	best, floored := map[*selection.Scan]fit{}, map[*selection.Scan]bool{}
	for _, c := range selected.Comparisons {
		column := c.Subject.Column
		if !c.Lower() || column == nil || column.Scan != nil && column.Scan.This {
			continue
		}
		f := fitUnknown
		if column.Scan != nil && column.Scan.Input != nil && !column.Computed {
			f = fitOf(column.Scan.Input.Input, column.Name)
		}
		if !c.Moves() && f != fits {
			continue
		} else if !c.Moves() {
			// A fixed bound on the partition column skips some of the history, which matters only if no moving one does.
			floored[column.Scan] = true
			continue
		}
		if known, seen := best[column.Scan]; !seen {
			scans, best[column.Scan] = append(scans, column.Scan), f
		} else {
			best[column.Scan] = min(known, f)
		}
	}
	for i, scan := range scans {
		name := ""
		if scan != nil && scan.Input != nil {
			name = scan.Input.Name()
		}
		if floored[scan] {
			best[scan] = min(best[scan], mayFit)
		}
		u = u.with(name, best[scan], i == 0)
	}
	return u
}

// batchedUpstream judges the inputs that microbatch filters.
func batchedUpstream(inputs []dbt.Input) (u upstream) {
	timed := slices.DeleteFunc(slices.Clone(inputs), func(input dbt.Input) bool { return input.EventTime == "" })
	for i, input := range timed {
		u = u.with(input.Name(), fitOf(input.Input, input.EventTime), i == 0)
	}
	return u
}
