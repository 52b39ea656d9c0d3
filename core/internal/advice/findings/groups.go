package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// grouping is a branch whose groups, windows and keys are being judged.
type grouping struct {
	*filter
	b selection.Branch
	// key is the unique_key's columns, where the strategy replaces rows by it.
	key []selection.Value
}

// dividedGroups finds the rows that belong together, and that the filter parts. All its findings have that one cause, so it gives the gravest.
func dividedGroups(f *filter, b selection.Branch) []Finding {
	if f.does(strategy.Unknown, strategy.ReplacesTable) || f.Unknown("unique_key", "merge_update_columns", "merge_exclude_columns") ||
		len(b.Groups) == 0 && !f.does(strategy.DeletesByKey) || f.ReadsOwnTable() {
		return nil
	}
	j := grouping{filter: f, b: b}
	if f.does(strategy.Merges, strategy.DeletesByKey) {
		for _, name := range f.columnsIn("unique_key") {
			j.key = append(j.key, b.Output(name))
		}
	}
	if slices.ContainsFunc(j.key, selection.Value.OfRun) || j.key == nil && f.isSnapshot(b, true) {
		// Each run's rows are about that run.
		return nil
	}
	var found []Finding
	written := selection.GroupsIn(j.written()...)
	for _, g := range b.Groups {
		switch used := g.Tested || slices.Contains(written, g); {
		case g.Kind == selection.Aggregates && used:
			found = append(found, j.partialAggregate(g)...)
		case g.Kind == selection.Windows && used:
			found = append(found, j.windowAfterFilter(g)...)
		}
	}
	for _, g := range b.Groups {
		if g.Reduces() && j.makesRows(g) {
			found = append(found, j.dedupePerRun(g)...)
		}
	}
	found = append(found, j.partialKey()...)
	gravest := max(0, slices.IndexFunc(found, isWarning))
	return found[gravest:min(gravest+1, len(found))]
}

func isWarning(f Finding) bool { return f.Severity == scenario.Warning }

// columnsIn lists the names that a config key holds, in lower case.
func (f *filter) columnsIn(key string) (names []string) {
	if setting := f.Model.Config.Setting(key); setting.True() {
		for name := range strings.SplitSeq(strings.Join(setting.Texts(), ","), ",") {
			names = append(names, strings.ToLower(strings.Trim(name, "`\"() ")))
		}
	}
	return names
}

// written lists the columns that replace those of an earlier run.
func (j grouping) written() []selection.Value {
	only, except := j.columnsIn("merge_update_columns"), j.columnsIn("merge_exclude_columns")
	return j.b.OutputsNamed(func(name string) bool {
		return !j.does(strategy.Merges) || !slices.Contains(except, name) && (only == nil || slices.Contains(only, name))
	})
}

// makesRows reports whether the result has a row for each of a group's, which it has not for a lookup or a list of changed keys.
func (j grouping) makesRows(g *selection.Group) bool {
	scans := g.Below.Scans
	if len(scans) == 0 || len(j.b.Scans) == 0 || j.b.Scans[0] != scans[0] {
		return false
	}
	return len(scans) == len(j.b.Scans) || g.Kind == selection.Picks && !readsAgain(j.b.Scans, scans[0])
}

// column is what a cut is made by, for a message.
func (j grouping) column(c *cut) string {
	if c.Subject.Column.Computed {
		return j.quote(c.Subject.Node)
	}
	return c.Subject.Column.Name
}

// report words a cut, with the fix that starts the filter at the beginning of the divided period.
func (j grouping) report(code string, at syntax.Node, c *cut, message messages.Text) []Finding {
	if !c.sure {
		return []Finding{note(code, j.place(at), messages.New("group.unless_together", "finding", message, "column", j.column(c)))}
	}
	if c.Node == c.Subject.Node {
		message = messages.New("group.batched", "finding", message, "column", j.column(c))
	}
	found := warning(code, j.place(at), message)
	if c.period != nil && (c.Op == ">" || c.Op == ">=") && j.key != nil && !j.Model.Config.IsMicrobatch() {
		whole, unit := *c.Condition, c.period.Grain()
		whole.Op, whole.Bound = ">=", selection.Partition{Unit: unit}.Of(c.Bound)
		if c.period.Zone() == "" && !slices.ContainsFunc(j.runs([]*selection.Condition{&whole}), func(run selection.Run) bool {
			_, cuts := cutBy(j.b, &whole, *c.period, run)
			return cuts
		}) {
			found.Fix = j.truncateFix(c.Condition, unit)
		}
	}
	return []Finding{found}
}

