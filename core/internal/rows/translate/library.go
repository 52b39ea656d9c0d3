package translate

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
)

// googleSQL is the dialect of the core functions, and of every overload's body.
var googleSQL = &dialect.Dialect{}

// function is all that a name can mean in a call.
type function struct {
	// Function is the class, and what translates a call that no overload takes, if anything does.
	duck.Function
	// core says that Translate is GoogleSQL's function of the same name.
	core      bool
	overloads []*overload
}

// library is a dialect's functions by their names in lower case.
type library map[string]function

var coreLibrary = sync.OnceValue(func() library {
	all := library{}
	for _, functions := range []map[string]duck.Function{scalar.Functions(), temporal.Functions()} {
		for name, f := range functions {
			all[name] = function{Function: f, core: true}
		}
	}
	return all
})

// libraries holds the library of each dialect that has been used.
var libraries sync.Map

func libraryOf(d *dialect.Dialect) library {
	if d.IsGoogleSQL() {
		return coreLibrary()
	}
	known, ok := libraries.Load(d)
	if !ok {
		known, _ = libraries.LoadOrStore(d, newLibrary(d))
	}
	return known.(library)
}

func newLibrary(d *dialect.Dialect) library {
	all := library{}
	for name := range strings.FieldsSeq(d.Same) {
		if f, ok := coreLibrary()[name]; ok {
			all[name] = f
		}
	}
	for name, f := range d.Custom {
		all[name] = function{Function: f}
	}
	for _, declared := range d.Functions() {
		o := newOverload(d, declared)
		for name := range strings.FieldsSeq(declared.Names) {
			f := all[name]
			f.overloads, f.Class = append(f.overloads, o), max(f.Class, o.class)
			all[name] = f
		}
	}
	// Nothing says whether a function that is never run is an aggregate, so it stays unknown.
	maps.DeleteFunc(all, func(name string, f function) bool {
		return isHelper(name) || f.Translate == nil && !slices.ContainsFunc(f.overloads, func(o *overload) bool { return o.gives != "" })
	})
	return all
}

// isHelper reports whether a Custom function is there only for overloads to call.
func isHelper(name string) bool { return strings.HasPrefix(name, "_") }

// inBody finds what a name means in the body of one of a dialect's overloads.
func inBody(d *dialect.Dialect, name string) (function, bool) {
	f, ok := coreLibrary()[name]
	if !ok {
		if f.Function, ok = d.Custom[name]; !ok {
			f.Function, ok = document.Functions()[name]
		}
	} else if strings.HasPrefix(name, "percentile_") {
		f.Class = duck.Aggregate
	}
	return f, ok
}

// function finds what a name means where the translator is.
func (t *translator) function(name string) (function, bool) {
	if t.expanding != nil {
		return inBody(t.expanding.dialect, name)
	}
	f, ok := t.functions[name]
	return f, ok
}

// Supported lists the functions of a dialect that can be run, in upper case and in order.
func Supported(d *dialect.Dialect) []string {
	if d.IsGoogleSQL() {
		return listed(coreLibrary(), "SAFE_CAST")
	}
	var casts []string
	for name := range d.Casts {
		casts = append(casts, strings.ToUpper(name))
	}
	if d.Queries.Try {
		casts = append(casts, "TRY")
	}
	return listed(libraryOf(d), casts...)
}

func listed(functions library, names ...string) []string {
	names = append(names, "CAST", "GROUPING")
	runs := func(o *overload) bool { return o.gives != "" && o.gives != dialect.Refused }
	for name, f := range functions {
		if f.Translate != nil || slices.ContainsFunc(f.overloads, runs) {
			names = append(names, strings.ToUpper(name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
