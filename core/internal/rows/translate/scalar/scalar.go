// Package scalar translates GoogleSQL's operators, casts and functions to DuckDB, apart from those on dates and times.
// It keeps BigQuery's types, NULLs and errors, and refuses what it cannot keep.
package scalar

import (
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

type translation = func(duck.Call) (duck.Expr, error)

var (
	boolType    = typed.Of(typed.Bool)
	int64Type   = typed.Of(typed.Int64)
	numericType = typed.Of(typed.Numeric)
	float64Type = typed.Of(typed.Float64)
	stringType  = typed.Of(typed.String)
)

// Functions returns the allowlist by lower-case name. Callers must not change it.
func Functions() map[string]duck.Function { return allowlist() }

var allowlist = sync.OnceValue(func() map[string]duck.Function {
	functions := map[string]duck.Function{}
	add := func(class duck.Class, names string, translate translation) {
		for name := range strings.FieldsSeq(names) {
			functions[name] = duck.Function{Class: class, Translate: withClausesChecked(class, translate)}
		}
	}
	byName := map[string][]overload{}
	for _, o := range slices.Concat(operatorOverloads, mathOverloads, textOverloads, bytesOverloads, farmOverloads(), arrayOverloads) {
		for name := range strings.FieldsSeq(o.names) {
			byName[name] = append(byName[name], o)
		}
	}
	for name, overloads := range byName {
		if name[0] >= 'a' && name[0] <= 'z' {
			add(duck.Scalar, name, func(c duck.Call) (duck.Expr, error) { return resolve(c, overloads) })
		}
	}
	for _, f := range []struct {
		class     duck.Class
		names     string
		translate translation
	}{
		{duck.Scalar, "if", choose},
		{duck.Scalar, "ifnull coalesce", coalesce},
		{duck.Scalar, "nullif", nullIf},
		{duck.Scalar, "greatest least", extreme},
		{duck.Scalar, "error", raise},
		{duck.Scalar, "rand", chance(randomNumber, typed.Float64)},
		{duck.Scalar, "generate_uuid", chance(randomID, typed.String)},
		{duck.Scalar, "concat", concat},
		{duck.Scalar, "contains_substr", containsSubstr},
		{duck.Scalar, "format", format},
		{duck.Scalar, "regexp_contains", regexpContains},
		{duck.Scalar, "regexp_extract regexp_substr", regexpExtract},
		{duck.Scalar, "regexp_extract_all", regexpExtractAll},
		{duck.Scalar, "regexp_replace", regexpReplace},
		{duck.Scalar, "array_concat", arrayConcat},
		{duck.Scalar, "array_to_string", arrayToString},
		{duck.Scalar, "range_bucket", rangeBucket},
		{duck.Scalar, "json_value_array json_extract_string_array", jsonExtract},
		{duck.Scalar, "json_value json_query json_query_array json_extract_scalar json_extract json_extract_array", jsonExtract},
		{duck.Scalar, "to_json_string", toJSONString},
		{duck.Aggregate, "count", count},
		{duck.Aggregate, "approx_count_distinct", approximateCount},
		{duck.Aggregate, "countif logical_and logical_or bit_and bit_or bit_xor", fold},
		{duck.Aggregate, "sum avg", total},
		{duck.Aggregate, "min max any_value", pick},
		{duck.Aggregate, "min_by max_by", pickBy},
		{duck.Aggregate, "stddev stddev_samp stddev_pop variance var_samp var_pop", spread},
		{duck.Aggregate, "array_agg", arrayAgg},
		{duck.Aggregate, "array_concat_agg", arrayConcatAgg},
		{duck.Aggregate, "string_agg", stringAgg},
		{duck.Window, "row_number rank dense_rank percent_rank cume_dist ntile", numbering},
		{duck.Window, "lag lead", neighbour},
		{duck.Window, "first_value last_value nth_value", frameValue},
		{duck.Window, "percentile_cont percentile_disc", percentile},
	} {
		add(f.class, f.names, f.translate)
	}
	return functions
})

// among reports whether name is one of the space-separated names.
func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func joinSQL(xs []duck.Expr, separator string) string {
	parts := make([]string, len(xs))
	for i, x := range xs {
		parts[i] = x.SQL
	}
	return strings.Join(parts, separator)
}
