package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// computed is x without a literal's freedom to coerce.
func computed(x duck.Expr) duck.Expr { return duck.Expr{SQL: x.SQL, Type: x.Type.Settled()} }

// result is computed for what a call gives. A dialect's function that is always NULL, such as an assertion, fits beside any type.
func (t *translator) result(x duck.Expr) duck.Expr {
	if x.Type.Is(typed.Null) && !scalar.IsError(x) && (t.standard() || t.expanding != nil) {
		return duck.Expr{SQL: x.SQL, Type: x.Type}
	}
	return computed(x)
}

// coercion is the warehouse's rules, unless it is BigQuery. In an overload's body a literal may stand for a time whatever they say.
func (t *translator) coercion() (standard.Rules, bool) {
	if t.rules.Values != nil && t.expanding != nil && t.rules.Strings == dialect.StringsOnly {
		lenient := *t.rules.Values
		lenient.Strings = dialect.LiteralsAsTimes
		return standard.Rules{Values: &lenient}, true
	}
	return t.rules, t.rules.Values != nil
}

// coerce is duck.Coerce, which also reads any zone in a string literal, and sees the literals within a struct.
func (t *translator) coerce(at syntax.Node, x duck.Expr, to typed.Type) (duck.Expr, bool) {
	if rules, ok := t.coercion(); ok && !to.Kind.HasParts() {
		if !rules.Coerces(x, to) {
			return x, false
		}
		if x.Type.Is(typed.String, typed.JSON) && !to.Is(x.Type.Kind) {
			x = t.beforeCast(at, x, to, false)
		}
		return t.at(at)(rules.Coerce(x, to)), true
	}
	if x.Literal != nil && x.Type.Is(typed.String) && to.Kind.IsTemporal() {
		return t.at(at)(temporal.Literal(*x.Literal, to)), true
	}
	built := t.builtFields(x)
	if built == nil || len(built) != len(to.Fields) || x.Type.Equal(to) {
		return duck.Coerce(x, to)
	}
	columns := make([]column, len(built))
	for i, field := range to.Fields {
		value, ok := t.coerce(at, built[i], field.Type)
		if !ok {
			return x, false
		}
		columns[i] = column{name: field.Name, value: value}
	}
	return t.pack(at, columns), true
}

// assign coerces x to a declared type, or refuses.
func (t *translator) assign(at syntax.Node, x duck.Expr, to typed.Type) duck.Expr {
	coerced, ok := t.coerce(at, x, to)
	if !ok {
		panic(t.reject(at, messages.New("translate.wrong_type", "type", x.Type.String(), "wanted", to.String())))
	}
	return coerced
}

func (t *translator) supertype(xs []duck.Expr) (typed.Type, bool) {
	xs = slices.DeleteFunc(slices.Clone(xs), func(x duck.Expr) bool { return x.Type.Is(typed.Null) })
	unlike := func(x duck.Expr) bool {
		return !x.Type.Is(typed.Struct) || len(x.Type.Fields) != len(xs[0].Type.Fields)
	}
	if len(xs) == 0 || slices.ContainsFunc(xs, unlike) {
		if rules, ok := t.coercion(); ok {
			return rules.Supertype(xs...)
		}
		return duck.Supertype(xs...)
	}
	common, ok := typed.Type{Kind: typed.Struct, Fields: slices.Clone(xs[0].Type.Fields)}, true
	for i := 0; ok && i < len(common.Fields); i++ {
		fields := make([]duck.Expr, len(xs))
		for j, x := range xs {
			fields[j] = t.field(x, i)
		}
		common.Fields[i].Type, ok = t.supertype(fields)
	}
	return common, ok
}

func (t *translator) unify(at syntax.Node, xs ...duck.Expr) ([]duck.Expr, bool) {
	for _, x := range xs {
		t.known(at, x.Type)
	}
	common, ok := t.supertype(xs)
	unified := make([]duck.Expr, len(xs))
	for i := 0; ok && i < len(xs); i++ {
		unified[i], ok = t.coerce(at, xs[i], common)
	}
	return unified, ok
}

// alike unifies the values that one construct may give.
func (t *translator) alike(at syntax.Node, construct string, xs []duck.Expr) []duck.Expr {
	unified, ok := t.unify(at, xs...)
	if !ok {
		xs = slices.DeleteFunc(xs, func(x duck.Expr) bool { return x.Type.Is(typed.Null) })
		xs = slices.CompactFunc(xs, func(a, b duck.Expr) bool { return a.Type.Equal(b.Type) })
		panic(t.reject(at, messages.New("translate.no_common_type", "construct", construct, "types", typeList(xs))))
	}
	return unified
}

func (t *translator) mismatch(at syntax.Node, operator string, xs ...duck.Expr) refusal {
	return t.reject(at, messages.New("translate.operator_mismatch", "operator", operator, "types", typeList(xs)))
}

func typeList(xs []duck.Expr) string {
	types := make([]string, len(xs))
	for i, x := range xs {
		types[i] = x.Type.String()
	}
	return strings.Join(types, ", ")
}

// longOperand is the length of SQL past which an operand is not written out twice.
const longOperand = 200

// once builds SQL that repeats some operands. Long ones are bound to a name first, so that nesting does not multiply them.
func (t *translator) once(build func(xs []duck.Expr) string, xs ...duck.Expr) string {
	if !slices.ContainsFunc(xs, func(x duck.Expr) bool { return len(x.SQL) > longOperand }) {
		return "(" + build(xs) + ")"
	}
	name, bound := t.alias(), make([]duck.Expr, len(xs))
	for i, x := range xs {
		bound[i] = duck.Expr{SQL: duck.Field(name, i), Type: x.Type}
	}
	return "list_extract(list_transform([" + packSQL(xs) + "], lambda " + name + ": " + build(bound) + "), 1)"
}
