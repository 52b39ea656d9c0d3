package bigquery

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/warehouse/bigquery/partitionby"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const staticPane = "insert_overwrite_static"

// PartitionPane derives partition_by and partitions.
func (Adapter) PartitionPane(pane strategy.Draft, way strategy.Strategy) dbt.Partitioning {
	config := pane.Model().Config
	by := *partitionby.Of(config)
	written, _ := python.ToJSON(by.Given.Value).(scenario.Object)
	needed, size := way.Needs.Has(strategy.Partitioning), strategy.BatchSize(config, by.Partitioning)
	batched := needed && way.Needs.Has(strategy.Batches)
	// dbt-bigquery refuses a partition_by that only names columns, as Spark's and Trino's do.
	foreign := by.ByValue && way.Elsewhere == "" && len(by.Columns) > 0 && by.Columns[0] != ""
	switch granularity, _ := written.Get("granularity"); {
	case needed && !by.Given.Has(), foreign, batched && by.Type == "int64":
		name, dataType := pane.LikelyTime()
		if foreign {
			name, dataType = by.Columns[0], pane.TimeType(by.Columns[0])
		}
		by = partitionby.By{Partitioning: dbt.Partitioning{Field: strings.ToLower(name), Type: dataType, Period: size}}
		by.Period = strategy.BatchSize(config, by.Partitioning)
		written = scenario.Object{{Key: "field", Value: name}, {Key: "data_type", Value: dataType}, {Key: "granularity", Value: string(by.Period)}}
		pane.Assume("partition_by", written, messages.New("compare.partition_by", "field", name, "type", dataType, "granularity", by.Period))
	case batched && written != nil && granularity != string(size):
		written, by.Period = written.With("granularity", string(size)), size
		pane.Assume("partition_by", written, messages.New("compare.granularity", "granularity", size))
	}
	if copies, _ := written.Get("copy_partitions"); written != nil && (copies == true) != way.CopiesPartitions {
		if written = written.Without("copy_partitions"); way.CopiesPartitions {
			written = written.With("copy_partitions", true)
		}
		pane.Set("partition_by", written)
	}
	if way.ID == staticPane && !own(config).Partitions.True() {
		(*partitioning)(&by).assumeList(pane)
	}
	return by.Partitioning
}

// assumeList lists the partitions that the model's filter selects, or else the current one and the one before it.
func (p *partitioning) assumeList(pane strategy.Draft) {
	const mostListed = 100
	var list []any
	if p.Type == "int64" {
		list = p.firstRanges()
	} else if newest, oldest, zone, known := pane.Selected(p.Field, cmp.Or(p.Period, moment.Day)); known && oldest-newest < mostListed {
		for n := newest; n <= oldest; n++ {
			list = append(list, p.back(n, zone))
		}
		pane.Assume("partitions", list, messages.New("compare.partitions_selected", "oldest", list[len(list)-1], "newest", list[0]))
		return
	} else {
		list = []any{p.back(0, ""), p.back(1, "")}
	}
	pane.Assume("partitions", list, messages.New("compare.partitions", "first", list[0], "second", list[1]))
}

func (p *partitioning) firstRanges() []any {
	start, badStart := strconv.ParseInt(p.bound("start"), 10, 64)
	width, badWidth := strconv.ParseInt(p.bound("interval"), 10, 64)
	if badStart != nil || badWidth != nil {
		return []any{diag.Placeholder("partition"), diag.Placeholder("partition")}
	}
	return []any{json.Number(strconv.FormatInt(start, 10)), json.Number(strconv.FormatInt(start+width, 10))}
}

// back spells the partition n before the current one, by the clock of a zone.
func (p *partitioning) back(n int, zone string) string {
	dataType, unit := cmp.Or(p.Type, "date"), cmp.Or(p.Period, moment.Day)
	// The timestamp functions take no unit longer than a day, and the clock's takes no zone.
	clock, argument := dataType, "()"
	if dataType == "timestamp" && (unit == moment.Month || unit == moment.Year) {
		clock, argument = "date", ""
	} else if dataType == "timestamp" && zone != "" {
		clock = "datetime"
	}
	days := dataType == "date" && unit == moment.Day
	if zone != "" {
		argument = "('" + zone + "')"
	} else if days {
		argument = ""
	}
	sql := "current_" + clock + argument
	switch {
	case days && n == 0:
		return sql
	case days:
		return fmt.Sprintf("%s - %d", sql, n)
	case n > 0:
		sql = fmt.Sprintf("%s_sub(%s, interval %d %s)", clock, sql, n, unit)
	}
	if sql = fmt.Sprintf("%s_trunc(%s, %s)", clock, sql, unit); clock != dataType {
		return "timestamp(" + sql + ")"
	}
	return sql
}
