package selection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// GroupKind says what is made of the rows of a Group.
type GroupKind int

// The kinds of Group.
const (
	// Collapses makes one row of them, as GROUP BY and DISTINCT do.
	Collapses GroupKind = iota
	// Picks keeps the first in some order, as DISTINCT ON and row_number() = 1 do.
	Picks
	// Aggregates and Windows work out a value from them.
	Aggregates
	Windows
)

// Group is a place where rows that agree in some values are taken together.
type Group struct {
	Kind GroupKind
	// Node is the call, or else the SELECT.
	Node syntax.Node
	// By are the values that the rows agree in.
	By []Value
	// Below is how the rows get here. Its conditions are those that apply first.
	Below Branch
	// Function is the call's name in lower case, and Args its arguments.
	Function string
	Args     []Value
	// Order is the first value that the rows are sorted by, if any.
	Order      Value
	Descending bool
	// Nearby says that a window reaches only so far from each row.
	Nearby bool
	// Whole says that a window reaches its partition's last row from every row.
	Whole bool
	// Tested says that its value decides which rows go on.
	Tested bool
}

// Ranks reports whether the group's function numbers its rows.
func (g *Group) Ranks() bool {
	return g.Function == "row_number" || g.Function == "rank" || g.Function == "dense_rank"
}

// Reduces reports whether one row is left of each group.
func (g *Group) Reduces() bool { return g.Kind == Collapses || g.Kind == Picks }

// ReadsOwnTable reports whether the model's own table is joined or added to the result, or looked up for one of its columns.
func (s *Selection) ReadsOwnTable() bool {
	return slices.ContainsFunc(s.Branches, func(b Branch) bool {
		return slices.ContainsFunc(b.Scans, func(scan *Scan) bool { return scan.This }) ||
			slices.ContainsFunc(b.outputs, func(o output) bool { return o.value.uses&usesThis != 0 })
	})
}

// OutputsNamed lists the columns that the SELECT names, of those whose name in lower case passes a test.
func (b Branch) OutputsNamed(test func(string) bool) (values []Value) {
	for _, o := range b.outputs {
		if test(o.name) {
			values = append(values, *o.value)
		}
	}
	return values
}

// AsComparison is a Touched test that goes by the model's own table, as a comparison with no bound. It is nil for any other.
func (c *Condition) AsComparison() *Condition {
	if !c.Touched || c.uses&usesThis == 0 || c.Subject.Origin != FromColumn {
		return nil
	}
	return &Condition{Kind: Compares, Node: c.Node, Subject: c.Subject, Op: "="}
}

// Batch is the comparison by which dbt starts a batch of a table that has an event_time.
func (s *Scan) Batch(size moment.Grain) *Condition {
	column := s.Input.EventTime
	subject := Value{Origin: FromColumn, Column: cmp.Or(s.columns[strings.ToLower(column)], &Column{Name: column, Scan: s}), uses: usesRow}
	bound := valueOf(moment.Term{Form: moment.Clock}, nil).truncated(size)
	subject.Node, bound.Source = s.Node, s.Node
	return &Condition{Kind: Compares, Node: s.Node, Subject: subject, Op: ">=", Bound: bound}
}

const aggregateFunctions = " sum count countif count_if avg min max any_value median mode stddev stddev_pop stddev_samp variance var_pop var_samp " +
	"array_agg array_concat_agg array_unique_agg string_agg listagg list collect_list collect_set object_agg json_agg jsonb_agg " +
	"logical_and logical_or bool_and bool_or booland_agg boolor_agg max_by min_by arg_max arg_min hll_count.init " +
	"approx_count_distinct approx_distinct approx_quantiles approx_percentile percentile_cont percentile_disc quantile_cont "

// IsAggregate recognises a function, named in lower case, that makes one value of many rows.
func IsAggregate(name string) bool { return strings.Contains(aggregateFunctions, " "+name+" ") }

// grouped notes a call that is an aggregate or a window function, and gives its lineage. That is nil for any other.
func (r *reader) grouped(n *syntax.Call, name string, args []Value, s *scope) *lineage {
	if n.Over == nil && !IsAggregate(name) {
		return nil
	}
	g := &Group{Kind: Aggregates, Node: n, Function: name, Args: args}
	order := slices.Concat(n.OrderBy, n.WithinGroup)
	if n.Over != nil {
		w := s.window(n.Over)
		g.Kind, g.By, order = Windows, r.values(w.PartitionBy, s), w.OrderBy
		g.Nearby = name == "lag" || name == "lead" || w.From != nil && (w.From.Offset != nil || w.From.Kind == "CURRENT")
		g.Whole = len(order) == 0 && w.From == nil || w.To != nil && w.To.Kind == "FOLLOWING" && w.To.Offset == nil
		if w.Base != nil {
			g.By = append(g.By, Value{uses: usesUnknown})
		}
	}
	switch {
	case len(order) > 0:
		g.Order, g.Descending = r.value(order[0].X, s), order[0].Descending
	case len(args) > 1 && (name == "max_by" || name == "arg_max"):
		g.Order, g.Descending = args[1], true
	}
	r.calls = append(r.calls, g)
	return &lineage{operands: addresses(args), group: g}
}

// window fills in a window from the WINDOW clause. Base is left set if that does not define it.
func (s *scope) window(over *syntax.Window) syntax.Window {
	w := *over
	for _, named := range slices.Backward(s.namedWindows()) {
		if w.Base != nil && strings.EqualFold(w.Base.Text, named.Name.Text) {
			base := named.Window
			w.Base, w.From = base.Base, cmp.Or(w.From, base.From)
			w.PartitionBy, w.OrderBy = slices.Concat(base.PartitionBy, w.PartitionBy), slices.Concat(base.OrderBy, w.OrderBy)
		}
	}
	return w
}

