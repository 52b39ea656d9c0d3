//go:build cgo

package duckdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	_ "github.com/duckdb/duckdb-go/v2" // registers the driver

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

const defaultTimeLimit = 10 * time.Second

const (
	startupOptions = ":memory:?threads=1&memory_limit=1GB&autoload_known_extensions=false&autoinstall_known_extensions=false"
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
type Engine struct {
	database   *sql.DB
	connection *sql.Conn
	timeLimit  time.Duration
}

// Open starts an empty database.
func Open() (*Engine, error) {
	database, err := sql.Open("duckdb", startupOptions)
	if err != nil {
		return nil, err
	}
	connection, err := database.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, database.Close())
	}
	e := &Engine{database: database, connection: connection, timeLimit: defaultTimeLimit}
	if _, err := e.Query(lockDown); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Query runs one or more statements and returns the rows of the last. It interrupts them at the time limit.
func (e *Engine) Query(statements string) ([][]*string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), e.timeLimit)
	defer cancel()
	rows, err := e.query(ctx, statements)
	if err != nil && ctx.Err() != nil {
		return nil, diag.New(diag.LimitExceeded, messages.New("emulate.time_limit", "limit", e.timeLimit.String()))
	}
	return rows, err
}

func (e *Engine) query(ctx context.Context, statements string) (result [][]*string, err error) {
	rows, err := e.connection.QueryContext(ctx, statements)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	targets := make([]any, len(columns))
	for rows.Next() {
		cells := make([]*string, len(columns))
		for i := range cells {
			targets[i] = &cells[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		result = append(result, cells)
	}
	return result, rows.Err()
}

// Close frees the database.
func (e *Engine) Close() error {
	return errors.Join(e.connection.Close(), e.database.Close())
}
