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
	long, decoded, err := j.hold(value)
	return variableOf(decoded, value.Type, long), err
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
	long, decoded, err := j.hold(value)
	if err != nil {
		return err
	}
	parts, _ := decoded.(structValue)
	parts = append(parts, make(structValue, len(positions)-len(parts))...) // Each field of a NULL is NULL.
	for i, position := range positions {
		field := ""
		if long != "" {
			field = duck.As(duck.Field(long, i), wanted[i].Type).SQL
		}
		j.variables[position] = variableOf(parts[i], wanted[i].Type, field)
		j.variables[position].name = wanted[i].Name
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

// variableOf is a variable that has a decoded value: as a literal, unless long is SQL for it.
func variableOf(decoded any, of typed.Type, long string) variable {
	v := variable{value: duck.Expr{SQL: long, Type: of}, text: cellText(decoded, of)}
	if long == "" {
		v.value.SQL, _ = literalOf(decoded, of) // It was decoded as this type.
	}
	return v
}

// hold evaluates a value once, and decodes it. A result that is too long for a literal stays in DuckDB, in a variable
// that is named after the query, and long is SQL for that.
func (j *job) hold(value duck.Expr) (long string, decoded any, err error) {
	const longestLiteral = 1000
	text := func(sql string) string {
		return "SELECT " + encode("v", value.Type) + " FROM (SELECT " + duck.As(sql, value.Type).SQL + " AS v)"
	}
	rows, err := j.fetch(text(value.SQL))
	if err == nil && rows[0][0] != nil && len(*rows[0][0]) > longestLiteral {
		name := "v" + j.digest(value.SQL)
		long, j.longValues = duck.As("getvariable('"+name+"')", value.Type).SQL, append(j.longValues, name)
		rows, err = j.query("SET VARIABLE " + name + " = (SELECT " + value.SQL + ");\n" + text(long))
	}
	if err != nil {
		return "", nil, err
	}
	decoded, err = decode(rows[0][0], value.Type)
	return long, decoded, err
}
