// Package standard holds what dbt shares between adapters: its default statements and materializations.
// An adapter uses what fits it and spells the rest itself.
package standard

import (
	"embed"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

// The aliases that dbt gives the two sides of a merge. Users' predicates refer to them.
const (
	Source = "DBT_INTERNAL_SOURCE"
	Dest   = "DBT_INTERNAL_DEST"
)

// Subquery puts brackets around a SELECT.
func Subquery(sql string) string {
	return templates.Render("subquery", sqltext.Values{"sql": sql})
}

// TempTable marks text that stands for the temp table.
func TempTable(text string, keys ...string) string {
	return sqltext.Clause("temp_table", text, keys...)
}

// Header is the model's sql_header, which goes ahead of most statements that hold its SELECT.
func Header(b *dbt.Build) string { return b.Setting(b.Config.Header) }

// Merge is dbt's MERGE statement, in the parts where adapters differ.
type Merge struct {
	// From is a relation or a subquery.
	From    string
	Columns []dbt.Column
	// Condition, unless empty, is the adapter's own, and follows the model's predicates.
	Condition string
	// Unaliased leaves the target without an alias, and qualifies the inserted values.
	Unaliased bool
	// NullSafeEquals compares two keys so that NULL matches NULL.
	NullSafeEquals func(a, b string) string
}

// Job returns the merge, after the model's header.
func (m Merge) Job(b *dbt.Build) dbt.Job {
	conditions := ListedPredicates(b)
	if m.Condition != "" {
		conditions = append(conditions, m.Condition)
	}
	return m.On(b, append(conditions, m.keyConditions(b)...))
}

// On is Job with conditions of the adapter's choosing.
func (m Merge) On(b *dbt.Build, conditions []string) dbt.Job {
	updated, names := UpdateColumns(b, m.Columns), b.QuoteAll(m.Columns)
	if m.Unaliased {
		// That merge asks the same macro which columns to insert.
		if value, overridden := b.Overridden("get_merge_update_columns", jinja.None, jinja.None, m.Columns); overridden {
			names = b.SpelledItems(value)
		}
	}
	values := sqltext.Values{
		"target": b.TableName(b.This), "aliased": !m.Unaliased, "from": m.From, "conditions": conditions, "keyed": b.Config.UniqueKey.True(),
		"updates": Updates(b, Source, updated), "columns": strings.Join(names, ", "), "values": "",
	}
	if m.Unaliased {
		values["values"] = Subquery(Source + "." + strings.Join(names, ",\n"+Source+"."))
	}
	return MergeJob(b, templates.Statement("merge", values))
}

// Updates assigns each of columns from source, and records which config key chose them.
func Updates(b *dbt.Build, source string, columns []string) string {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = column + " = " + source + "." + column
	}
	updates, only, except := strings.Join(assignments, ",\n"), b.Config.UpdateColumns, b.Config.ExcludeColumns
	for _, chosen := range []dbt.Setting{only, except} {
		if chosen.True() {
			return sqltext.FromConfig(chosen.Key, updates)
		}
	}
	return sqltext.Clause("update_columns", updates, only.Key, except.Key)
}

// MergeJob is the job in which sql merges this run's rows, after the model's header.
func MergeJob(b *dbt.Build, sql string) dbt.Job {
	job := dbt.Job{Action: "merge", Account: messages.New("step.merge_without_key"), Relation: b.This, SQL: sqltext.Script(Header(b), sql)}
	if b.Config.UniqueKey.True() {
		job.Account = messages.New("step.merge", "key", sqltext.Plain(strings.Join(b.Names(b.Config.UniqueKey), ", ")))
	}
	return job
}

// KeyConditions are what match makes of each name in unique_key, or FALSE where there is no key.
func KeyConditions(b *dbt.Build, match func(key string) string) []string {
	if !b.Config.UniqueKey.True() {
		return []string{sqltext.Clause("merge_without_key", "FALSE", "unique_key")}
	}
	conditions := b.Names(b.Config.UniqueKey)
	for i, key := range conditions {
		conditions[i] = match(key)
	}
	return conditions
}

