// Package athena is Athena's SQL, which is Trino's, as the translator needs to know it.
package athena

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is that of engine version 3.
var Dialect = &dialect.Dialect{
	Name: "Athena", Steps: statements,
	// STRING, FLOAT and BINARY are how tables declare their columns.
	Types: map[string]string{
		"TINYINT": "INT8", "SMALLINT": "INT16", "INTEGER": "INT32", "INT": "INT32", "BIGINT": "INT64", "DECIMAL": "NUMERIC(38,0)",
		"DOUBLE": "FLOAT64", "DOUBLE PRECISION": "FLOAT64", "REAL": "FLOAT32", "FLOAT": "FLOAT32", "BOOLEAN": "BOOL",
		"VARCHAR": "STRING", "STRING": "STRING", "CHAR": "CHAR", "VARBINARY": "BYTES", "BINARY": "BYTES",
		"DATE": "DATE", "TIME": "TIME", "TIMESTAMP": "DATETIME(3)", "TIMESTAMP WITHOUT TIME ZONE": "DATETIME(3)",
		"TIMESTAMP WITH TIME ZONE": "TIMESTAMP(3)", "TIME WITH TIME ZONE": "", "JSON": "JSON", "MAP": "", "UUID": "", "IPADDRESS": "",
	},
	Same: "count sum avg min max min_by max_by any_value array_agg stddev stddev_samp stddev_pop variance var_samp var_pop " +
		"row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value " +
		"coalesce nullif greatest least if abs sin cos tan atan atan2 is_nan length lower starts_with " +
		"to_base64 from_base64 current_date current_timestamp",
	Functions: func() []dialect.Overload {
		return slices.Concat(numbers, texts, patterns, times, fields(), aggregates, arrays, documentFunctions)
	},
	Documents: documents,
	Custom:    custom(),
	Casts:     map[string]string{"date": "DATE"},
	Units:     units,
	Values:    values,
	Queries: dialect.Queries{
		QuotedUnits: true, NullsLast: true, ColumnsBeforeAliases: true, NoAliasesInHaving: true, Filter: true,
		NoAliasesInGroupBy: true, UnorderedRanks: true, ExceptAll: true, IndexMode: "ORDINAL", Try: true, NoTruthTests: true,
	},
	Session: messages.New("rows.session_athena"),
}

var values = dialect.Values{
	Standard: true, Division: dialect.WholeQuotient, Scale: dialect.WiderOperand, InfiniteQuotients: true,
	Booleans: "t true 1/f false 0", LongText: dialect.CutText, Floats: dialect.ScientificFloats,
	DatetimeText: "%F %H:%M:%E3S", TimestampText: "%F %H:%M:%E3S UTC", Strings: dialect.StringsOnly, PlainBackslash: true,
	Days: dialect.NoDays, DateDifference: true, MovedDate: dialect.AlwaysDate, KeepsZone: true,
	Operators: "TRY_CAST AT", SeparateMonths: true, FloatRemainders: true, StrictTimes: true, UnitsOutside: true, NoUnits: "QUARTER WEEK MILLISECOND MICROSECOND",
	Clock: "current_date current_timestamp localtimestamp localtime",
}
