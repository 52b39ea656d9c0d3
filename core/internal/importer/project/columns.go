package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/scenario"
)

// output is what a node gives to those that read it.
type output struct {
	// columns are nil unless all of them are known.
	columns []scenario.Column
	// circular says that they depend on a cycle. Knowing none then makes the result the same from whichever model it is reached.
	circular bool
}

// columnsOf works out a node's columns, after those that it waits for. A long chain would overflow a browser's call stack, so it keeps its own.
func (p *Project) columnsOf(n *node) []scenario.Column {
	entered := map[*node]bool{}
	for stack := []*node{n}; len(stack) > 0; {
		top := stack[len(stack)-1]
		if entered[top] || top.output.Load() != nil {
			top.output.Store(top.workOut())
			stack = stack[:len(stack)-1]
			continue
		}
		entered[top] = true
		stack = append(stack, slices.DeleteFunc(p.awaited(top), func(upstream *node) bool { return entered[upstream] })...)
	}
	return slices.Clone(n.workOut().columns)
}

// awaited lists the nodes that a model's columns may come from, as through a "select *".
func (p *Project) awaited(n *node) []*node {
	if !n.isSQLModel() || n.built != nil || contracted(p.configOf(n)) || n.ownColumns() != nil {
		return nil
	}
	found, _ := p.resolveAll(n.examined().reads, n.owner)
	return found
}

// ownColumns are those that take no other node to know. A properties file often lists only some, unless it is a contract.
func (p *Project) ownColumns(n *node) []scenario.Column {
	switch {
	case n.built != nil:
		return n.built.Columns
	case n.kind == seedKind:
		return n.seed().columns
	case contracted(p.configOf(n)):
		return n.declared
	case !n.isSQLModel():
		return nil
	}
	s, _ := p.draft(n)
	return p.selected(n, s)
}

// outputOf never waits for another node: one that has no output by now is downstream as well as upstream.
func (p *Project) outputOf(n *node) *output {
	awaited := p.awaited(n)
	if len(awaited) == 0 {
		return &output{columns: n.ownColumns()}
	}
	for _, upstream := range awaited {
		if known := upstream.output.Load(); known == nil || known.circular {
			return &output{circular: true}
		}
	}
	s, needed := p.draft(n)
	s.Inputs = p.inputs(awaited, needed, func(upstream *node) []scenario.Column { return upstream.output.Load().columns })
	return &output{columns: p.selected(n, s)}
}

// selected reads the columns from a model's SELECT, if they are certain, and prefers the types that are declared.
func (p *Project) selected(n *node, s scenario.Scenario) []scenario.Column {
	model, done, err := p.parseLeniently(s)
	defer done()
	if err != nil {
		return nil
	}
	sql, err := standin.FirstRun(model)
	if err != nil || slices.ContainsFunc(model.Doubts.Assumed, mayChangeColumns) {
		return nil
	}
	columns, _ := standin.New(model).SelectColumns(sql)
	for i, column := range columns {
		if strings.TrimSpace(column.Name) == "" {
			return nil
		}
		for _, declared := range n.declared {
			if strings.EqualFold(declared.Name, column.Name) {
				columns[i].Type = cmp.Or(declared.Type, column.Type)
			}
		}
	}
	return columns
}

// mayChangeColumns passes a query's result that is only printed, as in a filter. In place of a column, it is a gap.
func mayChangeColumns(assumed dbt.Assumption) bool {
	return assumed.Code != "missing_answer" && assumed.Code != "undefined"
}
