// Package analysis understands a model: its first and incremental SELECT, their trees, columns and bounds, and which columns are keys and times.
// It also owns the cache through which every stage parses and renders.
package analysis

import (
	"fmt"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/scenario"
)

// Model is a parsed model, with what its SELECT tells. Each part is worked out when it is first asked for.
type Model struct {
	*dbt.Model

	first, incremental *Select
	reshapers          []string
	outlined           bool
	batchSQL           *string
}

// Of starts the analysis of a model.
func Of(model *dbt.Model) *Model { return &Model{Model: model} }

// FindsTable reports whether the scenario's run finds the model's table in place.
func (m *Model) FindsTable() bool {
	existing := m.Scenario.Existing
	return existing == nil || existing.Kind == "" || existing.Kind == "table"
}

// LaterRun is a copy of the model whose run finds its table and carries on past what is missing, whatever the scenario says.
func (m *Model) LaterRun() *dbt.Model {
	later := m.Copy()
	later.Scenario.Placeholders, later.Scenario.Run.FullRefresh = true, false
	if !m.FindsTable() {
		later.Scenario.Existing = nil
	}
	return later
}

// FirstRun is LaterRun, with no table yet.
func (m *Model) FirstRun() *dbt.Model {
	first := m.LaterRun()
	first.Scenario.Existing = &scenario.Existing{Kind: "none"}
	return first
}

// First is the SELECT of a first run.
func (m *Model) First() *Select {
	if m.first == nil {
		m.first = compile(m.FirstRun())
	}
	return m.first
}

// Incremental is the SELECT of an incremental run.
func (m *Model) Incremental() *Select {
	if m.incremental == nil {
		m.incremental = compile(m.LaterRun())
	}
	return m.incremental
}

// Selection is what an incremental run selects. A model that cannot be compiled gives one in which nothing is known.
// It is shared, and must not be changed.
func (m *Model) Selection() *selection.Selection { return m.selection((*Select).Script) }

// SelectionBelowHead is Selection without the placeholders above the SELECT. Those may hold a filter too, so it is for callers that can hedge.
func (m *Model) SelectionBelowHead() *selection.Selection { return m.selection((*Select).belowHead) }

type selectionKey struct {
	incremental, first selection.Compiled
	traits             *dbt.Traits
	now                time.Time
	this               dbt.Relation
	partition          selection.Partition
	inputs             string
}

func (m *Model) selection(parse func(*Select) *syntax.Script) *selection.Selection {
	key := selectionKey{
		selection.Compiled{SQL: m.Incremental().SQL, Script: parse(m.Incremental())}, selection.Compiled{SQL: m.First().SQL, Script: parse(m.First())},
		m.Traits, m.Now, m.This, selection.PartitionOf(m.Model), m.ColumnsKey(),
	}
	for _, input := range m.Inputs {
		// A Scan points at its input, so this has all that is read there.
		key.inputs += fmt.Sprintf("%q %v", [...]any{input.EventTime, input.LoadedAt, input.Key, input.ClusterBy, input.PartitionBy}, input.PartitionBy == nil)
	}
	read, _ := dbt.Remember(m.Memory(), key, dbt.TreeSize*len(key.incremental.SQL), func() (*selection.Selection, error) {
		return selection.Read(m.Model, key.incremental, key.first), nil
	})
	return read
}

// PrintsClock reports whether a part of the incremental SELECT is another in a run at another time.
func (m *Model) PrintsClock(part syntax.Span) bool {
	compiled := m.Incremental()
	if compiled.clocked == nil {
		compiled.clocked = m.clockedWords(compiled.SQL)
	}
	return slices.ContainsFunc(compiled.clocked, func(word syntax.Span) bool { return word.Start < part.End && part.Start < word.End })
}

type clockedKey struct {
	dialect    syntax.Dialect
	sql, other string
}

// clockedWords never gives nil.
func (m *Model) clockedWords(sql string) []syntax.Span {
	// This changes the year, the month, the day and the hour, and keeps the day of the week.
	const later = 71*7*24*time.Hour + time.Hour
	model, err := m.LaterRun().At(m.Now.Add(later))
	other := sql
	if err == nil {
		if other, err = model.CompileWhole(standin.New(model)); err != nil {
			other = sql
		}
	}
	words, _ := dbt.Remember(m.Memory(), clockedKey{m.Traits.Dialect, sql, other}, len(sql)+len(other), func() ([]syntax.Span, error) {
		return differing(sql, other, m.Traits.Dialect), nil
	})
	return words
}

// FollowsBatch reports whether the SELECT, apart from its comments, differs from one batch to another.
func (m *Model) FollowsBatch() bool {
	var compiled [2]string
	for i := range compiled {
		model := m.LaterRun()
		model.Consulted = new(dbt.Consulted)
		// A SELECT that cannot be rendered shows no filter.
		compiled[i], _ = model.CompileBatch(standin.New(model), model.Now.AddDate(-i, -i, -i))
		// dbt also puts a batch's bounds in the config, under names of its own.
		if model.Consulted.Key("__dbt_internal_microbatch_event_time_start") || model.Consulted.Key("__dbt_internal_microbatch_event_time_end") {
			return true
		}
	}
	return len(differing(compiled[0], compiled[1], m.Traits.Dialect)) > 0
}

// differing lists the words of sql that other does not have in their place. Where one has more words, that is all of sql.
func differing(sql, other string, dialect syntax.Dialect) []syntax.Span {
	ours, theirs := syntax.Words(sql, dialect), syntax.Words(other, dialect)
	if len(ours) != len(theirs) {
		return []syntax.Span{{End: len(sql)}}
	}
	spans := []syntax.Span{}
	for i, word := range ours {
		if word.Text != theirs[i].Text {
			spans = append(spans, word.Span)
		}
	}
	return spans
}
