// Package models generates incremental models of orders, sound and faulty, for property tests.
// A model has no rows, and declares its inputs' columns and their roles.
package models

import (
	"cmp"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/scenario"
)

// The inputs. StoreOrders has the columns of Orders, and only a union reads it.
const (
	Orders      = "orders"
	StoreOrders = "store_orders"
	Customers   = "customers"
)

// Begin is the day from which a microbatch model loads rows.
const Begin = "2025-06-10"

// Model is a generated model.
type Model struct {
	scenario.Scenario
	// Batched says that its strategy is microbatch.
	Batched bool
	// MixesTimes says that the filter goes by one time of the input, and the partitions or the watermark by another.
	MixesTimes bool
	// PredicateHasOr says that which rows its predicate allows depends on a column that is no time.
	PredicateHasOr bool
}

// Any draws a model for any of the warehouses that have a dialect here. Any().Example(seed) is the same every time.
func Any() *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		a := &author{T: t, shapes: shapes}
		a.strategy = pick(a, "strategy", merge, merge, merge, appendOnly, appendOnly, overwrite, overwrite, static, microbatch, deleteInsert, deleteInsert)
		return a.model()
	})
}

// Portable draws a model under the strategy of a pane, whose SELECT every strategy can build: a row of it comes of one order.
func Portable(pane string) *rapid.Generator[Model] {
	return rapid.Custom(func(t *rapid.T) Model {
		a := &author{T: t, strategy: pane, copies: new(pane == "insert_overwrite_copy")}
		a.strategy = cmp.Or(map[string]string{"insert_overwrite_static": static, "insert_overwrite_copy": overwrite}[pane], pane)
		a.shapes = slices.DeleteFunc(slices.Clone(shapes), func(s shape) bool { return s.key != byOrder || s.tail != "" || strings.Contains(s.more, " over ") })
		return a.model()
	})
}

// author draws the parts of one model. As people do, it mostly keeps to one column, zone, unit and number of days,
// so that most models have one fault or none.
type author struct {
	*rapid.T
	dialect
	strategy, zone, unit string
	days                 int
	shape                shape
	// column is what the filter goes by.
	column, partition column
	mixesTimes        bool
	firstFilter       string
	// shapes are those to draw from. copies, unless nil, settles whether partitions are copied.
	shapes []shape
	copies *bool
}

// pick gives each choice the same chance, which rapid's SampledFrom does not. It shrinks towards the first.
func pick[T any](a *author, label string, choices ...T) T {
	const bits = 8
	fraction := 0
	for _, set := range rapid.SliceOfN(rapid.Bool(), bits, bits).Draw(a.T, label) {
		if fraction *= 2; set {
			fraction++
		}
	}
	return choices[fraction*len(choices)>>bits]
}

// mostly gives the usual value, and now and then one of the others.
func mostly[T any](a *author, label string, usual T, others ...T) T {
	if pick(a, "unusual "+label, false, false, false, false, false, true) {
		return pick(a, label, others...)
	}
	return usual
}

func (a *author) model() Model {
	if a.dialect = bigQuery; a.strategy == deleteInsert {
		a.dialect = duckDB
	}
	a.zone, a.unit, a.days = a.drawZone(), mostly(a, "unit", "day", "month"), pick(a, "days", 1, 2, 3, 7)
	a.shape = pick(a, "shape", a.shapes...)
	a.partition = mostly(a, "partition column", a.day(), a.columns()...)
	if a.strategy == microbatch {
		a.partition = mostly(a, "batch partition", orderedAt, a.columns()...)
	}
	if a.column = pick(a, "column", a.day(), a.day(), orderedAt, loadedAt, a.partition); a.overwrites() {
		a.column = mostly(a, "overwrite's column", a.partition, a.columns()...)
	}
	m := Model{Batched: a.strategy == microbatch}
	m.Adapter = a.adapter
	m.Model = "{{ config(materialized='incremental', " + strings.Join(a.config(), ", ") + ") }}\n" + a.query() + "\n"
	m.MixesTimes = a.mixesTimes || a.column.from != a.partition.from
	m.PredicateHasOr = strings.Contains(m.Model, predicateOr+`"]`)
	m.Needs = pick(a, "needs", scenario.Needs{}, scenario.Needs{}, scenario.Needs{}, scenario.Needs{},
		scenario.Needs{Reruns: true}, scenario.Needs{LateDays: 2}, scenario.Needs{Updates: true}, scenario.Needs{Moves: true})
	m.Inputs = slices.DeleteFunc(a.inputs(), func(input scenario.Input) bool { return !strings.Contains(m.Model, ref(input.Ref)) })
	return m
}

func ref(input string) string { return "{{ ref('" + input + "') }}" }

// Inputs are those that a model for BigQuery may read.
func Inputs() []scenario.Input { return bigQuery.inputs() }

func (d dialect) inputs() []scenario.Input {
	orders := scenario.Input{Ref: Orders, Key: scenario.Names{"order_id"}, EventTime: "ordered_at", LoadedAt: "loaded_at", Columns: []scenario.Column{
		{Name: "order_id", Type: d.integer}, {Name: "customer_id", Type: d.integer}, {Name: "status", Type: d.text}, {Name: "amount", Type: d.integer},
		{Name: "ordered_at", Type: "TIMESTAMP"}, {Name: "loaded_at", Type: "TIMESTAMP"}, {Name: "ordered_on", Type: "DATE"},
	}}
	store := orders
	store.Ref = StoreOrders
	return []scenario.Input{orders, store, {
		Ref: Customers, Key: scenario.Names{"customer_id"}, Columns: []scenario.Column{{Name: "customer_id", Type: d.integer}, {Name: "tier", Type: d.text}},
	}}
}
