// Package scenario holds increlab's input and result types and their JSON.
// It imports nothing heavy, so the page can use it without linking the generator.
package scenario

import (
	"cmp"
	"strings"
)

// Version is the scenario format that this release writes.
const Version = 1

// Scenario is one model and the circumstances of one dbt run. Only Model is required.
type Scenario struct {
	Version int `json:"version,omitempty"`
	// Adapter is the warehouse; the default is "bigquery".
	Adapter string `json:"adapter,omitempty"`
	// Name is the model's name; the default is DefaultName.
	Name string `json:"name,omitempty"`
	// Path is the model's file in its project, such as "models/marts/orders.sql", for macros that go by it.
	Path string `json:"path,omitempty"`
	// Node is what macros see of the model beyond its config, such as "description", "columns", "version" and "fqn".
	Node Object `json:"node,omitempty"`
	// Model is the model file: Jinja and SQL.
	Model string `json:"model"`
	// Config is YAML, as under "config:" in a properties file. config() in the model beats it.
	Config string `json:"config,omitempty"`
	// Override beats both config() and Config. A null value unsets a key.
	Override Object `json:"override,omitempty"`
	// Macros is the text of the project's macro files.
	Macros string `json:"macros,omitempty"`
	Vars   Object `json:"vars,omitempty"`
	Env    Object `json:"env,omitempty"`
	Flags  Object `json:"flags,omitempty"`
	Target Target `json:"target,omitzero"`
	// Profile has further attributes of dbt's target, such as threads, location or warehouse.
	Profile Object  `json:"profile,omitempty"`
	Inputs  []Input `json:"inputs,omitempty"`
	// Functions are what function() names. Each is described as a ref is, by its name and what decides its relation.
	Functions []Input `json:"functions,omitempty"`
	// Quoting is that of dbt_project.yml: whether "database", "schema" and "identifier" are quoted. Sources do not follow it.
	Quoting Object `json:"quoting,omitempty"`
	// Columns is what the model's SELECT returns. Without it, the names are inferred from the SELECT.
	Columns []Column `json:"columns,omitempty"`
	// Existing is what the warehouse holds under the model's name. Nil means the table that a first run leaves.
	Existing *Existing `json:"existing,omitempty"`
	Run      Run       `json:"run,omitzero"`
	// Answers are the results of the queries whose result dbt reads.
	Answers []Answer `json:"answers,omitempty"`
	// Placeholders makes Compile and Plan carry on past what is missing, as Compare does.
	// A pane that needed a placeholder sets it in its own scenario.
	Placeholders bool `json:"placeholders,omitempty"`
	// Timeline lists the runs that are made on the sample rows. The table does not exist before the first.
	Timeline []Moment `json:"timeline,omitempty"`
	Scale    Scale    `json:"scale,omitzero"`
	Needs    Needs    `json:"needs,omitzero"`
}

// Target is the dbt target. The defaults are "dev", "my-project" ("warehouse" off BigQuery) and "analytics".
type Target struct {
	Name     string `json:"name,omitempty"`
	Database string `json:"database,omitempty"`
	Schema   string `json:"schema,omitempty"`
}

// Input is an upstream model (Ref), a source table (Source and Table), or a table that the SQL names literally (Relation).
type Input struct {
	Ref    string `json:"ref,omitempty"`
	Source string `json:"source,omitempty"`
	Table  string `json:"table,omitempty"`
	// Relation is the table's name in any quoting, such as "shop.orders" or "`my-project.app.events_*`".
	Relation string `json:"relation,omitempty"`
	// Database, Schema and Identifier each state a part of the input's relation. Like a source's, they may hold Jinja.
	Database   string `json:"database,omitempty"`
	Schema     string `json:"schema,omitempty"`
	Identifier string `json:"identifier,omitempty"`
	// Config and Path are an upstream model's. The naming macros work out from them the parts that are not stated.
	Config Object `json:"config,omitempty"`
	Path   string `json:"path,omitempty"`
	// Model is an upstream model's file. Its config() beats Config. If it is ephemeral, it is inlined as a CTE.
	Model string `json:"model,omitempty"`
	// Node is as a scenario's. Its "name" is the model's, where Ref has a package or a version too, as in "shop.orders_v2".
	Node Object `json:"node,omitempty"`
	// Quoting is a source table's. Location is what dbt-duckdb reads in its place: a file, or a call such as read_csv(…).
	Quoting  Object `json:"quoting,omitempty"`
	Location string `json:"location,omitempty"`
	// EventTime is the column by which microbatch filters this input.
	EventTime string `json:"event_time,omitempty"`
	// Key is the columns that identify a row, and LoadedAt the column that holds when a row arrived or last changed.
	Key      Names    `json:"key,omitempty"`
	LoadedAt string   `json:"loaded_at,omitempty"`
	Columns  []Column `json:"columns,omitempty"`
	// PartitionBy and ClusterBy are spelled as in dbt's config. A nil PartitionBy is not known, and an empty one means none.
	PartitionBy Object `json:"partition_by,omitzero"`
	ClusterBy   Names  `json:"cluster_by,omitempty"`
	// CSV is the sample rows, with a header. The columns _first_run and _last_run say which runs see a row.
	CSV string `json:"csv,omitempty"`
}

// Identity is the input with nothing but what names it.
func (i Input) Identity() Input {
	return Input{Ref: i.Ref, Source: i.Source, Table: i.Table, Relation: i.Relation}
}

// Name is what results call the input: "orders" for a ref, "shop.orders" for a source, or its Relation.
func (i Input) Name() string { return cmp.Or(i.Ref, i.Relation, i.Source+"."+i.Table) }

const inputFile = "inputs."

// File is the File of a place in the input's Model, such as "inputs.orders".
func (i Input) File() string { return inputFile + i.Ref }

// RefOfFile is the ref whose Model a place's File names, if it names one.
func RefOfFile(file string) (ref string, found bool) { return strings.CutPrefix(file, inputFile) }

// Column is a column's name and its type, as the warehouse's catalog spells it. Type may be unknown.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
}

// Existing describes the relation that a run finds.
type Existing struct {
	// Kind is "table" (the default), "view" or "none".
	Kind string `json:"kind,omitempty"`
	// Columns defaults to the model's.
	Columns []Column `json:"columns,omitempty"`
	// PartitionBy and ClusterBy are spelled as in dbt's config. Absent means none.
	PartitionBy Object `json:"partition_by,omitempty"`
	ClusterBy   Names  `json:"cluster_by,omitempty"`
}

// Run is how and when dbt is invoked. Times are UTC, as "2025-06-23T03:00:00Z", "2025-06-23 03:00" or a date.
type Run struct {
	FullRefresh bool `json:"full_refresh,omitempty"`
	// Now is the clock; the default is DefaultNow.
	Now            string `json:"now,omitempty"`
	EventTimeStart string `json:"event_time_start,omitempty"`
	EventTimeEnd   string `json:"event_time_end,omitempty"`
}

// DefaultName is the name of a model that has none.
const DefaultName = "my_model"

// DefaultNow is the clock of a scenario that sets none.
const DefaultNow = "2025-06-23T03:00:00Z"

// Answer is a query's result. Cells are JSON values, as in an Object.
type Answer struct {
	Columns []Column `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// SQL is the query that this answers, compared as tokens. Without it, the answer goes by position.
	SQL string `json:"sql,omitempty"`
}
