package athena

import (
	"fmt"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

const notANumber = "cast('nan' as float64)"

// logarithm has a value for every number.
func logarithm(of, function string) string {
	return fmt.Sprintf("case when %[1]s < 0 then %[2]s when %[1]s = 0 then cast('-inf' as float64) else %[3]s(%[1]s) end", of, notANumber, function)
}

var numbers = []dialect.Overload{
	overload("round floor ceil ceiling truncate", "INT64", "$1"),
	overload("round", "NUMERIC|FLOAT64", "round($1)"),
	overload("round", "INT64, INT64", "cast(round(cast($1 as numeric), $2) as int64)"),
	overload("round", "NUMERIC, INT64", "round($1, $2)"),
	// A double is scaled first, which makes a tie of 1.45.
	overload("round", "FLOAT64, INT64", "round($1 * pow(10, $2)) / pow(10, $2)"),
	overload("floor", "NUMBER", "floor($1)"),
	overload("ceil ceiling", "NUMBER", "ceil($1)"),
	overload("truncate", "NUMBER", "trunc($1)"),
	overload("truncate", "NUMERIC, INT64", "trunc($1, $2)"),
	overload("sign", "NUMBER", "sign($1)"),
	overload("pow power", "FLOAT64, FLOAT64", "_power($1, $2)"),
	overload("exp", "FLOAT64", "if($1 > 709.782712893384, cast('inf' as float64), exp($1))"),
	overload("sqrt", "FLOAT64", "if($1 < 0, "+notANumber+", sqrt($1))"),
	overload("ln", "FLOAT64", logarithm("$1", "ln")),
	overload("log10", "FLOAT64", logarithm("$1", "log10")),
	overload("log2", "FLOAT64", logarithm("$1", "ln")+" / ln(2)"),
	overload("log", "FLOAT64, FLOAT64", "ieee_divide("+logarithm("$2", "ln")+", "+logarithm("$1", "ln")+")"),
	overload("pi", "", "acos(-1)"),
	overload("nan", "", notANumber),
	overload("infinity", "", "cast('inf' as float64)"),
	overload("is_infinite", "FLOAT64", "is_inf($1)"),
	overload("is_finite", "FLOAT64", "not (is_inf($1) or is_nan($1))"),
	overload("rand random", "", "rand()"),
	overload("bitwise_and", "INT64, INT64", "$1 & $2"),
	overload("bitwise_or", "INT64, INT64", "$1 | $2"),
	overload("bitwise_xor", "INT64, INT64", "$1 ^ $2"),
	overload("if", "BOOL, ANY", "if($1, $2, null)"),
	overload("coalesce", "ANY", dialect.Refused),
	// Models that come from other warehouses often have these.
	overload("nvl ifnull iff left right getdate", "ANY...", dialect.Refused),
}

const (
	// blanks are Java's whitespace, which leaves out the spaces that do not break.
	blanks = `'\t\n\v\f\r\x1c\x1d\x1e\x1f \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u2028\u2029\u205f\u3000'`
	// outside holds for a position at which SUBSTR finds nothing.
	outside = "$2 = 0 or $2 < -length($1)"
)

var texts = []dialect.Overload{
	overload("concat", "STRING", dialect.Refused),
	overload("concat", "STRING...", "concat($*)"),
	overload("concat", "BYTES...", "concat($*)"),
	overload("concat", "ARRAY...", "array_concat($*)"),
	overload("concat_ws", "STRING, STRING...", "array_to_string([$*], $1)"),
	overload("concat_ws", "STRING, ARRAY", "array_to_string($2, $1)"),
	// ß has no capital here; a character that no text has stands in for it meanwhile.
	overload("upper", "STRING", `replace(upper(replace($1, 'ß', '\U0010FFFF')), '\U0010FFFF', 'ß')`),
	overload("trim", "STRING", "trim($1, "+blanks+")"),
	overload("ltrim", "STRING", "ltrim($1, "+blanks+")"),
	overload("rtrim", "STRING", "rtrim($1, "+blanks+")"),
	overload("trim", "STRING, STRING", "trim($1, $2)"),
	overload("ltrim", "STRING, STRING", "ltrim($1, $2)"),
	overload("rtrim", "STRING, STRING", "rtrim($1, $2)"),
	overload("substr substring", "STRING, INT64", "if("+outside+", left($1, 0), substr($1, $2))"),
	overload("substr substring", "STRING, INT64, INT64", "substr($1, $2, if("+outside+", $3 * 0, greatest($3, 0)))"),
	overload("lpad rpad", "ANY, ANY", dialect.Refused),
	overload("lpad", "STRING, INT64, STRING", "lpad($1, $2, $3)"),
	overload("rpad", "STRING, INT64, STRING", "rpad($1, $2, $3)"),
	overload("replace", "STRING, STRING", "replace($1, $2, '')"),
	overload("replace", "STRING, STRING, STRING", "if($2 = '', concat($3, array_to_string(split($1, ''), $3), if($1 = '', '', $3)), replace($1, $2, $3))"),
	overload("reverse", "STRING", "reverse($1)"),
	overload("strpos", "STRING, STRING", "strpos($1, $2)"),
	overload("strpos", "STRING, STRING, INT64", "instr($1, $2, sign($3), abs($3))"),
	overload("position", "STRING, STRING", "strpos($2, $1)"),
	overload("split", "STRING, STRING", "split($1, if($2 = '', error(''), $2))"),
	overload("split", "STRING, STRING, INT64", "_split_into($1, $2, $3)"),
	overload("translate", "STRING, STRING, STRING", "_translate($1, $2, $3)"),
	overload("split_part", "STRING, STRING, INT64", "if($1 = '' and $2 = '', null, split($1, $2)[safe_ordinal(if($3 < 1, error(''), $3))])"),
	overload("chr", "INT64", `if($1 = 0, '\x00', chr($1))`),
	overload("codepoint", "STRING", "unicode(if(length($1) = 1, $1, error('')))"),

	overload("to_utf8", "STRING", "cast($1 as bytes)"),
	overload("from_utf8", "BYTES", "safe_convert_bytes_to_string($1)"),
	overload("to_hex", "BYTES", "upper(to_hex($1))"),
	overload("from_hex", "STRING", "from_hex(if(mod(length($1), 2) = 1, error(''), $1))"),
	overload("md5", "BYTES", "md5($1)"),
	overload("sha1", "BYTES", "sha1($1)"),
	overload("sha256", "BYTES", "sha256($1)"),
}

var aggregates = []dialect.Overload{
	overload("count", "", "count(*)"),
	overload("count_if", "BOOL", "countif($1)"),
	overload("bool_and every", "BOOL", "logical_and($1)"),
	overload("bool_or", "BOOL", "logical_or($1)"),
	overload("approx_distinct", "ANY", "approx_count_distinct($1)"),
	overload("arbitrary", "ANY", "any_value($1)"),
	overload("min max", "ANY, INT64", ""),
	overload("min_by max_by", "ANY, ANY, INT64", ""),
	overload("listagg", "STRING", "string_agg($1, '')"),
	overload("listagg", "STRING, STRING", "string_agg($1, $2)"),
	overload("bitwise_and_agg", "INT64", "bit_and($1)"),
	overload("bitwise_or_agg", "INT64", "bit_or($1)"),
}

var patterns = []dialect.Overload{
	overload("regexp_like", "STRING, STRING", "_rlike($1, $2)"),
	overload("regexp_extract", "STRING, STRING", "_first_match($1, $2, 0)"),
	overload("regexp_extract", "STRING, STRING, INT64", "_first_match($1, $2, $3)"),
	overload("regexp_extract_all", "STRING, STRING", "_regexp_extract_all($1, $2, 0)"),
	overload("regexp_count", "STRING, STRING", "array_length(_regexp_extract_all($1, $2, 0))"),
	overload("regexp_replace", "STRING, STRING", "_regexp_replace($1, $2, '')"),
	overload("regexp_replace", "STRING, STRING, STRING", "_regexp_replace($1, $2, $3)"),
	overload("regexp_split", "STRING, STRING", "_split($1, $2)"),
}

// towardEnd is the step of a sequence that names none.
const towardEnd = "if($1 <= $2, 1, -1)"

var arrays = []dialect.Overload{
	overload("cardinality", "ARRAY", "array_length($1)"),
	overload("reverse", "ARRAY", "array_reverse($1)"),
	overload("element_at", "ARRAY, INT64", "_try_element_at($1, $2)"),
	overload("contains", "ARRAY, ANY", "_array_contains($1, $2)"),
	overload("array_position", "ARRAY, ANY", "_array_position($1, $2)"),
	overload("array_join", "ARRAY, STRING", "array_to_string(_strings($1), $2)"),
	overload("array_join", "ARRAY, STRING, STRING", "array_to_string(_strings($1), $2, $3)"),
	overload("array_sort", "ARRAY", "_array_sort($1)"),
	overload("array_distinct", "ARRAY", "_array_distinct($1)"),
	overload("array_union", "ARRAY, ARRAY", "_array_distinct(array_concat($1, $2))"),
	// A NULL wins either.
	overload("array_min", "ARRAY", "_sort_array($1)[safe_offset(0)]"),
	overload("array_max", "ARRAY", "array_reverse(_array_sort($1))[safe_offset(0)]"),
	overload("slice", "ARRAY, INT64, INT64", "_slice($1, $2, $3)"),
	overload("sequence", "INT64, INT64", "_short(generate_array($1, $2, "+towardEnd+"))"),
	overload("sequence", "INT64, INT64, INT64", "_short(_sequence(generate_array($1, $2, $3)))"),
	overload("sequence", "DATE, DATE", "_short(generate_date_array($1, $2, interval "+towardEnd+" day))"),
	overload("sequence", "DATE, DATE, INTERVAL", "_short(_steps($1, $2, $3))"),
	overload("sequence", "DATETIME, DATETIME, INTERVAL", "_short(_steps($1, $2, $3))"),
}
