package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Filter is the incremental filter in the user's text, or the place where one would go.
type Filter struct {
	// Branch is how rows reach the result, and Scan is the driving input in it.
	Branch selection.Branch
	Scan   *selection.Scan
	Input  scenario.Input
	// Relation is the driving input as it is written. From is the FROM clause beside the filter, in which every Term is valid.
	Relation, From string
	// Text is what only incremental runs test, as it is written, and Conditions is the same analysed. Both are empty if there is no filter.
	Text       string
	Conditions []*selection.Condition
	// EventTime, LoadTime and Key are the input's. Each is empty if there is none, or if it has no name at the filter's place.
	EventTime, LoadTime Term
	Key                 []Term
	// Others are the branch's further filters, as on a table that is joined. Each must be replaced or removed together with this one.
	Others []*Filter

	text   *modelText
	stages []selection.Stage
	stage  selection.Stage
	// arm holds the tests, which are the range of the compiled SELECT. It is nil if there is no filter.
	arm   *arm
	tests syntax.Span
}

// Filter finds the incremental filter of a model that has at most one. Its error is a Cannot.
func (s *Subject) Filter() (*Filter, error) {
	sides, err := s.Filters()
	if err != nil {
		return nil, err
	}
	if len(sides) > 1 || len(sides[0].Others) > 0 {
		return nil, Cannot(messages.New("locate.several"))
	}
	return sides[0], nil
}

// Filters finds a filter for each side of a UNION. Sides that pass one filter have it once. Its error is a Cannot.
func (s *Subject) Filters() (sides []*Filter, err error) {
	read := s.Model.Selection()
	if s.Model.Incremental().Script() == nil || len(read.Stages) == 0 {
		return nil, Cannot(messages.New("locate.unreadable"))
	}
	text, partition := readText(s), selection.PartitionOf(cmp.Or(s.To, s.Model).Model).Field
	for _, branch := range read.Branches {
		blank := Filter{Branch: branch, text: text, stages: read.Stages}
		f, err := blank.locate(read, s.Model.First().SQL, partition)
		if err != nil {
			return nil, err
		}
		for _, each := range append([]*Filter{f}, f.Others...) {
			each.describe(s.Inputs)
		}
		at := slices.IndexFunc(sides, f.SamePlace)
		switch {
		case slices.ContainsFunc(sides, f.crosses), at >= 0 && sides[at].Output(partition).SQL != f.Output(partition).SQL:
			return nil, Cannot(messages.New("locate.union"))
		case at < 0:
			sides = append(sides, f)
		default:
			sides[at].Others = append(sides[at].Others, slices.DeleteFunc(f.Others, func(o *Filter) bool { return slices.ContainsFunc(sides[at].Others, o.SamePlace) })...)
		}
	}
	return sides, nil
}

// SamePlace reports whether two filters are one text, which is read on several ways.
func (f *Filter) SamePlace(other *Filter) bool {
	return f.stage.Node == other.stage.Node && f.tests == other.tests
}

// crosses reports whether one side's own filter is a further one of the other's.
func (f *Filter) crosses(side *Filter) bool {
	return slices.ContainsFunc(f.Others, side.SamePlace) || slices.ContainsFunc(side.Others, f.SamePlace)
}

func (f *Filter) describe(inputs []scenario.Input) {
	if f.Scan == nil {
		return
	}
	f.Input = f.Scan.Input.Input
	if i := slices.IndexFunc(inputs, func(input scenario.Input) bool { return input.Name() == f.Input.Name() }); i >= 0 {
		f.Input = inputs[i]
	}
	f.Relation, _ = f.text.written(f.Scan.Node.Range())
	f.From, _ = f.text.written(f.stage.Node.From.Range())
	f.EventTime, f.LoadTime = f.Column(f.Input.EventTime), f.Column(f.Input.LoadedAt)
	for _, name := range f.Input.Key {
		f.Key = append(f.Key, f.Column(name))
	}
	if slices.ContainsFunc(f.Key, func(t Term) bool { return t.SQL == "" }) {
		f.Key = nil
	}
}

