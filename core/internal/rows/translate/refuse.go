package translate

import (
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

const (
	maxDepth   = 1000
	maxColumns = 10_000
	// maxSQL bounds each piece of SQL, and maxWork their sum: an operand may be repeated, so both can double at each level.
	maxSQL  = 1 << 20
	maxWork = 64 << 20
	// maxType bounds the spelling of a struct's type, which can double too.
	maxType = 1 << 16
)

// refusal is what the translator unwinds with.
type refusal struct {
	err      error
	tooLarge bool
}

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case refusal:
		*err = r.err
	default:
		panic(r)
	}
}

// refuse gives err the place of n. Within a temporary function, which another text may define, that is the call.
func (t *translator) refuse(n syntax.Node, err error) refusal {
	if len(t.inlining) > 0 {
		n = t.inlining[0]
	}
	if e, ok := errors.AsType[*diag.Error](err); ok {
		e.Message = e.Message.With("warehouse", t.warehouse)
		e.Place = diag.Place{Source: t.Source, Start: n.Range().Start, End: n.Range().End}
	}
	return refusal{err: err}
}

func (t *translator) reject(n syntax.Node, message messages.Text) refusal {
	return t.refuse(n, duck.Reject(message))
}

func (t *translator) unsupported(n syntax.Node, feature string) refusal {
	return t.refuse(n, duck.Unsupported(feature))
}

// absent refuses syntax that the warehouse does not have.
func (t *translator) absent(n syntax.Node, feature string) refusal {
	return t.reject(n, messages.New("translate.not_allowed", "feature", feature))
}

func (t *translator) tooLarge(n syntax.Node) refusal {
	r := t.refuse(n, diag.New(duck.UnsupportedSQL, messages.New("translate.too_large")))
	r.tooLarge = true
	return r
}

// at returns a function that takes a library's answer, and refuses at n if that is an error.
func (t *translator) at(n syntax.Node) func(duck.Expr, error) duck.Expr {
	return func(x duck.Expr, err error) duck.Expr {
		if err != nil {
			panic(t.refuse(n, err))
		}
		return x
	}
}

func (t *translator) requireParsed(root syntax.Node) {
	if unknown := syntax.FirstUnknown(root); unknown != nil {
		err := diag.New(duck.UnsupportedSQL, unknown.Reason)
		if unknown.Invalid && t.surelyInvalid(unknown) {
			err = diag.New(duck.QueryError, messages.New("translate.syntax", "reason", unknown.Reason))
		}
		panic(t.refuse(&syntax.Unknown{Span: unknown.Problem}, err))
	}
}

// surelyInvalid doubts the parser in other dialects, where a word out of place may be syntax that it does not know.
func (t *translator) surelyInvalid(n *syntax.Unknown) bool {
	if !t.standard() || t.Source == nil || n.Problem.End > len(t.Source.Text) {
		return true
	}
	problem, whole := t.Source.Text[n.Problem.Start:n.Problem.End], t.Source.Text[min(n.Start, n.Problem.Start):max(n.End, n.Problem.End)]
	return slices.Contains([]string{"", ")", ",", ";", "and", "or", "from", "where"}, strings.ToLower(problem)) && !strings.Contains(whole, "(") ||
		!t.Dialect.Queries.Qualify && strings.Contains(strings.ToLower(whole), "qualify")
}

func (t *translator) enter(n syntax.Node) {
	if t.depth++; t.depth > maxDepth {
		panic(t.tooLarge(n))
	}
}

func (t *translator) leave(n syntax.Node, sql string) {
	t.depth--
	t.spend(n, len(sql))
}

// spend accounts for a piece of SQL of some size.
func (t *translator) spend(n syntax.Node, size int) {
	const leastCost = 64
	if t.spent += size + leastCost; size > maxSQL || t.spent > maxWork {
		panic(t.tooLarge(n))
	}
}
