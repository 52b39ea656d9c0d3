package postgres

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.AroundModel, Duplicates: dialect.ChangedTwice, Assignment: dialect.AlsoToText,
	NullColumn:          typed.String,
	LiteralsFitAnything: true, LooseDecimals: true, ShortRows: true, EnforcesKeys: true, Retypes: true, Unnamed: "?column?",
	IdleSettings: "work_mem maintenance_work_mem temp_buffers statement_timeout lock_timeout application_name enable_ jit max_parallel_ " +
		"random_page_cost join_collapse_limit from_collapse_limit synchronous_commit",
}
