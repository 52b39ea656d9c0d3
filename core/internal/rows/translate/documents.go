package translate

import (
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// beforeCast takes a value into or out of a document, and then as far toward a type as the dialect's own conversions do.
func (t *translator) beforeCast(at syntax.Node, x duck.Expr, to typed.Type, safe bool) duck.Expr {
	switch documents := t.Dialect.Documents; {
	case x.Type.Is(typed.Null) || x.Type.Is(typed.JSON) == to.Is(typed.JSON):
	case to.Is(typed.Array) && documents.Unwrap != nil && !safe:
		return t.documentAsArray(at, x, to)
	case to.Is(typed.JSON) && documents.Wrap == nil, x.Type.Is(typed.JSON) && documents.Unwrap == nil, to.Kind.HasParts():
		panic(t.unsupported(at, "CAST("+x.Type.String()+" AS "+to.String()+")"))
	case to.Is(typed.JSON):
		return t.at(at)(documents.Wrap(x, safe))
	default:
		x = t.at(at)(documents.Unwrap(x, to, safe))
	}
	if t.Dialect.BeforeCast == nil {
		return x
	}
	return t.at(at)(t.Dialect.BeforeCast(x, to, safe))
}

// documentOrder is what a document sorts by.
func (t *translator) documentOrder(at syntax.Node, x duck.Expr) duck.Expr {
	if t.rules.Unwrap == nil {
		panic(t.unsupported(at, "ORDER BY JSON"))
	}
	return document.Order(x)
}

// documentAsArray casts an array in a document element by element.
func (t *translator) documentAsArray(at syntax.Node, x duck.Expr, to typed.Type) duck.Expr {
	name := t.alias()
	element := t.castTo(at, duck.Expr{SQL: name, Type: x.Type}, standard.Target{Type: *to.Element}, false)
	return duck.As("list_transform("+document.List(x).SQL+", lambda "+name+": "+element.SQL+")", to)
}

// subscript reads into a document. Where paths may be written on a string, it is parsed first.
func (t *translator) subscript(s scope, n *syntax.Index, x duck.Expr) duck.Expr {
	documents, key := t.Dialect.Documents, t.expr(s, n.Index)
	switch {
	case n.Mode == "PATH" && x.Type.Is(typed.String) && documents.StringPath != nil:
		return t.at(n)(documents.StringPath(x, *key.Literal))
	case !documents.Subscripts || !x.Type.Is(typed.JSON, typed.Null):
		panic(t.unsupported(n, x.Type.String()+"[…]"))
	case n.Mode == "PATH":
		return t.at(n)(document.Path(duck.As(x.SQL, typed.Of(typed.JSON)), *key.Literal))
	}
	return t.at(n)(document.Get(duck.As(x.SQL, typed.Of(typed.JSON)), key, false))
}
