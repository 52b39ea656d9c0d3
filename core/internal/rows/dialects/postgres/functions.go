package postgres

import "github.com/increlab/increlab/core/internal/rows/translate/dialect"

func overload(names, takes, gives string) dialect.Overload {
	return dialect.Overload{Names: names, Takes: takes, Gives: gives}
}

// halfEven rounds a double as the C library does.
const halfEven = "if(abs($1 - trunc($1)) = 0.5, 2 * round($1 / 2), round($1))"

// An integer goes to the double's overload where both exist, so the double's comes first and names INT64.
var numbers = []dialect.Overload{
	overload("round", "INT64|FLOAT64", halfEven),
	overload("round", "NUMERIC", "round($1)"),
	overload("round", "NUMERIC, INT64", "round($1, $2)"),
	overload("trunc", "NUMBER", "trunc($1)"),
	overload("trunc", "NUMERIC, INT64", "trunc($1, $2)"),
	overload("ceil ceiling", "NUMBER", "ceil($1)"),
	overload("floor", "NUMBER", "floor($1)"),
	overload("sign", "INT64|FLOAT64", "sign(cast($1 as float64))"),
	overload("sign", "NUMERIC", "sign($1)"),
	overload("mod", "INT64|NUMERIC, INT64|NUMERIC", "mod($1, $2)"),
	overload("div", "NUMERIC, NUMERIC", "div($1, $2)"),
	overload("power pow", "NUMBER, NUMBER", "pow($1, $2)"),
	overload("sqrt", "NUMBER", "sqrt($1)"),
	overload("exp", "NUMBER", "exp($1)"),
	overload("ln", "NUMBER", "ln($1)"),
	overload("log log10", "NUMBER", "log10($1)"),
	overload("log", "NUMERIC, NUMERIC", "log($2, $1)"),
	overload("pi", "", "acos(-1)"),
	overload("radians", "FLOAT64", "$1 * 0.017453292519943295"),
	overload("degrees", "FLOAT64", "$1 / 0.017453292519943295"),
	overload("^", "NUMBER, NUMBER", "pow($1, $2)"),
	overload("random", "", "rand()"),
}

// counted is a count of characters that leaves out so many when it is negative.
const counted = "if($2 < 0, greatest(length($1) + $2, 0), $2)"

var texts = []dialect.Overload{
	// ß has no capital here; a character that no text has stands in for it meanwhile.
	overload("upper", "STRING", `replace(upper(replace($1, 'ß', '\U0010FFFF')), '\U0010FFFF', 'ß')`),
	overload("trim btrim", "STRING", "trim($1, ' ')"),
	overload("trim btrim", "STRING, STRING", "trim($1, $2)"),
	overload("ltrim", "STRING", "ltrim($1, ' ')"),
	overload("ltrim", "STRING, STRING", "ltrim($1, $2)"),
	overload("rtrim", "STRING", "rtrim($1, ' ')"),
	overload("rtrim", "STRING, STRING", "rtrim($1, $2)"),
	overload("substr substring", "STRING, INT64", "substr($1, greatest($2, 1))"),
	overload("substr substring", "STRING, INT64, INT64", "substr($1, greatest($2, 1), if($3 < 0, $3, greatest($3 + least($2, 1) - 1, 0)))"),
	overload("left", "STRING, INT64", "left($1, "+counted+")"),
	overload("right", "STRING, INT64", "right($1, "+counted+")"),
	overload("lpad", "STRING, INT64", "lpad($1, greatest($2, 0))"),
	overload("rpad", "STRING, INT64", "rpad($1, greatest($2, 0))"),
	overload("lpad", "STRING, INT64, STRING", "if($3 = '', left($1, greatest($2, 0)), lpad($1, greatest($2, 0), $3))"),
	overload("rpad", "STRING, INT64, STRING", "if($3 = '', left($1, greatest($2, 0)), rpad($1, greatest($2, 0), $3))"),
	overload("repeat", "STRING, INT64", "repeat($1, greatest($2, 0))"),
	overload("translate", "STRING, STRING, STRING", "_translate($1, $2, $3)"),
	overload("split_part", "STRING, STRING, INT64", "_split_part($1, $2, $3)"),
	overload("initcap", "STRING", `initcap($1, '\t\n\r !"#%&\'()*+,-./:;<=>?@[\\]^_{|}~$\x60')`),
	overload("~", "STRING, STRING", "regexp_like($1, $2)"),
	overload("~*", "STRING, STRING", "regexp_like($1, $2, 'i')"),
	overload("!~", "STRING, STRING", "not regexp_like($1, $2)"),
	overload("!~*", "STRING, STRING", "not regexp_like($1, $2, 'i')"),
	overload("position", "STRING, STRING", "strpos($2, $1)"),
	overload("ascii", "STRING", "unicode($1)"),
	overload("chr", "INT64", "chr(if($1 = 0, -1, $1))"),
	overload("md5", "STRING|BYTES", "to_hex(md5($1))"),
	overload("gen_random_uuid", "", "generate_uuid()"),
	overload("sha256", "BYTES", "sha256($1)"),
}

var aggregates = []dialect.Overload{
	overload("bool_and every", "BOOL", "logical_and($1)"),
	overload("bool_or", "BOOL", "logical_or($1)"),
	overload("string_agg", "STRING, STRING", "string_agg($1, $2)"),
	overload("percentile_cont", "NUMBER, NUMBER", "percentile_cont(cast($2 as float64), $1)"),
	overload("percentile_disc", "NUMBER, ANY", "percentile_disc($2, $1)"),
	overload("stddev stddev_samp", "NUMBER", "stddev_samp($1)"),
	overload("stddev_pop", "NUMBER", "stddev_pop($1)"),
	overload("variance var_samp", "NUMBER", "var_samp($1)"),
	overload("var_pop", "NUMBER", "var_pop($1)"),
}

var arrays = []dialect.Overload{
	overload("cardinality", "ARRAY", "array_length($1)"),
	overload("array_length array_upper", "ARRAY, INT64", "if($2 = 1, nullif(array_length($1), 0), null)"),
	overload("array_to_string", "ARRAY, STRING", "array_to_string($1, $2)"),
	overload("string_to_array", "STRING, STRING", "case when $1 = '' then array<string>[] when $2 = '' and $1 is not null then [$1] else split($1, ifnull($2, '')) end"),
}
