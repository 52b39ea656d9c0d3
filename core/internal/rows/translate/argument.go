package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (t *translator) arguments(s scope, args []syntax.Expr, c *duck.Call) {
	if len(args) == 1 {
		if star, ok := args[0].(*syntax.Star); ok && star.Of == nil && star.Except == nil && star.Replace == nil {
			if c.Star = true; c.Name != "count" || c.Distinct {
				panic(t.reject(star, messages.New("translate.not_a_value")))
			}
			return
		}
	}
	for i, arg := range args {
		if t.isUnit(c.Name, args, i) {
			c.Args = append(c.Args, duck.Argument{Part: t.unit(datePart(arg))})
		} else if pair, ok := arg.(*syntax.NamedValue); ok {
			value := t.argument(s, pair.Value)
			value.Name = strings.ToLower(pair.Name.Text)
			c.Args = append(c.Args, value)
		} else {
			c.Args = append(c.Args, t.argument(s, arg))
		}
	}
	if i := slices.IndexFunc(c.Args, func(a duck.Argument) bool { return a.Interval }); i >= 0 {
		f, _ := t.function(c.Name)
		if _, takesIntervals := temporal.Functions()[c.Name]; f.core && !takesIntervals {
			panic(t.unsupported(args[i], "INTERVAL"))
		}
	}
}

// argument translates a value or an interval.
func (t *translator) argument(s scope, n syntax.Expr) duck.Argument {
	if arg, ok := t.hole(n); ok {
		return arg
	}
	interval, ok := unparen(n).(*syntax.Interval)
	if !ok || t.standard() {
		return duck.Argument{Expr: t.expr(s, n)}
	}
	if interval.ToUnit != "" {
		panic(t.unsupported(n, "INTERVAL … "+interval.Unit+" TO "+interval.ToUnit))
	}
	return duck.Argument{Expr: t.expr(s, interval.X), Part: interval.Unit, Interval: true}
}

// isUnit reports whether one of a function's arguments is a bare date part rather than an expression.
func (t *translator) isUnit(name string, args []syntax.Expr, position int) bool {
	if t.Dialect.Queries.QuotedUnits || datePart(args[position]) == "" {
		return false
	}
	f, _ := t.function(name)
	return f.takesUnit(position, len(args)) || f.core && typed.Lookup(name, nil).Position(typed.Unit) == position
}

// datePart spells such as DAY or WEEK(MONDAY), and is empty for an expression of another shape.
func datePart(n syntax.Expr) string {
	switch n := n.(type) {
	case *syntax.Path:
		if len(n.Parts) == 1 {
			return strings.ToUpper(n.Parts[0].Text)
		}
	case *syntax.Call:
		if datePart(n.Name) == "WEEK" && len(n.Args) == 1 {
			return "WEEK(" + datePart(n.Args[0]) + ")"
		}
	}
	return ""
}

// extract is the dialect's function "extract" of a unit and a value, or else its "date_part".
func (t *translator) extract(s scope, n *syntax.Extract) duck.Expr {
	part := datePart(n.Part)
	if text, ok := n.Part.(*syntax.Literal); ok && text.Kind == syntax.StringLiteral && t.standard() {
		part = text.Value
	}
	if part == "" {
		panic(t.reject(n.Part, messages.New("translate.not_a_date_part")))
	}
	f, ok := t.function("extract")
	if !ok {
		f, ok = t.function("date_part")
	}
	if !ok {
		panic(t.unsupported(n, "EXTRACT"))
	}
	c := t.newCall("extract")
	c.Args = []duck.Argument{{Part: t.unit(part)}, {Expr: t.expr(s, n.X)}}
	if n.Zone != nil {
		c.Args = append(c.Args, duck.Argument{Expr: t.expr(s, n.Zone)})
	}
	return t.apply(n, f, c)
}
