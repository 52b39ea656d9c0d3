package simulate

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/direct"
	"github.com/increlab/increlab/core/internal/rows/emulate"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/warehouse"
)

// implementations gives a database for each way in which an adapter can say that its statements are run.
var implementations = map[dbt.RowSupport]func(engine.Engine) engine.Database{
	dbt.RowsTranslated: func(e engine.Engine) engine.Database { return emulate.New(e) },
	dbt.RowsAsWritten:  func(e engine.Engine) engine.Database { return direct.New(e) },
}

// open gives the simulator the database that reads a model's SQL, with no tables.
func (s *Simulator) open(model *dbt.Model) error {
	if s.database == nil || s.support != model.Traits.Rows {
		if err := s.Close(); err != nil {
			return err
		}
		s.database, s.support = implementations[model.Traits.Rows](limited{s}), model.Traits.Rows
	}
	_, borrowed := model.Adapter.(borrowedStatements)
	setup := engine.Setup{
		Catalog: model.Target.Database, This: model.This, Standard: borrowed, PassOver: true,
		Traits: model.Traits, Dialect: DialectOf(model.Traits.Name),
	}
	if named, ok := model.Adapter.(warehouse.Warehouse); ok {
		setup.Types = named.Types()
	}
	return s.database.Start(setup)
}

// Close leaves the engine with nothing of the simulator's, even when the time is up.
func (s *Simulator) Close() error {
	if s.database == nil {
		return nil
	}
	timeUp := s.timeUp
	s.timeUp = nil
	err := s.database.Close()
	s.database, s.timeUp = nil, cmp.Or(timeUp, s.timeUp)
	return err
}

// Begin opens the model's transaction.
func (c *connection) Begin() error { return c.database.Begin() }

// Commit ends it.
func (c *connection) Commit() error {
	defer c.lookAgain()
	return c.database.Commit()
}

// Release undoes what a failed build did.
func (c *connection) Release() error {
	defer c.lookAgain()
	return c.database.Release()
}

// lookAgain keeps what the end of a transaction did to the rows from being put down to the next statement.
func (c *connection) lookAgain() {
	if c.seen == nil || len(c.trace) == mostSnapshots {
		return
	}
	clear(c.seen)
	for _, table := range c.ownTables() {
		c.seen[table[len(table)-1]], _ = c.database.Read(table) // The next snapshot reports a failure.
	}
}
