package dbt

import (
	"encoding/json"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (c *context) varObject() jinja.Value {
	hasVar := jinja.NewFunction("has_var", func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var name string
		err := args.Unpack("has_var", "var_name", &name)
		c.project.Reads.Vars.Name(name)
		_, found := c.lookUpVar(name)
		return jinja.Bool(found), err
	})
	return &callableObject{object: object{name: "var", attr: dict("has_var", hasVar).Get}, call: c.variable}
}

func (c *context) variable(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var name string
	var fallback jinja.Value
	if err := args.Unpack("var", "var_name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	if c.Doubts.Needed && diag.HasPlaceholder(name) {
		return jinja.NewUnknown("var("+name+")", nil), nil
	}
	c.project.Reads.Vars.Take(name)
	value, found := c.lookUpVar(name)
	if text, isText := value.(string); isText && !c.rawVars {
		rendered, err := c.project.render(t, text)
		return jinja.String(rendered), calledFrom(err, t.Place())
	}
	switch {
	case found:
		return c.sharedVar(name, value), nil
	case fallback != nil:
		return fallback, nil
	case !c.requiresVars && !c.guesses():
		return jinja.None, nil
	}
	c.note("vars", "", func(c *context, _ string) string { return spellData(c.varNames()) })
	known := c.varNames()
	if c.guesses() {
		return c.missingSetting(scenario.MissingVar, name, diag.Suggest(messages.New("missing.var", "name", name), name, known), t.Place()), nil
	}
	return nil, templateError(diag.Suggest(messages.New("dbt.var_missing", "name", name), name, known))
}

func (c *context) lookUpVar(name string) (any, bool) {
	c.note("var", name, func(c *context, name string) string { return spellMember(c.Scenario.Vars, name) })
	return c.Scenario.Vars.Get(name)
}

func (c *context) varNames() []string {
	names := make([]string, len(c.Scenario.Vars))
	for i, member := range c.Scenario.Vars {
		names[i] = member.Key
	}
	return names
}

// Var prints a project var that an adapter's own macros read. One that is not set gives "".
func (b *Build) Var(name string) string {
	c := b.materializing()
	value, err := c.variable(c.thread(), jinja.Positional(jinja.String(name), jinja.String("")))
	if b.Fail(err); b.Failed() {
		return ""
	}
	return b.Text(value)
}

// sharedVar converts a var once, so that a large one costs nothing to ask for again.
func (c *context) sharedVar(name string, value any) jinja.Value {
	key := "var " + name
	if c.globals[key] == nil {
		c.globals[key] = python.FromJSON(value)
		c.project.Reads.Vars.Key(name).Watch(c.globals[key])
	}
	return c.globals[key]
}

func (c *context) envVar(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var name string
	var fallback jinja.Value
	if err := args.Unpack("env_var", "var", &name, "default??", &fallback); err != nil {
		return nil, err
	}
	if strings.HasPrefix(name, SecretPrefix) {
		return nil, templateError(messages.New("dbt.env_secret", "name", name))
	}
	if c.Doubts.Needed && diag.HasPlaceholder(name) {
		return jinja.NewUnknown("env_var("+name+")", nil), nil
	}
	c.project.Reads.Env.Take(name)
	c.note("env", name, func(c *context, name string) string { return spellMember(c.Scenario.Env, name) })
	value, _ := c.Scenario.Env.Get(name)
	if flag, isBool := value.(bool); isBool {
		return jinja.String(map[bool]string{true: "true", false: "false"}[flag]), nil
	}
	// The environment holds text, so 1.10 keeps its zero.
	if number, isNumber := value.(json.Number); isNumber {
		return jinja.String(number), nil
	}
	if value != nil {
		text, err := jinja.Str(t, python.FromJSON(value))
		return jinja.String(text), err
	}
	if fallback == nil && c.guesses() {
		return c.missingSetting(scenario.MissingEnv, name, messages.New("missing.env", "name", name), t.Place()), nil
	}
	if fallback == nil {
		return nil, templateError(messages.New("dbt.env_missing", "name", name))
	}
	return fallback, nil
}

func (c *context) target() jinja.Value {
	name := jinja.String(c.Target.Name)
	target := dict(
		"name", name, "target_name", name, "profile_name", jinja.String(c.project.name), "type", jinja.String(c.Traits.Name),
		"database", jinja.String(c.Target.Database), "schema", jinja.String(c.Target.Schema), "threads", jinja.Int(1),
	)
	if c.Traits.NoDatabase {
		target.Set("database", jinja.None)
	}
	for _, key := range []string{"database", "schema"} {
		for alias, meaning := range c.Traits.TargetAliases {
			if meaning == key {
				target.Set(alias, target.Get(key))
			}
		}
	}
	for _, setting := range c.Traits.TargetSettings {
		target.Set(setting[0], jinja.String(setting[1]))
	}
	c.note("profile", "", func(c *context, _ string) string { return spellData(c.Scenario.Profile) })
	for _, member := range c.Scenario.Profile {
		target.Set(member.Key, python.FromJSON(member.Value))
	}
	return target
}

func (c *context) flags() jinja.Value {
	c.note("flags", "", func(c *context, _ string) string { return spellData(c.Scenario.Run.FullRefresh) })
	values := dict("FULL_REFRESH", jinja.Bool(c.Scenario.Run.FullRefresh), "WHICH", jinja.String("run"), "STORE_FAILURES", jinja.None)
	for _, name := range []string{"EMPTY", "DEBUG", "FAIL_FAST", "QUIET"} {
		values.Set(name, jinja.False)
	}
	return &object{name: "flags", attr: values.Get, unsupported: "INVOCATION_COMMAND TARGET_PATH PROFILES_DIR LOG_PATH"}
}
