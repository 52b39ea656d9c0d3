package translate

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// expansion is a call of an overload whose body is being translated.
type expansion struct {
	dialect *dialect.Dialect
	args    []duck.Argument
}

// body is an overload's meaning, in which the parameter @a0 is the first argument.
type body struct {
	root syntax.Expr
	// uses counts the times that each argument appears.
	uses        []int
	hasSubquery bool
}

var (
	holeOrString = lazy.Regexp(`'(?:[^'\\]|\\.)*'|\$\d+|,?\s*\$\*`)
	calledName   = lazy.Regexp(`(?i)\(\s*select\b|\w+\(`)
)

// classOf is the class of the functions that a body calls before any subquery.
func classOf(d *dialect.Dialect, gives string) (class duck.Class) {
	for _, found := range calledName().FindAllStringIndex(gives, -1) {
		if gives[found[0]] == '(' || strings.HasPrefix(strings.ToLower(gives[found[1]:]), "select") {
			break
		}
		f, _ := inBody(d, strings.ToLower(gives[found[0]:found[1]-1]))
		class = max(class, f.Class)
	}
	return class
}

// spell fills the holes of an overload's body: a unit as it is, and a value as a parameter.
func (o *overload) spell(args []duck.Argument) string {
	one := func(i int) string {
		if i >= 0 && i < len(args) && o.parameter(i).isUnit {
			return args[i].Part
		}
		return "@a" + strconv.Itoa(i)
	}
	return holeOrString().ReplaceAllStringFunc(o.gives, func(hole string) string {
		if before, isRest := strings.CutSuffix(hole, "$*"); isRest {
			var rest []string
			for i := len(o.takes) - 1; i < len(args); i++ {
				rest = append(rest, one(i))
			}
			if rest == nil {
				return ""
			}
			return before + strings.Join(rest, ", ")
		}
		position, err := strconv.Atoi(strings.TrimPrefix(strings.Trim(hole, "'"), "$"))
		switch {
		case hole[0] == '$':
			return one(position - 1)
		case err == nil && hole[1] == '$' && !strings.HasPrefix(one(position-1), "@"):
			return "'" + one(position-1) + "'"
		}
		return hole
	})
}

// body returns nil where the units make no expression of it.
func (o *overload) body(args []duck.Argument) *body {
	const mostKept = 16
	key := strconv.Itoa(len(args))
	for _, arg := range args {
		key += " " + arg.Part
	}
	if known, ok := o.bodies.Load(key); ok {
		return known.(*body)
	}
	root, ok := syntax.ParseExpr(o.spell(args), syntax.GoogleSQL)
	if !ok {
		return nil
	}
	b := &body{root: root, uses: make([]int, len(args))}
	syntax.Inspect(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Query:
			b.hasSubquery = true
		case *syntax.Parameter:
			if i := holePosition(n); i >= 0 && i < len(args) {
				b.uses[i]++
			} else {
				ok = false
			}
		}
		return true
	})
	if !ok {
		return nil
	}
	if len(args) <= mostKept {
		o.bodies.Store(key, b)
	}
	return b
}

func holePosition(n *syntax.Parameter) int {
	position, _ := strconv.Atoi(strings.TrimPrefix(n.Text, "@a"))
	return position
}

// hole returns the argument that an expression stands for in an overload's body.
func (t *translator) hole(n syntax.Expr) (duck.Argument, bool) {
	if parameter, ok := n.(*syntax.Parameter); ok && t.expanding != nil {
		return t.expanding.args[holePosition(parameter)], true
	}
	return duck.Argument{}, false
}

// expand translates an overload's body as GoogleSQL, with the arguments in their holes.
func (t *translator) expand(n syntax.Node, o *overload, c duck.Call, args []duck.Argument) duck.Expr {
	if o.gives == dialect.Refused {
		panic(t.refuse(n, duck.Mismatch(c)))
	}
	b := o.body(args)
	if b == nil {
		panic(t.unsupported(n, signature(function{overloads: []*overload{o}}, c)))
	}
	var bound []duck.Expr
	var name string
	// An aggregate is never its own argument, and DuckDB allows no subquery in a lambda.
	if o.class == duck.Scalar && !b.hasSubquery && b.repeatsLong(args) {
		name = t.alias()
		for i, arg := range args {
			if b.uses[i] > 1 && len(arg.SQL) > longOperand || strings.Contains(arg.SQL, "SELECT ") || strings.Contains(arg.SQL, " OVER (") {
				args[i].SQL, bound = duck.Field(name, len(bound)), append(bound, arg.Expr)
			}
		}
	}
	x := t.inBody(n, b, c, args)
	if strings.Contains(o.gives, "error('')") {
		// The body refuses an argument; the user called no ERROR.
		x.SQL = strings.ReplaceAll(x.SQL, duck.Raise("scalar.error_called"), duck.Raise("scalar.bad_argument"))
	}
	if bound != nil {
		x.SQL = "list_extract(list_transform([" + packSQL(bound) + "], lambda " + name + ": " + x.SQL + "), 1)"
	}
	return x
}

func (b *body) repeatsLong(args []duck.Argument) bool {
	for i, arg := range args {
		if b.uses[i] > 1 && arg.Literal == nil && len(arg.SQL) > longOperand {
			return true
		}
	}
	return false
}

func (t *translator) inBody(n syntax.Node, b *body, c duck.Call, args []duck.Argument) duck.Expr {
	env, inlining := t.Environment, t.inlining
	defer func() {
		t.Environment, t.inlining, t.expanding = env, inlining, nil
		if r := recover(); r != nil {
			panic(blamed(r, strings.ToUpper(c.Name)))
		}
	}()
	t.expanding, t.inlining = &expansion{t.Dialect, args}, append(slices.Clip(inlining), n)
	t.Dialect, t.Function, t.Variable = googleSQL, nil, nil
	return t.expr(scope{from: &source{}, call: &c}, b.root)
}

// blamed makes a refusal from within a body name the function that the user called.
func blamed(r any, name string) any {
	refused, _ := r.(refusal)
	if e, ok := errors.AsType[*diag.Error](refused.err); ok && !refused.tooLarge {
		e.Message = messages.New("translate.in_call", "function", name, "problem", e.Message.With("function", name))
	}
	return r
}

// inheritedCall translates an aggregate or a window function in a body, with the clauses of the user's call.
func (t *translator) inheritedCall(s scope, n *syntax.Call, f function, name string) duck.Expr {
	c := *s.call
	c.Name, c.Args, c.Star, c.Distinct, c.Nulls = name, nil, false, c.Distinct || n.Distinct, cmp.Or(n.Nulls, c.Nulls)
	t.arguments(s, n.Args, &c)
	if n.OrderBy != nil {
		c.OrderBy = t.aggregateOrder(s, n, c)
	}
	if n.Limit != nil {
		c.Limit = new(t.count(s, n.Limit, "LIMIT"))
	}
	return t.at(n)(t.translated(f, c))
}
