package dbt

import (
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

func (c *context) adapterObject() jinja.Value {
	const unsupported = "create_schema drop_schema drop_relation rename_relation truncate_relation " +
		"expand_target_column_types list_relations_without_caching list_schemas " +
		"get_column_schema_from_query get_columns_in_select_sql get_partitions_metadata copy_table commit"
	return &object{name: "adapter", unsupported: unsupported, attr: func(name string) jinja.Value {
		switch name {
		case "type":
			return constant(name, jinja.String(c.Traits.Name))
		case "quote":
			return jinja.NewFunction(name, c.quote)
		case "dispatch":
			return jinja.NewFunction(name, c.dispatch)
		case "get_relation":
			return jinja.NewFunction(name, c.getRelation)
		case "get_columns_in_relation":
			return jinja.NewFunction(name, c.columnsInRelation)
		case "already_exists":
			return jinja.NewFunction(name, c.alreadyExists)
		case "check_schema_exists":
			return jinja.NewFunction(name, c.schemaExists)
		case "get_missing_columns":
			return jinja.NewFunction(name, c.columnsLacking)
		case "execute":
			return jinja.NewFunction(name, c.execute)
		case "behavior":
			return &object{name: "adapter.behavior", attr: c.behavior}
		case "Relation", "Column":
			return c.apiClass(name)
		}
		return nil
	}}
}

func (c *context) apiObject() jinja.Value { return &object{name: "api", attr: c.apiClass} }

func (c *context) apiClass(name string) jinja.Value {
	switch name {
	case "Relation":
		return &object{name: "api.Relation", attr: dict("create", jinja.NewFunction("create", c.createRelation), "add_ephemeral_prefix", cteName()).Get}
	case "Column":
		return c.columnClassObject()
	}
	return nil
}

// behaviorFlag is a flag under adapter.behavior. Reading it as no_warn only keeps dbt from warning.
type behaviorFlag bool

func (behaviorFlag) TypeName() string { return "BehaviorFlag" }

func (f behaviorFlag) Truth() bool { return bool(f) }

func (f behaviorFlag) Attr(_ *jinja.Thread, name string) (jinja.Value, error) {
	return dict("no_warn", jinja.Bool(f), "setting", jinja.Bool(f)).Get(name), nil
}

func (c *context) behavior(name string) jinja.Value {
	c.note("flag", name, func(c *context, name string) string { return spellMember(c.Scenario.Flags, name) })
	// Of the flags that the scenario leaves unset, only this one's default is known.
	if _, set := c.Scenario.Flags.Get(name); !set && name != "enable_truthy_nulls_equals_macro" {
		return c.refuse(func() error { return unsupported("adapter.behavior." + name) })
	}
	return behaviorFlag(c.Flag(name))
}

func (c *context) quote(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var identifier jinja.Value
	if err := args.Unpack("quote", "identifier", &identifier); err != nil {
		return nil, err
	}
	text, err := jinja.Str(t, identifier)
	return jinja.String(c.Quote(text)), err
}

func (c *context) quotedCSV(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var names jinja.Value
	if err := args.Unpack("get_quoted_csv", "column_names", &names); err != nil {
		return nil, err
	}
	items, err := jinja.Items(t, names)
	if err != nil {
		return nil, err
	}
	quoted, size := make([]string, len(items)), 0
	for i, item := range items {
		quoted[i] = c.Quote(keyText(item))
		if size += len(quoted[i]); size > jinja.MaxSize {
			break
		}
	}
	return jinja.String(strings.Join(quoted, ", ")), t.CheckSize(size)
}

func (c *context) createRelation(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var r Relation
	var kind string
	err := args.Unpack("create", "database??", &r.Database, "schema??", &r.Schema, "identifier??", &r.Identifier, "type??", &kind)
	return c.relation(r, Kind(kind)), err
}

func relationArgument(function string, args jinja.Args) (Relation, error) {
	var value jinja.Value
	if err := args.Unpack(function, "relation", &value); err != nil {
		return Relation{}, err
	}
	relation, ok := value.(*relationValue)
	if !ok {
		return Relation{}, templateError(messages.New("dbt.wants_relation", "function", function, "got", Describe(value)))
	}
	return relation.Relation, nil
}
