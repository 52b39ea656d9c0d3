// Package snowflake is Snowflake's SQL, as its reference describes it, for the translator.
package snowflake

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is Snowflake's SQL.
var Dialect = &dialect.Dialect{
	Name: "Snowflake", Steps: statements,
	Types: dialect.Spellings(map[string]string{
		"NUMERIC(38,0)": "NUMBER,DECIMAL,DEC,NUMERIC",
		"INT64":         "INT,INTEGER,BIGINT,SMALLINT,TINYINT,BYTEINT",
		"FLOAT64":       "FLOAT,FLOAT4,FLOAT8,DOUBLE,DOUBLE PRECISION,REAL",
		"STRING":        "VARCHAR,STRING,TEXT,NVARCHAR,NVARCHAR2,VARCHAR2,CHAR VARYING,CHARACTER VARYING",
		"STRING(1)":     "CHAR,CHARACTER,NCHAR",
		"BYTES":         "BINARY,VARBINARY",
		"BOOL":          "BOOLEAN,BOOL",
		"DATE":          "DATE",
		"TIME":          "TIME",
		"DATETIME":      "TIMESTAMP,DATETIME,TIMESTAMP_NTZ,TIMESTAMPNTZ,TIMESTAMP WITHOUT TIME ZONE",
		"TIMESTAMP":     "TIMESTAMP_LTZ,TIMESTAMPLTZ,TIMESTAMP WITH LOCAL TIME ZONE,TIMESTAMP_TZ,TIMESTAMPTZ,TIMESTAMP WITH TIME ZONE",
		"JSON":          "VARIANT,OBJECT,ARRAY",
		"":              "GEOGRAPHY,GEOMETRY,VECTOR,MAP,DECFLOAT",
	}),
	Same: "any_value avg coalesce count cume_dist dense_rank first_value ifnull greatest lag last_value lead least max max_by min min_by " +
		"nth_value ntile nullif percent_rank rank row_number sum stddev stddev_pop stddev_samp var_pop var_samp variance approx_count_distinct",
	Functions: func() []dialect.Overload {
		return slices.Concat(timeFunctions(), conversions, native.Decode(), regexps, conditionals, numbers, texts, aggregates, documentFunctions)
	},
	Casts:  casts(),
	Custom: custom(),
	Units:  units,
	Values: values,
	Queries: dialect.Queries{
		ExactNames: true, NullsHigh: true, LateralAliases: true, AliasesInWhere: true, ColumnsBeforeAliases: true,
		Qualify: true, GroupByAll: true, WholeFrames: "first_value last_value nth_value",
		TrailingComma: true, BareJoins: true, ImplicitRecursion: true, OrderedRowNumbers: true, ShortAliasLists: true,
	},
	Documents: documents, BeforeCast: beforeCast, AfterCast: afterCast,
	Session: messages.New("rows.session_snowflake"),
}

var values = dialect.Values{
	Standard: true, Division: dialect.DecimalQuotient, Average: dialect.DecimalQuotient, Scale: dialect.SixMore, WholeDecimals: true,
	OrderedNaN: true, FractionsInText: true, NumbersAsBooleans: true, LongText: dialect.RefuseText, Floats: dialect.BriefFloats,
	Booleans:     "true t yes y on 1/false f no n off 0",
	DatetimeText: "%F %H:%M:%E3S", TimestampText: "%F %H:%M:%E3S Z",
	Strings: dialect.StringsAsAnything, AnythingAsText: true, Concatenation: dialect.AnyOperands, PlainBackslash: true, WholeMatch: true,
	NoTimeDifference: true, MovedDate: dialect.DateOrDatetime, FloatRemainders: true, Operators: ":: TRY_CAST ILIKE RLIKE REGEXP",
	Clock: "current_date current_time current_timestamp localtime localtimestamp",
}
