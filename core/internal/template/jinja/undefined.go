package jinja

import (
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

// absent is the Undefined that stands for no name or key, such as the first item of nothing.
func absent(what string, owner Value) Undefined {
	return Undefined{Name: what, Owner: owner, key: None}
}

func (u Undefined) problem() messages.Text {
	name := excerpt(u.Name)
	switch {
	case u.fromCondition:
		return messages.New("jinja.no_else")
	case u.Owner == nil:
		return messages.New("jinja.undefined", "name", name)
	case u.key != nil:
		return messages.New("jinja.no_item", "type", u.Owner.TypeName(), "name", name)
	}
	return messages.New("jinja.no_attribute", "type", u.Owner.TypeName(), "name", name)
}

// substitute is for a value about to be called or looked into. It gives Undefined only to a lenient Thread.
func (t *Thread) substitute(v Value) Value {
	u, ok := v.(Undefined)
	if !ok {
		return v
	}
	// A variable that is set only under "if execute" is undefined while dbt parses, and nothing is missing.
	if t.OnUndefined != nil && !u.fromCondition && (!u.unset || !t.Lenient) {
		v = orElse(t.OnUndefined(t, u), v)
	}
	if !t.Lenient || u.fromCondition {
		t.requireDefined(v)
	}
	return v
}

// lenientAttribute is an attribute of the Undefined that dbt parses with, which has a few real ones.
func (u Undefined) lenientAttribute(name string) Value {
	switch name {
	case "name":
		return orElse(u.key, String(u.Name))
	case "hint":
		return None
	case "unsafe_callable", "alters_data":
		return False
	}
	return Undefined{Name: name, unset: u.unset}
}

func (t *Thread) requireDefined(v Value) {
	if u, ok := v.(Undefined); ok {
		panic(fail(diag.Suggest(u.problem(), u.Name, t.namesNear(u))))
	}
}

// namesNear lists what the user may have meant instead of u.
func (t *Thread) namesNear(u Undefined) []string {
	if u.key != nil {
		return nil
	}
	switch owner := u.Owner.(type) {
	case nil:
		names := slices.Clone(globalNames)
		if t.GlobalNames != nil {
			names = append(names, t.GlobalNames()...)
		}
		return names
	case HasAttrNames:
		return owner.AttrNames()
	}
	return nil
}
