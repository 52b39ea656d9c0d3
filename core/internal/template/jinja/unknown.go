package jinja

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
)

// Unknown is a value that exists and that the host cannot give. It prints as a placeholder, and whatever is
// computed from it is unknown too.
type Unknown struct {
	// Inclusive marks a list that is guessed to hold what is looked for in it, as a table has the columns that a model asks about.
	Inclusive bool
	about     string
	// unlikely says that, failing a reason to think otherwise, it is taken for false.
	unlikely bool
	// used is nil for an Unknown that was computed from another, whose use has been told already.
	used func(Use)
	// open marks a name that attributes may still lengthen, as a package's name comes before its macro's.
	open bool
	// compound says that about needs brackets before an attribute.
	compound bool
}

// Use is an occasion on which an Unknown mattered.
type Use struct {
	Name string
	// Call holds the arguments if it was called, and Place is then the call's.
	Call  *Args
	Place diag.Place
}

// NewUnknown returns an Unknown that tells used, unless that is nil, whenever it matters.
func NewUnknown(about string, used func(Use)) *Unknown {
	return &Unknown{about: harmless(about), used: used}
}

// NewUnknownName is NewUnknown for a name that may have further parts, as in package.macro.
func NewUnknownName(name string, used func(Use)) *Unknown {
	return &Unknown{about: harmless(name), used: used, open: true}
}

// About says in a few words what is unknown.
func (u *Unknown) About() string {
	if u.used != nil {
		u.used(Use{Name: u.about})
	}
	return u.about
}

func (*Unknown) TypeName() string { return "Unknown" }

// Repr is the placeholder.
func (u *Unknown) Repr() string { return diag.Placeholder(u.About()) }

// HashKey lets it be a key.
func (u *Unknown) HashKey() string { return u.Repr() }

// Format ignores the spec, as a placeholder has no digits to arrange.
func (u *Unknown) Format(*Thread, string) (string, error) { return u.Repr(), nil }

// Truth is a guess. Where a template branches on it, the Guesser is asked instead.
func (u *Unknown) Truth() bool { return u.About() != "" && !u.unlikely }

// Compare puts it last, so that a list that holds it can be sorted.
func (u *Unknown) Compare(other Value) (int, bool) {
	if that, ok := other.(*Unknown); ok {
		return strings.Compare(u.About(), that.About()), true
	}
	return 1, true
}

// Iterate gives one item.
func (u *Unknown) Iterate(t *Thread) Iterator { return t.export(overItems([]Value{u.same()})) }

// Attr has every attribute.
func (u *Unknown) Attr(_ *Thread, name string) (Value, error) {
	if u.open {
		return NewUnknownName(u.about+"."+name, u.used), nil
	}
	return unknown(u.operand(), ".", name), nil
}

// Index has every item.
func (u *Unknown) Index(t *Thread, key Value) (Value, error) {
	if name, ok := key.(String); ok {
		return u.Attr(t, string(name))
	}
	return unknown(u.operand(), "[", brief(key), "]"), nil
}

// Call shows the arguments in the result's placeholder.
func (u *Unknown) Call(t *Thread, args Args) (Value, error) {
	if u.used != nil {
		u.used(Use{Name: u.about, Call: &args, Place: t.place})
	}
	return unknown(briefCall(u.about, args)), nil
}

// Unary gives an unknown number.
func (u *Unknown) Unary(_ *Thread, op string) (Value, error) {
	if op == "abs" {
		return unknown("abs(", u.About(), ")"), nil
	}
	return unknown(op, u.About()), nil
}

// Binary keeps what is known of a text or a list that it is added to.
func (u *Unknown) Binary(t *Thread, op string, other Value, reversed bool) (Value, error) {
	operands := []Value{u, other}
	if _, isSequence := sequenceItems(other); op == "+" && isSequence {
		operands[0] = sequenceLike(other, []Value{u.same()})
	} else if op == "+" && isString(other) {
		operands[0] = String(u.Repr())
	}
	known := !is[*Unknown](operands[0])
	if reversed {
		slices.Reverse(operands)
	}
	if known {
		return Binary(t, op, operands[0], operands[1])
	}
	result := unknown(brief(operands[0]), " ", op, " ", brief(operands[1]))
	result.compound = true
	return result, nil
}

// Filter names the filter in the placeholder, unless it changes only the value's type or its layout.
func (u *Unknown) Filter(_ *Thread, name string, args Args) (Value, error) {
	const quiet = " default d string trim indent safe list int float as_bool as_number as_text as_native "
	// The arguments may be unknown too, and are then used.
	brief(Tuple(args.Positional))
	if strings.Contains(quiet, " "+name+" ") {
		return u.same(), nil
	}
	filtered := unknown(u.About(), " | ", name)
	filtered.Inclusive = u.Inclusive && name == "map"
	return filtered, nil
}

// Test knows only that the value is defined.
func (u *Unknown) Test(_ *Thread, name string, args Args) (Value, error) {
	const likely = " defined string iterable sequence true ne != gt greaterthan > ge >= "
	about := name
	if len(args.Positional) > 0 {
		about = briefCall(name, args)
	}
	return unknown(u.About(), " is ", about).likely(strings.Contains(likely, " "+name+" ")), nil
}

func unknown(parts ...string) *Unknown { return NewUnknown(strings.Join(parts, ""), nil) }

func (u *Unknown) operand() string {
	if u.compound {
		return "(" + u.About() + ")"
	}
	return u.About()
}

func (u *Unknown) same() *Unknown {
	return &Unknown{about: u.About(), unlikely: u.unlikely, compound: u.compound, Inclusive: u.Inclusive}
}

func (u *Unknown) likely(likely bool) *Unknown {
	u.unlikely = !likely
	return u
}