func (s *scope) namedWindows() []*syntax.NamedWindow {
	if s == nil {
		return nil
	}
	return s.windows
}

func (r *reader) values(list []syntax.Expr, s *scope) []Value {
	values := make([]Value, len(list))
	for i, x := range list {
		values[i] = r.value(x, s)
	}
	return values
}

// notePick recognises the test that keeps the first row of each window.
func notePick(left Value, op string, right Value) {
	if left.group() == nil {
		left, op, right = right, mirrored[op], left
	}
	g, n := left.group(), right.term.Number
	if g != nil && g.Ranks() && right.term.Form == moment.Number && (n == 1 && (op == "=" || op == "<=") || n == 2 && op == "<") {
		g.Kind = Picks
	}
}

// tests reads a clause's conditions, and marks the groups of a kind that they go by.
func (r *reader) tests(clause syntax.Expr, kind GroupKind, s *scope) []*Condition {
	start := len(r.met)
	conditions := r.conjuncts(clause, s)
	for _, g := range groupsIn(r.met[start:]...) {
		g.Tested = g.Tested || g.Kind == kind
	}
	return conditions
}

// groups completes those of a SELECT, whose result is b. calls are its own, and rows are what its WHERE lets through.
func (r *reader) groups(n *syntax.Select, b, rows Branch, calls []*Group, s *scope) []*Group {
	all := slices.Clip(rows.Groups)
	var by []Value
	if n.GroupByAll || len(n.GroupBy) > 0 {
		by = r.keys(n.GroupBy, b, s)
		for _, o := range b.outputs {
			if n.GroupByAll && !slices.ContainsFunc(groupsIn(o.value), func(g *Group) bool { return slices.Contains(calls, g) }) {
				by = append(by, *o.value)
			}
		}
		if n.GroupByAll && len(b.starred) > 0 {
			by = append(by, Value{uses: usesUnknown})
		}
		all = append(all, &Group{Node: n, By: by, Below: rows})
	}
	for _, g := range calls {
		if g.Below = rows; g.Kind == Aggregates {
			g.By = by
		}
	}
	all = append(all, calls...)
	switch {
	case len(n.DistinctOn) > 0:
		all = append(all, &Group{Kind: Picks, Node: n, By: r.keys(n.DistinctOn, b, s), Below: rows})
	case n.Distinct && len(b.starred) == 0:
		all = append(all, &Group{Node: n, By: b.Outputs(), Below: rows})
	}
	return all
}

// orderPicks gives a DISTINCT ON the first sort key of its query that is not one of its own.
func orderPicks(q *syntax.Query, branches []Branch) {
	n, ok := q.Body.(*syntax.Select)
	if !ok || len(n.DistinctOn) == 0 || len(q.OrderBy) <= len(n.DistinctOn) {
		return
	}
	order := q.OrderBy[len(n.DistinctOn)]
	path, ok := order.X.(*syntax.Path)
	for _, b := range branches {
		if last := len(b.Groups) - 1; ok && last >= 0 && b.Groups[last].Node == n {
			b.Groups[last].Order, b.Groups[last].Descending = b.Output(lastName(path)), order.Descending
		}
	}
}

// keys reads a list in which a number is the position of a column of the result.
func (r *reader) keys(list []syntax.Expr, b Branch, s *scope) []Value {
	keys := r.values(list, s)
	for i, key := range keys {
		if key.term.Form != moment.Number {
			continue
		}
		if keys[i] = (Value{uses: usesUnknown}); len(b.starred) == 0 && key.term.Number >= 1 && key.term.Number <= len(b.outputs) {
			keys[i] = *b.outputs[key.term.Number-1].value
		}
	}
	return keys
}

// Periods is the keys, and beside each that is computed, what it stands for: the month of to_char(t, 'YYYY-MM'), or the parts of a hash.
func Periods(keys []Value) (all []Value) {
	walk(addresses(keys), func(v *Value) bool {
		if v.Origin == FromColumn {
			all = append(all, *v)
		}
		if v.lineage == nil || v.group() != nil {
			return false
		}
		if grain := spelledGrain(v.Made); grain != moment.Exact && len(v.lineage.operands) == 1 {
			all = append(all, v.lineage.operands[0].truncated(grain))
			return false
		}
		return true
	})
	return all
}

// spelledGrain is the finest unit that an expression takes out of a time as a number or a text.
func spelledGrain(n syntax.Node) moment.Grain {
	var unit string
	switch n := n.(type) {
	case *syntax.Extract:
		if part, ok := n.Part.(*syntax.Path); ok {
			unit = lastName(part)
		}
	case *syntax.Call:
		f := typed.Resolve(n)
		if unit = f.Name; f.Name == "date_part" {
			unit = f.Unit
		}
		for _, arg := range n.Args {
			if layout, ok := arg.(*syntax.Literal); ok && (f.Name == "to_char" || f.Name == "date_format" || f.Position(typed.Layout) >= 0 && f.Gives == typed.String) {
				unit = layoutUnits[strings.Map(onlyLetters, strings.ToLower(layout.Value))]
			}
		}
	}
	grain, _ := moment.GrainNamed(unit)
	return grain
}

var layoutUnits = map[string]string{
	"y": "year", "yyyy": "year", "ym": "month", "yyyymm": "month", "ymd": "day", "f": "day", "yyyymmdd": "day", "ymdh": "hour", "yyyymmddhh": "hour",
}

func onlyLetters(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}
