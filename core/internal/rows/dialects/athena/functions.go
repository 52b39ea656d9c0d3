package athena

import (
	"fmt"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
)

const notANumber = "cast('nan' as float64)"

// logarithm has a value for every number.
func logarithm(of, function string) string {
	return fmt.Sprintf("case when %[1]s < 0 then %[2]s when %[1]s = 0 then cast('-inf' as float64) else %[3]s(%[1]s) end", of, notANumber, function)
}

var numbers = []dialect.Overload{
	{"round floor ceil ceiling truncate", "INT64", "$1"},
	{"round", "NUMERIC|FLOAT64", "round($1)"},
	{"round", "INT64, INT64", "cast(round(cast($1 as numeric), $2) as int64)"},
	{"round", "NUMERIC, INT64", "round($1, $2)"},
	// A double is scaled first, which makes a tie of 1.45.
	{"round", "FLOAT64, INT64", "round($1 * pow(10, $2)) / pow(10, $2)"},
	{"floor", "NUMBER", "floor($1)"},
	{"ceil ceiling", "NUMBER", "ceil($1)"},
	{"truncate", "NUMBER", "trunc($1)"},
	{"truncate", "NUMERIC, INT64", "trunc($1, $2)"},
	{"sign", "NUMBER", "sign($1)"},
	{"pow power", "FLOAT64, FLOAT64", "_power($1, $2)"},
	{"exp", "FLOAT64", "if($1 > 709.782712893384, cast('inf' as float64), exp($1))"},
	{"sqrt", "FLOAT64", "if($1 < 0, " + notANumber + ", sqrt($1))"},
	{"ln", "FLOAT64", logarithm("$1", "ln")},
	{"log10", "FLOAT64", logarithm("$1", "log10")},
	{"log2", "FLOAT64", logarithm("$1", "ln") + " / ln(2)"},
	{"log", "FLOAT64, FLOAT64", "ieee_divide(" + logarithm("$2", "ln") + ", " + logarithm("$1", "ln") + ")"},
	{"pi", "", "acos(-1)"},
	{"nan", "", notANumber},
	{"infinity", "", "cast('inf' as float64)"},
	{"is_infinite", "FLOAT64", "is_inf($1)"},
	{"is_finite", "FLOAT64", "not (is_inf($1) or is_nan($1))"},
	{"rand random", "", "rand()"},
	{"bitwise_and", "INT64, INT64", "$1 & $2"},
	{"bitwise_or", "INT64, INT64", "$1 | $2"},
	{"bitwise_xor", "INT64, INT64", "$1 ^ $2"},
	{"if", "BOOL, ANY", "if($1, $2, null)"},
	{"coalesce", "ANY", dialect.Refused},
	// Models that come from other warehouses often have these.
	{"nvl ifnull iff left right getdate", "ANY...", dialect.Refused},
}

const (
	// blanks are Java's whitespace, which leaves out the spaces that do not break.
	blanks = `'\t\n\v\f\r\x1c\x1d\x1e\x1f \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u2028\u2029\u205f\u3000'`
	// outside holds for a position at which SUBSTR finds nothing.
	outside = "$2 = 0 or $2 < -length($1)"
)

var texts = []dialect.Overload{
	{"concat", "STRING", dialect.Refused},
	{"concat", "STRING...", "concat($*)"},
	{"concat", "BYTES...", "concat($*)"},
	{"concat", "ARRAY...", "array_concat($*)"},
	{"concat_ws", "STRING, STRING...", "array_to_string([$*], $1)"},
	{"concat_ws", "STRING, ARRAY", "array_to_string($2, $1)"},
	// ß has no capital here; a character that no text has stands in for it meanwhile.
	{"upper", "STRING", `replace(upper(replace($1, 'ß', '\U0010FFFF')), '\U0010FFFF', 'ß')`},
	{"trim", "STRING", "trim($1, " + blanks + ")"},
	{"ltrim", "STRING", "ltrim($1, " + blanks + ")"},
	{"rtrim", "STRING", "rtrim($1, " + blanks + ")"},
	{"trim", "STRING, STRING", "trim($1, $2)"},
	{"ltrim", "STRING, STRING", "ltrim($1, $2)"},
	{"rtrim", "STRING, STRING", "rtrim($1, $2)"},
	{"substr substring", "STRING, INT64", "if(" + outside + ", left($1, 0), substr($1, $2))"},
	{"substr substring", "STRING, INT64, INT64", "substr($1, $2, if(" + outside + ", $3 * 0, greatest($3, 0)))"},
	{"lpad rpad", "ANY, ANY", dialect.Refused},
	{"lpad", "STRING, INT64, STRING", "lpad($1, $2, $3)"},
	{"rpad", "STRING, INT64, STRING", "rpad($1, $2, $3)"},
	{"replace", "STRING, STRING", "replace($1, $2, '')"},
	{"replace", "STRING, STRING, STRING", "if($2 = '', concat($3, array_to_string(split($1, ''), $3), if($1 = '', '', $3)), replace($1, $2, $3))"},
	{"reverse", "STRING", "reverse($1)"},
	{"strpos", "STRING, STRING", "strpos($1, $2)"},
	{"strpos", "STRING, STRING, INT64", "instr($1, $2, sign($3), abs($3))"},
	{"position", "STRING, STRING", "strpos($2, $1)"},
	{"split", "STRING, STRING", "split($1, if($2 = '', error(''), $2))"},
	{"split", "STRING, STRING, INT64", "_split_into($1, $2, $3)"},
	{"translate", "STRING, STRING, STRING", "_translate($1, $2, $3)"},
	{"split_part", "STRING, STRING, INT64", "if($1 = '' and $2 = '', null, split($1, $2)[safe_ordinal(if($3 < 1, error(''), $3))])"},
	{"chr", "INT64", `if($1 = 0, '\x00', chr($1))`},
	{"codepoint", "STRING", "unicode(if(length($1) = 1, $1, error('')))"},

	{"to_utf8", "STRING", "cast($1 as bytes)"},
	{"from_utf8", "BYTES", "safe_convert_bytes_to_string($1)"},
	{"to_hex", "BYTES", "upper(to_hex($1))"},
	{"from_hex", "STRING", "from_hex(if(mod(length($1), 2) = 1, error(''), $1))"},
	{"md5", "BYTES", "md5($1)"},
	{"sha1", "BYTES", "sha1($1)"},
	{"sha256", "BYTES", "sha256($1)"},
}

