package selection

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

func (r *reader) value(n syntax.Expr, s *scope) Value {
	defer r.leave()
	if !r.enter() {
		return Value{Node: n, uses: usesUnknown}
	}
	met := len(r.met)
	v := r.evaluate(n, s)
	fresh := r.freshness(n, v)
	if v.Origin == FromUnknown && v.uses == usesRow && r.target == nil {
		// Such as coalesce(updated_at, created_at): what it gives is unknown, but it gives the same wherever it is written.
		const longest = 200
		if text := textOf(r.sql, n); len(text) <= longest {
			v = Value{Origin: FromColumn, Column: r.sharedColumn(strings.ToLower(strings.Join(strings.Fields(text), "")), true), uses: usesRow, count: v.count, lineage: v.lineage}
		}
	}
	v.Node, v.Made, v.Source = n, cmp.Or(v.Made, n), cmp.Or(v.Source, n)
	v.Fresh = fresh
	r.trace(&v, met)
	return v.judged(n)
}

func (r *reader) evaluate(n syntax.Expr, s *scope) Value {
	switch n := n.(type) {
	case *syntax.Unknown, *syntax.Parameter:
		return Value{uses: usesUnknown}
	case *syntax.Paren:
		return r.value(n.X, s)
	case *syntax.Literal:
		if diag.HasPlaceholder(n.Value) {
			return Value{uses: usesUnknown}
		}
	case *syntax.Path:
		return r.path(n, s)
	case *syntax.Extract:
		return r.extract(n, s)
	case *syntax.Call:
		return r.call(n, s)
	case *syntax.Subquery:
		return r.subquery(n, s)
	}
	expressions, ok := moment.Operands(n)
	if !ok {
		return Value{uses: r.usesUnder(n, s)}
	}
	var values [2]Value
	var terms [2]moment.Term
	for i, x := range expressions {
		values[i] = r.value(x, s)
		terms[i] = values[i].marked(i)
	}
	return valueOf(moment.Apply(n, terms[:]), values[:])
}

func (r *reader) extract(n *syntax.Extract, s *scope) Value {
	args := []Value{r.value(n.X, s)}
	if n.Zone != nil {
		args = append(args, r.value(n.Zone, s))
	}
	date := valueOf(moment.As(typed.Date, termsOf(args)), args)
	switch strings.ToLower(textOf(r.sql, n.Part)) {
	case "date":
		return date
	case "year":
		return Value{uses: args[0].uses, count: &count{subject: date, unit: moment.ByYear}}
	}
	return Value{uses: args[0].uses}
}

// usesUnder gathers what the parts of an expression depend on.
func (r *reader) usesUnder(root syntax.Node, s *scope) (all uses) {
	syntax.Inspect(root, func(n syntax.Node) bool {
		if n == root {
			return true
		}
		switch n := n.(type) {
		case *syntax.Query:
			all |= usesOf(r.query(n, s)) | usesSubquery
		case *syntax.Path, *syntax.Call, *syntax.Literal, *syntax.Unknown, *syntax.Parameter:
			all |= r.value(n, s).uses
		default:
			return true
		}
		return false
	})
	return all
}

func (r *reader) path(n *syntax.Path, s *scope) Value {
	names := lowerNames(n.Parts)
	switch strings.Join(names, ".") {
	case "_dbt_max_partition":
		return Value{Origin: FromWatermark, Declared: true, Column: &Column{Name: r.partition.Field, Type: r.partition.Type}, uses: usesThis}
	case "sysdate", "localtimestamp":
		return valueOf(moment.Term{Form: moment.Clock, Kind: typed.Datetime}, nil)
	}
	return r.column(names, s)
}

func (r *reader) subquery(n *syntax.Subquery, s *scope) Value {
	branches := r.query(n.Query, s)
	if b := branches[0]; n.Kind == "" && len(branches) == 1 && len(b.outputs) == 1 && len(b.Scans) == 0 && b.outputs[0].value.isBound() {
		v := *b.outputs[0].value
		v.uses |= usesSubquery
		return v
	}
	return Value{uses: usesOf(branches) | usesSubquery}
}
