package translate

import (
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// overload is a dialect.Overload, ready to be matched.
type overload struct {
	takes []parameter
	// variadic lets the last parameter take any number of arguments, and star marks count(*).
	variadic, star bool
	gives          string
	class          duck.Class
	// bodies holds gives, parsed, by its text once the units and the rest are filled in.
	bodies sync.Map
}

// parameter takes a date part or a value. With no units or kinds listed, it takes any.
type parameter struct {
	isUnit bool
	units  []string
	kinds  []typed.Kind
}

func newOverload(d *dialect.Dialect, declared dialect.Overload) *overload {
	o := &overload{gives: declared.Gives, star: declared.Takes == "*", class: classOf(d, declared.Gives)}
	list, variadic := strings.CutSuffix(strings.ReplaceAll(declared.Takes, " ", ""), "...")
	if o.variadic = variadic; list == "" || o.star {
		return o
	}
	for spelled := range strings.SplitSeq(list, ",") {
		o.takes = append(o.takes, newParameter(spelled))
	}
	return o
}

func newParameter(spelled string) (p parameter) {
	if units, isUnit := strings.CutPrefix(spelled, "unit"); isUnit {
		return parameter{isUnit: true, units: strings.FieldsFunc(units, func(r rune) bool { return r == ':' || r == '|' })}
	}
	for kind := range strings.SplitSeq(spelled, "|") {
		switch kind {
		case "ANY":
		case "NUMBER":
			p.kinds = append(p.kinds, typed.Int64, typed.Numeric, typed.Float64)
		case "TIME_LIKE":
			p.kinds = append(p.kinds, typed.Date, typed.Datetime, typed.Timestamp, typed.Time)
		default:
			p.kinds = append(p.kinds, typed.Kind(kind))
		}
	}
	return p
}

func (o *overload) fits(count int) bool {
	return count == len(o.takes) || o.variadic && count >= len(o.takes)-1
}

func (o *overload) parameter(position int) parameter { return o.takes[min(position, len(o.takes)-1)] }

// leniency is how far an argument may be from its parameter.
type leniency int

const (
	// exactly takes a value of the kind itself, widening what GoogleSQL coerces, and converting what the dialect does.
	exactly leniency = iota
	widening
	converting
	// anyhow looks only at the number of arguments and at the units.
	anyhow
)

// apply translates a call whose arguments have been translated.
func (t *translator) apply(n syntax.Node, f function, c duck.Call) duck.Expr {
	if f.overloads == nil {
		return t.at(n)(t.translated(f, c))
	}
	if o, args := t.choose(n, f, c, exactly, widening); o != nil {
		return t.expand(n, o, c, args)
	}
	var x duck.Expr
	var err error
	if f.Translate != nil {
		if x, err = t.translated(f, c); err == nil {
			return x
		}
	}
	if o, args := t.choose(n, f, c, converting); o != nil {
		return t.expand(n, o, c, args)
	}
	if err != nil {
		panic(t.refuse(n, err))
	}
	// A table may lack a form of a function, but not a plain type in a form that it has.
	exotic := slices.ContainsFunc(c.Args, func(a duck.Argument) bool {
		return a.Interval || a.Type.Is(typed.Array, typed.Struct, typed.JSON, typed.Bytes, typed.Interval)
	})
	if o, _ := t.choose(n, f, c, anyhow); o != nil && !exotic {
		panic(t.refuse(n, duck.Mismatch(c)))
	}
	panic(t.unsupported(n, signature(f, c)))
}

// choose returns the first overload that takes a call at the least of some leniencies, and the arguments as it takes them.
func (t *translator) choose(n syntax.Node, f function, c duck.Call, leniencies ...leniency) (*overload, []duck.Argument) {
	for _, how := range leniencies {
		var best *overload
		var taken []duck.Argument
		for _, o := range f.overloads {
			args, ok := t.match(n, o, c, how)
			if ok && how != converting {
				return o, args
			}
			// That one argument must be converted is no reason to widen another.
			if ok && (best == nil || changed(c.Args, args) < changed(c.Args, taken)) {
				best, taken = o, args
			}
		}
		if best != nil {
			return best, taken
		}
	}
	return nil, nil
}

func changed(given, taken []duck.Argument) (count int) {
	for i, arg := range given {
		if arg.Type.Kind != taken[i].Type.Kind {
			count++
		}
	}
	return count
}

func (t *translator) match(n syntax.Node, o *overload, c duck.Call, how leniency) ([]duck.Argument, bool) {
	if o.star != c.Star || !o.fits(len(c.Args)) {
		return nil, false
	}
	args := slices.Clone(c.Args)
	for i, arg := range args {
		var ok bool
		switch p := o.parameter(i); {
		case arg.Name != "":
		case p.isUnit:
			args[i] = duck.Argument{Part: t.unitOf(arg)}
			ok = args[i].Part != "" && (len(p.units) == 0 && isCoreUnit(args[i].Part) || slices.Contains(p.units, args[i].Part))
		case arg.Interval:
			ok = slices.Contains(p.kinds, typed.Interval)
		case arg.Part != "":
		case p.kinds == nil:
			// A catch-all that cannot be run gives way to a signature that can.
			ok = o.gives != "" || how > exactly
		default:
			args[i].Expr, ok = t.convert(n, arg.Expr, p.kinds, how)
		}
		if !ok {
			return nil, false
		}
	}
	return args, true
}

func (t *translator) convert(n syntax.Node, x duck.Expr, kinds []typed.Kind, how leniency) (duck.Expr, bool) {
	if x.Type.Is(kinds...) || how == anyhow {
		return x, true
	}
	for _, kind := range kinds {
		to, converted, ok := typed.Of(kind), x, false
		switch {
		case kind == typed.Array:
			converted, ok = duck.Coerce(x, typed.ArrayOf(typed.Of(typed.Int64)))
		case kind == typed.Struct:
		case how == converting && t.standard() && t.rules.Passes(x, to):
			converted, ok = t.castTo(n, x, standard.Target{Type: to}, false), true
		case how == converting:
			converted, ok = t.coerce(n, x, to)
		case how == widening && !x.Type.Is(typed.String), x.Type.Is(typed.Null):
			converted, ok = duck.Coerce(x, to)
		case how == widening:
			// The dialect decides whether a string may stand for a time, and its text which kind of time that is.
			if _, ok = duck.Coerce(x, to); ok {
				converted, ok = t.coerce(n, x, to)
			}
		}
		if ok {
			return converted, true
		}
	}
	return x, false
}

// unitOf is our spelling of the date part that an argument names, as a word or as a string, or "".
func (t *translator) unitOf(arg duck.Argument) string {
	if arg.Literal != nil && arg.Type.Is(typed.String) && !arg.Interval {
		return t.unit(*arg.Literal)
	}
	if arg.Interval {
		return ""
	}
	return arg.Part
}

func (t *translator) unit(word string) string {
	if ours, ok := t.Dialect.Units[strings.ToLower(word)]; ok {
		return ours
	}
	return strings.ToUpper(word)
}

// isCoreUnit also keeps what the user wrote out of an overload's body.
func isCoreUnit(unit string) bool {
	return slices.Contains([]string{
		"MICROSECOND", "MILLISECOND", "SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "ISOWEEK", "WEEK(MONDAY)", "WEEK(SUNDAY)", "MONTH", "QUARTER", "YEAR", "ISOYEAR",
		"DAYOFWEEK", "DAYOFYEAR",
	}, unit)
}

// takesUnit reports whether some overload for so many arguments has a date part at a position.
func (f function) takesUnit(position, count int) bool {
	return slices.ContainsFunc(f.overloads, func(o *overload) bool { return o.fits(count) && o.parameter(position).isUnit })
}

// signature spells a call by its units and the types of its other arguments.
func signature(f function, c duck.Call) string {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		switch {
		case arg.Name != "":
			args[i] = arg.Name + " => …"
		case arg.Interval:
			args[i] = "INTERVAL"
		case arg.Part != "":
			args[i] = arg.Part
		case arg.Literal != nil && f.takesUnit(i, len(args)):
			args[i] = duck.Quote(*arg.Literal)
		default:
			args[i] = arg.Type.String()
		}
	}
	return strings.ToUpper(c.Name) + "(" + strings.Join(args, ", ") + ")"
}
