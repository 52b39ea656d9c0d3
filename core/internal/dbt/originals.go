package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// Originals are the macros by which dbt spells an adapter's statements, by their full names.
// They are written in Go, around the adapter's own writers. A project may replace any of them, and call any of them.
type Originals map[string]Original

// Original is one such macro.
type Original struct {
	// Params names the parameters. One that is not given is None, or the text that follows its "=".
	Params string
	Run    func(Call) jinja.Value
}

// Dispatching is a macro that hands its arguments on to its best variant.
func Dispatching(params string) Original {
	return Original{params, func(call Call) jinja.Value { return call.Dispatch(call.Name, call.Args()...) }}
}

// Forwarding is a macro that hands its arguments on to another.
func Forwarding(params, macro string) Original {
	return Original{params, func(call Call) jinja.Value { return call.Call(macro, call.Args()...) }}
}

// Sending is a macro that gives the SQL of the jobs that send would send, were the call's arguments the model's own.
func Sending(params string, send func(*Build, Call)) Original {
	return Original{params, func(call Call) jinja.Value {
		b := call.Supposed()
		send(b, call)
		return jinja.String(sqltext.Script(b.spelled...))
	}}
}

// Call is one call of an Original.
type Call struct {
	*Build
	Name   string
	params []string
	values []jinja.Value
}

func (o Original) call(b *Build, name string, args jinja.Args) jinja.Value {
	call := Call{Build: b, Name: name, params: strings.Fields(o.Params)}
	call.values = make([]jinja.Value, len(call.params))
	var targets []any
	for i, param := range call.params {
		param, fallback, _ := strings.Cut(param, "=")
		call.params[i], call.values[i] = param, optional(fallback)
		targets = append(targets, param+"?", &call.values[i])
	}
	b.Fail(args.Unpack(name, targets...))
	if language := call.Arg("language"); !IsNone(language) && language != jinja.String("sql") {
		b.Fail(unsupported(name + "(language=" + Describe(language) + ")"))
	}
	if b.Failed() {
		return jinja.String("")
	}
	return o.Run(call)
}

// Arg is an argument, or None. The members of a strategy's arg_dict count as arguments.
func (c Call) Arg(name string) jinja.Value {
	if value := c.given(name); value != nil {
		return value
	}
	return jinja.None
}

func (c Call) given(names ...string) jinja.Value {
	for _, name := range names {
		if i := slices.Index(c.params, name); i >= 0 {
			return c.values[i]
		}
		if len(c.params) > 0 && c.params[0] == "arg_dict" {
			if members, ok := c.values[0].(*jinja.Dict); ok && members.Get(name) != nil {
				return members.Get(name)
			}
		}
	}
	return nil
}

// Args lists the arguments that are named, or else all of them.
func (c Call) Args(names ...string) (args []any) {
	if len(names) == 0 {
		names = c.params
	}
	for _, name := range names {
		args = append(args, c.Arg(name))
	}
	return args
}

// Relation reads the first of the named arguments that the macro has. Any SQL may stand for a relation.
func (c Call) Relation(names ...string) Relation { return c.relationOf(c.given(names...)) }

// verbatim, as a database, makes a relation's identifier its whole text. It is not UTF-8, so no project has it.
const verbatim = "\xff"

func (b *Build) relationOf(value jinja.Value) Relation {
	if value == nil {
		value = jinja.None
	}
	text := b.Spelled(value)
	if given, ok := value.(*relationValue); ok {
		shown := given.Relation
		for i, part := range shown.parts() {
			if given.omitted[i] && (i > 0 || !b.Traits.NoDatabase) {
				*part = ""
			}
		}
		if b.Render(shown) == text {
			return shown
		}
	}
	return Relation{Database: verbatim, Identifier: text}
}

// Unqualified is the relation without its database and schema.
func (r Relation) Unqualified() Relation {
	if r.Database == verbatim {
		return r
	}
	return Relation{Identifier: r.Identifier}
}

