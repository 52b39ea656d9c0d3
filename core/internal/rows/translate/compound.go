package translate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func packSQL(fields []duck.Expr) string {
	list := make([]string, len(fields))
	for i, field := range fields {
		list[i] = duck.FieldName(i) + " := " + field.SQL
	}
	return "struct_pack(" + strings.Join(list, ", ") + ")"
}

// pack builds a struct.
func (t *translator) pack(at syntax.Node, columns []column) duck.Expr {
	if len(columns) == 0 {
		panic(t.unsupported(at, "STRUCT()"))
	}
	of, values, size := typed.Type{Kind: typed.Struct}, make([]duck.Expr, len(columns)), 0
	for i, c := range columns {
		t.known(at, c.value.Type)
		of.Fields, values[i] = append(of.Fields, typed.Field{Name: c.name, Type: c.value.Type}), c.value
		if size += len(c.name) + len(c.value.Type.String()); size > maxType {
			panic(t.tooLarge(at))
		}
	}
	x := duck.Expr{SQL: packSQL(values), Type: of}
	t.spend(at, len(x.SQL)+size)
	t.structs[x.SQL+of.String()] = values
	return x
}

// builtFields returns the fields that x was built from, or nil when it is not a constructor.
func (t *translator) builtFields(x duck.Expr) []duck.Expr {
	if !x.Type.Is(typed.Struct) || !strings.HasPrefix(x.SQL, "struct_pack(") {
		return nil
	}
	return t.structs[x.SQL+x.Type.String()]
}

func (t *translator) field(x duck.Expr, position int) duck.Expr {
	if built := t.builtFields(x); built != nil {
		return built[position]
	}
	return duck.Expr{SQL: duck.Field(x.SQL, position), Type: x.Type.Fields[position].Type}
}

func fieldPositions(of typed.Type, name string) (positions []int) {
	for i, field := range of.Fields {
		if name != "" && strings.EqualFold(field.Name, name) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (t *translator) member(x duck.Expr, name *syntax.Name) duck.Expr {
	t.known(name, x.Type)
	if x.Type.Is(typed.JSON) {
		panic(t.unsupported(name, "JSON."+name.Text))
	}
	if t.Dialect.Queries.LooseFields && x.Type.Is(typed.Array) && x.Type.Element.Is(typed.Struct) {
		element := t.alias()
		each := t.member(duck.Expr{SQL: element, Type: *x.Type.Element}, name)
		if each.Type.Is(typed.Array) {
			panic(t.unsupported(name, "ARRAY<ARRAY>"))
		}
		return duck.Expr{SQL: "list_transform(" + x.SQL + ", lambda " + element + ": " + each.SQL + ")", Type: typed.ArrayOf(each.Type)}
	}
	if !x.Type.Is(typed.Struct) {
		panic(t.reject(name, messages.New("translate.no_fields", "name", name.Text, "type", x.Type.String())))
	}
	positions := fieldPositions(x.Type, name.Text)
	if len(positions) > 1 {
		panic(t.reject(name, messages.New("translate.ambiguous", "name", name.Text)))
	}
	if len(positions) == 1 {
		return computed(t.field(x, positions[0]))
	}
	var known []string
	for _, field := range x.Type.Fields {
		known = append(known, field.Name)
	}
	panic(t.reject(name, diag.Suggest(messages.New("translate.not_inside", "name", name.Text, "owner", x.Type.String()), name.Text, known)))
}

func (t *translator) members(x duck.Expr, names []*syntax.Name) duck.Expr {
	for _, name := range names {
		x = t.member(x, name)
	}
	return x
}

func (t *translator) structConstructor(s scope, n *syntax.Struct) duck.Expr {
	columns := make([]column, len(n.Fields))
	for i, field := range n.Fields {
		columns[i].value = t.expr(s, field.X)
		if !n.Tuple {
			columns[i].name = itemName(field)
		}
	}
	if n.Type != nil {
		return computed(t.assign(n, t.pack(n, columns), t.typeOf(n.Type)))
	}
	return t.pack(n, columns)
}

func (t *translator) arrayConstructor(s scope, n *syntax.Array) duck.Expr {
	elements, of := t.exprs(s, n.Elements...), typed.ArrayOf(typed.Of(typed.Null))
	if t.Dialect.Documents.Implicit {
		return t.at(n)(document.Array(elements))
	}
	if n.Type != nil {
		of = t.typeOf(n.Type)
		for i, element := range elements {
			elements[i] = t.assign(n.Elements[i], element, *of.Element)
		}
	} else if len(elements) > 0 {
		elements = t.alike(n, "ARRAY", elements)
		of = t.arrayType(n, elements[0].Type)
	}
	list := make([]string, len(elements))
	for i, element := range elements {
		list[i] = element.SQL
	}
	return duck.As("["+strings.Join(list, ", ")+"]", of)
}

func (t *translator) arrayType(at syntax.Node, element typed.Type) typed.Type {
	t.known(at, element)
	if element.Is(typed.Array) {
		panic(t.reject(at, messages.New("typed.nested_array")))
	}
	return typed.ArrayOf(element)
}

func (t *translator) index(s scope, n *syntax.Index) duck.Expr {
	x := t.expr(s, n.X)
	if x.Type.Is(typed.JSON) || n.Mode == "PATH" {
		return t.subscript(s, n, x)
	}
	if name, ok := n.Index.(*syntax.Literal); ok && name.Kind == syntax.StringLiteral && t.Dialect.Queries.LooseFields {
		return t.member(x, &syntax.Name{Span: name.Span, Text: name.Value})
	}
	index := t.assign(n.Index, t.expr(s, n.Index), typed.Of(typed.Int64))
	first, outside := 0, duck.Raise("translate.index_out_of_range")
	mode := cmp.Or(n.Mode, t.Dialect.Queries.IndexMode)
	if strings.HasSuffix(mode, "ORDINAL") {
		first = 1
	}
	if strings.HasPrefix(mode, "SAFE_") {
		outside = "NULL"
	}
	if x.Type.Is(typed.Struct) && index.Literal != nil {
		if position, err := strconv.Atoi(*index.Literal); err == nil && position >= first && position-first < len(x.Type.Fields) {
			return computed(t.field(x, position-first))
		}
	}
	if !x.Type.Is(typed.Array) {
		panic(t.reject(n, messages.New("translate.not_array", "clause", "[…]", "type", x.Type.String())))
	}
	return duck.As(t.once(func(xs []duck.Expr) string {
		return fmt.Sprintf("CASE WHEN %[1]s IS NULL THEN NULL WHEN %[2]s < %[3]d OR %[2]s >= len(%[1]s) + %[3]d THEN %[4]s ELSE list_extract(%[1]s, %[2]s + %[5]d) END",
			xs[0].SQL, xs[1].SQL, first, outside, 1-first)
	}, x, index), x.Type.Element.Settled())
}