// takesLatest reports whether a function gives what the newest rows hold, which are the ones that a run selects.
func takesLatest(g *selection.Group, c *cut) bool {
	switch g.Function {
	case "any_value":
		return true
	case "max":
		return len(g.Args) == 1 && (follows(g.Args[0], c) || len(selection.GroupsIn(g.Args...)) > 0 && g.Args[0].Column != nil && g.Args[0].Column.Computed)
	case "last_value":
		return !g.Descending && follows(g.Order, c)
	case "array_agg", "max_by", "arg_max", "first_value":
		return g.Descending && follows(g.Order, c)
	}
	return false
}

// follows reports whether a value is likely to grow with the filter's column.
func follows(v selection.Value, c *cut) bool {
	if v.Origin != selection.FromColumn {
		return false
	}
	_, isTime := periodOf(v)
	return isTime || v.Column == c.Subject.Column
}

// mayBeConstant reports whether MIN or MAX may only carry along a column that has one value in each group.
func mayBeConstant(g *selection.Group, c *cut) bool {
	if g.Function != "min" && g.Function != "max" || len(g.Args) != 1 || g.Args[0].Origin != selection.FromColumn {
		return false
	}
	v := g.Args[0]
	return !v.Column.Computed && !follows(v, c) && !isMeasure(v)
}

func isMeasure(v selection.Value) bool {
	return v.Origin == selection.FromColumn && !v.Column.Computed && !naming.IsKey(v.Column.Name) && naming.LastWord(v.Column.Name) != "version" &&
		naming.Kind(v.Column.Name).Is(typed.Numeric, typed.Float64, typed.Int64)
}

// toldAlready reports whether a rule on the strategy warns of the same filter.
func (j grouping) toldAlready() bool {
	return slices.ContainsFunc(slices.Concat(partialPartition(j.filter, j.b), appendWindowOverlaps(j.filter, j.b)), isWarning)
}

func (j grouping) partialAggregate(g *selection.Group) []Finding {
	c := j.cutOf(j.b, g)
	if c == nil || takesLatest(g, c) || j.toldAlready() {
		return nil
	}
	if j.trimmed(j.b, g, c) && (c.period != nil || j.looksBack(c) && !lasting(g.By, c.Condition)) {
		return nil
	}
	// A total of all rows may be meant for each run, unless a key that never changes makes it replace the last one.
	oneRow := len(g.By) == 0 && j.key != nil && len(selection.Ingredients(j.key...)) == 0 && !slices.ContainsFunc(j.key, selection.Value.Unreadable)
	c.sure = (c.sure || oneRow && afterWatermark(c.Condition)) && !mayBeConstant(g, c)
	call := j.quote(g.Node.(*syntax.Call).Name) + "()"
	message := messages.New("group.total_replaced", "call", call)
	switch {
	case j.does(strategy.Appends):
		// Rows that say when they were loaded may be meant as each run's share.
		c.sure = c.sure && !j.hookMayDelete() && !slices.ContainsFunc(j.b.Outputs(), selection.Value.OfRun)
		message = messages.New("group.total_appended", "call", call)
	case j.onlyDropsStart(j.b, c):
		if !c.sure && j.key == nil {
			// partial_partition has the note.
			return nil
		}
		message = messages.New("group.first_instant", "call", call, "unit", unitName(c.period.Grain()))
	case c.period != nil:
		message = messages.New("group.period_replaced", "call", call, "unit", unitName(c.period.Grain()))
	}
	return j.report("partial_aggregate", c.Node, c, message)
}

