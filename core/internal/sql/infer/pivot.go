package infer

import (
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/scenario"
)

// pivot keeps the columns that it does not mention, and adds one for each value and aggregate.
func (in *inferrer) pivot(n *syntax.Pivot, left scope) row {
	input := in.source(n.Input, left)
	columns, settled := slices.Clone(input.columns), in.afford(len(n.In)*len(n.Aggregates))
	drop := func(x syntax.Node) bool {
		switch x := x.(type) {
		case *syntax.Path:
			settled = settled && len(x.Parts) == 1 && !anyPlaceholder(x.Parts)
			columns = in.without(columns, x.Parts[0].Text)
		case *syntax.Query, *syntax.Call, *syntax.Extract:
			// These may hold names that are not the input's columns, such as date parts.
			settled = false
		}
		return true
	}
	syntax.Inspect(n.For, drop)
	for _, aggregate := range n.Aggregates {
		call, ok := aggregate.X.(*syntax.Call)
		if !ok || call.OrderBy != nil || call.Having != nil {
			return unsettled(n)
		}
		for _, argument := range call.Args {
			syntax.Inspect(argument, drop)
		}
	}
	if !settled {
		return unsettled(n)
	}
	for _, value := range n.In {
		name := pivotName(value)
		if name == "" {
			return unsettled(value)
		}
		for _, aggregate := range n.Aggregates {
			f := field{Column: scenario.Column{Name: name, Type: in.value(aggregate.X, input).Type}}
			if aggregate.Alias != nil {
				f.Name = aggregate.Alias.Text + "_" + name
			} else if name[0] >= '0' && name[0] <= '9' && value.Alias == nil {
				f.Name = "_" + name
			}
			columns = append(columns, f)
		}
	}
	return columns
}

var plainWord = lazy.Regexp(`^[A-Za-z_]\w*$`)

func pivotName(value *syntax.Item) string {
	if value.Alias != nil {
		return value.Alias.Text
	}
	literal, ok := value.X.(*syntax.Literal)
	if ok && literal.Kind == syntax.StringLiteral && plainWord().MatchString(literal.Value) {
		return literal.Value
	}
	if ok && literal.Kind == syntax.IntLiteral {
		if n, err := strconv.ParseUint(literal.Value, 10, 63); err == nil {
			return strconv.FormatUint(n, 10)
		}
	}
	return ""
}
