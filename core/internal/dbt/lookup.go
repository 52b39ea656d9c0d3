package dbt

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/template/jinja"
)

// lookupObject is one of dbt's dicts of which increlab has only some members, such as a package. So that
// a member that was not brought along never passes for one that is absent, get has no answer for it.
func (c *context) lookupObject(name string, member func(string) jinja.Value) *object {
	get := jinja.NewFunction("get", func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var key, fallback jinja.Value
		if err := args.Unpack("get", "key", &key, "default?", &fallback); err != nil {
			return nil, err
		}
		text, err := jinja.Str(t, key)
		if found := member(text); found != nil || err != nil {
			return found, err
		}
		return nil, unsupported(name + ".get('" + text + "')")
	})
	return &object{name: name, attr: func(key string) jinja.Value {
		if key == "get" {
			return get
		}
		return member(key)
	}}
}

// invocationArguments has what the scenario tells of dbt's command line. Anything else, such as the selection, is refused.
func (c *context) invocationArguments() jinja.Value {
	const name = "invocation_args_dict"
	c.note(name, "", func(c *context, _ string) string { return spellData(c.Scenario.Run.FullRefresh) })
	known := dict("which", jinja.String("run"), "empty", jinja.False)
	if c.Scenario.Run.FullRefresh {
		known.Set("full_refresh", jinja.True)
	}
	// dbt leaves out full_refresh unless it is set.
	told := func(key string) bool { return known.Get(key) != nil || key == "full_refresh" }
	get := jinja.NewFunction("get", func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var key, fallback jinja.Value = nil, jinja.None
		if err := args.Unpack("get", "key", &key, "default?", &fallback); err != nil {
			return nil, err
		}
		if !told(keyText(key)) {
			return nil, unsupported(name + "." + keyText(key))
		}
		return cmp.Or(known.Get(keyText(key)), fallback), nil
	})
	return &object{name: name, attr: func(key string) jinja.Value {
		switch {
		case key == "get":
			return get
		case !told(key):
			return c.refuse(func() error { return unsupported(name + "." + key) })
		}
		return cmp.Or(known.Get(key), jinja.Value(jinja.Undefined{Name: key, Owner: known}))
	}}
}
