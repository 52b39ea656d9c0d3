package dbt

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// caller is the template, if any, that has called the running Original. What that calls in turn keeps to the same limits.
type caller struct {
	context *context
	thread  *jinja.Thread
}

// StrategyArguments stands for the arg_dict of a strategy's macro. nil columns reach it as None.
type StrategyArguments struct {
	Temp    Relation
	Columns []Column
}

// Overridden calls one of the Originals where dbt's materialization would, and reports whether a macro of the project's changed the result.
// If none did, the adapter spells the step itself.
// An argument is a jinja.Value or Keyword, marked SQL or a list of it, a bool, a Relation, columns or StrategyArguments.
func (b *Build) Overridden(macro string, args ...any) (_ jinja.Value, overridden bool) {
	actual := cmp.Or(b.actual, b)
	if !b.overrides && actual.caller.thread == nil || actual.Failed() || b.Traits.Originals[macro].Run == nil {
		return nil, false
	}
	entered, jobs, reshapers := actual.entered, len(actual.jobs), len(actual.reshapers)
	value := actual.Call(macro, args...)
	if actual.entered == entered {
		actual.err = nil
		return nil, false
	}
	if !actual.Failed() && len(actual.jobs) == jobs && !actual.guessed && actual.givesTheSame(value, macro, args) {
		actual.reshapers = actual.reshapers[:reshapers]
		return nil, false
	}
	b.Fail(actual.err)
	return value, true
}

// givesTheSame reports whether dbt's macros alone give that very SQL. A package such as Snowplow's hands most models on untouched.
func (b *Build) givesTheSame(value jinja.Value, macro string, args []any) bool {
	sql, isSQL := value.(jinja.String)
	if !isSQL {
		return false
	}
	b.originalsOnly = true
	own := b.Spelled(b.Call(macro, args...))
	failed := b.Failed()
	b.originalsOnly, b.err = false, nil
	lines := func(marked string) []string { return sqltext.Lines(b.Tidy(sqltext.Plain(marked))) }
	return !failed && slices.Equal(lines(string(sql)), lines(own))
}

// OverriddenSQL is Overridden for a macro that gives SQL.
func (b *Build) OverriddenSQL(macro string, args ...any) (_ string, overridden bool) {
	value, overridden := b.Overridden(macro, args...)
	if !overridden {
		return "", false
	}
	return b.Spelled(value), true
}

// OverriddenWord is Overridden for a macro that picks one of some words. Picking a harmless one changes no row, so withholds no advice.
func (b *Build) OverriddenWord(harmless []string, macro string, args ...any) (_ string, overridden bool) {
	actual := cmp.Or(b.actual, b)
	reshapers := len(actual.reshapers)
	marked, overridden := b.OverriddenSQL(macro, args...)
	word := sqltext.Plain(marked)
	if slices.Contains(harmless, word) {
		actual.reshapers = actual.reshapers[:reshapers]
	}
	return word, overridden
}

// OverriddenRelation gives own, unless the project's macro names another relation.
func (b *Build) OverriddenRelation(own Relation, macro string, args ...any) Relation {
	value, overridden := b.Overridden(macro, args...)
	if !overridden || b.Failed() {
		return own
	}
	relation := b.relationOf(value)
	if _, ok := value.(*relationValue); !ok || relation.Database == verbatim {
		b.Fail(diag.New(diag.Unsupported, messages.New("dbt.macro_gives_no_relation", "name", macro, "got", Describe(value))))
		return own
	}
	return relation
}

// Call calls a macro by its bare name, so that of the model's package, or the root project's, comes first.
func (b *Build) Call(macro string, args ...any) jinja.Value {
	local, _ := b.locate(b.Scenario.Path)
	return b.callFirst([]string{local, b.project.name, ownPackage}, []string{macro}, args)
}

// Dispatch calls the variant of a macro that adapter.dispatch finds in dbt's namespace.
func (b *Build) Dispatch(macro string, args ...any) jinja.Value {
	order := b.project.searchOrders[ownPackage]
	if order == nil {
		order = []string{b.project.name, ownPackage}
	}
	return b.callFirst(order, b.Traits.variants(macro), args)
}

func (b *Build) callFirst(owners, names []string, args []any) jinja.Value {
	if b.actual != nil {
		defer func() { b.Fail(b.actual.err) }()
		return b.actual.callFirst(owners, names, args)
	}
	c := b.caller.context
	if c == nil {
		c = b.materializing()
	}
	for _, owner := range owners {
		for _, name := range names {
			if value := b.callIfDefined(c, owner, name, args); value != nil {
				return value
			}
		}
	}
	b.Fail(templateError(messages.New("dbt.dispatch_missing", "own", names[0], "default", names[len(names)-1])))
	return jinja.String("")
}

