package athena

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.NoTransactions, Duplicates: dialect.SameClauseTwice, Assignment: dialect.WithinFamily,
	NullColumn: typed.Null, NoZonesInHive: true,
	Format: "hive", HiveDefinitions: true,
}
