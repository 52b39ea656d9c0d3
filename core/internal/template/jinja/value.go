// Package jinja evaluates Jinja templates as Python's sandboxed jinja2 does, with the do and loopcontrols extensions.
// Hosts supply globals as Values, and every rendering is bounded in steps, depth and size.
package jinja

import "math/big"

// Value is anything that a template can compute with. The optional interfaces below give it behaviour.
// A host's type must be comparable with ==, which stands for Python's identity: use a pointer if in doubt.
type Value interface {
	// TypeName is the name of the Python type, for messages.
	TypeName() string
}

// Optional behaviour. Where a method returns a nil Value and no error, it means "I have no such thing".
type (
	// HasAttrs answers x.name.
	HasAttrs interface {
		Attr(t *Thread, name string) (Value, error)
	}
	// HasAttrNames lists attributes for "did you mean".
	HasAttrNames interface{ AttrNames() []string }
	// Indexable answers x[key]. The key may be a Slice.
	Indexable interface {
		Index(t *Thread, key Value) (Value, error)
	}
	// Callable answers x(...). A nil result stands for None.
	Callable interface {
		Call(t *Thread, args Args) (Value, error)
	}
	// Iterable can be looped over.
	Iterable interface{ Iterate(t *Thread) Iterator }
	// Sized has a length, and is false when empty unless it is a Truther.
	Sized interface{ Len() int }
	// Mapping passes the mapping test, and can be spread with ** or given to dict().
	Mapping interface {
		Indexable
		Keys() []Value
	}
	// Truther decides its own truth.
	Truther interface{ Truth() bool }
	// Strer is Python's __str__. Without it, Repr is used.
	Strer interface{ Str() string }
	// Reprer is Python's __repr__. Printing a value with neither method is unsupported.
	Reprer interface{ Repr() string }
	// Formatter is Python's __format__.
	Formatter interface {
		Format(t *Thread, spec string) (string, error)
	}
	// Equaler is Python's __eq__. It is asked on either side.
	Equaler interface{ Equal(other Value) bool }
	// Ordered gives the sign of itself minus other; ok is false when the two have no order.
	Ordered interface {
		Compare(other Value) (sign int, ok bool)
	}
	// Hashable can be a dict key or a set member. Equal values must have equal keys.
	Hashable interface{ HashKey() string }
	// HasBinary answers + - * / // % and **. When reversed, the receiver is the right operand.
	HasBinary interface {
		Binary(t *Thread, op string, other Value, reversed bool) (Value, error)
	}
	// HasUnary answers "-", "+" and "abs".
	HasUnary interface {
		Unary(t *Thread, op string) (Value, error)
	}
	// Container answers "item in x".
	Container interface {
		Contains(t *Thread, item Value) (bool, error)
	}
	// Interceptor may answer for any filter or test that is applied to it, as a placeholder must.
	Interceptor interface {
		Filter(t *Thread, name string, args Args) (Value, error)
		Test(t *Thread, name string, args Args) (Value, error)
	}
)

// Iterator gives the next item, or nil at the end.
type Iterator func() (Value, error)

// NoneType is the type of None.
type NoneType byte

// Python's constants.
const (
	None  = NoneType(0)
	True  = Bool(true)
	False = Bool(false)
)

type (
	// Bool is Python's bool.
	Bool bool
	// Int is a Python int that fits 64 bits.
	Int int64
	// BigInt is a Python int that does not fit an Int. Make one with NewInt.
	BigInt struct{ n *big.Int }
	// Float is Python's float.
	Float float64
	// String is Python's str, in UTF-8.
	String string
	// Tuple is Python's tuple.
	Tuple []Value
	// List is Python's list.
	List struct{ Items []Value }
	// Slice is the key of x[start:stop:step]. A part that was left out is None.
	Slice struct{ Start, Stop, Step Value }
)

// Undefined is what a missing name, attribute or item gives.
type Undefined struct {
	// Name is what was looked for.
	Name string
	// Owner is the value that lacks it, or nil for a variable.
	Owner Value

	// key is what was looked for when that is not a string: an index, or None when nothing was named.
	key Value
	// fromCondition marks the result of an inline if without else, which Jinja never treats leniently.
	fromCondition bool
	// unset marks a variable that the template sets on some other branch.
	unset bool
}

// NewInt returns n as an Int when it fits, and as a BigInt otherwise. It keeps n.
func NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return BigInt{n}
}

// Big returns the number, which must not be changed.
func (b BigInt) Big() *big.Int { return b.n }

// NewList returns a list that keeps items.
func NewList(items ...Value) *List { return &List{Items: items} }

// StringList returns a list of strings.
func StringList(texts []string) *List {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return &List{Items: items}
}

func (NoneType) TypeName() string  { return "NoneType" }
func (Bool) TypeName() string      { return "bool" }
func (Int) TypeName() string       { return "int" }
func (BigInt) TypeName() string    { return "int" }
func (Float) TypeName() string     { return "float" }
func (String) TypeName() string    { return "str" }
func (Tuple) TypeName() string     { return "tuple" }
func (*List) TypeName() string     { return "list" }
func (Slice) TypeName() string     { return "slice" }
func (Undefined) TypeName() string { return "Undefined" }

// Len returns the number of items.
func (l *List) Len() int { return len(l.Items) }

// Len returns the number of items.
func (t Tuple) Len() int { return len(t) }

// Truth is Python's bool(v).
func Truth(v Value) bool {
	switch v := v.(type) {
	case Bool:
		return bool(v)
	case NoneType, Undefined:
		return false
	case String:
		return v != ""
	case Int:
		return v != 0
	case Float:
		return v != 0
	case Truther:
		return v.Truth()
	case Sized:
		return v.Len() > 0
	}
	return true
}

// asString gives the text of a str. Prefer it to asserting String, since tojson and escape give a subclass of str.
func asString(v Value) (string, bool) {
	switch v := v.(type) {
	case String:
		return string(v), true
	case markup:
		return string(v), true
	}
	return "", false
}

func isString(v Value) bool { return is[String](v) || is[markup](v) }

func asTuple(v Value) (Tuple, bool) {
	switch v := v.(type) {
	case Tuple:
		return v, true
	case *group:
		return Tuple{v.grouper, v.members}, true
	}
	return nil, false
}

func isUndefined(v Value) bool { return is[Undefined](v) }

// isNone also holds for an optional argument that was not given.
func isNone(v Value) bool { return v == nil || is[NoneType](v) }

func is[T any](v Value) bool {
	_, ok := v.(T)
	return ok
}

// orElse gives fallback where there is no value.
func orElse(v, fallback Value) Value {
	if v == nil {
		return fallback
	}
	return v
}
