package emulate

import (
	"encoding/hex"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
)

const (
	dropSchema   = "DROP SCHEMA IF EXISTS emulated CASCADE"
	createSchema = "CREATE SCHEMA emulated"
)

// What a store keeps in case it is asked for again.
const (
	mostSpareTables  = 64
	mostSpareRows    = 200_000
	mostFetchedCells = 2_000_000
)

// store is the way to the engine, and asks it nothing twice. A table or a long variable is named after the query that filled it
// and never changes, and the clock is a literal. So a query's text stands for its rows, whatever the timeline.
type store struct {
	engine engine.Engine
	// made finds the table that holds a query's rows, and fetched the rows themselves, by the query's digest.
	made    map[string]stored
	fetched map[string][][]*string
	// held counts the rows of each table that DuckDB has, and cells those of fetched.
	held  map[string]int
	cells int
	// draws counts the queries that have a random value.
	draws int
	// pending are statements that go with the next query, to save a call. They are safe to repeat.
	pending []string
}

// stored is a table in DuckDB, or a subquery that stands for one.
type stored struct {
	storage string
	// count is that of its rows, or unknownCount if the engine does not say.
	count int
}

const unknownCount = -1

func newStore(e engine.Engine) *store {
	return &store{
		engine: e, made: map[string]stored{}, fetched: map[string][][]*string{}, held: map[string]int{},
		pending: []string{dropSchema, createSchema},
	}
}

// digest is equal for two queries only if their rows are.
func (s *store) digest(query string) string {
	if scalar.HasChance(query) {
		s.draws++
		return strconv.Itoa(s.draws)
	}
	hash := fnv.New128a()
	hash.Write([]byte(query))
	return hex.EncodeToString(hash.Sum(nil))
}

// make gives a table of a query's rows. The empty tables of one shape are one table, so what reads them is asked once.
func (s *store) make(query, shape string) (stored, error) {
	digest := s.digest(query)
	if table, known := s.made[digest]; known {
		return table, nil
	}
	table := stored{"emulated.t" + digest, unknownCount}
	rows, err := s.query("CREATE OR REPLACE TABLE " + table.storage + " AS " + query)
	if err != nil {
		return stored{}, err
	}
	s.held[table.storage] = mostSpareRows
	if len(rows) == 1 && len(rows[0]) == 1 && rows[0][0] != nil {
		if count, err := strconv.Atoi(*rows[0][0]); err == nil {
			table.count, s.held[table.storage] = count, count
		}
	}
	if table.count == 0 {
		if empty, known := s.made[shape]; known {
			table = empty
		}
		s.made[shape] = table
	}
	s.made[digest] = table
	return table, nil
}

// fetch gives a query's rows, which must not be modified.
func (s *store) fetch(query string) ([][]*string, error) {
	digest := s.digest(query)
	if rows, known := s.fetched[digest]; known {
		return rows, nil
	}
	rows, err := s.query(query)
	if err != nil {
		return nil, err
	}
	if s.cells > mostFetchedCells {
		s.fetched, s.cells = map[string][][]*string{}, 0
	}
	const entryCells = 16
	if s.fetched[digest], s.cells = rows, s.cells+entryCells; len(rows) > 0 {
		s.cells += len(rows) * len(rows[0])
	}
	return rows, nil
}

// sweep lets go of the tables that no catalog has, once they are many or large.
func (s *store) sweep(live ...catalog) {
	spare, rows := maps.Clone(s.held), 0
	for _, tables := range live {
		for _, t := range tables {
			delete(spare, t.storage)
		}
	}
	for _, count := range spare {
		rows += count
	}
	if len(spare) <= mostSpareTables && rows <= mostSpareRows {
		return
	}
	for _, storage := range slices.Sorted(maps.Keys(spare)) {
		s.pending = append(s.pending, "DROP TABLE IF EXISTS "+storage)
		delete(s.held, storage)
	}
	maps.DeleteFunc(s.made, func(_ string, table stored) bool { _, gone := spare[table.storage]; return gone })
}

func (s *store) query(sql string) ([][]*string, error) {
	rows, err := s.engine.Query(strings.Join(append(s.pending, sql), ";\n"))
	if err != nil {
		return nil, engineError(err)
	}
	s.pending = nil
	return rows, nil
}
