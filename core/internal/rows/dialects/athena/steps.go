package athena

import "github.com/increlab/increlab/core/internal/rows/translate/dialect"

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.NoTransactions, Duplicates: dialect.SameClauseTwice, Assignment: dialect.WithinFamily,
	Format: "hive", HiveDefinitions: true,
}