func (b *Build) callIfDefined(c *context, owner, name string, args []any) jinja.Value {
	if b.Failed() {
		return jinja.String("")
	}
	if owner == ownPackage {
		if original, found := b.Traits.Originals[name]; found {
			return original.call(b, name, c.arguments(args))
		}
		if builtin := c.builtinMacro(owner, name); builtin != nil {
			return b.invoke(c, builtin, c.arguments(args), diag.Place{})
		}
		return nil
	}
	macro := b.project.packages[owner][name]
	if macro == nil || b.originalsOnly {
		return nil
	}
	b.entered++
	label := b.noteOverride(owner, name)
	value := b.invoke(c, c.supplied(owner, name), c.arguments(args), macro.Place())
	if _, onlyNames := value.(*relationValue); !onlyNames {
		b.reshapedBy(label)
	}
	return b.markedAsFrom(label, value)
}

// invoke runs Jinja, which sees no marks. An error that has no place of its own gets that of the definition.
func (b *Build) invoke(c *context, macro jinja.Value, args jinja.Args, definition diag.Place) (value jinja.Value) {
	args = mapArgs(args, b.unmarked)
	run := func(t *jinja.Thread) (err error) {
		value, err = jinja.Call(t, macro, args)
		return err
	}
	var err error
	if t := b.caller.thread; t != nil {
		err = run(t)
	} else {
		err = c.persist(run)
		b.asked += len(c.queries)
	}
	b.guessed = b.guessed || len(c.branches) > 0
	if b.Fail(placed(cmp.Or(c.failure, err), definition)); b.Failed() {
		return jinja.String("")
	}
	return value
}

func placed(err error, place diag.Place) error {
	if e, ok := errors.AsType[*diag.Error](err); ok && (e.Place.Source == nil || e.Place.Source.Name == "") && place.Source != nil {
		e.Place = place
	}
	return err
}

func (c *context) arguments(given []any) (args jinja.Args) {
	for _, arg := range given {
		if keyword, ok := arg.(jinja.Keyword); ok {
			args.Keywords = append(args.Keywords, keyword)
		} else {
			args.Positional = append(args.Positional, c.argument(arg))
		}
	}
	return args
}

func (c *context) argument(arg any) jinja.Value {
	switch arg := arg.(type) {
	case string:
		return jinja.String(arg)
	case []string:
		return jinja.StringList(arg)
	case bool:
		return jinja.Bool(arg)
	case Relation:
		if arg.Database == verbatim {
			return jinja.String(arg.Identifier)
		}
		if arg != c.This && c.build.Table(arg).Kind == ViewKind {
			return c.relation(arg, ViewKind)
		}
		return c.relation(arg, TableKind)
	case []Column:
		if arg != nil {
			return c.columnList(arg)
		}
	case StrategyArguments:
		return c.strategyArguments(arg)
	case *jinja.List:
		// A macro may add to it, and the config outlives this run.
		return jinja.NewList(slices.Clone(arg.Items)...)
	case jinja.Value:
		return arg
	}
	return jinja.None
}

// Value is an argument of Overridden as a template sees it.
func (c Call) Value(arg any) jinja.Value { return c.materializing().argument(arg) }

func (c *context) strategyArguments(given StrategyArguments) jinja.Value {
	arguments := dict(
		"target_relation", c.argument(c.This), "temp_relation", c.argument(given.Temp), "unique_key", c.argument(c.Config.UniqueKey.Value),
		"dest_columns", c.argument(given.Columns), "incremental_predicates", c.argument(c.Config.PredicatesInForce().Value),
	)
	if describe := c.Traits.CatalogRelation; describe != nil {
		attributes := describe(c.build)
		arguments.Set("catalog_relation", &object{name: "CatalogRelation", attr: func(name string) jinja.Value { return attributes[name] }})
	}
	return arguments
}

// StrategyMacro is the name of the macro that would spell a strategy, and whether the project defines it.
func (m *Model) StrategyMacro(strategy string) (name string, defined bool) {
	name = "get_incremental_" + strings.ReplaceAll(strategy, "+", "_") + "_sql"
	return name, m.ownMacroNamed(name) != nil
}

// CallStrategy calls the macro of a strategy that is the project's own.
func (b *Build) CallStrategy(name string, temp Relation, columns []Column) jinja.Value {
	if b.Failed() {
		return jinja.String("")
	}
	c, macro := b.materializing(), b.ownMacroNamed(name)
	return b.invoke(c, macro, jinja.Positional(c.argument(StrategyArguments{temp, columns})), macro.Place())
}

const refreshMacro = "should_full_refresh"

// askRefresh lets the project's should_full_refresh decide for the run. dbt asks it many times, so it may send no query.
func (r *run) askRefresh() {
	macro := r.ownMacroNamed(refreshMacro)
	if r.refreshes = r.Model.FullRefresh(); macro == nil {
		return
	}
	b := &Build{run: r}
	label := b.noteOverride(r.project.name, refreshMacro)
	value := b.invoke(b.materializing(), macro, jinja.Args{}, macro.Place())
	if _, unknown := value.(*jinja.Unknown); unknown || len(r.jobs) > 0 {
		r.jobs, b.err = nil, notRun(macro)
	}
	if jinja.Truth(value) && !r.refreshes {
		b.reshapedBy(label)
	}
	r.refreshes, r.refreshErr = jinja.Truth(value), b.err
}

// FullRefresh is what should_full_refresh() gives in this run.
func (r *run) FullRefresh() bool { return r.refreshes }
