package jinja

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

// Args are the arguments of a call. A {% call %} block arrives as the keyword "caller".
type Args struct {
	Positional []Value
	Keywords   []Keyword
}

// Keyword is one named argument.
type Keyword struct {
	Name  string
	Value Value
	// Place covers name=value, or the **mapping that it came from.
	Place diag.Place
}

// Positional returns arguments that have no keywords.
func Positional(values ...Value) Args { return Args{Positional: values} }

// Keyword returns the named argument, or nil.
func (a Args) Keyword(name string) Value {
	for _, keyword := range a.Keywords {
		if keyword.Name == name {
			return keyword.Value
		}
	}
	return nil
}

// Unpack binds the arguments of the named function. params alternate a name and a target, which is a *Value,
// *string, *int, *int64, *float64, *bool (by truth), **List or **Dict. A name that ends in "?" is optional, and
// its target is left alone when it is not given; with "??", None also counts as not given.
func (a Args) Unpack(function string, params ...any) error {
	count := len(params) / 2
	if len(a.Positional) > count {
		return tooManyArguments(function, count, len(a.Positional))
	}
	used := 0
	for i := range count {
		spec, _ := params[2*i].(string)
		name := strings.TrimRight(spec, "?")
		value := a.Keyword(name)
		if value != nil {
			used++
		}
		if i < len(a.Positional) {
			if value != nil {
				return repeatedArgument(function, name)
			}
			value = a.Positional[i]
		}
		optional := len(spec) - len(name)
		if value == nil && optional == 0 {
			if err := a.unknownKeyword(function, params); err != nil {
				return err
			}
			return missingArgument(function, name)
		}
		if value == nil || optional == 2 && isNone(value) {
			continue
		}
		if wanted := store(params[2*i+1], value); wanted != "" {
			return wrongArgument(function, name, wanted, value)
		}
	}
	if used < len(a.Keywords) {
		return a.unknownKeyword(function, params)
	}
	return nil
}

func (a Args) unknownKeyword(function string, params []any) error {
	var names []string
	for i := 0; i < len(params); i += 2 {
		spec, _ := params[i].(string)
		names = append(names, strings.TrimRight(spec, "?"))
	}
	for _, keyword := range a.Keywords {
		if !slices.Contains(names, keyword.Name) {
			return unknownArgument(function, keyword, names)
		}
	}
	return nil
}

// store puts value in target, or returns the name of the type that it should have had.
func store(target any, value Value) (wanted string) {
	var ok bool
	switch target := target.(type) {
	case *Value:
		*target, ok = value, true
	case *bool:
		*target, ok = Truth(value), true
	case *string:
		*target, ok = asText(value)
		wanted = "str"
	case *int:
		*target, ok = asInt(value)
		wanted = "int"
	case *int64:
		var n int
		n, ok = asInt(value)
		*target, wanted = int64(n), "int"
	case *float64:
		*target, ok = asFloat(value)
		wanted = "float"
	case **List:
		*target, ok = value.(*List)
		wanted = "list"
	case **Dict:
		*target, ok = value.(*Dict)
		wanted = "dict"
	default:
		panic("jinja: Unpack was given a target of an unknown type")
	}
	if ok {
		return ""
	}
	return wanted
}

// asText reads an argument that must be a string. An Unknown passes for its placeholder.
func asText(v Value) (string, bool) {
	if u, ok := v.(*Unknown); ok {
		return u.Repr(), true
	}
	return asString(v)
}

// invocation is a call of one of Jinja's or Python's own functions. Its methods raise what they find wrong.
type invocation struct {
	name string
	Args
}

// bind takes params as Unpack does.
func (c invocation) bind(params ...any) { check(c.Unpack(c.name, params...)) }

// bindPositional is bind for the many functions of Python's that take no keywords.
func (c invocation) bindPositional(params ...any) {
	c.refuseKeywords()
	c.bind(params...)
}

// only gives the one positional argument.
func (c invocation) only() Value {
	if len(c.Positional) == 1 && len(c.Keywords) == 0 {
		return c.Positional[0]
	}
	var value Value
	c.bindPositional("value", &value)
	return value
}

func (c invocation) refuseKeywords() {
	if len(c.Keywords) > 0 {
		keyword := c.Keywords[0]
		panic(failAt(keyword.Place, messages.New("jinja.no_keywords", "function", c.name, "name", excerpt(keyword.Name))))
	}
}

// text gives v, the argument named param, which must be a string.
func (c invocation) text(param string, v Value) string {
	s, ok := asText(v)
	if !ok {
		panic(abort{wrongArgument(c.name, param, "str", v)})
	}
	return s
}

func (c invocation) invalid(param string) abort { return abort{invalidArgument(c.name, param)} }

func tooManyArguments(function string, most, given int) error {
	return failure(messages.New("jinja.too_many_arguments", "function", function, "most", most, "given", given))
}

func repeatedArgument(function, name string) error {
	return failure(messages.New("jinja.repeated_argument", "function", function, "name", name))
}

func missingArgument(function, name string) error {
	return failure(messages.New("jinja.missing_argument", "function", function, "name", name))
}

func unknownArgument(function string, keyword Keyword, known []string) error {
	problem := messages.New("jinja.unknown_argument", "function", function, "name", excerpt(keyword.Name))
	return failure(diag.Suggest(problem, keyword.Name, known)).At(keyword.Place)
}

func wrongArgument(function, name, wanted string, got Value) error {
	if u, ok := got.(Undefined); ok {
		return failure(u.problem())
	}
	if is[BigInt](got) && (wanted == "int" || wanted == "float") {
		return invalidArgument(function, name)
	}
	return failure(messages.New("jinja.wrong_argument", "function", function, "name", name, "wanted", wanted, "got", got.TypeName()))
}

func invalidArgument(function, name string) error {
	return failure(messages.New("jinja.invalid_argument", "function", function, "name", name))
}
