package snowflake

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.OnRequest, Duplicates: dialect.UpdatedAndChanged, Assignment: dialect.AnyCast,
	NullColumn:   typed.String,
	IdleSettings: "query_tag statement_timeout_in_seconds statement_queued_timeout_in_seconds lock_timeout use_cached_result",
}
