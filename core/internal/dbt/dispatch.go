package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// ownPackage is the package of dbt's own macros and its adapter's.
const ownPackage = "dbt"

// packageObject is what a package's name evaluates to, or nil if there is no such package.
func (c *context) packageObject(owner string) jinja.Value {
	if !c.installed(owner) {
		return nil
	}
	return c.lookupObject(owner, func(name string) jinja.Value {
		if star := c.supplied(owner, name); star != nil && owner == utilsPackage && name == "star" {
			return c.wholeStar(star)
		}
		return c.member(owner, name)
	})
}

func (c *context) installed(owner string) bool {
	return owner == ownPackage || owner == utilsPackage || c.project.packages[owner] != nil
}

// member finds a package's macro. One that the scenario supplies beats one that is built in.
func (c *context) member(owner, name string) jinja.Value {
	if macro := c.supplied(owner, name); macro != nil {
		return macro
	}
	switch owner {
	case ownPackage:
		if macro := c.macro(name); macro != nil {
			return macro
		}
		if macro := c.builtinMacro(owner, name); macro != nil {
			return macro
		}
		return c.original(name)
	case utilsPackage:
		if !slices.Contains(c.project.whole, owner) {
			return c.builtinMacro(owner, name)
		}
	case builtinScope:
		if name == "_built_in" {
			return c.builtinSupport()
		}
	}
	return nil
}

func (c *context) ownMacro(name string) jinja.Value { return c.member(ownPackage, name) }

func (c *context) supplied(owner, name string) jinja.Value {
	switch macro := c.project.packages[owner][name]; {
	case macro == nil:
		return nil
	case owner == c.project.name:
		return macro
	default:
		return c.inPackage(owner, macro)
	}
}

// packageMacro is a function that only hands its arguments on to a macro, so they may be placeholders.
type packageMacro struct{ *jinja.Function }

// inPackage lets a macro see the rest of its package while it runs.
func (c *context) inPackage(owner string, macro *jinja.Macro) jinja.Value {
	return packageMacro{jinja.NewFunction(macro.Name(), func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		outer := c.runningPackage
		c.runningPackage = owner
		defer func() { c.runningPackage = outer }()
		return macro.Call(t, args)
	})}
}

// variants are the names under which adapter.dispatch looks for a macro, best first.
func (t *Traits) variants(name string) []string {
	names := slices.Concat([]string{t.Name}, t.Parents, []string{"default"})
	for i, prefix := range names {
		names[i] = prefix + "__" + name
	}
	return names
}

func (c *context) dispatch(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var name, namespace string
	var packages jinja.Value
	err := args.Unpack("dispatch", "macro_name", &name, "macro_namespace??", &namespace, "packages??", &packages)
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(name, "."), packages != nil:
		return nil, templateError(messages.New("macros.dispatch_form"))
	}
	return c.requireVariant(t, name, namespace)
}

func (c *context) requireVariant(t *jinja.Thread, name, namespace string) (jinja.Value, error) {
	if macro := c.dispatched(name, namespace); macro != nil {
		return macro, nil
	}
	// Those of dbt's macros that are written in Go have no variants.
	if macro := c.macro(name); macro != nil && (namespace == ownPackage || !c.installed(namespace)) {
		return macro, nil
	}
	if c.guesses() && c.installed(namespace) && namespace != c.project.name {
		return c.missingMacro(namespace+".default__"+name, t.Place()), nil
	}
	if c.guesses() {
		return c.missingMacro("default__"+name, t.Place()), nil
	}
	return nil, templateError(messages.New("dbt.dispatch_missing", "own", c.Traits.Name+"__"+name, "default", "default__"+name))
}

// dispatched finds the variant of a macro for this adapter. With a namespace, the order of packages counts first,
// and without one, the order of prefixes.
func (c *context) dispatched(name, namespace string) jinja.Value {
	variants, order := c.Traits.variants(name), c.project.searchOrders[namespace]
	if order == nil && c.installed(namespace) {
		order = []string{c.project.name, namespace}
	}
	if order == nil {
		return firstOf(variants, c.global)
	}
	return firstOf(order, func(owner string) jinja.Value {
		// A package that the scenario supplies may be another release than the built-in one, so the two are not mixed.
		if macro := firstOf(variants, func(variant string) jinja.Value { return c.supplied(owner, variant) }); macro != nil {
			return macro
		}
		return firstOf(variants, func(variant string) jinja.Value { return c.member(owner, variant) })
	})
}

func firstOf(names []string, find func(string) jinja.Value) jinja.Value {
	for _, name := range names {
		if value := find(name); value != nil {
			return value
		}
	}
	return nil
}
