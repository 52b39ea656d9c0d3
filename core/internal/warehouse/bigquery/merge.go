package bigquery

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

func (b *build) merge(columns []dbt.Column) {
	merge := standard.Merge{From: b.newRows(b.staged), Columns: columns, NullSafeEquals: nullSafeEquals}
	// dbt satisfies require_partition_filter with a test that is always true, and so prunes nothing.
	if b.partitioning != nil && b.own.RequirePartitionFilter {
		column := b.Quote(standard.Dest) + "." + b.Quote(b.partitioning.column())
		merge.Condition = sqltext.FromConfig("require_partition_filter", sqltext.Clause("always_true_filter", "("+column+" is null or "+column+" is not null)"))
	}
	predicates := standard.ListedPredicates(b.Build)
	if merge.Condition != "" {
		predicates = append(predicates, merge.Condition)
	}
	if sql, overridden := b.OverriddenSQL("get_merge_sql", b.This, merge.From, b.Config.UniqueKey.Value, columns, predicates); overridden {
		b.Send(standard.ProjectJob(b.Build, "get_merge_sql", sql))
		return
	}
	b.Send(merge.Job(b.Build))
}

func nullSafeEquals(a, b string) string {
	return "((" + a + " is null and " + b + " is null) or (" + a + " = " + b + "))"
}
