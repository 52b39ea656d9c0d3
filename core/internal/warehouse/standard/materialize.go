package standard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/messages"
)

// Writer is a strategy: it returns the job that moves the temp table's rows into the model's table.
type Writer func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job

// Materializations are dbt's defaults, for a warehouse with transactions that swaps tables by renaming them.
type Materializations struct {
	// CreateTable and CreateView spell the statement that makes a relation from the model's SELECT.
	CreateTable func(b *dbt.Build, relation dbt.Relation, temporary bool) string
	CreateView  func(b *dbt.Build, relation dbt.Relation) string
	// OverriddenCreate is nil where the materialization calls get_create_table_as_sql.
	OverriddenCreate func(b *dbt.Build, relation dbt.Relation, temporary bool) (string, bool)
	// Temp names the temp table, and Beside a relation in the model's schema.
	Temp   func(b *dbt.Build) dbt.Relation
	Beside func(b *dbt.Build, suffix string) dbt.Relation
	// Writers holds the adapter's strategies by name, "default" among them.
	Writers map[string]Writer
	Alterer Alterer
	// RenamesByKind says that a view is renamed with ALTER VIEW.
	RenamesByKind bool
	// SparesViews says that dropping a relation leaves the views that read it, even with CASCADE.
	SparesViews bool
	// ChecksStrategyLate says that the strategy is looked up only when there are rows for it to write.
	ChecksStrategyLate bool
}

// Materialize builds the model as its config says.
func (m Materializations) Materialize(b *dbt.Build) {
	kind := b.Config.Materialized
	if kind != "incremental" && kind != "table" && kind != "view" {
		RefuseMaterialization(b)
		return
	}
	b.RunHooks(dbt.PreHook, false)
	b.Begin()
	b.RunHooks(dbt.PreHook, true)
	swapped := true
	if kind == "incremental" {
		swapped = m.incremental(b)
	} else {
		m.swap(b, dbt.Kind(kind))
	}
	b.RunHooks(dbt.PostHook, true)
	b.Commit()
	if swapped {
		backup, was := m.Beside(b, "__dbt_backup"), cmp.Or(b.Existing, dbt.Kind(kind))
		account := messages.New("step.drop_backup")
		if m.SparesViews {
			account = messages.New("step.drop_backup_alone")
		}
		b.Send(dbt.Job{
			Action: "drop_backup", Account: account, Relation: backup, Drops: true,
			SQL: templates.Statement("drop_backup", sqltext.Values{"kind": string(was), "relation": b.Render(backup)}),
		})
	}
	b.RunHooks(dbt.PostHook, false)
}

func (m Materializations) incremental(b *dbt.Build) (swapped bool) {
	write := func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
		return m.writer(b)(b, temp, columns)
	}
	if !m.ChecksStrategyLate {
		write = m.writer(b)
	}
	switch {
	case b.Failed():
	case b.Existing == dbt.Absent:
		b.Send(CreateJob(b, b.This, m.createTable(b, b.This, false)))
	case b.Existing == dbt.ViewKind || b.Rebuilds():
		m.swap(b, dbt.TableKind)
		return true
	default:
		temp := b.OverriddenRelation(m.Temp(b), "make_temp_relation", b.This)
		b.Send(TempJob(b, temp, m.createTable(b, temp, true)))
		if !b.Config.Contracted {
			WidenStrings(b, temp, m.Alterer)
		}
		columns, name := ProcessSchemaChanges(b, temp, m.Alterer), cmp.Or(b.Config.Strategy, "default")
		if m.Writers[name] == nil || !OverriddenWrite(b, name, temp, columns) {
			b.Send(write(b, temp, columns))
		}
	}
	return false
}

func (m Materializations) createTable(b *dbt.Build, relation dbt.Relation, temporary bool) (sql string) {
	var overridden bool
	if m.OverriddenCreate != nil {
		sql, overridden = m.OverriddenCreate(b, relation, temporary)
	} else {
		sql, overridden = b.OverriddenSQL("get_create_table_as_sql", temporary, relation, b.Select)
	}
	if overridden {
		return sql
	}
	return m.CreateTable(b, relation, temporary)
}

// swap builds the new relation beside the old one, and then exchanges their names.
func (m Materializations) swap(b *dbt.Build, kind dbt.Kind) {
	fresh := m.Beside(b, "__dbt_tmp")
	if kind == dbt.ViewKind {
		b.Send(ViewJob(b, fresh, m.CreateView(b, fresh)))
	} else {
		job := CreateJob(b, fresh, m.createTable(b, fresh, false))
		job.Account = messages.New("step.create_beside")
		b.Send(job)
	}
	if b.Existing != dbt.Absent {
		m.rename(b, b.Existing, b.This, m.Beside(b, "__dbt_backup"), messages.New("step.rename_old"))
	}
	m.rename(b, kind, fresh, b.This, messages.New("step.rename_new"))
}