// EqualIn matches a key with a plain =, between Source and the table that a statement calls dest.
func EqualIn(dest string) func(key string) string {
	return func(key string) string { return sqltext.FromConfig("unique_key", Source+"."+key+" = "+dest+"."+key) }
}

func (m Merge) keyConditions(b *dbt.Build) []string {
	return KeyConditions(b, func(key string) string {
		source, dest := Source+"."+key, Dest+"."+key
		if b.Config.UniqueKey.Text() != "" {
			if match, overridden := b.OverriddenSQL("get_merge_unique_key_match", source, dest); overridden {
				return match
			}
		}
		switch {
		case MatchesNulls(b.Model):
			return sqltext.FromConfig("unique_key", sqltext.Clause("null_safe_key", m.NullSafeEquals(source, dest)))
		case b.Config.UniqueKey.Text() != "":
			return sqltext.FromConfig("unique_key", Equal(source, dest))
		}
		return EqualIn(Dest)(key)
	})
}

// Equal compares two keys so that NULL matches nothing.
func Equal(a, b string) string { return "(" + a + " = " + b + ")" }

// Overwrite is the MERGE that deletes the rows which pass the predicates, and inserts every row of from. end follows it.
func Overwrite(b *dbt.Build, from string, columns []dbt.Column, predicates []string, end string) string {
	return templates.Statement("overwrite", sqltext.Values{
		"target": b.TableName(b.This), "from": from, "predicates": predicates, "columns": ColumnList(b, columns), "end": end,
	})
}

// NotDistinct is standard SQL's way to compare two keys so that NULL matches NULL.
func NotDistinct(a, b string) string { return "(" + a + " IS NOT DISTINCT FROM " + b + ")" }

// NullFlag is the behaviour flag that asks for NULL keys to match.
const NullFlag = "enable_truthy_nulls_equals_macro"

// MatchesNulls reports whether a merge heeds NullFlag. Only a key that is a string goes through dbt's equals macro.
func MatchesNulls(m *dbt.Model) bool { return m.Config.UniqueKey.Text() != "" && m.Flag(NullFlag) }

// Predicates are the model's own conditions on the target.
func Predicates(b *dbt.Build) []string {
	predicates := b.Config.PredicatesInForce()
	return FromConfig(predicates.Key, b.Items(predicates))
}

// FromConfig marks each of texts as coming from a config key.
func FromConfig(key string, texts []string) []string {
	marked := make([]string, len(texts))
	for i, text := range texts {
		marked[i] = sqltext.FromConfig(key, text)
	}
	return marked
}

// ListedPredicates is Predicates for a statement whose macro takes only a list.
func ListedPredicates(b *dbt.Build) []string {
	b.RequireList(b.Config.PredicatesInForce(), diag.TemplateError)
	return Predicates(b)
}

// UpdateColumns are the columns that a merge overwrites.
func UpdateColumns(b *dbt.Build, columns []dbt.Column) []string {
	if chosen, overridden := OverriddenUpdates(b, columns); overridden {
		return chosen
	}
	return OwnUpdateColumns(b, columns)
}

// OverriddenUpdates are the columns that the project's get_merge_update_columns chooses.
func OverriddenUpdates(b *dbt.Build, columns []dbt.Column) (_ []string, overridden bool) {
	value, overridden := b.Overridden("get_merge_update_columns", b.Config.UpdateColumns.Value, b.Config.ExcludeColumns.Value, columns)
	return b.SpelledItems(value), overridden
}

// OwnUpdateColumns are those of columns, quoted, that dbt's merge overwrites; or merge_update_columns, as it is written.
func OwnUpdateColumns(b *dbt.Build, columns []dbt.Column) []string {
	return NameUpdateColumns(b, columns, b.Quote)
}

// NameUpdateColumns is OwnUpdateColumns, with quote in place of the adapter's.
func NameUpdateColumns(b *dbt.Build, columns []dbt.Column, quote func(string) string) []string {
	switch only, except := b.Config.UpdateColumns, b.Config.ExcludeColumns; {
	case only.True() && except.True():
		b.Refuse(dbt.MergeColumnsConflict, messages.New("dbt.merge_columns_conflict"), except.Key, only.Key)
	case only.True():
		return b.Items(only)
	case except.True():
		columns = Except(columns, b.Items(except))
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = quote(column.Name)
	}
	return names
}

