package findings

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// filterRules judge what a model's filter selects.
var filterRules = []rule{
	onBranches(appendWindowOverlaps), onBranches(watermarkTimeZone), onBranches(partialPartition), onBranches(staticListMismatch),
	onBranches(matchingMismatch), onBranches(overwriteDropsHistory), onBranches(microbatchTimeZone), onBranches(predicateHidesRows),
	onBranches(batchesSharePartition), onBranches(microbatchKeepsFilter), onBranches(dividedGroups),
	onBranches(microbatchEventTimeDiffers), onBranches(microbatchLookupFiltered), onFilter(sharedWatermark),
	onBranches(windowCanSkip), onFilter(batchesCanSkip), onBranches(watermarkSkipsTies), onFilter(watermarkNull), onFilter(watermarkLateRows),
	onBranches(keyNotStable), onBranches(ageGoesStale), onFilter(filteredRowStays), onFilter(joinSideUnwatched),
	onFilter(watermarkNoPruning), onFilter(mergeScansTarget), onFilter(mayNotPrune),
}

// filter is a subject, with what its incremental run selects.
type filter struct {
	*Subject
	*selection.Selection
	compiled *analysis.Select
	// listed parses the config's partitions, once.
	listed func() ([]selection.Listed, bool)
}

func (s *Subject) filtered() *filter {
	if s.filter == nil {
		compiled := s.Model.Incremental()
		listed := sync.OnceValues(func() ([]selection.Listed, bool) { return selection.ReadListed(s.Model.Model) })
		s.filter = &filter{s, s.Model.SelectionBelowHead(), compiled, listed}
	}
	return s.filter
}

// onFilter makes a rule that tells each finding once, though a CTE or a UNION may lead to it many times.
func onFilter(judge func(*filter) []Finding) rule {
	return func(s *Subject) []Finding {
		var distinct []Finding
		for _, found := range judge(s.filtered()) {
			if s.Model.Incremental().Headed() {
				found.Severity = scenario.Note
			}
			switch i := slices.IndexFunc(distinct, func(other Finding) bool { return other.Place == found.Place }); {
			case i < 0:
				distinct = append(distinct, found)
			case distinct[i].Severity == scenario.Note && found.Severity == scenario.Warning:
				distinct[i] = found
			}
		}
		return distinct
	}
}

func onBranches(judge func(*filter, selection.Branch) []Finding) rule {
	return onFilter(func(f *filter) (found []Finding) {
		for _, b := range f.Branches {
			found = append(found, judge(f, b)...)
		}
		return found
	})
}

func (f *filter) does(effects ...strategy.Effect) bool {
	return slices.Contains(effects, f.Behaviour.Effect)
}

func (f *filter) place(n syntax.Node) diag.Place {
	if n == nil {
		return diag.Place{}
	}
	return f.compiled.Origins.Place(n.Range().Start, n.Range().End)
}

// quote is a node for a message, on one line.
func (f *filter) quote(n syntax.Node) string { return strings.Join(strings.Fields(f.Text(n)), " ") }

// rendered reports whether a bound is a literal that Jinja printed, and so may be another on the next run.
func (f *filter) rendered(bound selection.Value) bool {
	at := bound.Source.Range()
	return bound.Origin == selection.FromLiteral && !f.compiled.Origins.Verbatim(at.Start, at.End)
}

// onClock reports whether a bound follows the time of the run, in SQL or by way of Jinja.
func (f *filter) onClock(bound selection.Value) bool {
	if !f.rendered(bound) {
		return bound.Origin == selection.FromClock
	}
	return f.Model.PrintsClock(bound.Source.Range())
}

// moving lists a branch's comparisons that differ from run to run, or from the first run.
func (f *filter) moving(b selection.Branch) []*selection.Condition {
	return slices.DeleteFunc(selection.Leaves(b.Conditions), func(c *selection.Condition) bool {
		return !c.Moves() && (c.Kind != selection.Compares || !f.onClock(c.Bound))
	})
}

// typicalTimes begin no period in any zone. Between them they are early, midway and late in a day, in winter and in summer.
var typicalTimes = []time.Time{
	time.Date(2025, time.May, 14, 11, 20, 7, 5000, time.UTC),
	time.Date(2025, time.January, 16, 0, 10, 7, 5000, time.UTC),
	time.Date(2025, time.August, 20, 23, 50, 7, 5000, time.UTC),
}

// newYear is on the first day of a month and a year, when a truncation takes nothing off and a lookback reaches the period before.
var newYear = time.Date(2025, time.January, 1, 11, 20, 7, 5000, time.UTC)

// runs are states to try comparisons in. A literal was written or rendered for the scenario's clock, and holds for no other.
func (f *filter) runs(comparisons []*selection.Condition) []selection.Run {
	times := typicalTimes
	if slices.ContainsFunc(comparisons, func(c *selection.Condition) bool { return c.Bound.Origin == selection.FromLiteral }) {
		times = []time.Time{f.Now}
	}
	runs := make([]selection.Run, len(times))
	for i, t := range times {
		runs[i] = selection.Run{Now: t, Newest: t.Add(-time.Second)}
	}
	return runs
}

func on(column *selection.Column, comparisons []*selection.Condition) []*selection.Condition {
	return slices.DeleteFunc(slices.Clone(comparisons), func(c *selection.Condition) bool { return c.Subject.Column != column })
}

// firstThat returns the first condition that passes a test, or nil.
func firstThat(conditions []*selection.Condition, test func(*selection.Condition) bool) *selection.Condition {
	if i := slices.IndexFunc(conditions, test); i >= 0 {
		return conditions[i]
	}
	return nil
}

func afterWatermark(c *selection.Condition) bool {
	return c.Lower() && c.Bound.Origin == selection.FromWatermark
}

func (f Finding) fixedBy(fix *Fix) Finding {
	f.Fix = fix
	return f
}
