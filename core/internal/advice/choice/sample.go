package choice

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// sample says what befalls a few deliveries, which are loaded on three days running.
type sample struct {
	updated, moved, deleted, late bool
	// emptied deletes the only row of a day, and rerun makes the last run twice.
	emptied, rerun bool
}

// sampleLateDays is how late the late row, and the update, arrive.
const sampleLateDays = 2

// failure is nil where the sample would take after a config that dbt refuses, such as a merge into files that cannot change.
func (s sample) failure(c Candidate, code string) *scenario.Failure {
	if c.Abroad != nil && c.Pane.Own && c.Pane.Error != nil {
		return nil
	}
	return &scenario.Failure{Scenario: s.scenario(c, code, windowDays(sampleLateDays)), Pane: c.Strategy.ID, StandIn: c.Strategy.Elsewhere != ""}
}

// scenario is a sound model for the candidate, so that nothing but the rows is to blame. It reaches so many days back.
func (s sample) scenario(c Candidate, name string, days int) scenario.Scenario {
	timeline := []scenario.Moment{{Now: "2025-06-21T03:00:00Z"}, {Now: "2025-06-22T03:00:00Z"}, {Now: scenario.DefaultNow}}
	if s.rerun {
		timeline = append(timeline, scenario.Moment{Now: "2025-06-23T04:00:00Z"})
	}
	sound := scenario.Scenario{Name: name, Timeline: timeline, Inputs: []scenario.Input{{Ref: "deliveries", EventTime: "due_date", CSV: s.rows()}}}
	columns := "due_date, updated_on"
	if c.Abroad != nil {
		// Some tables need their partition last.
		sound.Adapter, sound.Flags, columns = c.Abroad.Traits.Name, c.Abroad.Scenario.Flags, "updated_on, due_date"
	}
	sound.Model = "{{ config(\n    " + strings.Join(sampleConfig(c, days), ",\n    ") + "\n) }}\n\n" +
		"select delivery_id, status, " + columns + "\nfrom {{ ref('deliveries') }}\n"
	// Batches need no filter, but without one the other panes would select every row, and seem to do better.
	sound.Model += "{% if is_incremental() and not model.batch %}\nwhere " + s.filter(c, days) + "\n{% endif %}\n"
	return sound
}

func sampleConfig(c Candidate, days int) []string {
	config := []string{"materialized='incremental'", "incremental_strategy='" + c.Strategy.Name + "'"}
	if c.keyed() {
		config = append(config, "unique_key='delivery_id'")
	}
	config = append(config, sampleTable(c)...)
	if c.Effect == strategy.ReplacesMatching {
		config = append(config, `incremental_predicates="due_date >= `+c.daysAgo(days)+`"`)
	}
	if c.batched() {
		config = append(config, "event_time='due_date'", "batch_size='day'", "begin='2025-06-19'", fmt.Sprint("lookback=", days))
	}
	if c.Effect == strategy.ReplacesListed {
		list := "'current_date'"
		for day := range days {
			list += fmt.Sprintf(",\n      'current_date - %d'", day+1)
		}
		config = append(config, "partitions=[\n      "+list+"\n    ]")
	}
	return config
}

// sampleTable is the kind of table that the candidate's pane builds, with a partition a day where that decides what is replaced.
func sampleTable(c Candidate) (config []string) {
	if c.Abroad == nil {
		partitioning := "'field': 'due_date',\n      'granularity': 'day'"
		if c.Strategy.CopiesPartitions {
			partitioning += ",\n      'copy_partitions': true"
		}
		return []string{"partition_by={\n      " + partitioning + "\n    }"}
	}
	for _, key := range []string{"file_format", "table_type"} {
		if format := c.Abroad.Config.Setting(key).Text(); format != "" {
			config = append(config, key+"='"+format+"'")
		}
	}
	if c.Effect != strategy.ReplacesPartitions {
		return config
	}
	if _, known := c.Abroad.Traits.ConfigKeys.Find("partition_by"); known {
		return append(config, "partition_by=['due_date']")
	}
	return append(config, "partitioned_by=['due_date']")
}

func (c Candidate) daysAgo(days int) string {
	// Where a string is no date, a number is no count of days either.
	if c.Abroad != nil && c.Abroad.Traits.Dialect.Has(syntax.StrictLiterals) {
		return fmt.Sprintf("current_date - interval '%d' day", days)
	}
	return fmt.Sprint("current_date - ", days)
}

func (s sample) filter(c Candidate, days int) string {
	switch {
	case c.Effect == strategy.Appends && !s.late:
		return "updated_on = " + c.daysAgo(1)
	case c.Effect == strategy.Appends, c.keyed():
		return "updated_on >= " + c.daysAgo(days)
	}
	return "due_date between " + c.daysAgo(days) + "\n  and current_date"
}

func (s sample) rows() string {
	csv := "delivery_id,status,due_date,updated_on,_first_run,_last_run\n"
	for _, part := range []struct {
		present bool
		rows    string
	}{
		{true, "1,done,2025-06-19,2025-06-19,1,\n2,done,2025-06-20,2025-06-20,1,\n"},
		{!s.emptied, "3,done,2025-06-21,2025-06-21,2,\n"},
		{true, "4,done,2025-06-22,2025-06-22,3,\n"},
		{s.updated, "5,on the way,2025-06-20,2025-06-20,1,2\n5,returned,2025-06-20,2025-06-22,3,\n"},
		{s.moved, "6,missed,2025-06-19,2025-06-19,1,2\n6,rebooked,2025-06-22,2025-06-22,3,\n"},
		{s.deleted || s.emptied, "7,cancelled,2025-06-21,2025-06-21,2,2\n"},
		{s.late, "8,reported late,2025-06-20,2025-06-20,3,\n"},
	} {
		if part.present {
			csv += part.rows
		}
	}
	return csv
}
