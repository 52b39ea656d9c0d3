package dbt

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// configObject collects while dbt parses, and answers while it executes. It never does both.
func (c *context) configObject() jinja.Value {
	return &callableObject{object: object{name: "config", attr: c.configAttr}, call: c.configure}
}

func (c *context) configAttr(name string) jinja.Value {
	switch name {
	case "get", "require", "meta_get", "meta_require":
		return jinja.NewFunction(name, func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			return c.readConfig(name, args)
		})
	case "set":
		return jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			var key string
			var value jinja.Value
			if err := args.Unpack(name, "name", &key, "value", &value); err != nil {
				return nil, err
			}
			return c.set(key, value, t.Place()), nil
		})
	case "persist_relation_docs":
		return constant(name, jinja.Bool(jinja.Truth(Setting{Value: c.configured("persist_docs")}.Field("relation"))))
	case "persist_column_docs":
		return constant(name, jinja.Bool(jinja.Truth(Setting{Value: c.configured("persist_docs")}.Field("columns"))))
	case "model":
		return c.modelNode()
	}
	return nil
}

func (c *context) configure(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	if c.executing() && !c.collects {
		return jinja.String(""), nil
	}
	keywords := args.Keywords
	if len(args.Positional) == 1 && len(keywords) == 0 {
		if unknown, ok := args.Positional[0].(*jinja.Unknown); ok {
			return c.set(unknown.Repr(), unknown, t.Place()), nil
		}
		if mapping, ok := args.Positional[0].(*jinja.Dict); ok {
			for _, entry := range mapping.Entries() {
				keywords = append(keywords, jinja.Keyword{Name: keyText(entry.Key), Value: entry.Value})
			}
			args = jinja.Args{Keywords: keywords}
		}
	} else if len(keywords) == 0 {
		return nil, templateError(messages.New("dbt.config_call"))
	}
	if len(args.Positional) > 0 {
		return nil, templateError(messages.New("dbt.config_call"))
	}
	for key, twin := range map[string]string{PreHook: "pre-hook", PostHook: "post-hook"} {
		if args.Keyword(key) != nil && args.Keyword(twin) != nil {
			return nil, diag.New(diag.InvalidConfig, messages.New("dbt.config_twins"))
		}
	}
	for _, keyword := range keywords {
		c.set(keyword.Name, keyword.Value, cmp.Or(keyword.Place, t.Place()))
	}
	return jinja.String(""), nil
}

func (c *context) set(key string, value jinja.Value, place diag.Place) jinja.Value {
	if !c.executing() || c.collects {
		c.settings = append(c.settings, setting{key, value, origin{layer: "model", place: place}})
	}
	return jinja.String("")
}

func (c *context) readConfig(method string, args jinja.Args) (jinja.Value, error) {
	var key string
	var fallback, validator jinja.Value = jinja.None, nil
	if err := args.Unpack(method, "name", &key, "default?", &fallback, "validator?", &validator); err != nil {
		return nil, err
	}
	if method == "get" || method == "require" {
		c.Consulted.keys.Take(key)
	}
	if !c.executing() {
		return jinja.String(""), nil
	}
	value := c.configured(key)
	if method == "meta_get" || method == "meta_require" {
		if meta, ok := c.configured("meta").(*jinja.Dict); ok {
			value = meta.Get(key)
		}
	}
	switch {
	case value != nil:
		return value, nil
	case method == "require" || method == "meta_require":
		return nil, templateError(messages.New("dbt.config_required", "key", key))
	}
	return fallback, nil
}

func (c *context) setSQLHeader(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var config, caller jinja.Value
	if err := args.Unpack("set_sql_header", "config", &config, "caller", &caller); err != nil {
		return nil, err
	}
	place := t.Place()
	header, err := jinja.Call(t, caller, jinja.Args{})
	if err != nil {
		return nil, err
	}
	return c.set("sql_header", header, place), nil
}

// validation is dbt's object of that name. Any validation.any[…] is None, since config.get here applies no validator.
type validation struct{}

func (validation) TypeName() string { return "AttrDict" }

func (v validation) Attr(_ *jinja.Thread, name string) (jinja.Value, error) {
	if name != "any" {
		return nil, nil
	}
	return v, nil
}

func (validation) Index(*jinja.Thread, jinja.Value) (jinja.Value, error) { return jinja.None, nil }
