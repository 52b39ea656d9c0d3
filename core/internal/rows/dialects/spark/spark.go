// Package spark describes Spark SQL to the translator, as Spark 4 runs it by default.
package spark

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is Spark SQL.
var Dialect = &dialect.Dialect{
	Name: "Spark", Steps: statements,
	Types: dialect.Spellings(map[string]string{
		"BOOL": "BOOLEAN", "INT8": "TINYINT,BYTE", "INT16": "SMALLINT,SHORT", "INT32": "INT,INTEGER", "INT64": "BIGINT,LONG",
		"FLOAT32": "FLOAT,REAL", "FLOAT64": "DOUBLE", "NUMERIC(10,0)": "DECIMAL,DEC,NUMERIC", "STRING": "STRING,VARCHAR,CHAR", "BYTES": "BINARY",
		"DATE": "DATE", "TIMESTAMP": "TIMESTAMP,TIMESTAMP_LTZ", "DATETIME": "TIMESTAMP_NTZ", "INTERVAL": "INTERVAL", "": "MAP",
	}),
	Same: "abs coalesce if ifnull nullif sin cos tan atan atan2" +
		" unix_date unix_seconds unix_millis unix_micros timestamp_millis timestamp_micros date_from_unix_date" +
		" sum avg min max min_by max_by bit_and bit_or bit_xor approx_count_distinct stddev stddev_samp stddev_pop variance var_samp var_pop" +
		" row_number rank dense_rank percent_rank cume_dist ntile nth_value",
	Functions: func() []dialect.Overload {
		return slices.Concat(conditionals, native.Decode(), timeArithmetic, timeConversions, extractions(), texts, patterns, numbers, arrays, aggregates, documentFunctions)
	},
	Documents: documents,
	Casts: map[string]string{
		"boolean": "BOOLEAN", "tinyint": "TINYINT", "smallint": "SMALLINT", "int": "INT", "bigint": "BIGINT", "float": "FLOAT", "double": "DOUBLE",
		"decimal": "DECIMAL", "string": "STRING", "binary": "BINARY", "date": "DATE", "to_date": "DATE", "try_to_date": "TRY DATE",
		"timestamp": "TIMESTAMP", "to_timestamp": "TIMESTAMP", "to_timestamp_ltz": "TIMESTAMP", "try_to_timestamp": "TRY TIMESTAMP",
		"to_timestamp_ntz": "TIMESTAMP_NTZ",
	},
	Custom: custom(),
	Values: values,
	Queries: dialect.Queries{
		LateralAliases: true, ColumnsBeforeAliases: true, Filter: true, GroupByAll: true,
		BareJoins: true, ExceptAll: true, OrderedRowNumbers: true, LooseFields: true, ValuesPrefix: "col",
	},
	Session: messages.New("rows.session_spark"),
}

var values = dialect.Values{
	Standard: true, Scale: dialect.AtLeastSix, OrderedNaN: true, EpochCasts: true, BytesAsText: true,
	FloatToInteger: dialect.TowardZero, DecimalToInteger: dialect.TowardZero,
	Booleans: "t true y yes 1/f false n no 0", Floats: dialect.PointedFloats,
	DatetimeText: "%F %H:%M:%E*S", TimestampText: "%F %H:%M:%E*S",
	Strings: dialect.StringsAsAnything, AnythingAsText: true, Concatenation: dialect.AnyOperands,
	DateDifference: true, MovedDate: dialect.DateOrTimestamp, Clock: "current_date current_timestamp",
	Operators: ":: TRY_CAST ILIKE RLIKE REGEXP == <=> DIV & | ^", FloatRemainders: true, NarrowArguments: true, BareIntervals: true, NoUnits: "QUARTER",
	SeparateMonths: true, StringsAsFloats: true,
}

var conditionals = []dialect.Overload{
	{"decode", "ANY, STRING", ""},
	{"greatest least", "ANY", dialect.Refused},
	{"nvl", "ANY, ANY", "ifnull($1, $2)"},
	{"assert_true", "BOOL", "_untyped(if($1, null, error('')))"},
	{"nvl2", "ANY, NULL, NULL", "_untyped(if($1 is not null, $2, $3))"},
	{"nvl2", "ANY, ANY, ANY", "if($1 is not null, $2, $3)"},
	{"isnull", "ANY", "$1 is null"},
	{"isnotnull", "ANY", "$1 is not null"},
	{"equal_null", "ANY, ANY", "$1 is not distinct from $2"},
	{"zeroifnull", "NUMBER", "ifnull($1, 0)"},
	{"nullifzero", "NUMBER", "nullif($1, 0)"},
	{"nanvl", "FLOAT64, FLOAT64", "if(is_nan($1), $2, $1)"},
	{"raise_error", "STRING", "error($1)"},
}

var timeFunctions = map[string]translation{
	"date_trunc": truncate(datePeriods, clockPeriods), "trunc": truncate(datePeriods), "next_day": nextDay, "datetime": inZone, "timestamp": inZone,
	"date_format":      timeformat.Java.Printer().Translate,
	"to_date":          timeformat.Java.Parser(typed.Date, false).Translate,
	"try_to_date":      timeformat.Java.Parser(typed.Date, true).Translate,
	"to_timestamp":     timeformat.Java.Parser(typed.Timestamp, false).Translate,
	"try_to_timestamp": timeformat.Java.Parser(typed.Timestamp, true).Translate,
}

func custom() map[string]duck.Function {
	functions := map[string]duck.Function{
		"concat_ws": {Translate: concatWithSeparator},
		"greatest":  native.Extreme, "least": native.Extreme, "hash": hashWith(scalar.Murmur3), "xxhash64": hashWith(scalar.XXHash64),
		"lag": {Class: duck.Window, Translate: neighbour}, "lead": {Class: duck.Window, Translate: neighbour},
	}
	maps.Copy(functions, jvm.Helpers())
	helpers := map[string]translation{"complete": complete, "untyped": untyped}
	for _, group := range []map[string]translation{timeFunctions, textFunctions, numberFunctions} {
		maps.Copy(helpers, group)
	}
	for name, translate := range helpers {
		functions["_"+name] = duck.Function{Translate: translate}
	}
	for names, translate := range aggregateFunctions {
		for name := range strings.FieldsSeq(names) {
			functions[name] = duck.Function{Class: duck.Aggregate, Translate: translate}
		}
	}
	return functions
}
