package selection

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Partition is how the model's table is divided. Field is "" when it is not, or not by one column.
type Partition struct {
	Field string
	Type  typed.Kind
	// Unit is Instant unless the table is divided by periods of time. Otherwise each value may be a partition of its own.
	Unit moment.Grain
	// Width is that of an integer range, and else 0.
	Width int
}

// partitionColumn picks the only column of a list, or the only one that is named like a time.
// Where several are, as with a day and an hour, no one of them says how long a partition is.
func partitionColumn(columns []string) string {
	if len(columns) > 1 {
		periods := strings.Fields("at ts dt ds date time timestamp year quarter month week day hour minute hr h hh min slot bucket batch run")
		columns = slices.DeleteFunc(slices.Clone(columns), func(column string) bool {
			return column != "" && !strings.Contains(column, "(") &&
				!slices.ContainsFunc(strings.Split(strings.ToLower(column), "_"), func(word string) bool { return slices.Contains(periods, word) })
		})
	}
	if len(columns) != 1 || strings.ContainsAny(columns[0], "(,") {
		return ""
	}
	return strings.ToLower(strings.Trim(columns[0], "`\" "))
}

// PartitionOf reads how a model's table is divided.
func PartitionOf(model *dbt.Model) Partition {
	by := model.Partitioning()
	if by.ByValue {
		return Partition{Field: partitionColumn(by.Columns)}
	}
	p := Partition{Field: by.Field, Type: typed.Named(by.Type), Width: by.Width}
	if p.Type != typed.Int64 {
		p.Unit, _ = moment.GrainNamed(string(by.Period))
	}
	return p
}

// Of is the partition of a row whose partition column is v.
func (p Partition) Of(v Value) Value { return v.truncated(p.Unit) }

// Predicates is what incremental_predicates say of the rows that the table already holds.
type Predicates struct {
	Branch
	// Key is the config key that holds them, or "" if there are none.
	Key string

	now       time.Time
	partition *Column
}

// ReadPredicates reads a model's incremental_predicates, whether or not its strategy does.
func ReadPredicates(model *dbt.Model) Predicates {
	given := model.Config.PredicatesInForce()
	if model.Traits.IgnoresOlderPredicates {
		given = model.Config.Predicates
	}
	return ReadTests(model, given)
}

// ReadTests reads a setting that holds tests on the rows of the model's own table.
func ReadTests(model *dbt.Model, given dbt.Setting) Predicates {
	partition, target := PartitionOf(model), &Scan{}
	p := Predicates{Branch: Branch{starred: []*Scan{target}}, now: model.Now, partition: target.value(partition.Field).Column}
	p.partition.Type = partition.Type
	if !given.True() {
		return p
	}
	p.Key = given.Key
	for _, text := range given.Texts() {
		r, x := expression(model, text)
		r.target, r.first = target, r.sql
		p.Conditions = append(p.Conditions, r.conjuncts(x, nil)...)
	}
	return p
}

// expression parses a text of the config's. What is not one expression is an Unknown.
func expression(model *dbt.Model, text string) (*reader, syntax.Expr) {
	x, _ := syntax.ParseExpr(text, model.Traits.Dialect)
	return &reader{model: model, sql: text, partition: PartitionOf(model)}, x
}

// Pruning says whether the predicates keep a merge to some of the table's partitions.
func (p Predicates) Pruning() Pruning {
	best := Unfiltered
	for _, c := range resolved(p.Conditions) {
		onPartition := func(leaf *Condition) bool { return leaf.Kind != Compares || leaf.Subject.Column == p.partition }
		if p.partition.Name != "" && slices.ContainsFunc(Leaves([]*Condition{c}), onPartition) {
			best = max(best, pruningOf(c, p.partition))
		}
	}
	return best
}

// Days is how many days of partitions the predicates leave, if that can be read.
func (p Predicates) Days() (float64, bool) {
	p.Conditions = resolved(p.Conditions)
	extent, ok := p.extent(p.partition, p.now)
	return extent.Days, ok
}

// Listed is one entry of the config's list of partitions.
type Listed struct {
	Value
	Text string
}

// ReadListed reads the config's list of partitions. It fails unless each is a time on the clock or a literal one.
func ReadListed(model *dbt.Model) ([]Listed, bool) {
	var listed []Listed
	for _, text := range model.Partitioning().Listed {
		r, x := expression(model, text)
		v := r.value(x, nil)
		if v.Origin != FromClock && v.Origin != FromLiteral {
			return nil, false
		}
		listed = append(listed, Listed{v, text})
	}
	return listed, len(listed) > 0
}
