package dbt

import (
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// Traits are the plain facts about an adapter, by job. Each adapter has one value, which nothing changes.
type Traits struct {
	Identity
	Spelling
	Templating
	Options
	Running
}

// Identity names an adapter, and the release that increlab follows.
type Identity struct {
	// Name is the adapter's type, as in a profile; Title is the warehouse's name in prose.
	Name, Title     string
	DefaultDatabase string
	// Release is the adapter's package and version, as recorded. RecordedLive says that the real database ran the statements.
	Release      string
	RecordedLive bool
}

// Spelling is how an adapter writes names and statements.
type Spelling struct {
	// Quote encloses an identifier.
	Quote   string
	Dialect syntax.Dialect
	// BareRelations says that a relation is quoted only if a template asks. NoDatabase leaves out its first part.
	BareRelations, NoDatabase bool
	// ReadsLocations says that a source may be a file, which is printed in place of its name.
	ReadsLocations bool
	// LowersRelations says that a relation is printed in lower case, however it was named.
	LowersRelations bool
	// UpperCasesColumns says that the catalog has a column's name in upper case, unless the SELECT quotes it.
	UpperCasesColumns bool
	// Splitter is how the adapter cuts a script into statements before it sends them.
	Splitter sqltext.Splitter
}

// Templating is what an adapter adds to a model's Jinja.
type Templating struct {
	// Parents are the adapters that this one builds on, nearest first. adapter.dispatch tries their prefixes too.
	Parents []string
	// OwnIncremental says that the adapter has an incremental materialization. dbt prefers that to a project's default one, or its parent's.
	OwnIncremental bool
	// Macros hold the adapter's variants of the built-in macros, and its parents'. With none, every built-in is unsupported.
	Macros []*MacroFile
	// ColumnClass is nil where the adapter keeps dbt's own.
	ColumnClass *ColumnClass
	// CatalogRelation gives the attributes of what a project's strategy gets as catalog_relation. It is nil where dbt passes none.
	CatalogRelation func(*Build) map[string]jinja.Value
	// TargetAliases and RelationAliases are the adapter's own names for "database", "schema" and "identifier".
	TargetAliases, RelationAliases map[string]string
	// RelationSpellings are the adapter's own methods that print a relation.
	RelationSpellings map[string]func(Relation) string
	// TargetSettings are the profile's own settings that a template finds on target, as pairs of a name and its assumed value.
	TargetSettings [][2]string
	// ProfileKeys are the settings of a profile that dbt puts on target, less any that is or may hold a credential.
	// Each word is a key, then its other names after "|", and its default after "=".
	ProfileKeys string
	// StatementSettings are those of them that the adapter's own statements read.
	StatementSettings string
	// Originals are the macros that a project may replace and call.
	Originals Originals
	// StatementMacros are the adapter's other macros that shape its statements. A project's in their place is refused.
	StatementMacros string
	// Clauses are those of them that a project's macro may call.
	Clauses Originals
	// MacroReach names the macro of dbt's own that shapes the same jobs as one of those, or gives "" if a config has no use for it.
	// It is nil where each may shape any job.
	MacroReach func(config *Config, macro string) string
	// MacrosApart gives the action of those that send a job of their own, and have no bearing on the other statements.
	MacrosApart map[string]string
}

// Options are the config keys and the flags that an adapter reads.
type Options struct {
	// Flags are the behaviour flags that the adapter reads, and that are not named after it.
	Flags []string
	// IgnoresOlderPredicates says that predicates is not another name for incremental_predicates.
	IgnoresOlderPredicates bool
	// Unmodelled are config keys that make dbt send jobs that increlab does not show.
	Unmodelled []string
	// ConfigKeys are the config keys that the adapter adds to dbt-core's.
	ConfigKeys vocabulary.Keys
	Shapes     Shapes
	// MergedKeys are the mappings among them to which a later layer adds.
	MergedKeys string
	// Form marks the keys and the flags that the page offers.
	Form vocabulary.Form
}

// Running is what an adapter does around its statements.
type Running struct {
	// SkipsOutsideHooks says that hooks which ask to run outside the transaction never run.
	SkipsOutsideHooks bool
	// Variables are those that a table's script declares if the SELECT has their names.
	Variables []string
	// Rows says how the adapter's statements are run on sample rows.
	Rows RowSupport
}