var aggregates = []dialect.Overload{
	{"count", "", "count(*)"},
	{"count_if", "BOOL", "countif($1)"},
	{"bool_and every", "BOOL", "logical_and($1)"},
	{"bool_or", "BOOL", "logical_or($1)"},
	{"approx_distinct", "ANY", "approx_count_distinct($1)"},
	{"arbitrary", "ANY", "any_value($1)"},
	{"min max", "ANY, INT64", ""},
	{"min_by max_by", "ANY, ANY, INT64", ""},
	{"listagg", "STRING", "string_agg($1, '')"},
	{"listagg", "STRING, STRING", "string_agg($1, $2)"},
	{"bitwise_and_agg", "INT64", "bit_and($1)"},
	{"bitwise_or_agg", "INT64", "bit_or($1)"},
}

var patterns = []dialect.Overload{
	{"regexp_like", "STRING, STRING", "_rlike($1, $2)"},
	{"regexp_extract", "STRING, STRING", "_first_match($1, $2, 0)"},
	{"regexp_extract", "STRING, STRING, INT64", "_first_match($1, $2, $3)"},
	{"regexp_extract_all", "STRING, STRING", "_regexp_extract_all($1, $2, 0)"},
	{"regexp_count", "STRING, STRING", "array_length(_regexp_extract_all($1, $2, 0))"},
	{"regexp_replace", "STRING, STRING", "_regexp_replace($1, $2, '')"},
	{"regexp_replace", "STRING, STRING, STRING", "_regexp_replace($1, $2, $3)"},
	{"regexp_split", "STRING, STRING", "_split($1, $2)"},
}

var arrays = []dialect.Overload{
	{"cardinality", "ARRAY", "array_length($1)"},
	{"reverse", "ARRAY", "array_reverse($1)"},
	{"element_at", "ARRAY, INT64", "_try_element_at($1, $2)"},
	{"contains", "ARRAY, ANY", "_array_contains($1, $2)"},
	{"array_position", "ARRAY, ANY", "_array_position($1, $2)"},
	{"array_join", "ARRAY, STRING", "array_to_string(_strings($1), $2)"},
	{"array_join", "ARRAY, STRING, STRING", "array_to_string(_strings($1), $2, $3)"},
	{"array_sort", "ARRAY", "_array_sort($1)"},
	{"array_distinct", "ARRAY", "_array_distinct($1)"},
	{"array_union", "ARRAY, ARRAY", "_array_distinct(array_concat($1, $2))"},
	// A NULL wins either.
	{"array_min", "ARRAY", "_sort_array($1)[safe_offset(0)]"},
	{"array_max", "ARRAY", "array_reverse(_array_sort($1))[safe_offset(0)]"},
	{"slice", "ARRAY, INT64, INT64", "_slice($1, $2, $3)"},
	{"sequence", "INT64, INT64", "_short(generate_array($1, $2, " + jvm.TowardEnd + "))"},
	{"sequence", "INT64, INT64, INT64", "_short(_sequence(generate_array($1, $2, $3)))"},
	{"sequence", "DATE, DATE", "_short(generate_date_array($1, $2, interval " + jvm.TowardEnd + " day))"},
	{"sequence", "DATE, DATE, INTERVAL", "_short(_steps($1, $2, $3))"},
	{"sequence", "DATETIME, DATETIME, INTERVAL", "_short(_steps($1, $2, $3))"},
}
