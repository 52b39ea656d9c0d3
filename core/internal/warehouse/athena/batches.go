package athena

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/messages"
)

// mostOpenPartitions is how many partitions one statement may write on Athena.
const mostOpenPartitions = 100

var bucketTransform = lazy.Regexp(`bucket\((.+?),\s*(\d+)\)`)

// writeBatches gives a condition on the temp table for each statement that writes it out. An empty one means every row.
func (b build) writeBatches(temp dbt.Relation) iter.Seq[string] {
	if !b.own.ForceBatch {
		return slices.Values([]string{""})
	}
	return b.partitionBatches(temp, "("+b.Render(temp)+")")
}

// partitionBatches asks for a table's partitions, and groups them into conditions of partitions_limit each.
func (b build) partitionBatches(relation dbt.Relation, from string) iter.Seq[string] {
	if !b.own.PartitionedBy.Has() {
		b.Refuse(dbt.MissingPartitionBy, messages.New("athena.batches_need_partitions"), "force_batch")
	}
	keys := b.Items(b.own.PartitionedBy)
	expressions := make([]string, len(keys))
	for i, key := range keys {
		expressions[i] = keyExpression(key)
	}
	rows := b.askPartitions(dbt.Job{
		Action: "plan_batches", Account: messages.New("athena.plan_batches"),
		SQL: templates.Statement("plan_batches", sqltext.Values{"keys": sqltext.FromConfig("partitioned_by", strings.Join(expressions, ", ")), "temp": from}),
	}, relation, keys)
	found, limit := b.group(rows, keys, expressions), b.partitionsLimit()
	// Partitions times buckets can be very many, so they are spelled only as far as they are sent.
	return func(yield func(string) bool) {
		for condition := range found.batches(limit) {
			if b.Failed() || !yield(condition) {
				return
			}
		}
	}
}

func (b build) partitionsLimit() int {
	if !b.own.PartitionsLimit.Has() {
		return mostOpenPartitions
	}
	whole, _, _ := strings.Cut(b.plain(b.own.PartitionsLimit), ".")
	limit, err := strconv.Atoi(whole)
	if err != nil || limit < 1 {
		b.Refuse(diag.InvalidConfig, messages.New("athena.invalid_limit", "got", dbt.Describe(b.own.PartitionsLimit.Value)), "partitions_limit")
		return mostOpenPartitions
	}
	return limit
}

// keyExpression is the SQL for a key's value. A bucket has none, so dbt selects its column and hashes that itself.
func keyExpression(key string) string {
	name, period := partitionColumn(key)
	switch key = strings.ToLower(key); {
	case period != "":
		return "date_trunc('" + string(period) + "', " + name + ")"
	case strings.Contains(key, "bucket(") && strings.Contains(key, ","):
		return name
	}
	return key
}

// partitions are those that a table has rows in, each once and in the order found.
type partitions struct {
	// conditions pick them by every key that is not a bucket.
	conditions []string
	// buckets hold the literals of bucketColumn that hash alike.
	buckets      [][]string
	bucketColumn string
}

func (b build) group(rows [][]value, keys, expressions []string) partitions {
	var found partitions
	buckets := make([][]string, len(keys))
	for i, key := range keys {
		buckets[i] = bucketTransform().FindStringSubmatch(key)
	}
	seen, places := map[string]bool{"": true}, map[int]int{}
	isNew := func(text string) bool {
		known := seen[text]
		seen[text] = true
		return !known
	}
	for _, row := range rows {
		var parts []string
		for i, v := range row {
			switch {
			case buckets[i] != nil:
				number := b.bucketOf(v, keys[i], buckets[i][2])
				if _, known := places[number]; !known {
					places[number], found.buckets = len(found.buckets), append(found.buckets, nil)
				}
				if found.bucketColumn = buckets[i][1]; isNew(strconv.Itoa(number) + " " + v.literal()) {
					found.buckets[places[number]] = append(found.buckets[places[number]], v.literal())
				}
			case v.null:
				parts = append(parts, expressions[i]+" is null")
			default:
				parts = append(parts, expressions[i]+"="+v.literal())
			}
		}
		if condition := strings.Join(parts, " and "); isNew(condition) {
			found.conditions = append(found.conditions, condition)
		}
	}
	return found
}

// batches crosses each bucket with each group of partitions, and cuts a bucket's values so that the product stays within limit.
func (p partitions) batches(limit int) iter.Seq[string] {
	var groups []string
	for group := range slices.Chunk(p.conditions, limit) {
		groups = append(groups, strings.Join(group, " or "))
	}
	if p.buckets == nil {
		return slices.Values(groups)
	}
	for i, group := range groups {
		groups[i] = "(" + group + ") and "
	}
	if groups == nil {
		groups = []string{""}
	}
	return func(yield func(string) bool) {
		for _, bucket := range p.buckets {
			for values := range slices.Chunk(bucket, max(1, limit/max(1, len(p.conditions)))) {
				for _, group := range groups {
					if !yield(group + p.bucketColumn + " IN (" + strings.Join(values, ", ") + ")") {
						return
					}
				}
			}
		}
	}
}