// Except leaves out the columns that are named, in whatever case.
func Except(columns []dbt.Column, names []string) []dbt.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(column dbt.Column) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, column.Name) })
	})
}

// ColumnList is the quoted names of columns, with commas between them.
func ColumnList(b *dbt.Build, columns []dbt.Column) string {
	return strings.Join(b.QuoteAll(columns), ", ")
}

// Append inserts every row of the temp table.
func Append(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	return dbt.Job{Action: "insert", Account: messages.New("step.insert"), Relation: b.This, SQL: insert(b, temp, columns)}
}

func insert(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) string {
	return templates.Statement("insert", sqltext.Values{"target": b.TableName(b.This), "temp": b.Render(temp), "columns": ColumnList(b, columns)})
}

// DeleteInsert deletes the rows whose key the temp table has, then appends. Without a key it only appends.
func DeleteInsert(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	if !b.Config.UniqueKey.True() {
		return Append(b, temp, columns)
	}
	key, deletion := strings.Join(b.Names(b.Config.UniqueKey), ", "), DeleteByKey(b, temp, true, Predicates(b)).SQL
	return dbt.Job{
		Action: "delete_insert", Account: messages.New("step.delete_insert", "key", sqltext.Plain(key)), Relation: b.This,
		SQL: sqltext.Script(deletion, insert(b, temp, columns)),
	}
}

// Contract returns the column definitions of an enforced contract, its column names, and the SELECT that keeps to it.
// aliases are the type names that dbt translates.
func Contract(b *dbt.Build, sql string, aliases map[string]string) (definitions, names, contracted string) {
	columns := b.DeclaredColumns()
	defined, named := make([]string, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		dataType := b.TypeOf(dbt.Column{Name: column.Name, Type: column.Type})
		if alias, ok := aliases[strings.ToUpper(dataType)]; ok && b.Config.Contract.Field("alias_types") != jinja.False {
			dataType = alias
		}
		named[i], defined[i] = column.Name, column.Name+" "+dataType
	}
	names = sqltext.FromConfig("contract", strings.Join(named, ", "))
	contracted = templates.Render("contract_select", sqltext.Values{"columns": names, "sql": sql})
	return sqltext.FromConfig("contract", strings.Join(defined, ",\n")), names, contracted
}

// Definitions are the quoted names of columns, each with its type.
func Definitions(b *dbt.Build, columns []dbt.Column) []string {
	definitions := b.QuoteAll(columns)
	for i, column := range columns {
		definitions[i] += " " + b.TypeOf(column)
	}
	return definitions
}

// CreateTable makes a table from the model's SELECT. A lasting one keeps to its contract, and has manner ahead of the word "table".
func CreateTable(b *dbt.Build, relation dbt.Relation, temporary bool, manner string) string {
	template, values := "create_table", sqltext.Values{"manner": manner, "relation": b.TableName(relation), "sql": b.Select}
	if temporary {
		values["manner"] = TempTable("temporary")
	} else if b.Config.Contracted {
		template = "create_contracted_table"
		values["definitions"], values["columns"], values["sql"] = Contract(b, b.Select, map[string]string{"STRING": "TEXT"})
	}
	return sqltext.Script(Header(b), Statement(CreateAction(temporary), templates.Render(template, values), "materialized"))
}

// CreateView makes a view from the model's SELECT.
func CreateView(b *dbt.Build, relation dbt.Relation) string {
	return sqltext.Script(Header(b), templates.Statement("create_view", sqltext.Values{"relation": b.Render(relation), "sql": b.Select}))
}

// Statement marks SQL by what it does, where that is not its template's name. keys are the config keys that bring it about.
func Statement(action, sql string, keys ...string) string {
	return sqltext.Mark(scenario.SpanStatement, action, sql, keys...)
}