func (f *filter) onlyDropsStart(b selection.Branch, c *cut) bool {
	if c.period == nil || listsValues(c.Condition) {
		return false
	}
	edge, _ := edgeWithin(b, c.Condition, *c.period, f.runs([]*selection.Condition{c.Condition})[0])
	return dropsFirstInstant(c.Condition, *c.period, edge)
}

// looksBack reports whether a run reads some of the rows that the last one did.
func (j grouping) looksBack(c *cut) bool {
	return !afterWatermark(c.Condition) || lookback(c.Condition) > 0
}

// numbersSessions reports whether one window goes by another's values, as when rows are sorted into sessions. A lookback does for that.
func (j grouping) numbersSessions() bool {
	return slices.ContainsFunc(j.b.Groups, func(g *selection.Group) bool {
		return slices.ContainsFunc(selection.GroupsIn(slices.Concat(g.By, g.Args)...), func(inner *selection.Group) bool { return inner.Kind == selection.Windows })
	})
}

const windowCode = "window_after_filter"

func (j grouping) windowAfterFilter(g *selection.Group) []Finding {
	c := j.cutOf(j.b, g)
	if c == nil {
		return j.windowBeforeFilter(g)
	}
	if g.Ranks() && slices.Contains(selection.GroupsIn(j.key...), g) {
		return j.numberedInGroups(g, c)
	}
	reduced := slices.ContainsFunc(j.b.Groups, func(other *selection.Group) bool { return other.Reduces() && within(other.By, g.By) })
	latest := takesLatest(g, c) || g.Ranks() && g.Descending && follows(g.Order, c)
	switch trimmed := j.trimmed(j.b, g, c); {
	case latest && (reduced || g.Tested || len(g.By) == 0), trimmed && (g.Nearby || c.period != nil):
		return nil
	case trimmed && (!lasting(g.By, c.Condition) || j.numbersSessions()), takesLatest(g, c), mayBeConstant(g, c), g.Function == "lead" && j.looksBack(c), g.Tested && g.Ranks(), g.Function == "count" && reduced && len(g.By) == 0:
		c.sure = false
	}
	message := messages.New("group.window", "call", g.Function+"()", "column", j.column(c))
	if latest || looksAhead(g, c) {
		message = messages.New("group.window_stale", "call", g.Function+"()", "column", j.column(c))
	}
	return j.report(windowCode, g.Node, c, message)
}

// movesPartition reports whether a group's row is stored by its newest time, under a strategy that replaces partitions.
func (j grouping) movesPartition(g *selection.Group) bool {
	partition := j.b.Output(j.Partition.Field)
	if !j.does(strategy.ReplacesPartitions, strategy.ReplacesListed) || partition.Origin != selection.FromColumn {
		return false
	}
	if g.Kind == selection.Picks {
		return g.Descending && partition.Column == g.Order.Column
	}
	made := selection.GroupsIn(partition)
	return len(made) == 1 && made[0].Function == "max" && within(made[0].By, g.By) && !j.toldAlready()
}

func (j grouping) dedupePerRun(g *selection.Group) []Finding {
	moves, filtered := j.movesPartition(g), *g
	if moves {
		// The old copy stays wherever in the query the filter is.
		filtered.Below = j.b
	}
	c := j.cutOf(j.b, &filtered)
	if c == nil || j.b.Find(selection.AntiJoin) != nil || j.b.Find(selection.Opaque) != nil || j.hookMayDelete() {
		return nil
	}
	at, byOrder := g.Node, func(v selection.Value) bool { return v.Origin == selection.FromColumn && v.Column == g.Order.Column }
	if g.Function == "" {
		at = c.Node
	}
	switch {
	case j.does(strategy.Appends) && (g.Kind == selection.Picks || !j.toldAlready()):
		return j.report("dedupe_per_run", at, c, messages.New("group.dedupe_appended"))
	case moves && c.period == nil:
		// Copies that differ in the time of their event are rarer than those that differ in the time of a change.
		c.sure = c.sure && (naming.IsLoadTime(j.b.Output(j.Partition.Field).Column.Name) || lasting(g.By, c.Condition))
		return j.report("dedupe_per_run", at, c, messages.New("group.dedupe_partition"))
	case j.key == nil || g.Kind != selection.Picks:
		return nil
	case slices.ContainsFunc(j.key, func(key selection.Value) bool { return byOrder(key) && key.Plain() }) && g.Descending && !within([]selection.Value{g.Order}, g.By):
		c.period = nil
		return j.report("dedupe_per_run", at, c, messages.New("group.dedupe_key"))
	}
	return j.firstReplaced(g, c, at)
}