func (m Materializations) rename(b *dbt.Build, kind dbt.Kind, from, to dbt.Relation, account messages.Text) {
	if !m.RenamesByKind {
		kind = dbt.TableKind
	}
	b.Send(dbt.Job{
		Action: "rename", Account: account, Relation: from, RenamesTo: to.Identifier,
		SQL: templates.Statement("rename", sqltext.Values{"kind": string(kind), "relation": b.Render(from), "name": b.Identifier(to)}),
	})
}

// writer finds the model's strategy: one of the adapter's, or else a macro of the project's.
func (m Materializations) writer(b *dbt.Build) Writer {
	name := cmp.Or(b.Config.Strategy, "default")
	if write := m.Writers[name]; write != nil {
		return write
	}
	return ProjectWriter(b, slices.DeleteFunc(slices.Clone(builtIn), func(name string) bool { return m.Writers[name] == nil }))
}

var builtIn = []string{"append", "delete+insert", "merge", "insert_overwrite", "microbatch"}

// ProjectWriter finds the project's macro for a strategy that is none of known, the adapter's own.
func ProjectWriter(b *dbt.Build, known []string) Writer {
	macro, defined := b.StrategyMacro(b.Config.Strategy)
	if slices.Contains(builtIn, b.Config.Strategy) || !defined {
		RefuseStrategy(b, known)
	}
	return func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
		return ProjectJob(b, macro, b.Text(b.CallStrategy(macro, temp, columns)))
	}
}

// ProjectJob is the job in which sql, from a project's macro, writes this run's rows.
func ProjectJob(b *dbt.Build, macro, sql string) dbt.Job {
	return dbt.Job{Action: "custom_strategy", Account: messages.New("step.custom_strategy", "macro", macro), Relation: b.This, SQL: sql}
}

// RefuseStrategy fails the build because its incremental_strategy is none of known.
func RefuseStrategy(b *dbt.Build, known []string) {
	name := b.Config.Strategy
	problem := messages.New("dbt.invalid_strategy", "warehouse", b.Traits.Title, "name", name, "known", strings.Join(known, ", "))
	b.Refuse(dbt.InvalidStrategy, diag.Suggest(problem, name, known), "incremental_strategy")
}

// ByKind runs the materialization that the config names.
func ByKind(b *dbt.Build, incremental, table, view func()) {
	switch b.Config.Materialized {
	case "incremental":
		incremental()
	case "table":
		table()
	case "view":
		view()
	default:
		RefuseMaterialization(b)
	}
}

// RefuseMaterialization fails the build because increlab does not plan its kind of model.
func RefuseMaterialization(b *dbt.Build) {
	name := b.Config.Materialized
	problem := messages.New("dbt.materialization_unsupported", "name", name)
	b.Refuse(diag.Unsupported, diag.Suggest(problem, name, []string{"incremental", "table", "view"}), "materialized")
}

// CreateJob is the job in which sql makes a lasting table from the model.
func CreateJob(b *dbt.Build, relation dbt.Relation, sql string) dbt.Job {
	account := messages.New("step.create_table")
	if b.Existing == dbt.TableKind {
		account = messages.New("step.replace_table")
	}
	return dbt.Job{Action: "create_table", Account: account, Relation: relation, Creates: b.NewTable(), SQL: sql}
}

// TempJob is the job in which sql puts this run's rows in a temp table.
func TempJob(b *dbt.Build, temp dbt.Relation, sql string) dbt.Job {
	account := messages.New("step.create_temp_table")
	if b.Config.ChecksSchema() {
		account = messages.New("step.create_checked_temp_table")
	}
	return dbt.Job{Action: "create_temp_table", Account: account, Relation: temp, Creates: b.NewTable(), SQL: sql}
}

// ViewJob is the job in which sql makes a view from the model.
func ViewJob(b *dbt.Build, relation dbt.Relation, sql string) dbt.Job {
	view := &dbt.Table{Kind: dbt.ViewKind, Select: b.Unfiltered}
	return dbt.Job{Action: "create_view", Account: messages.New("step.create_view"), Relation: relation, Creates: view, SQL: sql}
}

// CreateAction names a statement that makes a table.
func CreateAction(temporary bool) string {
	if temporary {
		return "create_temp_table"
	}
	return "create_table"
}
