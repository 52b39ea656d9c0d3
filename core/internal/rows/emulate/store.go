package emulate

import (
	"cmp"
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
	// A column takes DuckDB about 20 KB, however few its rows.
	mostSpareColumns = 6000
	// One timeline seldom asks for a table twice, so the room for them grows with the timelines.
	spareColumnsPerTimeline = 500
	mostSpareRows           = 200_000
	mostFetchedCells        = 2_000_000
)

// store is the way to the engine, and asks it nothing twice. A table or a long variable is named after the query that filled it
// and never changes, and the clock is a literal. So a query's text stands for its rows, whatever the timeline.
type store struct {
	engine engine.Engine
	// made finds the table that holds a query's rows, and fetched the rows themselves, by the query's digest.
	made    map[string]stored
	fetched map[string][][]*string
	// held are the tables that DuckDB has, and size is their sum. room is for those that no catalog has.
	held       map[string]holding
	size, room size
	// uses counts the times that a table was asked for, and cells counts those of fetched.
	uses, cells int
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

func subquery(query string) stored { return stored{"(" + query + ")", unknownCount} }

// fewRows is how many rows are worth asking for first. DuckDB is slow to set up a sort or a large LIMIT, whatever the rows.
const fewRows = 2000

func (t stored) isFew() bool { return t.count != unknownCount && t.count <= fewRows }

// firstFew cuts a query short, one row after it is known to have more than a few.
func firstFew(query string) string { return query + " LIMIT " + strconv.Itoa(fewRows+1) }

type size struct{ rows, columns int }

func (a size) plus(b size) size    { return size{a.rows + b.rows, a.columns + b.columns} }
func (a size) minus(b size) size   { return size{a.rows - b.rows, a.columns - b.columns} }
func (a size) fits(room size) bool { return a.rows <= room.rows && a.columns <= room.columns }

type holding struct {
	size
	lastUse int
	// common is 1 for the rows of an input or of the model's query, which every strategy asks for, and 0 for what one makes of them.
	common int
}

// sooner orders tables as they are to be dropped.
func sooner(a, b holding) int { return cmp.Or(a.common-b.common, a.lastUse-b.lastUse) }

func newStore(e engine.Engine) *store {
	return &store{
		engine: e, made: map[string]stored{}, fetched: map[string][][]*string{}, held: map[string]holding{},
		pending: []string{dropSchema, createSchema},
	}
}

func (s *store) addTimeline() {
	s.room = size{mostSpareRows, min(mostSpareColumns, s.room.columns+spareColumnsPerTimeline)}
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
func (s *store) make(query string, shape []string) (stored, error) {
	digest := s.digest(query)
	if table, known := s.recall(digest); known {
		return table, nil
	}
	table := stored{"emulated.t" + digest, unknownCount}
	rows, err := s.query("CREATE OR REPLACE TABLE " + table.storage + " AS " + query)
	if err != nil {
		return stored{}, err
	}
	taken := size{mostSpareRows, len(shape)}
	if len(rows) == 1 && len(rows[0]) == 1 && rows[0][0] != nil {
		if count, err := strconv.Atoi(*rows[0][0]); err == nil {
			table.count, taken.rows = count, count
		}
	}
	s.size = s.size.minus(s.held[table.storage].size).plus(taken)
	s.held[table.storage] = holding{size: taken, lastUse: s.uses}
	if table.count == 0 {
		types := strings.Join(shape, ", ")
		if empty, known := s.recall(types); known {
			table = empty
		}
		s.made[types] = table
	}
	s.made[digest] = table
	return table, nil
}

// makeIfFew is make for a query that may have any number of rows. If they are many, and not stored yet, it is left as a subquery.
func (s *store) makeIfFew(query string, shape []string) (stored, error) {
	digest := s.digest(query)
	if table, known := s.recall(digest); known {
		return table, nil
	}
	table, err := s.make(firstFew(query), shape)
	if err != nil || !table.isFew() {
		return subquery(query), err
	}
	s.made[digest] = table
	s.favour(table)
	return table, nil
}

// favour marks a table as common.
func (s *store) favour(table stored) {
	if held, ok := s.held[table.storage]; ok {
		held.common = 1
		s.held[table.storage] = held
	}
}

// recall finds a table that was made, and puts off its being dropped.
func (s *store) recall(key string) (stored, bool) {
	s.uses++
	table, known := s.made[key]
	if known {
		held := s.held[table.storage]
		held.lastUse = s.uses
		s.held[table.storage] = held
	}
	return table, known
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

// sweep lets go of the tables that no catalog has, once they are many or large. It frees an eighth of its room, so as to be rare.
func (s *store) sweep(live ...catalog) {
	inUse, spare := map[string]bool{}, s.size
	for _, tables := range live {
		for _, t := range tables {
			if !inUse[t.storage] {
				inUse[t.storage], spare = true, spare.minus(s.held[t.storage].size)
			}
		}
	}
	if spare.fits(s.room) {
		return
	}
	for _, storage := range slices.SortedFunc(maps.Keys(s.held), func(a, b string) int { return sooner(s.held[a], s.held[b]) }) {
		if !inUse[storage] && !spare.plus(size{s.room.rows / 8, s.room.columns / 8}).fits(s.room) {
			s.pending = append(s.pending, "DROP TABLE IF EXISTS "+storage)
			spare, s.size = spare.minus(s.held[storage].size), s.size.minus(s.held[storage].size)
			delete(s.held, storage)
		}
	}
	maps.DeleteFunc(s.made, func(_ string, table stored) bool { _, kept := s.held[table.storage]; return !kept })
}

func (s *store) query(sql string) ([][]*string, error) {
	rows, err := s.engine.Query(strings.Join(append(s.pending, sql), ";\n"))
	if err != nil {
		return nil, engineError(err)
	}
	s.pending = nil
	return rows, nil
}
