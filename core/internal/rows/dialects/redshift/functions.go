package redshift

import "github.com/increlab/increlab/core/internal/rows/translate/dialect"

// These give the type that they take, where PostgreSQL's make a double of an integer.
var numbers = []dialect.Overload{
	overload("round trunc floor ceil ceiling", "INT64", "$1"),
	overload("round", "INT64, INT64", "cast(round(cast($1 as numeric), $2) as int64)"),
	overload("trunc", "INT64, INT64", "cast(trunc(cast($1 as numeric), $2) as int64)"),
	overload("round", "FLOAT64", "round(_no_tie($1, 0))"),
	overload("round", "FLOAT64, INT64", "round(_no_tie($1, $2), $2)"),
	overload("trunc", "FLOAT64, INT64", "trunc($1 * pow(10, $2)) / pow(10, $2)"),
	overload("power pow", "NUMBER, NUMBER", "pow(cast($1 as float64), $2)"),
	overload("dexp", "FLOAT64", "exp($1)"),
	overload("dlog1", "FLOAT64", "ln($1)"),
	overload("dlog10", "FLOAT64", "log10($1)"),
	overload("nvl", "ANY, ANY...", "coalesce($1, $*)"),
	overload("isnull", "ANY, ANY", "ifnull($1, $2)"),
	overload("nvl2", "ANY, ANY, ANY", "if($1 is not null, $2, $3)"),
}

const fromPosition = "substr($1, if($3 < 1, error(''), $3))"

var texts = []dialect.Overload{
	overload("concat", "STRING, STRING", "concat($1, $2)"),
	overload("concat", "ANY, ANY, ANY, ANY...", dialect.Refused),
	overload("len textlen", "STRING", "length($1)"),
	overload("charindex", "STRING, STRING", "strpos($2, $1)"),
	overload("replicate", "STRING, INT64", "repeat($1, greatest($2, 0))"),
	overload("left", "STRING, INT64", "left($1, $2)"),
	overload("right", "STRING, INT64", "right($1, $2)"),
	overload("split_part", "STRING, STRING, INT64", "_split_part($1, $2, greatest($3, 0))"),
	overload("sha2", "STRING, INT64", "_sha2($1, $2)"),
	overload("regexp_replace", "STRING, STRING", "_replace($1, _posix($2), '', 'g')"),
	overload("regexp_replace", "STRING, STRING, STRING", "_replace($1, _posix($2), $3, 'g')"),
	overload("regexp_count", "STRING, STRING", "length(_replace($1, _posix($2), '.', 'g')) - length(_replace($1, $2, '', 'g'))"),
	overload("regexp_substr", "STRING, STRING", "ifnull(_match($1, _posix($2)), left($1, 0))"),
	overload("regexp_substr", "STRING, STRING, INT64", "ifnull(_match("+fromPosition+", _posix($2)), left($1, 0 * $3))"),
	overload("regexp_substr", "STRING, STRING, INT64, INT64, STRING", "ifnull(_group("+fromPosition+", _posix($2), $4, $5), left($1, 0 * $3))"),
	overload("~", "STRING, STRING", "_finds($1, $2)"),
	overload("~*", "STRING, STRING", "_finds($1, $2, 'i')"),
	overload("!~", "STRING, STRING", "not _finds($1, $2)"),
	overload("!~*", "STRING, STRING", "not _finds($1, $2, 'i')"),
	overload("sha sha1 func_sha1", "STRING", "to_hex(sha1($1))"),
}

var aggregates = []dialect.Overload{
	overload("listagg", "STRING", "string_agg($1, '')"),
	overload("listagg", "STRING, STRING", "string_agg($1, $2)"),
	overload("string_agg array_agg", "ANY...", dialect.Refused),
	overload("median", "FLOAT64", "percentile_cont($1, 0.5)"),
	overload("median", "INT64", "cast(percentile_cont($1, 0.5) as numeric)"),
	overload("median", "NUMERIC|TIME_LIKE", ""),
	overload("percentile_cont", "NUMBER, INT64", "cast(percentile_cont($2, $1) as numeric)"),
	overload("percentile_cont", "NUMBER, NUMERIC|TIME_LIKE", ""),
	overload("percentile_cont", "NUMBER, FLOAT64", "percentile_cont($2, $1)"),
	overload("percentile_disc", "NUMBER, ANY", "percentile_disc($2, $1)"),
	overload("lag lead", "ANY, ANY, ANY", dialect.Refused),
}
