package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

type variable struct {
	name  string
	value duck.Expr
	text  *string
}

func (v variable) field() typed.Field { return typed.Field{Name: v.name, Type: v.value.Type} }

func (j *job) variableAt(name string) int {
	return slices.IndexFunc(j.variables, func(v variable) bool { return strings.EqualFold(v.name, name) })
}

func (j *job) shownVariables() scenario.Object {
	var shown scenario.Object
	for _, v := range j.variables {
		member := scenario.Member{Key: v.name}
		if v.text != nil {
			member.Value = *v.text
		}
		shown = append(shown, member)
	}
	return shown
}

func (j *job) declare(n *syntax.Declare) error {
	initial, err := j.initialValue(n)
	if err != nil {
		return err
	}
	variables := slices.Clone(j.variables)
	for _, name := range n.Names {
		if slices.ContainsFunc(variables, func(v variable) bool { return strings.EqualFold(v.name, name.Text) }) {
			return j.reject(name, messages.New("emulate.redeclared", "name", name.Text))
		}
		initial.name = name.Text
		variables = append(variables, initial)
	}
	j.variables = variables
	return nil
}

func (j *job) initialValue(n *syntax.Declare) (variable, error) {
	var err error
	value := duck.Expr{SQL: "NULL", Type: typed.Of(typed.Null)}
	if n.Default != nil {
		if value, err = j.expr(n.Default); err != nil {
			return variable{}, err
		}
	}
	declared := typed.Field{Name: n.Names[0].Text, Type: value.Type.Settled()}
	if n.Type != nil {
		if declared.Type, err = j.environment().Type(n.Type); err != nil {
			return variable{}, j.at(n.Type, err)
		}
	}
	if value, err = j.convert(value, declared); err != nil || n.Default == nil {
		return variable{value: value}, err
	}
	held, decoded, err := j.hold(value)
	return variable{value: held, text: cellText(decoded, held.Type)}, err
}

func (j *job) set(n *syntax.Assignment) error {
	tuple, isTuple := tupleOf(n.Target)
	positions, wanted := make([]int, len(tuple)), make([]typed.Field, len(tuple))
	for i, target := range tuple {
		path, ok := target.(*syntax.Path)
		if !ok || len(path.Parts) != 1 {
			return j.at(target, duck.Unsupported("SET "+j.text(target)))
		}
		if positions[i] = j.variableAt(path.Parts[0].Text); positions[i] < 0 {
			return j.reject(target, messages.New("emulate.undeclared", "name", path.Parts[0].Text))
		}
		wanted[i] = j.variables[positions[i]].field()
	}
	value, err := j.assignedValues(n.Value, wanted, isTuple)
	if err != nil {
		return err
	}
	held, decoded, err := j.hold(value)
	if err != nil {
		return err
	}
	parts, _ := decoded.(structValue)
	for i, position := range positions {
		v := &j.variables[position]
		v.value, v.text = duck.As(duck.Field(held.SQL, i), wanted[i].Type), nil
		if i < len(parts) {
			v.text = cellText(parts[i], wanted[i].Type)
		}
	}
	return nil
}

// assignedValues gives a struct with a field for each variable.
func (j *job) assignedValues(x syntax.Expr, wanted []typed.Field, isTuple bool) (duck.Expr, error) {
	sources := []syntax.Expr{x}
	if isTuple {
		if constructor, ok := x.(*syntax.Struct); ok && constructor.Type == nil && len(constructor.Fields) == len(wanted) {
			// Taken one by one, literals keep their looser rules.
			sources, _ = tupleOf(x)
		} else {
			return j.converted(x, typed.Field{Name: variableNames(wanted), Type: typed.Type{Kind: typed.Struct, Fields: wanted}})
		}
	}
	fields := make([]string, len(sources))
	for i, source := range sources {
		value, err := j.converted(source, wanted[i])
		if err != nil {
			return duck.Expr{}, err
		}
		fields[i] = duck.FieldName(i) + " := " + value.SQL
	}
	return duck.Expr{SQL: "struct_pack(" + strings.Join(fields, ", ") + ")", Type: typed.Type{Kind: typed.Struct, Fields: wanted}}, nil
}

func (j *job) converted(x syntax.Expr, to typed.Field, ranges ...translate.Range) (duck.Expr, error) {
	value, err := j.expr(x, ranges...)
	if err != nil {
		return duck.Expr{}, err
	}
	value, err = j.convert(value, to)
	return value, j.at(x, err)
}

func variableNames(fields []typed.Field) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// tupleOf gives what is in the brackets, or else x alone.
func tupleOf(x syntax.Expr) (parts []syntax.Expr, bracketed bool) {
	switch n := x.(type) {
	case *syntax.Paren:
		return []syntax.Expr{n.X}, true
	case *syntax.Struct:
		for _, item := range n.Fields {
			parts = append(parts, item.X)
		}
		if parts != nil {
			return parts, true
		}
	}
	return []syntax.Expr{x}, false
}

// hold evaluates a value once. It returns an expression for the result, and the result decoded.
// That is a literal, or for a long result a variable in DuckDB that is named after the query.
func (j *job) hold(value duck.Expr) (held duck.Expr, decoded any, err error) {
	const longestLiteral = 1000
	text := func(x duck.Expr) string {
		return "SELECT " + encode("v", x.Type) + " FROM (SELECT " + duck.As(x.SQL, x.Type).SQL + " AS v)"
	}
	held.Type = value.Type
	rows, err := j.fetch(text(value))
	if err == nil && rows[0][0] != nil && len(*rows[0][0]) > longestLiteral {
		name := "v" + j.digest(value.SQL)
		held, j.longValues = duck.As("getvariable('"+name+"')", value.Type), append(j.longValues, name)
		rows, err = j.query("SET VARIABLE " + name + " = (SELECT " + value.SQL + ");\n" + text(held))
	}
	if err != nil {
		return held, nil, err
	}
	if decoded, err = decode(rows[0][0], value.Type); held.SQL == "" {
		held.SQL, _ = literalOf(decoded, value.Type) // It was decoded as this type.
	}
	return held, decoded, err
}
