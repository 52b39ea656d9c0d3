package dbt

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
)

const (
	// Version is the release of dbt-core that increlab matches.
	Version = "1.11.7"
	// A scenario names no project, so this stands in.
	defaultProjectName = "playground"
	// InvocationID is that of every run.
	InvocationID = "00000000-0000-0000-0000-000000000000"
)

// context is the globals of one rendering.
type context struct {
	*Model
	// build is nil while dbt parses, which is when execute is false.
	build        *Build
	batch        *Batch
	laterBatch   bool
	requiresVars bool
	// collects keeps what config() is given even in a run, where dbt throws it away.
	collects bool
	// rawVars leaves the Jinja in a var as it is, as dbt does for a properties file.
	rawVars bool
	// runningPackage is the package whose macro is running.
	runningPackage string
	// localPackage is the node's own, whose macros come before the root project's.
	localPackage string

	globals  map[string]jinja.Value
	settings []setting
	results  map[string]jinja.Value
	filters  map[string]filtered
	// inlines are the ephemeral models that ref has been called for, in order.
	inlines []string
	// failure is the first use of a refused value that could not fail where it happened.
	failure error
	// branches are the conditions that this rendering has guessed, in order.
	branches []spot
	// builtinGuessed says that the running built-in macro has met an unknown condition.
	builtinGuessed bool
	// queries are those that this rendering has sent, and abandoned those of an earlier attempt at it.
	queries, abandoned []sentQuery
	earlierQueries     int
}

func (m *Model) newContext(build *Build) *context {
	c := &context{Model: m, build: build, requiresVars: build != nil, globals: map[string]jinja.Value{}}
	c.localPackage, _ = m.locate(m.Scenario.Path)
	if build != nil && build.Batch != nil {
		c.batch, c.filters = build.Batch, map[string]filtered{}
	}
	return c
}

func (c *context) executing() bool { return c.build != nil }

func (c *context) incremental() bool {
	return c.laterBatch || c.executing() && c.isIncremental(c.build.existing, c.build.refreshes)
}

func (c *context) thread() *jinja.Thread {
	return c.guessing(&jinja.Thread{Globals: c.global, GlobalNames: c.globalNames, Filters: modelFilter, Lenient: !c.executing(), HideMacros: true})
}

func (c *context) renderText(text string) (string, error) {
	var rendered string
	err := c.persist(func(t *jinja.Thread) (err error) {
		rendered, err = c.project.render(t, text)
		return err
	})
	return rendered, cmp.Or(c.failure, err)
}

func (c *context) refuse(err func() error) jinja.Value {
	if c.guesses() {
		return c.excusedLater(err())
	}
	return &refused{err: err, touched: func(err error) { c.failure = cmp.Or(c.failure, err) }}
}

func (c *context) globalNames() []string {
	const common = "config ref source this is_incremental should_full_refresh var env_var target run_query statement " +
		"adapter modules run_started_at execute exceptions return log tojson fromjson"
	return append(strings.Fields(common), c.project.macroNames...)
}

// global resolves a name. A project's macro hides anything of dbt's.
func (c *context) global(name string) jinja.Value {
	if macro := c.supplied(c.localPackage, name); macro != nil {
		return macro
	}
	if macro := c.project.macros[name]; macro != nil {
		return macro
	}
	if value := c.builtin(name); value != nil {
		return value
	}
	return c.member(c.runningPackage, name)
}

func (c *context) builtin(name string) jinja.Value {
	value, known := c.globals[name]
	if known {
		return value
	}
	for _, group := range []func(string) jinja.Value{c.modelGlobal, c.baseGlobal, c.namespace, c.ownMacro} {
		if value = group(name); value != nil {
			break
		}
	}
	c.globals[name] = value
	return value
}

// baseGlobal resolves the names that YAML files can use too.
func (c *context) baseGlobal(name string) jinja.Value {
	switch name {
	case "var":
		return c.varObject()
	case "env_var":
		return jinja.NewFunction(name, c.envVar)
	case "target":
		return c.target()
	case "modules":
		return python.Modules(c.clock())
	case "run_started_at":
		return python.NewUTCDatetime(c.clock())
	case "flags":
		return c.flags()
	case "return":
		return jinja.Return
	case "log", "print":
		return constant(name, jinja.String(""))
	case "dbt_version":
		return jinja.String(Version)
	case "project_name":
		return jinja.String(c.project.name)
	case "invocation_id":
		return jinja.String(InvocationID)
	}
	value, _ := pyyaml.Builtin(name)
	return value
}