// locate finds the branch's filters, and gives the one on the input that drives its rows.
func (f *Filter) locate(read *selection.Selection, first, partition string) (*Filter, error) {
	found := f.findTests()
	for _, c := range slices.Concat(f.Branch.Conditions, f.Branch.Side) {
		if c.Node == nil {
			return nil, Cannot(messages.New("locate.unreadable"))
		}
		// A test that the first run does not make is a filter too.
		if !slices.ContainsFunc(found, func(each *Filter) bool { return each.explains(c) }) && c.ReadsRow() && !strings.Contains(first, read.Text(c.Node)) {
			return nil, Cannot(messages.New("locate.elsewhere", "condition", strings.Join(strings.Fields(read.Text(c.Node)), " ")))
		}
	}
	if len(found) == 0 {
		return f, f.findPlace(partition)
	}
	for _, each := range found {
		var spelt bool
		if each.Text, spelt = f.text.written(each.tests); !spelt {
			return nil, Cannot(messages.New("locate.macro"))
		}
		if err := each.findScan(); err != nil {
			return nil, err
		}
	}
	column := f.Branch.Output(partition).Column
	at := slices.IndexFunc(found, func(each *Filter) bool { return drives(each.Scan) && column != nil && each.Scan == column.Scan })
	if at < 0 {
		at = slices.IndexFunc(found, func(each *Filter) bool { return drives(each.Scan) })
	}
	switch {
	case at >= 0:
		main := found[at]
		main.Others = slices.DeleteFunc(found, main.SamePlace)
		return main, nil
	case found[0].Scan == nil:
		return nil, Cannot(messages.New("locate.no_input"))
	}
	return nil, Cannot(messages.New("locate.several"))
}

// findTests lists each run of whole tests, in a WHERE of the branch, that the incremental arm of an if prints.
func (f *Filter) findTests() (found []*Filter) {
	for _, stage := range f.stages {
		if !f.inBranch(stage) {
			continue
		}
		var last *Filter
		for _, test := range conjuncts(stage.Node.Where) {
			in := f.text.armOf(test.Range())
			if in == nil {
				continue
			}
			if last == nil || last.arm != in {
				last = new(*f)
				last.arm, last.stage, last.tests = in, stage, test.Range()
				found = append(found, last)
			}
			last.tests.End = test.Range().End
		}
	}
	for _, each := range found {
		for _, c := range slices.Concat(f.Branch.Conditions, f.Branch.Side) {
			if each.has(c) {
				each.Conditions = append(each.Conditions, c)
			}
		}
	}
	// A CTE that the filter itself reads is another reading of the table, and not on the rows' way.
	return slices.DeleteFunc(found, func(each *Filter) bool { return len(each.Conditions) == 0 && len(found) > 1 })
}

func (f *Filter) inBranch(stage selection.Stage) bool {
	return len(stage.Scans) > 0 && !slices.ContainsFunc(stage.Scans, func(s *selection.Scan) bool { return !slices.Contains(f.Branch.Scans, s) })
}

func conjuncts(where syntax.Expr) []syntax.Expr {
	if chain, ok := where.(*syntax.Chain); ok && chain.Op == "AND" {
		return chain.Operands
	}
	if where == nil {
		return nil
	}
	return []syntax.Expr{where}
}

func (f *Filter) has(c *selection.Condition) bool {
	return f.arm != nil && c.Node != nil && c.Node.Range().Within(f.tests)
}

// explains reports whether a test is of the filter. The node of a USING is its whole join, which may have the filter inside it.
func (f *Filter) explains(c *selection.Condition) bool {
	_, joins := c.Node.(*syntax.Join)
	return f.has(c) || joins && f.tests.Within(c.Node.Range())
}

func drives(s *selection.Scan) bool {
	return s != nil && s.Input != nil && !s.This && !s.Optional && !s.List
}

// findScan takes the one input that the filter tests, or else the first that it stands beside, if there is any.
func (f *Filter) findScan() error {
	for _, c := range selection.Leaves(f.Conditions) {
		for _, v := range selection.Ingredients(c.Subject) {
			scan := v.Column.Scan
			if scan == nil || scan.This {
				continue
			}
			if scan.Input == nil || f.Scan != nil && f.Scan != scan {
				return Cannot(messages.New("locate.several"))
			}
			f.Scan = scan
		}
	}
	if i := slices.IndexFunc(f.stage.Scans, drives); f.Scan == nil && i >= 0 {
		f.Scan = f.stage.Scans[i]
	}
	return nil
}

// findPlace takes the first SELECT of the model's own text that reads the partition's input, or else the first input.
func (f *Filter) findPlace(partition string) error {
	i := slices.IndexFunc(f.Branch.Scans, drives)
	if i < 0 {
		return Cannot(messages.New("locate.no_input"))
	}
	f.Scan = f.Branch.Scans[i]
	if v := f.Branch.Output(partition); partition != "" && v.Column != nil && drives(v.Column.Scan) {
		f.Scan = v.Column.Scan
	}
	for _, stage := range f.stages {
		if slices.Contains(stage.Scans, f.Scan) && f.text.takesFilter(stage.Node) {
			f.stage = stage
			return nil
		}
	}
	return Cannot(messages.New("locate.no_place"))
}
