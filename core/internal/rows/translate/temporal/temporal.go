// Package temporal translates GoogleSQL's dates and times to DuckDB. The browser's DuckDB knows no time zones,
// so a TIMESTAMP is a plain one in UTC, and offsets are written into the SQL from Go's data.
package temporal

import (
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Functions returns the date and time functions by name. The map is shared, and must not be changed.
func Functions() map[string]duck.Function { return functions() }

var functions = sync.OnceValue(func() map[string]duck.Function {
	all := map[string]duck.Function{}
	add := func(name string, home typed.Kind, translate func(call) (duck.Expr, error)) {
		all[name] = duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
			return translate(call{c, home})
		}}
	}
	for _, home := range kinds {
		name := strings.ToLower(string(home))
		add(name, home, call.construct)
		add("current_"+name, home, call.current)
		add(name+"_add", home, call.add)
		add(name+"_sub", home, call.add)
		add(name+"_diff", home, call.diff)
		add(name+"_trunc", home, call.trunc)
		add("format_"+name, home, call.format)
		add("parse_"+name, home, call.parse)
		if home != typed.Time {
			add(name+"_bucket", home, call.bucket)
		}
	}
	for name := range epochUnits {
		add("unix_"+name, typed.Timestamp, call.toEpoch)
		add("timestamp_"+name, typed.Timestamp, call.fromEpoch)
	}
	add("unix_date", typed.Date, call.toEpoch)
	add("date_from_unix_date", typed.Date, call.fromEpoch)
	add("last_day", typed.Date, call.lastDay)
	add("extract", typed.Date, call.extract)
	add("string", typed.Timestamp, call.text)
	add("generate_date_array", typed.Date, call.generate)
	add("generate_timestamp_array", typed.Timestamp, call.generate)
	return all
})

var kinds = []typed.Kind{typed.Date, typed.Time, typed.Datetime, typed.Timestamp}

// call is a call to a function, and the type that the function is named after.
type call struct {
	duck.Call
	home typed.Kind
}

// These stand in a signature for the arguments that are not plain values.
const (
	aPart      typed.Kind = "part"
	anInterval typed.Kind = "interval"
)

// match returns the values of the arguments, coerced to a signature, and the one date part among them.
func (c call) match(required int, signature ...typed.Kind) (values []duck.Expr, unit part, err error) {
	if c.Star || len(c.Args) < required || len(c.Args) > len(signature) {
		return nil, "", duck.Mismatch(c.Call)
	}
	for i, arg := range c.Args {
		want := signature[i]
		if arg.Name != "" {
			return nil, "", c.Unsupported(arg.Name + " => …")
		}
		if arg.Interval != (want == anInterval) || (arg.Part != "") != (want == anInterval || want == aPart) {
			return nil, "", duck.Mismatch(c.Call)
		}
		if arg.Part != "" {
			unit = part(arg.Part)
		}
		if want != aPart {
			value, err := c.coerce(arg.Expr, want)
			if err != nil {
				return nil, "", err
			}
			values = append(values, value)
		}
	}
	return values, unit, nil
}

func (c call) coerce(x duck.Expr, want typed.Kind) (duck.Expr, error) {
	if want == anInterval {
		want = typed.Int64
		if isText(x) {
			return intervalCount(*x.Literal)
		}
	}
	if isText(x) && slices.Contains(kinds, want) {
		return Literal(*x.Literal, typed.Of(want))
	}
	if value, ok := duck.Coerce(x, typed.Of(want)); ok {
		return value, nil
	}
	return duck.Expr{}, duck.Mismatch(c.Call)
}

// overload is the type that the arguments at some positions choose: DATE_TRUNC of a timestamp is TIMESTAMP_TRUNC.
// A string literal only ever stands for the function's own type.
func (c call) overload(positions ...int) typed.Kind {
	kind := c.home
	for _, i := range positions {
		switch {
		case i >= len(c.Args) || c.home == typed.Time || isText(c.Args[i].Expr):
			return c.home
		case c.Args[i].Type.Is(typed.Datetime, typed.Timestamp):
			kind = c.Args[i].Type.Kind
		case c.Args[i].Type.Is(typed.Date) && c.home != typed.Date:
			kind = typed.Datetime
		}
	}
	return kind
}

// zoned ends a signature with a time zone, if its value is a timestamp.
func zoned(kind typed.Kind, signature ...typed.Kind) []typed.Kind {
	if kind == typed.Timestamp {
		return append(signature, typed.String)
	}
	return signature
}

func isText(x duck.Expr) bool { return x.Literal != nil && x.Type.Is(typed.String) }
