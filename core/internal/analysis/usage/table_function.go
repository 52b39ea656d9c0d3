package usage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// tableFunction reads a call in FROM, which most often makes a row of each element of an array.
func (u *Usage) tableFunction(call *syntax.Call, alias string, here *scope) *relation {
	name := typed.Resolve(call).Name
	if len(call.Args) == 0 {
		return &relation{}
	}
	if inner, ok := call.Args[0].(*syntax.Call); ok && name == "table" {
		return u.tableFunction(inner, alias, here)
	}
	args, path := u.tableArguments(call, here)
	position := value{dataType: typed.Int64}
	switch name = strings.TrimSuffix(name, "_outer"); {
	case name == "flatten":
		whole := args[0].document().at(path)
		return &relation{names: strings.Fields("seq key path index value this"), values: []value{position, {}, {}, position, u.flattened(whole), whole}}
	case name == "split_to_table":
		args[0].is(typed.String)
		return &relation{names: strings.Fields("seq index value"), values: []value{position, position, {from: args[0].from}}}
	case strings.Contains(name, "_array_elements"):
		element := u.flattened(args[0].document())
		return &relation{names: []string{"value", alias}, values: []value{element, element}}
	case name == "posexplode":
		return &relation{names: []string{"pos", "col"}, values: []value{position, u.flattened(args[0])}}
	case name == "explode":
		return &relation{names: []string{"col"}, values: []value{u.flattened(args[0])}}
	case name == "unnest":
		found := &relation{}
		for _, array := range args {
			found.names, found.values = append(found.names, alias), append(found.values, u.flattened(array))
		}
		return found
	}
	return &relation{names: []string{alias}, values: []value{{from: args[0].from}}}
}

// tableArguments puts the argument named input first, and gives the one named path.
func (u *Usage) tableArguments(call *syntax.Call, here *scope) (args []value, path string) {
	for _, argument := range call.Args {
		named, isNamed := argument.(*syntax.NamedValue)
		if !isNamed {
			args = append(args, u.value(argument, here))
			continue
		}
		v := u.value(named.Value, here)
		if strings.EqualFold(named.Name.Text, "path") && v.literal != nil {
			path = *v.literal
		}
		at := len(args)
		if strings.EqualFold(named.Name.Text, "input") {
			at = 0
		}
		args = slices.Insert(args, at, v)
	}
	return args, path
}

// literalRows reads VALUES.
func (u *Usage) literalRows(list *syntax.Values, here *scope) *relation {
	result := &relation{}
	for _, row := range list.Rows {
		for i, item := range row.Fields {
			if i == len(result.values) {
				result.names, result.values = append(result.names, "column"+strconv.Itoa(i+1)), append(result.values, value{})
			}
			result.values[i] = either(result.values[i], u.value(item.X, here))
		}
	}
	return result
}

// renamed gives a relation's first columns the names of a list such as t(a, b).
func renamed(r *relation, names []*syntax.Name) *relation {
	if len(names) == 0 {
		return r
	}
	result := *r
	result.names, result.values = slices.Clone(r.names), slices.Clone(r.values)
	for i, name := range names {
		if i == len(result.names) {
			result.names, result.values = append(result.names, ""), append(result.values, value{})
		}
		result.names[i] = name.Text
	}
	return &result
}
