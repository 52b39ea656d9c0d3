package redshift

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.AroundModel, TruncateCommits: true, Duplicates: dialect.ChangedTwice, Assignment: dialect.AnyCast,
	NullColumn: typed.String,
	ShortRows:  true, Unnamed: "?column?",
	IdleSettings: "query_group wlm_query_slot_count statement_timeout enable_result_cache_for_session analyze_threshold_percent",
}
