package emulate

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// session is what lasts as long as dbt's connection does.
type session struct {
	// savepoint is the catalog as the open transaction found it.
	savepoint catalog
	// overwritesDynamically says that an INSERT OVERWRITE replaces only the partitions that get rows.
	overwritesDynamically bool
	// mergePicks says that a MERGE chooses among the source rows that match one target row.
	mergePicks bool
}

// Begin opens the model's transaction, where dbt has one.
func (d *Database) Begin() error {
	if d.steps.Transactions == dialect.AroundModel {
		d.open()
	}
	return nil
}

// Commit ends it.
func (d *Database) Commit() error {
	d.savepoint = nil
	return nil
}

// Release undoes what was not committed, and forgets temporary tables and settings.
func (d *Database) Release() error {
	d.rollBack()
	d.dropTemporary()
	d.session = session{}
	return nil
}

func (d *Database) open() {
	if d.savepoint == nil {
		d.savepoint = maps.Clone(d.tables)
	}
}

func (d *Database) rollBack() {
	if d.savepoint != nil {
		d.tables, d.savepoint = d.savepoint, nil
	}
}

// enter begins or ends a transaction where a statement does so without saying it.
func (j *job) enter(statement syntax.Statement) {
	switch statement.(type) {
	case *syntax.CreateTable, *syntax.AlterTable, *syntax.Drop:
		if j.steps.Transactions == dialect.OnRequest {
			j.savepoint = nil
		}
	case *syntax.Truncate:
		if j.steps.TruncateCommits {
			j.savepoint = nil
		}
	}
	// A lone statement is undone by failing.
	atomic := j.steps.Transactions == dialect.WholeScript || j.steps.Transactions == dialect.AroundModel
	if atomic && j.savepoint == nil && len(j.statements) > 1 {
		j.open()
		j.commitsItself = true
	}
}

func (j *job) transaction(n *syntax.Transaction) error {
	switch manner := j.steps.Transactions; {
	case manner == dialect.NoTransactions, manner == dialect.WholeScript && n.Kind == "ROLLBACK":
		return duck.Unsupported(n.Kind)
	case manner == dialect.WholeScript:
	case manner == dialect.WithinScript && (n.Kind == "BEGIN") != (j.savepoint == nil):
		return duck.Reject(messages.New("emulate.transaction_order", "statement", n.Kind))
	case n.Kind == "BEGIN":
		j.open()
		j.commitsItself = false
	case n.Kind == "COMMIT":
		j.savepoint = nil
	default:
		j.rollBack()
	}
	return nil
}

// applySetting follows the settings that decide what a statement does. Any other must be known to change nothing.
func (j *job) applySetting(n *syntax.Setting) error {
	for _, setting := range n.Properties {
		switch name, value := setting.Name, strings.ToLower(setting.Values[0]); {
		case name == "spark.sql.sources.partitionoverwritemode":
			j.overwritesDynamically = value == "dynamic"
		case name == "error_on_nondeterministic_merge":
			j.mergePicks = value == "false"
		case strings.HasSuffix(name, "timezone") && (value == "" || value == "utc" || value == "etc/utc"):
		case !slices.ContainsFunc(strings.Fields(j.steps.IdleSettings), func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
			return duck.Unsupported(j.text(n))
		}
	}
	return nil
}
