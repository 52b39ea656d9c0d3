package spark

import "github.com/increlab/increlab/core/internal/rows/translate/dialect"

var statements = dialect.Steps{
	Standard: true, Transactions: dialect.NoTransactions, Assignment: dialect.AlsoToText,
	Format: "parquet", PartitionsMove: true, NamesByText: true,
	IdleSettings: "spark.sql.shuffle. spark.sql.adaptive. spark.sql.autobroadcastjointhreshold spark.sql.broadcasttimeout spark.sql.files.max " +
		"spark.databricks.delta.optimizewrite. spark.databricks.delta.autocompact. hive.exec.dynamic.partition",
}