// DestColumns reads dest_columns.
func (c Call) DestColumns() (columns []Column) {
	t := new(jinja.Thread)
	for _, item := range c.items(c.Arg("dest_columns")) {
		switch item := item.(type) {
		case *columnValue:
			columns = append(columns, item.Column)
		case *jinja.Dict:
			columns = append(columns, Column{Name: keyText(item.Get("name"))})
		case *jinja.Unknown:
			name, err := jinja.Str(t, item)
			c.Fail(err)
			columns = append(columns, Column{Name: name})
		default:
			c.Fail(templateError(messages.New("dbt.wants_columns", "function", c.Name, "got", Describe(item))))
		}
	}
	return columns
}

// items takes None for no items, and a placeholder for one.
func (b *Build) items(value jinja.Value) []jinja.Value {
	if _, unknown := value.(*jinja.Unknown); unknown {
		return []jinja.Value{value}
	}
	if IsNone(value) {
		return nil
	}
	items, err := jinja.Items(new(jinja.Thread), value)
	b.Fail(err)
	return items
}

// Supposed is the build as it would be if the call's target, SELECT, key, predicates and update columns were the model's.
// It sends nothing.
func (c Call) Supposed() *Build {
	config := &Config{coreKeys: c.Config.coreKeys, Contracted: c.Config.Contracted, values: c.Config.values, origins: c.Config.origins}
	for _, setting := range []*Setting{&config.UniqueKey, &config.Predicates, &config.UpdateColumns, &config.ExcludeColumns} {
		value := c.given(setting.Key)
		if value == nil {
			continue
		}
		if _, unknown := value.(*jinja.Unknown); unknown {
			value = jinja.NewList(jinja.String(c.Text(value)))
		}
		if setting.Value, setting.IsSet = value, true; setting == &config.Predicates {
			config.OlderPredicates.Value = jinja.None
		}
	}
	model, r, b := *c.Model, *c.run, *c.Build
	model.Config, r.Model, b.run, b.actual = config, &model, &r, c.Build
	if target := c.given("target", "target_relation", "relation"); target != nil {
		model.This = c.relationOf(target)
	}
	if sql := c.given("sql", "compiled_code"); sql != nil {
		b.Select = c.Spelled(sql)
	}
	return &b
}

// original is what a template gets for the name of an Original, or nil.
func (c *context) original(name string) jinja.Value {
	original, found := c.Traits.Originals[name]
	if !found {
		original, found = c.Traits.Clauses[name]
	}
	if !found {
		return nil
	}
	return packageMacro{jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		if c.recording != nil {
			c.recording.spoiled = true
		}
		b := c.build
		if b == nil {
			// What is printed while dbt parses is thrown away, but a relation may be looked into.
			if strings.HasSuffix(name, "_relation") && len(args.Positional) > 0 {
				return args.Positional[0], nil
			}
			return jinja.String(""), nil
		}
		outer := b.caller
		b.caller = caller{c, t}
		defer func() { b.caller = outer }()
		result := b.unmarked(original.call(b, name, mapArgs(args, b.tidied)))
		if b.Failed() {
			return nil, placed(b.err, t.Place())
		}
		return result, t.Charge(len(keyText(result)) / jinja.ItemSize)
	})}
}

func (b *Build) tidied(value jinja.Value) jinja.Value {
	if text, ok := value.(jinja.String); ok && strings.Contains(string(text), "\n") {
		return jinja.String(b.Tidy(string(text)))
	}
	return value
}

func mapArgs(args jinja.Args, change func(jinja.Value) jinja.Value) jinja.Args {
	changed := jinja.Args{Positional: slices.Clone(args.Positional), Keywords: slices.Clone(args.Keywords)}
	for i, value := range changed.Positional {
		changed.Positional[i] = change(value)
	}
	for i, keyword := range changed.Keywords {
		changed.Keywords[i].Value = change(keyword.Value)
	}
	return changed
}
