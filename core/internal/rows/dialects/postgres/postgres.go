// Package postgres is PostgreSQL's SQL, as the translator needs to know it. Its tests hold it to a real server.
package postgres

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is PostgreSQL 15's.
var Dialect = &dialect.Dialect{
	Name: "Postgres", Steps: statements,
	Types: map[string]string{
		"SMALLINT": "INT16", "INT2": "INT16", "INTEGER": "INT32", "INT": "INT32", "INT4": "INT32", "BIGINT": "INT64", "INT8": "INT64",
		"NUMERIC": "NUMERIC", "DECIMAL": "NUMERIC", "DEC": "NUMERIC",
		"DOUBLE PRECISION": "FLOAT64", "FLOAT8": "FLOAT64", "FLOAT": "FLOAT64", "REAL": "FLOAT32", "FLOAT4": "FLOAT32",
		"TEXT": "STRING", "VARCHAR": "STRING", "CHARACTER VARYING": "STRING", "CHAR": "CHAR", "CHARACTER": "CHAR", "BPCHAR": "CHAR",
		"INTERVAL": "INTERVAL", "JSON": "JSON", "JSONB": "JSON", "UUID": "", "MONEY": "", "INET": "", "TIMETZ": "", "TIME WITH TIME ZONE": "",
		"BOOLEAN": "BOOL", "BOOL": "BOOL", "BYTEA": "BYTES", "DATE": "DATE", "TIME": "TIME", "TIME WITHOUT TIME ZONE": "TIME",
		"TIMESTAMP": "DATETIME", "TIMESTAMP WITHOUT TIME ZONE": "DATETIME", "TIMESTAMPTZ": "TIMESTAMP", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP",
	},
	Same: "count sum avg min max coalesce nullif abs bit_and bit_or bit_xor array_agg " +
		"row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value " +
		"sin cos tan asin acos atan atan2 lower replace reverse starts_with " +
		"current_date current_timestamp",
	Functions: func() []dialect.Overload {
		return slices.Concat(numbers, texts, times, aggregates, arrays, documentFunctions)
	},
	Documents:  documents,
	BeforeCast: checkCast,
	Custom:     custom,
	Units:      units,
	Values:     values,
	Queries: dialect.Queries{
		ExactNames: true, NullsHigh: true, ColumnsBeforeAliases: true, NoAliasesInHaving: true,
		DistinctOn: true, SortsByColumns: true, ShortAliasLists: true, UnorderedRanks: true, ExceptAll: true,
		Filter: true, CallsNameColumns: true, QuotedUnits: true, NoNullTreatment: true, IndexMode: "SAFE_ORDINAL",
	},
	Session: messages.New("rows.session_postgres"),
}

var values = dialect.Values{
	Standard: true, Division: dialect.WholeQuotient, Average: dialect.DecimalQuotient, WideSums: true, OrderedNaN: true,
	FloatToInteger: dialect.HalfEven, LongText: dialect.CutText, Strings: dialect.LiteralsAsAnything, Concatenation: dialect.OneString,
	Booleans:     "t tr tru true y ye yes on 1/f fa fal fals false n no of off 0",
	DatetimeText: "%F %H:%M:%E*S", TimestampText: "%F %H:%M:%E*S+00",
	Operators: ":: ILIKE ~ ~* AT & | ANY DATE+TIME", LaterRepeats: true, ExactExponents: true, NoUnits: "QUARTER", WideNullIf: true,
	Epoch: true, Clock: "current_date current_timestamp localtime localtimestamp",
}
