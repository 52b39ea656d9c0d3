// Package postgres is PostgreSQL's SQL, as the translator needs to know it. Its tests hold it to a real server.
package postgres

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

// Dialect is PostgreSQL 15's.
var Dialect = &dialect.Dialect{
	Types: map[string]string{
		"SMALLINT": "INT64", "INT2": "INT64", "INTEGER": "INT64", "INT": "INT64", "INT4": "INT64", "BIGINT": "INT64", "INT8": "INT64",
		"NUMERIC": "NUMERIC", "DECIMAL": "NUMERIC", "DEC": "NUMERIC",
		"DOUBLE PRECISION": "FLOAT64", "FLOAT8": "FLOAT64", "FLOAT": "FLOAT64",
		"TEXT": "STRING", "VARCHAR": "STRING", "CHARACTER VARYING": "STRING",
		"BOOLEAN": "BOOL", "BOOL": "BOOL", "BYTEA": "BYTES", "DATE": "DATE", "TIME": "TIME", "TIME WITHOUT TIME ZONE": "TIME",
		"TIMESTAMP": "DATETIME", "TIMESTAMP WITHOUT TIME ZONE": "DATETIME", "TIMESTAMPTZ": "TIMESTAMP", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP",
	},
	Same: "count sum avg min max coalesce nullif abs bit_and bit_or bit_xor array_agg " +
		"row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value " +
		"sin cos tan asin acos atan atan2 length char_length character_length octet_length lower replace reverse strpos starts_with " +
		"current_date current_timestamp",
	Functions: slices.Concat(numbers, texts, times, aggregates, arrays),
	Units:     units,
	Queries: dialect.Queries{
		Fold: dialect.Lower, ExactNames: true, NullsHigh: true, ColumnsBeforeAliases: true, NoAliasesInHaving: true,
		DistinctOn: true, Filter: true, CallsNameColumns: true,
	},
	Session: "TimeZone = UTC, DateStyle = ISO, LC_COLLATE = C",
}
