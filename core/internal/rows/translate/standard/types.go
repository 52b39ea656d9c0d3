package standard

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Target is a type with the limits that a cast to it applies.
type Target struct {
	typed.Type
	// length is the most characters of a string, or 0.
	length int
	// padded is a CHAR.
	padded bool
}

// isSingle reports whether a type is a float of 32 bits, which is held as the double that has its shortest digits.
func isSingle(t typed.Type) bool { return t.Is(typed.Float64) && t.Size.Bits == 32 }

var integerBits = map[string]uint8{"INT8": 8, "INT16": 16, "INT32": 32, "INT64": 64}

// Type resolves a type, given the warehouse's names for ours.
func (r Rules) Type(names map[string]string, n *syntax.Type) (Target, error) {
	if n.Element != nil || n.Fields != nil {
		return r.compound(names, n)
	}
	name, defaults, _ := strings.Cut(strings.TrimSuffix(names[n.Name], ")"), "(")
	if name == "" {
		return Target{}, duck.Unsupported(n.Name)
	}
	sizes, ok := parameters(n, defaults)
	if !ok {
		return Target{}, duck.Unsupported(n.Name + "(…)")
	}
	of := Target{Type: typed.Of(typed.Kind(name))}
	switch name {
	case "INT8", "INT16", "INT32", "INT64":
		if of.Kind = typed.Int64; !r.WholeDecimals {
			of.Size.Bits = integerBits[name]
		}
	case "NUMERIC":
		if sizes[0] > mostDigits || sizes[1] > sizes[0] {
			return Target{}, duck.Unsupported(n.Name + "(…)")
		}
		if of.Size = decimalSize(sizes[0], sizes[1]); r.WholeDecimals && sizes[0] > 0 && sizes[1] == 0 {
			of.Kind = typed.Int64
		}
	case "FLOAT32", "FLOAT64":
		const singleBits = 24
		if of.Kind = typed.Float64; name == "FLOAT32" || sizes[0] > 0 && sizes[0] <= singleBits {
			of.Size.Bits = 32
		}
	case "STRING", "CHAR":
		of.Kind, of.length, of.padded = typed.String, sizes[0], name == "CHAR"
	case "TIME", "DATETIME", "TIMESTAMP":
		if n.Parameters != nil || defaults != "" {
			of.Size = typed.Size{Precision: 1, Scale: uint8(min(sizes[0], keptDecimals))}
		}
	case "INTERVAL", "JSON":
	default:
		var err error
		of.Type, err = duck.ParseType(name)
		return of, err
	}
	return of, nil
}

// parameters reads the two numbers after a type's name. One that is not there, or is MAX, is 0.
func parameters(n *syntax.Type, defaults string) (sizes [2]int, ok bool) {
	if n.Parameters == nil {
		first, second, _ := strings.Cut(defaults, ",")
		sizes[0], _ = strconv.Atoi(first)
		sizes[1], _ = strconv.Atoi(strings.TrimSpace(second))
	}
	for i, parameter := range n.Parameters {
		if path, isName := parameter.(*syntax.Path); isName && strings.EqualFold(path.Parts[0].Text, "max") {
			continue
		}
		literal, isLiteral := parameter.(*syntax.Literal)
		if !isLiteral || i >= len(sizes) {
			return sizes, false
		}
		var err error
		if sizes[i], err = strconv.Atoi(literal.Value); err != nil || sizes[i] < 0 {
			return sizes, false
		}
	}
	return sizes, true
}

func (r Rules) compound(names map[string]string, n *syntax.Type) (Target, error) {
	if n.Element != nil {
		element, err := r.Type(names, n.Element)
		if element.Is(typed.Array) || n.Name != "ARRAY" {
			return Target{}, duck.Unsupported(n.Name + "<" + n.Element.Name + ">")
		}
		return Target{Type: typed.ArrayOf(element.Type)}, err
	}
	fields := make([]typed.Field, len(n.Fields))
	for i, field := range n.Fields {
		of, err := r.Type(names, field.Type)
		if err != nil {
			return Target{}, err
		}
		if fields[i].Type = of.Type; field.Name != nil {
			fields[i].Name = field.Name.Text
		}
	}
	return Target{Type: typed.Type{Kind: typed.Struct, Fields: fields}}, nil
}
