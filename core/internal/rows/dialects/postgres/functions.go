package postgres

import "github.com/increlab/increlab/core/internal/rows/translate/dialect"

// halfEven rounds a double as the C library does.
const halfEven = "if(abs($1 - trunc($1)) = 0.5, 2 * round($1 / 2), round($1))"

// An integer goes to the double's overload where both exist, so the double's comes first and names INT64.
var numbers = []dialect.Overload{
	{"round", "INT64|FLOAT64", halfEven},
	{"round", "NUMERIC", "round($1)"},
	{"round", "NUMERIC, INT64", "round($1, $2)"},
	{"trunc", "NUMBER", "trunc($1)"},
	{"trunc", "NUMERIC, INT64", "trunc($1, $2)"},
	{"ceil ceiling", "NUMBER", "ceil($1)"},
	{"floor", "NUMBER", "floor($1)"},
	{"sign", "INT64|FLOAT64", "sign(cast($1 as float64))"},
	{"sign", "NUMERIC", "sign($1)"},
	{"mod", "INT64|NUMERIC, INT64|NUMERIC", "mod($1, $2)"},
	{"div", "NUMERIC, NUMERIC", "div($1, $2)"},
	{"power pow ^", "NUMBER, NUMBER", "if(_moderate($1, $2), pow($1, $2), null)"},
	{"sqrt", "NUMBER", "sqrt($1)"},
	{"exp", "NUMBER", "if(_moderate(exp(1), $1), exp($1), null)"},
	{"ln", "NUMBER", "ln($1)"},
	{"log log10", "NUMBER", "log10($1)"},
	{"log", "NUMERIC, NUMERIC", "log($2, $1)"},
	{"pi", "", "acos(-1)"},
	{"radians", "FLOAT64", "$1 * 0.017453292519943295"},
	{"degrees", "FLOAT64", "$1 / 0.017453292519943295"},
	{"random", "", "rand()"},
}

// counted is a count of characters that leaves out so many when it is negative.
const counted = "if($2 < 0, greatest(length($1) + $2, 0), $2)"

var texts = []dialect.Overload{
	// ß has no capital here; a character that no text has stands in for it meanwhile.
	{"upper", "STRING", `replace(upper(replace($1, 'ß', '\U0010FFFF')), '\U0010FFFF', 'ß')`},
	{"trim btrim", "STRING", "trim($1, ' ')"},
	{"trim btrim", "STRING, STRING", "trim($1, $2)"},
	{"ltrim", "STRING", "ltrim($1, ' ')"},
	{"ltrim", "STRING, STRING", "ltrim($1, $2)"},
	{"rtrim", "STRING", "rtrim($1, ' ')"},
	{"rtrim", "STRING, STRING", "rtrim($1, $2)"},
	{"substr substring", "STRING, INT64", "substr($1, greatest($2, 1))"},
	{"substr substring", "STRING, INT64, INT64", "substr($1, greatest($2, 1), if($3 < 0, $3, greatest($3 + least($2, 1) - 1, 0)))"},
	{"substring", "STRING, STRING", "_substring($1, $2)"},
	{"substring", "STRING, STRING, STRING", ""},
	{"left", "STRING, INT64", "left($1, " + counted + ")"},
	{"right", "STRING, INT64", "right($1, " + counted + ")"},
	{"lpad", "STRING, INT64", "lpad($1, greatest($2, 0))"},
	{"rpad", "STRING, INT64", "rpad($1, greatest($2, 0))"},
	{"lpad", "STRING, INT64, STRING", "if($3 = '', left($1, greatest($2, 0)), lpad($1, greatest($2, 0), $3))"},
	{"rpad", "STRING, INT64, STRING", "if($3 = '', left($1, greatest($2, 0)), rpad($1, greatest($2, 0), $3))"},
	{"repeat", "STRING, INT64", "repeat($1, greatest($2, 0))"},
	{"translate", "STRING, STRING, STRING", "_translate($1, $2, $3)"},
	{"split_part", "STRING, STRING, INT64", "_split_part($1, $2, $3)"},
	{"initcap", "STRING", `initcap($1, '\t\n\r !"#%&\'()*+,-./:;<=>?@[\\]^_{|}~$\x60')`},
	{"~", "STRING, STRING", "regexp_like($1, $2)"},
	{"~*", "STRING, STRING", "regexp_like($1, $2, 'i')"},
	{"!~", "STRING, STRING", "not regexp_like($1, $2)"},
	{"!~*", "STRING, STRING", "not regexp_like($1, $2, 'i')"},
	{"length char_length character_length", "STRING", "_integer(length($1))"},
	{"length", "BYTES", "_integer(length($1))"},
	{"octet_length", "STRING|BYTES", "_integer(octet_length($1))"},
	{"strpos", "STRING, STRING", "_integer(strpos($1, $2))"},
	{"position", "STRING, STRING", "_integer(strpos($2, $1))"},
	{"ascii", "STRING", "_integer(unicode($1))"},
	{"chr", "INT64", "chr(if($1 = 0, -1, $1))"},
	{"md5", "STRING|BYTES", "to_hex(md5($1))"},
	{"gen_random_uuid", "", "generate_uuid()"},
	{"sha256", "BYTES", "sha256($1)"},
}

var aggregates = []dialect.Overload{
	{"bool_and every", "BOOL", "logical_and($1)"},
	{"min max", "BOOL|JSON", dialect.Refused},
	{"bool_or", "BOOL", "logical_or($1)"},
	{"string_agg", "STRING, STRING", "string_agg($1, $2)"},
	{"percentile_cont", "NUMBER, NUMBER", "percentile_cont(cast($2 as float64), $1)"},
	{"percentile_disc", "NUMBER, ANY", "percentile_disc($2, $1)"},
	{"stddev stddev_samp", "FLOAT64", "stddev_samp($1)"},
	{"stddev stddev_samp", "INT64|NUMERIC", "cast(stddev_samp($1) as numeric)"},
	{"stddev_pop", "FLOAT64", "stddev_pop($1)"},
	{"stddev_pop", "INT64|NUMERIC", "cast(stddev_pop($1) as numeric)"},
	{"variance var_samp", "FLOAT64", "var_samp($1)"},
	{"variance var_samp", "INT64|NUMERIC", "cast(var_samp($1) as numeric)"},
	{"var_pop", "FLOAT64", "var_pop($1)"},
	{"var_pop", "INT64|NUMERIC", "cast(var_pop($1) as numeric)"},
}

var arrays = []dialect.Overload{
	{"cardinality", "ARRAY", "_integer(array_length($1))"},
	{"array_length array_upper", "ARRAY, INT64", "_integer(if($2 = 1, nullif(array_length($1), 0), null))"},
	{"array_to_string", "ARRAY, STRING", "array_to_string($1, $2)"},
	{"string_to_array", "STRING, STRING", "case when $1 = '' then array<string>[] when $2 = '' and $1 is not null then [$1] else split($1, ifnull($2, '')) end"},
}
