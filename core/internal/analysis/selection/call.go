package selection

import (
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

func (r *reader) call(n *syntax.Call, s *scope) Value {
	f := typed.Resolve(n)
	args := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		if i != f.UnitAt {
			args[i] = r.value(arg, s)
		}
	}
	v := r.result(n, f, args)
	if made := r.grouped(n, f.Name, args, s); made != nil {
		v.lineage = made
	}
	return v
}

func (r *reader) result(n *syntax.Call, f typed.Callee, args []Value) Value {
	var v Value
	switch {
	case n.Over != nil || n.Filter != nil:
		return Value{uses: usesIn(args) | usesRow}
	case len(args) > 0 && (f.Name == "max" || f.Name == "min" || f.Name == "any_value"):
		v = aggregate(f.Name, args[0], n)
	case len(args) > 0 && (f.Name == "coalesce" || f.Name == "ifnull" || f.Name == "nvl" || f.Name == "isnull"):
		v = coalesce(args)
	default:
		v = typedAs(valueOf(moment.Call(f, r.model.Traits.Dialect, termsOf(args)), args), f)
	}
	if v.Origin == FromUnknown {
		return Value{uses: usesIn(args), count: difference(f, args)}
	}
	return v
}

// typedAs learns a watermark's type from timestamp_sub or datetime_sub. date_sub says nothing, as some warehouses take any time in it.
func typedAs(v Value, f typed.Callee) Value {
	if first := f.Parameter(0); v.Origin == FromWatermark && v.Type() == typed.Unknown && f.Position(typed.Unit) < 0 && first.Kind.Is(typed.Datetime, typed.Timestamp) {
		v.term.Kind = first.Kind
	}
	return v
}

func aggregate(name string, v Value, n *syntax.Call) Value {
	switch {
	case v.Origin == fromOwnColumn && name == "max":
		return watermarkOf(v, n)
	case v.Origin == fromOwnColumn:
		return Value{}
	}
	v.Aggregated = true
	return v
}

func watermarkOf(v Value, source syntax.Node) Value {
	v.Origin, v.Source = FromWatermark, source
	v.uses |= usesSubquery
	return v
}

// coalesce is its first argument, where the others only stand in for a missing one.
func coalesce(args []Value) Value {
	v := args[0]
	if v.Origin == FromWatermark {
		v.Guarded = true
		return v
	}
	for _, fallback := range args[1:] {
		if fallback.uses != 0 {
			return Value{}
		}
	}
	return v
}
