package dbt

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// statementMacros shape the statements on every adapter. Where one is not among the adapter's Originals, a project's in its place is refused.
const statementMacros = "create_view_as get_create_view_as_sql get_merge_update_columns make_temp_relation make_intermediate_relation " +
	"make_backup_relation process_schema_changes check_for_schema_changes sync_column_schemas diff_columns diff_column_data_types " +
	"incremental_validate_on_schema_change alter_column_type alter_relation_add_remove_columns run_hooks get_quoted_csv " +
	"drop_relation rename_relation get_select_subquery get_column_names get_table_columns_and_constraints"

// Overrides reports whether a project's macro of that name would replace one by which dbt spells its statements.
func (t *Traits) Overrides(macro string) bool {
	plain := t.undispatched(macro)
	return t.runs(plain) || hasWord(statementMacros, plain) || hasWord(t.StatementMacros, plain)
}

// runs reports whether a macro is one of the Originals. One that dbt only ever dispatches to has no bare name among them.
func (t *Traits) runs(plain string) bool {
	return t.Originals[plain].Run != nil || t.Originals[t.Name+"__"+plain].Run != nil
}

// ReplacesMacros reports whether the project has any macro in place of one by which dbt spells its statements.
func (m *Model) ReplacesMacros() bool { return len(m.replacements()) > 0 }

// Replaces reports whether that is so of one macro, under any of its prefixes.
func (m *Model) Replaces(plain string) bool {
	return slices.ContainsFunc(m.replacements(), func(macro *jinja.Macro) bool { return m.Traits.undispatched(macro.Name()) == plain })
}

func (r *run) sortReplacements() {
	all := r.replacements()
	r.replaced = slices.DeleteFunc(all, func(macro *jinja.Macro) bool { return r.Traits.runs(r.Traits.undispatched(macro.Name())) })
	r.overrides = len(r.replaced) < len(all)
}

// undispatched is a macro's name without a prefix that adapter.dispatch looks for.
func (t *Traits) undispatched(macro string) string {
	prefix, plain, found := strings.Cut(macro, "__")
	if found && (prefix == t.Name || prefix == "default" || slices.Contains(t.Parents, prefix)) {
		return plain
	}
	return macro
}

// replacements lists the macros that dbt would find in place of its own: the project's, those of the model's package,
// and the variants of those packages that the project puts ahead of dbt for dispatch.
func (m *Model) replacements() (found []*jinja.Macro) {
	for _, name := range m.project.macroNames {
		if m.Traits.Overrides(name) || m.isMaterialization(name) {
			found = append(found, m.project.macros[name])
		}
	}
	if local, _ := m.locate(m.Scenario.Path); local != m.project.name {
		macros := m.project.packages[local]
		for _, name := range slices.Sorted(maps.Keys(macros)) {
			if m.Traits.undispatched(name) == name && m.Traits.Overrides(name) {
				found = append(found, macros[name])
			}
		}
	}
	found = append(found, m.packageMaterializations()...)
	for _, owner := range m.project.searchOrders[ownPackage] {
		if owner == ownPackage {
			break
		}
		macros := m.project.packages[owner]
		for _, name := range slices.Sorted(maps.Keys(macros)) {
			if owner != m.project.name && m.Traits.undispatched(name) != name && m.Traits.Overrides(name) {
				found = append(found, macros[name])
			}
		}
	}
	return found
}

// PackagesReplaceMaterializations reports whether a project's flags let a package's materialization take the place of dbt's.
func PackagesReplaceMaterializations(flags scenario.Object) bool {
	explicit, _ := flags.Get("require_explicit_package_overrides_for_builtin_materializations")
	return explicit == false
}

func (m *Model) packageMaterializations() (found []*jinja.Macro) {
	if !PackagesReplaceMaterializations(m.Scenario.Flags) {
		return nil
	}
	for _, owner := range slices.Sorted(maps.Keys(m.project.packages)) {
		macros := m.project.packages[owner]
		for _, name := range slices.Sorted(maps.Keys(macros)) {
			if owner != m.project.name && m.isMaterialization(name) {
				found = append(found, macros[name])
			}
		}
	}
	return found
}

