// Package infer works out the columns that a query returns, and their types where the text settles them.
// What it cannot know it reports as a gap.
package infer

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Result is what a query returns. Columns is the whole list only when there are no Gaps.
// A column's type is empty where the text does not settle it.
type Result struct {
	Columns []scenario.Column
	Gaps    []Gap
}

// Columns works out the columns of a query that syntax.ParsePasted has read.
// tables gives the columns of a table, or nil when they are unknown.
func Columns(script *syntax.Script, dialect syntax.Dialect, tables func(path []string) []scenario.Column) Result {
	in := &inferrer{dialect: dialect, tables: tables, ctes: map[string][]row{}}
	fields := gapAt(script, messages.New("sql.not_a_query"))
	if last := len(script.Statements) - 1; last >= 0 && !slices.ContainsFunc(script.Statements[:last], returnsRows) {
		fields = in.body(script.Statements[last])
	}
	if in.work > maxWork {
		fields = gapAt(script, messages.New("sql.too_many_columns"))
	}
	var result Result
	for _, f := range fields {
		if f.gap == nil && diag.HasPlaceholder(f.Name) {
			f = unwritten(script, f.Name)[0]
		}
		if f.gap == nil {
			result.Columns = append(result.Columns, f.Column)
			continue
		}
		gap := *f.gap
		gap.Index = len(result.Columns)
		result.Gaps = append(result.Gaps, gap)
	}
	return result
}

// returnsRows tells a query from a header before it, such as a temporary function or a placeholder.
func returnsRows(n syntax.Statement) bool {
	query, ok := n.(*syntax.Query)
	if !ok {
		return false
	}
	_, isPlaceholder := query.Body.(*syntax.Path)
	return !isPlaceholder
}

// maxWork bounds the fields handled in one inference, as a chain of CTEs can double them at each step.
const maxWork = 1_000_000

// field is a column, or a gap that stands for any number of them.
type field struct {
	scenario.Column
	gap *Gap
	// members are the fields of a struct, or of an array's structs, where known.
	members row
}

type row []field

type inferrer struct {
	dialect syntax.Dialect
	tables  func(path []string) []scenario.Column
	// ctes holds, for each name, the definitions in scope, innermost last.
	ctes map[string][]row
	work int
}

// afford counts work, and reports whether there was room for it.
func (in *inferrer) afford(fields int) bool {
	in.work += fields
	return in.work <= maxWork
}

func (in *inferrer) same(a, b string) bool {
	return a == b || !in.dialect.Has(syntax.ExactNames) && strings.EqualFold(a, b)
}

func (in *inferrer) find(fields row, name string) int {
	if !in.afford(len(fields)/16 + 1) {
		return -1
	}
	return slices.IndexFunc(fields, func(f field) bool { return f.gap == nil && in.same(f.Name, name) })
}

func (in *inferrer) without(fields row, name string) row {
	if !in.afford(len(fields)/16 + 1) {
		return nil
	}
	return slices.DeleteFunc(fields, func(f field) bool { return f.gap == nil && in.same(f.Name, name) })
}

func (in *inferrer) body(n syntax.Node) row {
	switch n := n.(type) {
	case *syntax.Query:
		return in.query(n)
	case *syntax.Select:
		return in.selection(n)
	case *syntax.SetOperation:
		return in.setOperation(n)
	case *syntax.Path:
		fields := unwritten(n, n.Last().Text)
		fields[0].gap.Label = columnsOf(n.Last().Text)
		return fields
	case *syntax.Unknown:
		return gapAt(n, n.Reason)
	}
	return unsettled(n)
}

func (in *inferrer) query(n *syntax.Query) row {
	if n.Rest != nil {
		return in.body(n.Rest)
	}
	for _, cte := range n.With {
		if key := in.dialect.NameKey(cte.Name.Text); n.Recursive {
			in.ctes[key] = append(in.ctes[key], unsettled(cte.Name))
		}
	}
	for _, cte := range n.With {
		key, fields := in.dialect.NameKey(cte.Name.Text), renamed(in.query(cte.Query), cte.Columns)
		if n.Recursive {
			in.ctes[key] = in.ctes[key][:len(in.ctes[key])-1]
		}
		in.ctes[key] = append(in.ctes[key], fields)
	}
	fields := in.body(n.Body)
	for _, cte := range n.With {
		key := in.dialect.NameKey(cte.Name.Text)
		in.ctes[key] = in.ctes[key][:len(in.ctes[key])-1]
	}
	return fields
}

// renamed applies a list of column aliases, which may be shorter than the row.
func renamed(fields row, names []*syntax.Name) row {
	if len(names) == 0 {
		return fields
	}
	if len(names) > len(fields) || fields[:len(names)].hasGap() || anyPlaceholder(names) {
		return unsettled(names[0])
	}
	fields = slices.Clone(fields)
	for i, name := range names {
		fields[i].Name = name.Text
	}
	return fields
}

