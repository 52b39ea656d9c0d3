//go:build cgo

package duckdb

import (
	"cmp"
	"errors"
	"time"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

const defaultTimeLimit = 10 * time.Second

// startupOptions cannot wait for a connection.
func startupOptions() [][2]string {
	return [][2]string{{"threads", "1"}, {"memory_limit", "1GB"}, {"autoload_known_extensions", "false"}, {"autoinstall_known_extensions", "false"}}
}

const (
	// Without a temp directory, a query that passes the memory limit fails instead of spilling to disk.
	// The one setting left open is one that DuckDB itself changes, for a PIVOT inside a transaction.
	// ICU would take its zone and its calendar from the host.
	// The in_clause optimizer makes a hash join of each long IN list, and a wide model's hundred of them fill the memory.
	// late_materialization makes a join and a sort of a plain LIMIT, which doubles the time of a small query.
	lockDown = `SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'; SET temp_directory = ''; SET enable_external_access = false;
		SET disabled_optimizers = 'in_clause,late_materialization';
		SET allowed_configs = ['current_transaction_invalidation_policy']; SET lock_configuration = true`
)

// Engine is one connection to a database of its own. It implements engine.Engine.
// It calls DuckDB's C API, as database/sql and its driver start goroutines for every query, and most queries take under a millisecond.
type Engine struct {
	database   mapping.Database
	connection mapping.Connection
	timeLimit  time.Duration
}

// Open starts an empty database.
func Open() (*Engine, error) {
	var config mapping.Config
	mapping.CreateConfig(&config)
	defer mapping.DestroyConfig(&config)
	for _, option := range startupOptions() {
		if mapping.SetConfig(config, option[0], option[1]) == mapping.StateError {
			return nil, errors.New("DuckDB refuses the option " + option[0])
		}
	}
	e, failure := &Engine{timeLimit: defaultTimeLimit}, "DuckDB refuses a connection"
	if mapping.OpenExt(":memory:", &e.database, config, &failure) == mapping.StateError || mapping.Connect(e.database, &e.connection) == mapping.StateError {
		return nil, errors.Join(errors.New(failure), e.Close())
	}
	if _, err := e.Query(lockDown); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Query runs one or more statements and returns the rows of the last. It interrupts them at the time limit.
func (e *Engine) Query(statements string) ([][]*string, error) {
	stop := e.interruptLater()
	rows, err := e.query(statements)
	if late := stop(); late && err != nil {
		return nil, diag.New(diag.LimitExceeded, messages.New("emulate.time_limit", "limit", e.timeLimit.String()))
	}
	return rows, err
}

// interruptLater interrupts DuckDB from the time limit on, again and again, as each statement begins by forgetting it.
// Once stop has returned, no interruption can reach another query.
func (e *Engine) interruptLater() (stop func() (late bool)) {
	const interval = 10 * time.Millisecond
	stopped := make(chan struct{})
	timer := time.AfterFunc(e.timeLimit, func() {
		for {
			mapping.Interrupt(e.connection)
			select {
			case stopped <- struct{}{}:
				return
			case <-time.After(interval):
			}
		}
	})
	return func() bool {
		late := !timer.Stop()
		if late {
			<-stopped
		}
		return late
	}
}

func (e *Engine) query(sql string) (rows [][]*string, err error) {
	var statements mapping.ExtractedStatements
	count := mapping.ExtractStatements(e.connection, sql, &statements)
	defer mapping.DestroyExtracted(&statements)
	if count == 0 {
		return nil, errors.New(cmp.Or(mapping.ExtractStatementsError(statements), "empty query"))
	}
	for i := range count {
		var result mapping.Result
		if err = e.execute(statements, i, &result); err == nil && i == count-1 {
			rows, err = rowsOf(&result)
		}
		if mapping.DestroyResult(&result); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (e *Engine) execute(statements mapping.ExtractedStatements, i mapping.IdxT, result *mapping.Result) error {
	var prepared mapping.PreparedStatement
	defer mapping.DestroyPrepare(&prepared)
	if mapping.PrepareExtractedStatement(e.connection, statements, i, &prepared) == mapping.StateError {
		return errors.New(mapping.PrepareError(prepared))
	}
	if mapping.ExecutePrepared(prepared, result) == mapping.StateError {
		return errors.New(mapping.ResultError(result))
	}
	return nil
}

// Close frees the database.
func (e *Engine) Close() error {
	mapping.Disconnect(&e.connection)
	mapping.Close(&e.database)
	return nil
}
