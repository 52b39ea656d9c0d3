package models

import (
	"fmt"
	"slices"
	"strings"
)

// The strategies. appendOnly is a merge without a key, and static an overwrite with a list of partitions.
const (
	merge        = "merge"
	appendOnly   = "append"
	overwrite    = "insert_overwrite"
	static       = "static"
	microbatch   = "microbatch"
	deleteInsert = "delete+insert"
)

const predicateOr = "amount > 0"

func (a *author) overwrites() bool { return a.strategy == overwrite || a.strategy == static }

func (a *author) config() (config []string) {
	switch a.strategy {
	case appendOnly:
		return []string{pick(a, "layout", "incremental_strategy='merge'", a.partitionBy(a.unit))}
	case merge:
		return append(a.keyed(), pick(a, "layout", "incremental_strategy='merge'", a.partitionBy(a.unit)))
	case deleteInsert:
		return append(a.keyed(), "incremental_strategy='delete+insert'")
	case microbatch:
		config = []string{fmt.Sprintf("incremental_strategy='microbatch', event_time='%s', begin='%s', batch_size='%s', lookback=%d",
			mostly(a, "event time", orderedAt, loadedAt).name, Begin, a.unit, mostly(a, "lookback", 1, 0, 2)), a.partitionBy(a.unit)}
	case overwrite:
		unit := a.unit
		if a.partition.kind != date {
			unit = mostly(a, "partition unit", unit, "hour")
		}
		config = []string{"incremental_strategy='insert_overwrite'", a.partitionBy(unit)}
	case static:
		config = []string{"incremental_strategy='insert_overwrite'", a.partitionBy(a.unit), `partitions=["` + strings.Join(a.list(a.partition, a.unit), `", "`) + `"]`}
	}
	if mostly(a, "idle key", false, true) {
		config = append(config, "unique_key="+a.shape.key)
	}
	return config
}

func (a *author) keyed() []string {
	key := a.shape.key
	if a.strategy == deleteInsert && pick(a, "replaces days", false, true) {
		key = "'day'"
	} else if key == byOrder {
		key = mostly(a, "key", key, "['order_id']", "['order_id', 'day']")
	}
	config := []string{"unique_key=" + key}
	if pick(a, "predicate", false, false, true) {
		c, table := a.partition, a.targetAlias(key)
		predicate := table + c.name + " >= " + a.earlier(a.clock(c.kind, c.zone), c.kind)
		config = append(config, `incremental_predicates=["`+predicate+pick(a, "predicate's OR", "", "", " or "+table+predicateOr)+`"]`)
	}
	return config
}

// targetAlias is mostly the one that the statement has. A delete has one only for a list of keys.
func (a *author) targetAlias(key string) string {
	const merges = "DBT_INTERNAL_DEST."
	switch {
	case a.strategy == merge:
		return merges
	case strings.HasPrefix(key, "["):
		return mostly(a, "alias", "DBT_INCREMENTAL_TARGET.", merges)
	}
	return mostly(a, "alias", "", merges)
}

func (a *author) partitionBy(unit string) string {
	copies := ""
	if a.copies != nil && *a.copies || a.copies == nil && a.strategy != merge && a.strategy != appendOnly && mostly(a, "copies", false, true) {
		copies = ", 'copy_partitions': true"
	}
	return fmt.Sprintf("partition_by={'field': '%s', 'data_type': '%s', 'granularity': '%s'%s}", a.partition.name, a.partition.kind, unit, copies)
}

// list spells the latest periods of a column, as values of its type.
func (a *author) list(c column, unit string) (values []string) {
	today, lag := a.clock(date, c.zone), mostly(a, "list lag", 0, 1)
	for back := range mostly(a, "list length", a.days+1, 1, 2) {
		value := a.daysBefore(today, back+lag)
		if unit == "month" {
			value = fmt.Sprintf(a.truncate, date, value, unit)
		}
		if c.kind != date {
			value = a.cast(value, c.kind, "")
		}
		values = append(values, value)
	}
	return slices.Compact(values)
}