// isMaterialization reports whether a macro is the one that builds this kind of model on this adapter.
func (m *Model) isMaterialization(macro string) bool {
	adapter, found := strings.CutPrefix(macro, "materialization_"+m.Config.Materialized+"_")
	if m.Traits.OwnIncremental && m.Config.Materialized == "incremental" {
		return found && adapter == m.Traits.Name
	}
	return found && slices.Contains(m.Traits.variants(""), adapter+"__")
}

var errReplacedMacro = errors.New("a macro of dbt's is replaced")

// IsReplacedMacro reports whether a run stopped at a step that a project's macro would have spelled.
func IsReplacedMacro(err error) bool { return errors.Is(err, errReplacedMacro) }

// refuseReplaced stops the build at a job whose SQL would come from a project's macro, which is not run.
func (b *Build) refuseReplaced(job Job) {
	for _, macro := range b.replaced {
		name := macro.Name()
		plain := b.Traits.undispatched(name)
		switch action, apart := b.Traits.MacrosApart[plain]; {
		case b.project.AssumesOwnMacros, apart && job.Action != action:
			b.Assume(Assumption{Code: "macro_not_modelled", Name: name, Message: messages.New("dbt.macro_not_modelled", "name", name)})
		case b.dependsOn(job, plain):
			b.Fail(notRun(macro))
		}
	}
}

func notRun(macro *jinja.Macro) error {
	return errors.Join(diag.New(diag.Unsupported, messages.New("dbt.macro_replaced", "name", macro.Name())).At(macro.Place()), errReplacedMacro)
}

// dependsOn reports whether dbt may make a job with one of its macros. Where that is not known, it may.
func (b *Build) dependsOn(job Job, macro string) bool {
	does := func(actions string) bool { return hasWord(actions, job.Action) }
	if does("run_query "+PreHook+" "+PostHook) && macro != "run_hooks" {
		return false
	}
	if reach := b.Traits.MacroReach; reach != nil {
		macro = reach(b.Config, macro)
	}
	incremental, strategy := b.Config.Materialized == "incremental", b.Config.Strategy
	later := incremental && b.Existing == TableKind && !b.Rebuilds()
	// With no key, several strategies come down to an insert.
	keyless := does("insert") && strategy != "append"
	switch macro {
	case "":
		return false
	case "create_table_as":
		return job.createsTable()
	case "get_select_subquery", "get_column_names", "get_table_columns_and_constraints":
		return job.createsTable() && b.Config.Contracted
	case "create_view_as", "get_create_view_as_sql":
		return does("create_view create_temp_view")
	case "get_merge_sql", "get_merge_update_columns":
		return later && (does("merge custom_strategy") || keyless)
	case "get_insert_overwrite_merge_sql":
		return later && does("overwrite_dynamic overwrite_static")
	case "get_incremental_insert_overwrite_sql":
		return later && hasWord("insert_overwrite microbatch", strategy)
	case "get_incremental_microbatch_sql":
		return later && b.Batch != nil
	case "check_for_schema_changes", "sync_column_schemas", "diff_columns", "diff_column_data_types", "alter_relation_add_remove_columns":
		return later && b.Config.ChecksSchema()
	case "alter_column_type":
		return does("alter_column_type alter_columns resize_column retype_column")
	case "drop_relation", "rename_relation", "make_backup_relation":
		return job.Drops || job.RenamesTo != ""
	case "make_temp_relation", "process_schema_changes", "get_quoted_csv":
		return later
	case "incremental_validate_on_schema_change":
		return incremental
	}
	return true
}

// createsTable looks into a script too, where a project's macro may do anything.
func (j Job) createsTable() bool {
	const actions = "create_table create_temp_table create_empty_table"
	return hasWord(actions, j.Action) || slices.ContainsFunc(j.Spans, func(span scenario.Span) bool {
		return span.Kind == scenario.SpanStatement && hasWord(actions, span.Name) || isOverride(span)
	})
}
