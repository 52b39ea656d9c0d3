package emulate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// outsidePartition is the label of the one that holds values beyond the partitioned range.
const outsidePartition = "UNPARTITIONED"

// partitioning is a table's PARTITION BY. The zero value is none.
type partitioning struct {
	// column is in upper case. It is partitionTime under ingestion-time partitioning.
	column string
	// unit is a key of timeUnits, or empty for a range of integers.
	unit                 string
	start, end, interval int64
}

// timeUnits are the layouts of a partition's label, which is how its times begin as text, and of its id.
var timeUnits = map[string]struct{ label, id string }{
	"HOUR":  {"2006-01-02 15", "2006010215"},
	"DAY":   {"2006-01-02", "20060102"},
	"MONTH": {"2006-01", "200601"},
	"YEAR":  {"2006", "2006"},
}

func (p partitioning) exists() bool      { return p.column != "" }
func (p partitioning) byIngestion() bool { return p.column == partitionTime }

func (p partitioning) floor(time string) string { return "date_trunc('" + p.unit + "', " + time + ")" }

func (t *table) partitionValue() string {
	if t.partitions.byIngestion() {
		return ingestedColumn
	}
	return columnName(indexOf(t.columns, t.partitions.column))
}

// partitionStart is SQL that sorts rows by partition: the least number in it, or the text that its times begin with.
func (t *table) partitionStart() string {
	p, value := t.partitions, t.partitionValue()
	if p.unit != "" {
		return leading("CAST("+value+" AS VARCHAR)", len(timeUnits[p.unit].label))
	}
	return fmt.Sprintf("(%[1]s - (CAST(%[1]s AS HUGEINT) - (%[2]d)) %% %[3]d)", value, p.start, p.interval)
}

func leading(text string, length int) string { return fmt.Sprintf("left(%s, %d)", text, length) }

// partitionLabel is SQL for a Row's Partition.
func (t *table) partitionLabel() string {
	p := t.partitions
	if !p.exists() {
		return t.keyLabel()
	}
	value := t.partitionValue()
	inside := fmt.Sprintf("%[1]s >= %[2]d AND %[1]s < %[3]d THEN CAST(%[4]s AS VARCHAR)", value, p.start, p.end, t.partitionStart())
	if p.unit != "" {
		inside = value + " >= '1960-01-01' AND " + value + " < '2160-01-01' THEN " + t.partitionStart()
	}
	return "CASE WHEN " + value + " IS NULL THEN '" + engine.NullPartition + "' WHEN " + inside + " ELSE '" + outsidePartition + "' END"
}

// readPartitioning takes only the forms that BigQuery does.
func (j *job) readPartitioning(x syntax.Expr, t *table) (partitioning, error) {
	function, args := "", []syntax.Expr{x}
	if call, ok := x.(*syntax.Call); ok && len(call.Args) > 0 {
		function, args = strings.ToUpper(strings.Join(call.Name.Names(), ".")), call.Args
	}
	name, of := bareName(args[0]), typed.Of(typed.Timestamp)
	switch i := indexOf(t.columns, name); {
	case name == "":
		return partitioning{}, j.reject(x, messages.New("emulate.partition_form", "expression", j.text(x)))
	case name == partitionDate:
		of = typed.Of(typed.Date)
	case i >= 0:
		of = t.columns[i].Type
	case name != partitionTime:
		return partitioning{}, j.at(args[0], t.noColumn(j.text(args[0])))
	}
	if err := duck.CheckRun(of); err != nil {
		return partitioning{}, j.at(x, err)
	}
	p, valid := partitioning{column: name, unit: "DAY"}, false
	switch {
	case function == "":
		valid = of.Is(typed.Date)
	case function == "DATE" && len(args) == 1:
		valid = of.Is(typed.Timestamp, typed.Datetime)
	case function == "RANGE_BUCKET" && len(args) == 2:
		p, valid = integerRanges(name, args[1])
		valid = valid && of.Is(typed.Int64)
	case slices.Contains([]string{"DATE_TRUNC", "DATETIME_TRUNC", "TIMESTAMP_TRUNC"}, function) && len(args) == 2:
		p.unit = bareName(args[1])
		var documented bool
		if valid, documented = truncates(function, p, of); valid && !documented {
			return partitioning{}, j.at(x, duck.Unsupported("PARTITION BY "+function+"("+j.text(args[0])+" "+of.String()+", "+p.unit+")"))
		}
	}
	if !valid {
		return partitioning{}, j.reject(x, messages.New("emulate.partition_type", "expression", j.text(x), "column", j.text(args[0]), "type", of.String()))
	}
	if name == partitionDate {
		p.column = partitionTime
	}
	return p, nil
}

// truncates tells whether BigQuery might take a truncating function on a column, and whether it is known to.
func truncates(function string, p partitioning, of typed.Type) (possible, known bool) {
	if _, ok := timeUnits[p.unit]; !ok || !of.Is(typed.Date, typed.Datetime, typed.Timestamp) {
		return false, false
	}
	if of.Is(typed.Date) && (p.unit == "DAY" || p.unit == "HOUR") {
		return false, false
	}
	// dbt writes DATETIME_TRUNC(_PARTITIONTIME, …) for a datetime field.
	return true, function == string(of.Kind)+"_TRUNC" && p.column != partitionDate || function == "DATETIME_TRUNC" && p.byIngestion()
}

func integerRanges(column string, x syntax.Expr) (partitioning, bool) {
	call, ok := x.(*syntax.Call)
	if !ok || bareName(call.Name) != "GENERATE_ARRAY" || len(call.Args) < 2 || len(call.Args) > 3 {
		return partitioning{}, false
	}
	bounds := [3]int64{2: 1}
	for i := 0; ok && i < len(call.Args); i++ {
		bounds[i], ok = integerLiteral(call.Args[i])
	}
	p := partitioning{column: column, start: bounds[0], end: bounds[1], interval: bounds[2]}
	return p, ok && p.start < p.end && p.interval > 0
}

func integerLiteral(x syntax.Expr) (int64, bool) {
	sign := ""
	if unary, ok := x.(*syntax.Unary); ok {
		sign, x = unary.Op, unary.X
	}
	literal, ok := x.(*syntax.Literal)
	if !ok || literal.Kind != syntax.IntLiteral {
		return 0, false
	}
	number, err := strconv.ParseInt(sign+literal.Value, 10, 64)
	return number, err == nil
}

// bareName gives a lone name in upper case, and "" for any other expression.
func bareName(x syntax.Expr) string {
	if path, ok := x.(*syntax.Path); ok && len(path.Parts) == 1 {
		return strings.ToUpper(path.Parts[0].Text)
	}
	return ""
}

func (j *job) readClustering(keys []syntax.Expr, t *table) (names []string, err error) {
	const mostKeys = 4
	for position, key := range keys {
		name := bareName(key)
		i := indexOf(t.columns, name)
		switch {
		case i < 0:
			return nil, j.at(key, t.noColumn(j.text(key)))
		case position == mostKeys:
			return nil, j.reject(key, messages.New("emulate.cluster_count"))
		case t.columns[i].Type.Is(typed.Float64, typed.Array, typed.Struct):
			return nil, j.reject(key, messages.New("emulate.cluster_type", "column", t.columns[i].Name, "type", t.columns[i].Type.String()))
		}
		names = append(names, name)
	}
	return names, nil
}
