// Package emulate carries out a warehouse's statements and table calls on a DuckDB engine.
// The catalog is kept in Go and every write makes a new DuckDB table, so a change that fails leaves nothing to undo.
package emulate

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Database is a set of a warehouse's tables. An engine holds one at a time.
type Database struct {
	// zones are the names of time zones among the cells that have been loaded.
	zones []string
	*store
	session
	dialect   *dialect.Dialect
	steps     dialect.Steps
	grammar   syntax.Dialect
	typeNames typed.Names
	// noDatabase says that a relation has only a schema and a name.
	noDatabase, passOver bool
	// ambiguous says that a statement of this run has chosen between several source rows.
	ambiguous bool
	now       time.Time
	// project completes a path of two parts.
	project string
	// own is the model's table.
	own    dbt.Relation
	tables catalog
	// serial counts the writes.
	serial int
}

// catalog finds a table by its key. A table in it is never modified, so a shallow copy is a savepoint.
type catalog map[string]*table

// New makes a database that is ready to be started.
func New(e engine.Engine) *Database { return &Database{store: newStore(e)} }

// Start begins a timeline.
func (d *Database) Start(setup engine.Setup) error {
	*d = Database{
		store: d.store, dialect: setup.Dialect, typeNames: setup.Types, passOver: setup.PassOver,
		project: setup.Catalog, own: setup.This, tables: catalog{},
	}
	d.addTimeline()
	switch {
	case setup.Dialect != nil:
		d.steps, d.grammar, d.noDatabase = setup.Dialect.Steps, setup.Traits.Dialect, setup.Traits.NoDatabase
	case setup.Standard:
		d.steps = dialect.Steps{Standard: true, Transactions: dialect.WholeScript, Assignment: dialect.AlsoToText}
	}
	return nil
}

// isGoogleSQL reports whether tables and queries have BigQuery's rules, whoever's statements are sent.
func (d *Database) isGoogleSQL() bool { return d.grammar == syntax.GoogleSQL }

// Close frees the tables.
func (d *Database) Close() error {
	_, err := d.query(dropSchema)
	d.store = newStore(d.engine)
	return err
}

// Prepare does nothing: a hook is a job of its own.
func (*Database) Prepare(func() []string) {}

// Ambiguous reports whether a statement of this run has chosen between several source rows for one target row.
func (d *Database) Ambiguous() bool { return d.ambiguous }

// SetClock starts a run, which does not see the temporary tables of the one before.
func (d *Database) SetClock(now time.Time) error {
	d.now, d.ambiguous = now, false
	d.dropTemporary()
	for _, path := range d.Tables() {
		if err := d.expire(*d.find(path)); err != nil {
			return err
		}
	}
	return nil
}

// Table describes the table at path, if there is one.
func (d *Database) Table(path []string) (engine.Table, bool) {
	t := d.find(path)
	if t == nil {
		return engine.Table{}, false
	}
	return engine.Table{Columns: d.describe(t.fields()), View: t.view != nil}, true
}

// Tables lists the path of every table and view, in order.
func (d *Database) Tables() [][]string {
	var paths [][]string
	for _, key := range slices.Sorted(maps.Keys(d.tables)) {
		paths = append(paths, slices.Clone(d.tables[key].path))
	}
	return paths
}

func (d *Database) remove(path []string) { delete(d.tables, d.key(path)) }

func (d *Database) qualify(path []string) []string {
	switch {
	case len(path) == 2 && strings.EqualFold(path[0], "_SESSION"):
		return path[1:]
	case len(path) == 2, len(path) == 3 && d.noDatabase:
		return append([]string{d.project}, path[len(path)-2:]...)
	}
	return path
}

// key joins with dots because a dot divides a path even inside backticks.
func (d *Database) key(path []string) string {
	key := strings.Join(d.qualify(path), ".")
	if d.grammar.Has(syntax.TablesLikeColumns) {
		return d.grammar.NameKey(key)
	}
	return key
}

func (d *Database) find(path []string) *table { return d.tables[d.key(path)] }

func (d *Database) put(t table) {
	t.path = slices.Clone(d.qualify(t.path))
	if d.project == "" && len(t.path) == 3 {
		d.project = t.path[0]
	}
	if own := engine.Path(d.own); !d.isGoogleSQL() && d.key(t.path) == d.key(own) {
		t.path = own // However the statement spelled it.
	}
	d.tables[d.key(t.path)] = &t
}

// writable finds a table that is not a view.
func (d *Database) writable(path []string) (*table, error) {
	t := d.find(path)
	switch {
	case t == nil:
		return nil, noTable(path)
	case t.view != nil:
		return nil, duck.Reject(messages.New("emulate.is_view", "table", t.name()))
	}
	return t, nil
}

func noTable(path []string) error {
	return duck.Reject(messages.New("emulate.no_table", "table", strings.Join(path, ".")))
}

func (d *Database) dropTemporary() {
	maps.DeleteFunc(d.tables, func(_ string, t *table) bool { return t.temporary })
}

// tidy lets go of the storage that neither the catalog nor the open transaction needs.
func (d *Database) tidy() { d.sweep(d.tables, d.savepoint) }

// stamp is the SQL of the serial that the next write has.
func (d *Database) stamp() string { return strconv.Itoa(d.serial + 1) }

// write puts t in the catalog, holding the rows of a query that gives its values and then the serial of each row.
func (d *Database) write(t table, rows string) error {
	d.serial++
	return d.fill(t, rows, writtenColumn)
}

// writeFirst is write for a new table, and a query that gives only values.
func (d *Database) writeFirst(t table, rows string) error {
	d.serial++
	t.created = d.serial
	return d.fill(t, rows, asCreated)
}

// fill puts t in the catalog, holding the rows of a query. serial is as checked takes it.
func (d *Database) fill(t table, rows, serial string) (err error) {
	if t.stored, err = d.make(d.checked(&t, rows, serial), t.shape()); err != nil {
		return err
	}
	if serial == asCreated {
		d.favour(t.stored)
	}
	if err := d.enforce(&t); err != nil {
		return err
	}
	return d.expire(t)
}

// thin puts t in the catalog, holding only those of its rows that meet a condition. If all do, its storage stays.
func (d *Database) thin(t table, condition string) error {
	kept, err := d.make(t.selectAll()+" AS "+targetAlias+" WHERE "+condition, t.shape())
	if err != nil {
		return err
	}
	if kept.count != t.count || kept.count == unknownCount {
		t.stored = kept
	}
	d.put(t)
	return nil
}
