package standard

import (
	"maps"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// The parameters that dbt's macros and the adapters' variants share.
const (
	MergeParams     = "target source unique_key dest_columns incremental_predicates"
	OverwriteParams = "target source dest_columns predicates include_sql_header"
	UpdateParams    = "merge_update_columns merge_exclude_columns dest_columns"
	StrategyParams  = "arg_dict"
	TempParams      = "base_relation suffix=__dbt_tmp"
	CreateParams    = "temporary relation compiled_code language=sql"
	// OlderCreateParams are those of a variant that knows of no language.
	OlderCreateParams = "temporary relation sql"
	KeyMatchParams    = "source_unique_key target_unique_key"
)

// Originals are dbt's own macros under an adapter's. An empty one takes a macro away, so that a project's is refused.
func Originals(own ...dbt.Originals) dbt.Originals {
	all := dbt.Originals{
		"should_full_refresh": {Run: func(call dbt.Call) jinja.Value { return jinja.Bool(call.Model.FullRefresh()) }},
		"make_temp_relation":  {Params: TempParams, Run: makeTempRelation},
		"default__make_temp_relation": TempMacro(func(_ *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
			return base.Named(base.Identifier + suffix)
		}),

		"get_create_table_as_sql":          dbt.Dispatching(OlderCreateParams),
		"default__get_create_table_as_sql": dbt.Forwarding(OlderCreateParams, "create_table_as"),
		"create_table_as": {Params: CreateParams, Run: func(call dbt.Call) jinja.Value {
			return call.Dispatch(call.Name, call.Args("temporary", "relation", "compiled_code")...)
		}},
		"default__create_table_as": CreateMacro(OlderCreateParams, func(b *dbt.Build, relation dbt.Relation, temporary bool) string {
			return CreateTable(b, Local(relation, temporary), temporary, "")
		}),

		"get_merge_sql":                       {Params: MergeParams + " predicates", Run: getMergeSQL},
		"default__get_merge_sql":              WriterMacro(MergeParams, defaultMerge),
		"get_merge_unique_key_match":          dbt.Dispatching(KeyMatchParams),
		"default__get_merge_unique_key_match": dbt.Forwarding(KeyMatchParams, "equals"),
		"equals":                              dbt.Dispatching("expr1 expr2"),
		"get_merge_update_columns":            dbt.Dispatching(UpdateParams),
		"default__get_merge_update_columns": {Params: UpdateParams, Run: func(call dbt.Call) jinja.Value {
			return jinja.StringList(OwnUpdateColumns(call.Supposed(), call.DestColumns()))
		}},

		"get_delete_insert_merge_sql":             dbt.Dispatching(MergeParams),
		"default__get_delete_insert_merge_sql":    WriterMacro(MergeParams, DeleteInsert),
		"get_insert_overwrite_merge_sql":          {Params: OverwriteParams, Run: getOverwriteSQL},
		"default__get_insert_overwrite_merge_sql": dbt.Sending(OverwriteParams, defaultOverwrite),
		"get_insert_into_sql":                     WriterMacro("target_relation temp_relation dest_columns", Append),

		"default__get_incremental_default_sql":          dbt.Forwarding(StrategyParams, "get_incremental_append_sql"),
		"default__get_incremental_append_sql":           Unpacking("get_insert_into_sql", "target_relation temp_relation dest_columns"),
		"default__get_incremental_merge_sql":            Unpacking("get_merge_sql", mergeMembers),
		"default__get_incremental_delete_insert_sql":    Unpacking("get_delete_insert_merge_sql", mergeMembers),
		"default__get_incremental_insert_overwrite_sql": Unpacking("get_insert_overwrite_merge_sql", "target_relation temp_relation dest_columns incremental_predicates"),
	}
	for _, name := range strings.Fields("default append merge delete_insert insert_overwrite microbatch") {
		all["get_incremental_"+name+"_sql"] = dbt.Dispatching(StrategyParams)
	}
	for _, more := range own {
		maps.Copy(all, more)
	}
	maps.DeleteFunc(all, func(_ string, original dbt.Original) bool { return original.Run == nil })
	return all
}

// mergeMembers are the members of an arg_dict that answer to MergeParams.
const mergeMembers = "target_relation temp_relation unique_key dest_columns incremental_predicates"

// Unpacking is a strategy's macro that calls another with some members of its arg_dict.
func Unpacking(macro, members string) dbt.Original {
	return dbt.Original{Params: StrategyParams, Run: func(call dbt.Call) jinja.Value {
		return call.Call(macro, call.Args(strings.Fields(members)...)...)
	}}
}

// WriterMacro is the macro that gives a writer's SQL.
func WriterMacro(params string, write Writer) dbt.Original {
	return dbt.Sending(params, func(b *dbt.Build, call dbt.Call) {
		b.Send(write(b, call.Relation("source", "source_sql", "source_relation", "temp_relation"), call.DestColumns()))
	})
}

// CreateMacro is the macro that gives the statements which make a table.
func CreateMacro(params string, create func(b *dbt.Build, relation dbt.Relation, temporary bool) string) dbt.Original {
	return dbt.Sending(params, func(b *dbt.Build, call dbt.Call) {
		b.Send(dbt.Job{SQL: create(b, b.This, jinja.Truth(call.Arg("temporary")))})
	})
}

// TempMacro is a variant of make_temp_relation.
func TempMacro(name func(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation) dbt.Original {
	return dbt.Original{Params: TempParams, Run: func(call dbt.Call) jinja.Value {
		return call.Value(name(call.Build, call.Relation("base_relation"), call.Text(call.Arg("suffix"))))
	}}
}

// Local leaves the schema out of a temporary table's name.
func Local(relation dbt.Relation, temporary bool) dbt.Relation {
	if temporary {
		return relation.Unqualified()
	}
	return relation
}

func makeTempRelation(call dbt.Call) jinja.Value {
	suffix := call.Arg("suffix")
	if suffix == jinja.String("__dbt_tmp") {
		suffix = jinja.String(call.BatchSuffix())
	}
	return call.Dispatch(call.Name, call.Arg("base_relation"), suffix)
}

// getMergeSQL also takes the predicates by their older name.
func getMergeSQL(call dbt.Call) jinja.Value {
	predicates := "incremental_predicates"
	if !dbt.IsNone(call.Arg("predicates")) {
		predicates = "predicates"
	}
	return call.Dispatch(call.Name, call.Args("target", "source", "unique_key", "dest_columns", predicates)...)
}

func defaultMerge(b *dbt.Build, source dbt.Relation, columns []dbt.Column) dbt.Job {
	match := func(source, dest string) string { return b.Spelled(b.Call("get_merge_unique_key_match", source, dest)) }
	return Merge{From: b.Render(source), Columns: columns, NullSafeEquals: match}.Job(b)
}

func getOverwriteSQL(call dbt.Call) jinja.Value {
	args := call.Args("target", "source", "dest_columns", "predicates")
	return call.Dispatch(call.Name, append(args, jinja.Truth(call.Arg("include_sql_header")))...)
}

func defaultOverwrite(b *dbt.Build, call dbt.Call) {
	if jinja.Truth(call.Arg("include_sql_header")) {
		b.Send(dbt.Job{SQL: Header(b)})
	}
	b.Send(dbt.Job{SQL: Overwrite(b, b.Render(call.Relation("source")), call.DestColumns(), b.SpelledItems(call.Arg("predicates")), "")})
}

// OverriddenWrite sends what the project's macros make of one of the adapter's own strategies, and reports whether they had a part.
func OverriddenWrite(b *dbt.Build, strategy string, temp dbt.Relation, columns []dbt.Column) bool {
	macro, _ := b.StrategyMacro(strategy)
	sql, overridden := b.OverriddenSQL(macro, dbt.StrategyArguments{Temp: temp, Columns: columns})
	if overridden {
		b.Send(ProjectJob(b, macro, sql))
	}
	return overridden
}

// OverriddenCreate is what the project's macros make of create_table_as, as most adapters call it.
func OverriddenCreate(b *dbt.Build, relation dbt.Relation, temporary bool, sql string) (_ string, overridden bool) {
	return b.OverriddenSQL("create_table_as", temporary, relation, sql, "sql")
}

// BatchMacro is the macro of a writer that needs a running batch.
func BatchMacro(write Writer) dbt.Original {
	return WriterMacro(StrategyParams, func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
		if b.Batch == nil {
			b.Refuse(diag.Unsupported, messages.New("dbt.unsupported", "feature", "get_incremental_microbatch_sql"), "incremental_strategy")
			return dbt.Job{}
		}
		return write(b, temp, columns)
	})
}