func (c *context) modelGlobal(name string) jinja.Value {
	switch name {
	case "config":
		return c.configObject()
	case "ref":
		return jinja.NewFunction(name, c.ref)
	case "source":
		return jinja.NewFunction(name, c.source)
	case "function":
		return jinja.NewFunction(name, c.function)
	case "this":
		return c.relation(c.This, Absent)
	case "execute":
		return jinja.Bool(c.executing())
	case "model":
		return c.modelNode()
	case "database":
		return jinja.String(c.This.Database)
	case "schema":
		return jinja.String(c.This.Schema)
	case "adapter":
		return c.adapterObject()
	case "api":
		return c.apiObject()
	case "exceptions":
		return &object{name: name, attr: exception}
	case "validation":
		return validation{}
	case "render":
		return jinja.NewFunction(name, c.render)
	case "load_result":
		return jinja.NewFunction(name, c.loadResult)
	case "invocation_args_dict":
		return c.invocationArguments()
	case "graph":
		return c.graph()
	case "selected_resources", "dbt_metadata_envs", "thread_id", "metric":
		return c.refuse(func() error { return unsupported(name) })
	}
	return nil
}

// macro resolves dbt's own macros, which are also found under "dbt.".
func (c *context) macro(name string) jinja.Value {
	switch name {
	case "is_incremental":
		return jinja.NewFunction(name, func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
			c.Consulted.Incremental = true
			c.note(name, "", func(c *context, _ string) string { return strconv.FormatBool(c.incremental()) })
			return jinja.Bool(c.incremental()), args.Unpack(name)
		})
	case "should_full_refresh":
		if !c.executing() {
			// While dbt parses, config.get gives an empty string, and the macro returns that.
			return constant(name, jinja.String(""))
		}
		c.note(name, "", func(c *context, _ string) string { return strconv.FormatBool(c.FullRefresh()) })
		return constant(name, jinja.Bool(c.FullRefresh() && !c.laterBatch))
	case "run_query":
		return jinja.NewFunction(name, c.runQuery)
	case "statement":
		return jinja.NewFunction(name, c.statement)
	case "set_sql_header":
		return jinja.NewFunction(name, c.setSQLHeader)
	case "before_begin", "after_commit", "in_transaction":
		return hookMaker(name, name == "in_transaction")
	case "load_relation", "load_cached_relation":
		return jinja.NewFunction(name, c.loadRelation)
	case "get_columns_in_relation":
		return jinja.NewFunction(name, c.columnsInRelation)
	case "get_or_create_relation":
		return jinja.NewFunction(name, c.relationOrNew)
	case "get_quoted_csv":
		return jinja.NewFunction(name, c.quotedCSV)
	case "generate_schema_name", "default__generate_schema_name", "generate_schema_name_for_env":
		return c.defaultNaming(name, "schema")
	case "generate_alias_name", "default__generate_alias_name":
		return c.defaultNaming(name, "alias")
	case "generate_database_name", "default__generate_database_name":
		return c.defaultNaming(name, "database")
	}
	return nil
}

func (c *context) namespace(name string) jinja.Value {
	switch name {
	case "builtins":
		return c.lookupObject(name, c.builtin)
	case "context":
		return c.lookupObject(name, c.global)
	}
	return c.packageObject(name)
}

// modelFilter gives dbt's filters. In a model, those that convert YAML values do nothing.
func modelFilter(name string) jinja.Value {
	if name != "is_list" && !hasWord("as_bool as_number as_text as_native", name) {
		return nil
	}
	return jinja.NewFunction(name, func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var value jinja.Value
		err := args.Unpack(name, "value", &value)
		if _, isList := value.(*jinja.List); name == "is_list" {
			return jinja.Bool(isList), err
		}
		return value, err
	})
}

func (c *context) render(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var text string
	if err := args.Unpack("render", "string", &text); err != nil {
		return nil, err
	}
	rendered, err := c.project.render(t, text)
	return jinja.String(rendered), err
}

// exception gives the members of "exceptions": all but the warnings stop the run with the model's own words.
func exception(name string) jinja.Value {
	if strings.HasPrefix(name, "warn") {
		return constant(name, jinja.String(""))
	}
	if !strings.HasPrefix(name, "raise_") {
		return nil
	}
	return jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var message, node jinja.Value
		if err := args.Unpack(name, "msg", &message, "node?", &node); err != nil {
			return nil, err
		}
		text, err := jinja.Str(t, message)
		if err != nil {
			return nil, err
		}
		return nil, templateError(messages.New("dbt.raised", "text", strip(text)))
	})
}
