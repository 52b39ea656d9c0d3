// Package redshift is Amazon Redshift's SQL, as the translator needs to know it. It grew from an early PostgreSQL's.
package redshift

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is Redshift's.
var Dialect = &dialect.Dialect{
	Name: "Redshift", Steps: statements,
	Types: map[string]string{
		"SMALLINT": "INT16", "INT2": "INT16", "INTEGER": "INT32", "INT": "INT32", "INT4": "INT32", "BIGINT": "INT64", "INT8": "INT64",
		"NUMERIC": "NUMERIC(18,0)", "DECIMAL": "NUMERIC(18,0)", "REAL": "FLOAT32", "FLOAT4": "FLOAT32",
		"DOUBLE PRECISION": "FLOAT64", "FLOAT8": "FLOAT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL", "BOOL": "BOOL",
		"TEXT": "STRING", "VARCHAR": "STRING", "NVARCHAR": "STRING", "CHARACTER VARYING": "STRING",
		"CHAR": "CHAR", "CHARACTER": "CHAR", "NCHAR": "CHAR", "BPCHAR": "CHAR",
		"DATE": "DATE", "TIME": "TIME", "TIME WITHOUT TIME ZONE": "TIME", "INTERVAL": "INTERVAL",
		"TIMESTAMP": "DATETIME", "DATETIME": "DATETIME", "TIMESTAMP WITHOUT TIME ZONE": "DATETIME",
		"TIMESTAMPTZ": "TIMESTAMP", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP",
		"TIMETZ": "", "TIME WITH TIME ZONE": "", "VARBYTE": "", "GEOMETRY": "", "GEOGRAPHY": "", "HLLSKETCH": "",
	},
	Same: "count sum avg min max any_value coalesce nullif abs bit_and bit_or " +
		"row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value " +
		"sin cos tan asin acos atan atan2 length char_length character_length octet_length lower replace reverse strpos " +
		"current_date current_timestamp",
	Functions: func() []dialect.Overload {
		return slices.Concat(numbers, texts, times, aggregates, native.Decode(), documentFunctions, inheritedOverloads())
	},
	Custom:     custom(),
	Casts:      map[string]string{"convert": dialect.FirstArgument},
	BeforeCast: beforeCast,
	Units:      units(),
	Values:     values(),
	Queries: dialect.Queries{
		NullsHigh: true, LateralAliases: true, AliasesInWhere: true, ColumnsBeforeAliases: true,
		Qualify: true, GroupByAll: true, FrameRequired: true, ShortAliasLists: true, UnorderedRanks: true, CallsNameColumns: true,
	},
	Session: messages.New("rows.session_redshift"),
}

// inherited are the functions that Redshift has as PostgreSQL does, in the forms that it does not have its own for.
var inherited = strings.Fields("ceil ceiling floor sign mod round trunc power pow sqrt exp ln log pi radians degrees random " +
	"upper trim btrim ltrim rtrim substr substring left right lpad rpad repeat position ascii chr md5 translate split_part " +
	"greatest least bool_and bool_or stddev stddev_samp stddev_pop variance var_samp var_pop date date_trunc date_part timezone initcap ^")

func inheritedOverloads() (kept []dialect.Overload) {
	for _, o := range postgres.Dialect.Functions() {
		names := slices.DeleteFunc(strings.Fields(o.Names), func(name string) bool { return !slices.Contains(inherited, name) })
		if o.Names = strings.Join(names, " "); o.Names != "" && o.Gives != dialect.Refused {
			kept = append(kept, o)
		}
	}
	return kept
}

func values() dialect.Values {
	v := postgres.Dialect.Values
	v.Average, v.Scale, v.WideSums = dialect.WholeQuotient, dialect.AtLeastFour, false
	v.Strings, v.AnythingAsText, v.Concatenation, v.PaddedComparison = dialect.StringsAsAnything, true, dialect.AnyOperands, true
	v.Days, v.NumbersAsBooleans, v.Clock = dialect.DaysOnTimes, true, "current_date current_timestamp sysdate"
	v.Operators, v.NoUnits = v.Operators+" TRY_CAST", ""
	return v
}

func overload(names, takes, gives string) dialect.Overload {
	return dialect.Overload{Names: names, Takes: takes, Gives: gives}
}