// firstReplaced judges a model that keeps one row for each key, other than the newest.
func (j grouping) firstReplaced(g *selection.Group, c *cut, at syntax.Node) []Finding {
	earliest := !g.Descending && follows(g.Order, c)
	if !earliest && !isMeasure(g.Order) || j.trimmed(j.b, g, c) || len(j.written()) < len(j.b.Outputs()) {
		return nil
	}
	// Copies of one row differ in little but when they came.
	asKey := *g
	asKey.Kind = selection.Windows
	if within([]selection.Value{g.Order}, j.key) || identifies(&asKey, c.Condition, selection.Periods(g.By)) || anyKey(g.By, naming.IsMomentKey) {
		return nil
	}
	c.sure = c.sure && !naming.IsLoadTime(g.Order.Column.Name)
	return j.report(windowCode, at, c, messages.New("group.first_replaced"))
}

func (j grouping) partialKey() []Finding {
	if !j.does(strategy.DeletesByKey) || slices.ContainsFunc(j.key, func(key selection.Value) bool { return key.Origin != selection.FromColumn }) {
		return nil
	}
	g := &selection.Group{Kind: selection.Windows, By: j.key, Below: j.b}
	if len(j.key) == 0 || !j.sharesKey() {
		return nil
	}
	c := j.cutOf(j.b, g)
	if c == nil {
		return nil
	}
	return j.report("partial_key", c.Node, c, messages.New("group.key", "key", strings.Join(j.columnsIn("unique_key"), ", ")))
}

// sharesKey reports whether the text shows that several rows of the result have one key.
func (j grouping) sharesKey() bool {
	keys := selection.Periods(j.key)
	for _, g := range slices.Backward(j.b.Groups) {
		if g.Reduces() && j.makesRows(g) {
			// Other columns are often grouped by only to carry them along.
			return slices.ContainsFunc(g.By, func(v selection.Value) bool {
				if within([]selection.Value{v}, keys) {
					return false
				}
				grain, _ := periodOf(v)
				return onlyPeriods(keys) || g.Kind == selection.Picks && len(g.By) == 1 && isOtherRowKey(v, keys) || grain >= moment.ByHour && v.Grain() == grain
			})
		}
	}
	if len(j.b.Scans) == 0 || len(selection.GroupsIn(j.key...)) > 0 {
		return false
	}
	first := j.b.Scans[0]
	if slices.ContainsFunc(keys, func(key selection.Value) bool { return isRowKey(first, key.Column.Name) }) {
		return false
	}
	return slices.ContainsFunc(j.b.Outputs(), func(v selection.Value) bool {
		return v.Origin == selection.FromColumn && !within([]selection.Value{v}, keys) &&
			(v.Column.Scan == first && isOtherRowKey(v, keys) || onlyPeriods(keys) && naming.IsKey(v.Column.Name))
	}) || !slices.ContainsFunc(keys, func(key selection.Value) bool {
		truncated := !key.Plain() && key.Grain() >= moment.ByHour && naming.Kind(key.Column.Name) != typed.Date
		return !truncated && !naming.IsForeignKey(tableName(first), key.Column.Name)
	})
}

func onlyPeriods(keys []selection.Value) bool {
	return !slices.ContainsFunc(keys, func(key selection.Value) bool { grain, _ := periodOf(key); return grain < moment.ByHour })
}

// isOtherRowKey reports whether a value identifies its table's rows, where the keys are few enough not to do so too.
func isOtherRowKey(v selection.Value, keys []selection.Value) bool {
	return v.Column.Scan != nil && isRowKey(v.Column.Scan, v.Column.Name) &&
		(len(keys) == 1 && naming.IsKey(keys[0].Column.Name) || slices.ContainsFunc(keys, func(key selection.Value) bool { return onlyPeriods([]selection.Value{key}) }))
}
