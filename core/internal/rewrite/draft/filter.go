package draft

import (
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

	text   *modelText
	stages []selection.Stage
	stage  selection.Stage
	// arm holds the tests, which are the range of the compiled SELECT. It is nil if there is no filter.
	arm   *arm
	tests syntax.Span
}

// Filter finds the incremental filter. Its error is a Cannot.
func (s *Subject) Filter() (*Filter, error) {
	read := s.Model.Selection()
	if s.Model.Incremental().Script() == nil || len(read.Stages) == 0 {
		return nil, Cannot(messages.New("locate.unreadable"))
	}
	f := &Filter{Branch: read.Branches[0], text: readText(s), stages: read.Stages}
	if err := f.locate(read, s.Model.First().SQL); err != nil {
		return nil, err
	}
	f.Input = f.Scan.Input.Input
	if i := slices.IndexFunc(s.Inputs, func(input scenario.Input) bool { return input.Name() == f.Input.Name() }); i >= 0 {
		f.Input = s.Inputs[i]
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
	return f, nil
}

func (f *Filter) locate(read *selection.Selection, first string) error {
	f.findTests()
	unfiltered := func(b selection.Branch) bool { return !slices.ContainsFunc(b.Conditions, f.has) }
	if len(read.Branches) > 1 && slices.ContainsFunc(read.Branches, unfiltered) {
		return Cannot(messages.New("locate.union"))
	}
	for _, b := range read.Branches {
		for _, c := range slices.Concat(b.Conditions, b.Side) {
			if c.Node == nil {
				return Cannot(messages.New("locate.unreadable"))
			}
			if f.isAnotherFilter(c, first) {
				return Cannot(messages.New("locate.elsewhere", "condition", strings.Join(strings.Fields(read.Text(c.Node)), " ")))
			}
		}
	}
	if f.arm == nil {
		return f.findPlace(read.Partition.Field)
	}
	var spelt bool
	if f.Text, spelt = f.text.written(f.tests); !spelt || f.text.isOneTag(f.tests) {
		return Cannot(messages.New("locate.macro"))
	}
	return f.findDriver()
}

// findTests takes the first WHERE that has whole tests in the incremental arm of an if.
func (f *Filter) findTests() {
	for _, stage := range f.stages {
		if !f.inBranch(stage) {
			continue
		}
		for _, test := range conjuncts(stage.Node.Where) {
			in := f.text.armOf(test.Range())
			if in == nil || f.arm != nil && in != f.arm {
				continue
			}
			if f.arm == nil {
				f.arm, f.stage, f.tests = in, stage, test.Range()
			}
			f.tests.End = test.Range().End
		}
		if f.arm != nil {
			break
		}
	}
	for _, c := range f.Branch.Conditions {
		if f.has(c) {
			f.Conditions = append(f.Conditions, c)
		}
	}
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

func within(inner, outer syntax.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func (f *Filter) has(c *selection.Condition) bool {
	return f.arm != nil && c.Node != nil && within(c.Node.Range(), f.tests)
}

// isAnotherFilter reports whether a test outside the filter is one that the first run does not make.
func (f *Filter) isAnotherFilter(c *selection.Condition, first string) bool {
	at := c.Node.Range()
	// The node of a USING is its whole join, which may have the filter inside it.
	if _, joins := c.Node.(*syntax.Join); f.has(c) || joins && f.arm != nil && within(f.tests, at) {
		return false
	}
	return c.ReadsRow() && !strings.Contains(first, f.text.sql[at.Start:at.End])
}

func drives(s *selection.Scan) bool {
	return s != nil && s.Input != nil && !s.This && !s.Optional && !s.List
}

// findDriver takes the one input that the filter tests.
func (f *Filter) findDriver() error {
	for _, c := range selection.Leaves(f.Conditions) {
		for _, v := range selection.Ingredients(c.Subject) {
			scan := v.Column.Scan
			if scan == nil || scan.This {
				continue
			}
			if !drives(scan) || f.Scan != nil && f.Scan != scan {
				return Cannot(messages.New("locate.several"))
			}
			f.Scan = scan
		}
	}
	if i := slices.IndexFunc(f.stage.Scans, drives); f.Scan == nil && i >= 0 {
		f.Scan = f.stage.Scans[i]
	}
	if f.Scan == nil {
		return Cannot(messages.New("locate.no_input"))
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
