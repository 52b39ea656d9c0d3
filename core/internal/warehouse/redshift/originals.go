package redshift

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

func originals() dbt.Originals {
	return standard.Originals(postgres.Originals(longestName), dbt.Originals{
		"redshift__create_table_as":                standard.CreateMacro(standard.OlderCreateParams, createTable),
		"redshift__get_merge_sql":                  standard.WriterMacro(standard.MergeParams, merge),
		"redshift__get_delete_insert_merge_sql":    standard.WriterMacro(standard.MergeParams, deleteInsert),
		"redshift__get_incremental_microbatch_sql": standard.BatchMacro(microbatch),
	})
}
