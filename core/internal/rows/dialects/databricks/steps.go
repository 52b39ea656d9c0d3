package databricks

import (
	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.NoTransactions, Duplicates: dialect.UpdatedAndChanged, Assignment: dialect.AnyCast,
	Format: "delta", PartitionsMove: true, NamesByText: true,
	IdleSettings: spark.Dialect.Steps.IdleSettings + " use_cached_result statement_timeout",
}
