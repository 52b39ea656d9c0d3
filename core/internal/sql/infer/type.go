package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// keepMembers are GoogleSQL's functions that give their first argument's struct, or an array of it.
var keepMembers = []string{"array_agg", "any_value", "max_by", "min_by"}

// value gives the type and members of an expression, as far as the text settles them.
func (in *inferrer) value(x syntax.Expr, from scope) field {
	switch x := x.(type) {
	case *syntax.Paren:
		return in.value(x.X, from)
	case *syntax.Path:
		return in.resolve(x, from)
	case *syntax.Field:
		return in.member(in.value(x.X, from).members, x.Name)
	case *syntax.Struct:
		var f field
		for _, item := range x.Fields {
			if x.Type == nil {
				f.members = append(f.members, in.item(item, from))
			}
		}
		return f
	case *syntax.Array:
		return in.array(x, from)
	case *syntax.Subquery:
		if selected, ok := x.Query.Body.(*syntax.Select); ok && selected.As == "STRUCT" && x.Kind != "EXISTS" {
			return field{members: in.query(x.Query)}
		}
	case *syntax.Call:
		if in.dialect.Catalog == nil && len(x.Args) > 0 && len(x.Name.Parts) == 1 && slices.Contains(keepMembers, strings.ToLower(x.Name.Last().Text)) {
			// The argument is worked out again for its type, which doubles at each level.
			if !in.afford(1) {
				return field{}
			}
			if argument := in.value(x.Args[0], from); argument.members != nil {
				return field{members: argument.members}
			}
		}
	case *syntax.Index:
		// array_agg(row order by …)[offset(0)] is how one row is picked from each group.
		call, ok := x.X.(*syntax.Call)
		if ok && in.dialect.Catalog == nil && len(call.Args) == 1 && strings.EqualFold(strings.Join(call.Name.Names(), "."), "array_agg") {
			return in.value(call.Args[0], from)
		}
	}
	return field{Column: scenario.Column{Type: in.scalarType(x, from)}}
}

func (in *inferrer) array(n *syntax.Array, from scope) (f field) {
	if n.Type != nil || in.dialect.Catalog != nil {
		return f
	}
	for i, x := range n.Elements {
		element := in.value(x, from)
		if i == 0 {
			f = element
		} else if element.Type != f.Type {
			f.Type = ""
		}
	}
	if f.Type != "" {
		f.Type = "ARRAY<" + f.Type + ">"
	}
	return f
}

func (in *inferrer) member(fields row, name *syntax.Name) field {
	if i := in.find(fields, name.Text); i >= 0 {
		return fields[i]
	}
	return field{}
}

// resolve prefers a table to a column of the same name, except for a lone name outside GoogleSQL.
func (in *inferrer) resolve(n *syntax.Path, from scope) field {
	f := in.member(from.columns, n.Parts[0])
	if i := in.find(from.tables, n.Parts[0].Text); i >= 0 && (f.Name == "" || len(n.Parts) > 1 || !in.dialect.Has(syntax.PostgresSyntax)) {
		f = from.tables[i]
	}
	for _, part := range n.Parts[1:] {
		f = in.member(f.members, part)
	}
	return f
}

func (in *inferrer) scalarType(x syntax.Expr, from scope) string {
	switch x := x.(type) {
	case *syntax.Cast:
		return in.typeName(x.Type)
	case *syntax.TypedLiteral:
		return in.typeName(x.Type)
	case *syntax.Is, *syntax.In, *syntax.Between:
		return in.typeName(&syntax.Type{Name: "BOOL"})
	case *syntax.Literal:
		if x.Kind != syntax.NullLiteral && in.dialect.Catalog == nil {
			return string(x.Kind)
		}
	case *syntax.Call:
		if len(x.Name.Parts) == 1 {
			return in.callType(x, from)
		}
	}
	return ""
}

func (in *inferrer) typeName(n *syntax.Type) string {
	if in.dialect.Catalog != nil {
		return in.castType(n)
	}
	kind := typed.GoogleNamed(n.Name)
	if n.Parameters != nil || diag.HasPlaceholder(n.Name) || kind.HasParts() {
		return ""
	}
	return cmp.Or(string(kind), n.Name)
}

func (in *inferrer) callType(n *syntax.Call, from scope) string {
	f, catalog := typed.Resolve(n), in.dialect.Catalog
	switch {
	case f.Certain == typed.Nowhere, f.Certain == typed.InGoogleSQL && catalog != nil:
		return ""
	case f.Gives == typed.Int64 && catalog != nil:
		own := catalog.Rank
		if strings.HasPrefix(f.Name, "count") {
			own = catalog.Count
		}
		return cmp.Or(own, in.typeName(&syntax.Type{Name: "BIGINT"}))
	case f.Gives == typed.Array:
		return typed.ArrayOf(typed.Of(f.Element)).String()
	case f.Gives != typed.Unknown:
		return in.typeName(&syntax.Type{Name: string(f.Gives)})
	case len(n.Args) > 0:
		// A date function may coerce an argument of another type than its own, which then says nothing of the result.
		if first := in.value(n.Args[0], from).Type; len(n.Args) == 1 || first == string(f.Parameter(0).Kind) {
			return first
		}
	}
	return ""
}

// castType is the type of a column that is cast to n, or "".
func (in *inferrer) castType(n *syntax.Type) string {
	var sizes []string
	for _, parameter := range n.Parameters {
		size, ok := parameter.(*syntax.Literal)
		if !ok || size.Kind != syntax.IntLiteral {
			return ""
		}
		sizes = append(sizes, size.Value)
	}
	parameters := ""
	if sizes != nil {
		parameters = "(" + strings.Join(sizes, ",") + ")"
	}
	// Redshift works out the width of an unsized string from what is cast.
	spelled, known := in.dialect.CatalogType(n.Name, parameters)
	if !known || sizes == nil && strings.HasPrefix(spelled, "character") {
		return ""
	}
	return spelled
}