func (in *inferrer) setOperation(n *syntax.SetOperation) row {
	fields := slices.Clone(in.body(n.Operands[0]))
	for _, operand := range n.Operands[1:] {
		other := in.body(operand)
		aligned := !fields.hasGap() && !other.hasGap()
		if n.ByName {
			if !aligned || n.On != nil {
				return unaligned(n, slices.Concat(fields, other))
			}
			fields, other = in.alignByName(fields, other, n.Mode)
		}
		for i := range fields {
			if !aligned || i >= len(other) || other[i].Type != fields[i].Type {
				fields[i].Type = ""
			}
		}
	}
	return fields
}

// alignByName gives both sides the columns of the result, in its order.
func (in *inferrer) alignByName(left, right row, mode string) (newLeft, newRight row) {
	for _, f := range left {
		if i := in.find(right, f.Name); i >= 0 {
			newLeft, newRight = append(newLeft, f), append(newRight, right[i])
		} else if mode != "INNER" {
			newLeft, newRight = append(newLeft, f), append(newRight, f)
		}
	}
	for _, f := range right {
		if mode == "FULL" && in.find(left, f.Name) < 0 {
			newLeft, newRight = append(newLeft, f), append(newRight, f)
		}
	}
	return newLeft, newRight
}

func (in *inferrer) selection(n *syntax.Select) (fields row) {
	if len(n.Unknown) > 0 {
		return in.body(n.Unknown[0])
	}
	from := in.scope(n.From)
	for _, item := range n.Items {
		switch star, isStar := item.X.(*syntax.Star); {
		case !isStar:
			fields = append(fields, in.item(item, from))
		case fields == nil:
			fields = in.star(star, from)
		default:
			fields = append(fields, in.star(star, from)...)
		}
	}
	if n.As != "VALUE" {
		return fields
	}
	if _, isStar := n.Items[0].X.(*syntax.Star); !isStar && fields[0].members != nil {
		return fields[0].members
	}
	return unsettled(n)
}

func (in *inferrer) item(n *syntax.Item, from scope) field {
	f := in.value(n.X, from)
	if _, isPath := n.X.(*syntax.Path); n.Alias != nil {
		f.Name = n.Alias.Text
	} else if isPath && f.Name != "" && in.dialect.Has(syntax.DuckSyntax) {
		// DuckDB keeps the case in which the table has the column.
		return f
	} else if f.Name = in.implicitName(n.X); f.Name == "" {
		f.gap = gapAt(n, messages.New("sql.unnamed"))[0].gap
		if _, unread := n.X.(*syntax.Unknown); !unread {
			f.gap.Label = diag.Placeholder("column")
		}
	}
	if diag.HasPlaceholder(f.Name) {
		return unwritten(n, f.Name)[0]
	}
	return f
}

func (in *inferrer) implicitName(x syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Path:
		return x.Last().Text
	case *syntax.Field:
		return x.Name.Text
	case *syntax.Paren:
		return in.implicitName(x.X)
	}
	if !in.dialect.Has(syntax.PostgresNaming) {
		return ""
	}
	switch x := x.(type) {
	case *syntax.Call:
		if name := x.Name.Last().Text; name != "trim" {
			return name
		}
		return "btrim"
	case *syntax.Cast:
		if name := in.implicitName(x.X); name != "?column?" {
			return name
		}
	case *syntax.Chain, *syntax.In, *syntax.Is, *syntax.Between:
		return "?column?"
	case *syntax.Binary:
		// A # may be a comment of GoogleSQL's.
		if x.Op != "AT TIME ZONE" && x.Op != "COLLATE" && x.Op != "#" {
			return "?column?"
		}
	case *syntax.Literal:
		if x.Kind != syntax.BoolLiteral {
			return "?column?"
		}
	}
	return ""
}

func (in *inferrer) star(n *syntax.Star, from scope) row {
	fields := from.columns
	if n.Of != nil {
		fields = in.value(n.Of, from).members
		// Before a star, a table beats a column of the same name.
		if path, ok := n.Of.(*syntax.Path); ok && len(path.Parts) == 1 && fields == nil {
			fields = in.member(from.tables, path.Parts[0]).members
		}
	}
	if len(fields) == 0 || anyPlaceholder(n.Except) || !in.afford(len(fields)) {
		return unsettled(n)
	}
	fields = slices.Clone(fields)
	if n.Like != nil {
		if diag.HasPlaceholder(n.Like.Value) || fields.hasGap() || !in.afford(len(fields)*len(n.Like.Value)) {
			return unsettled(n)
		}
		fields = slices.DeleteFunc(fields, func(f field) bool { return !matchesPattern(f.Name, n.Like.Value) })
	}
	for _, name := range n.Except {
		fields = in.without(fields, name.Text)
	}
	if len(n.Except) > 0 {
		markReduced(fields)
	}
	for _, item := range n.Replace {
		if i := in.find(fields, item.Alias.Text); i >= 0 {
			fields[i] = in.item(item, from)
		}
	}
	if len(n.Rename) == 0 {
		return fields
	}
	original := slices.Clone(fields)
	for _, item := range n.Rename {
		if i := in.find(original, in.implicitName(item.X)); i >= 0 {
			fields[i].Name = item.Alias.Text
		}
	}
	return fields
}
