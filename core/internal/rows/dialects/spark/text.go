package spark

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// notNegative is the second argument as a length. Spark takes a negative one for none.
const notNegative = "greatest($2, 0)"

var texts = []dialect.Overload{
	{"concat", "STRING...", "concat($*)"},
	{"concat", "BYTES...", "concat($*)"},
	{"concat", "ARRAY...", "array_concat($*)"},
	{"length len char_length character_length", "STRING", "length($1)"},
	{"length len char_length character_length", "BYTES", "length($1)"},
	{"octet_length", "STRING", "octet_length($1)"},
	{"lower lcase", "STRING", "lower($1)"},
	{"upper ucase", "STRING", "upper($1)"},
	{"initcap", "STRING", "initcap($1, ' ')"},
	{"substring substr", "STRING, INT64", "substr($1, $2)"},
	// What would lie before the first character counts toward the length.
	{"substring substr", "STRING, INT64, INT64", "substr($1, $2, greatest($3 + if($2 < 0, least(length($1) + $2, 0), 0), 0))"},
	{"left", "STRING, INT64", "left($1, " + notNegative + ")"},
	{"right", "STRING, INT64", "right($1, " + notNegative + ")"},
	{"repeat", "STRING, INT64", "repeat($1, " + notNegative + ")"},
	{"lpad", "STRING, INT64", "lpad($1, " + notNegative + ")"},
	{"rpad", "STRING, INT64", "rpad($1, " + notNegative + ")"},
	{"lpad", "STRING, INT64, STRING", "if($3 = '', left($1, " + notNegative + "), lpad($1, " + notNegative + ", $3))"},
	{"rpad", "STRING, INT64, STRING", "if($3 = '', left($1, " + notNegative + "), rpad($1, " + notNegative + ", $3))"},
	{"trim btrim", "STRING", "trim($1, ' ')"},
	{"ltrim", "STRING", "ltrim($1, ' ')"},
	{"rtrim", "STRING", "rtrim($1, ' ')"},
	{"btrim", "STRING, STRING", "trim($1, $2)"},
	{"trim", "STRING, STRING", "trim($2, $1)"},
	{"ltrim", "STRING, STRING", "ltrim($2, $1)"},
	{"rtrim", "STRING, STRING", "rtrim($2, $1)"},
	{"replace", "STRING, STRING", "replace($1, $2, '')"},
	{"replace", "STRING, STRING, STRING", "replace($1, $2, $3)"},
	{"translate", "STRING, STRING, STRING", "_translate($1, $2, $3)"},
	{"reverse", "STRING", "reverse($1)"},
	{"reverse", "ARRAY", "array_reverse($1)"},
	{"instr", "STRING, STRING", "strpos($1, $2)"},
	{"locate position", "STRING, STRING", "strpos($2, $1)"},
	{"locate position", "STRING, STRING, INT64", "if($3 is null, 0, if($3 < 1, 0 * strpos($2, $1), instr($2, $1, $3)))"},
	{"contains", "STRING, STRING", "strpos($1, $2) > 0"},
	{"startswith", "STRING, STRING", "starts_with($1, $2)"},
	{"endswith", "STRING, STRING", "ends_with($1, $2)"},
	{"split_part", "STRING, STRING, INT64", "_split_part($1, $2, $3)"},
	{"substring_index", "STRING, STRING, INT64", "_substring_index($1, $2, $3)"},
	{"ascii", "STRING", "unicode($1)"},
	{"chr char", "INT64", "if($1 < 0, '', if(mod($1, 256) = 0, '\\x00', chr(mod($1, 256))))"},
	{"uuid", "", "generate_uuid()"},

	{"md5", "ANY", "to_hex(md5($1))"},
	{"sha1 sha", "ANY", "to_hex(sha1($1))"},
	{"sha2", "ANY, INT64", "to_hex(sha256(_sha2($1, $2)))"},
	{"hex", "INT64", "_hex($1)"},
	{"hex", "STRING", "upper(to_hex(cast($1 as bytes)))"},
	{"hex", "BYTES", "upper(to_hex($1))"},
	{"conv", "STRING, INT64, INT64", "_conv($1, $2, $3)"},
	{"base64", "STRING", "_base64(cast($1 as bytes))"},
	{"base64", "BYTES", "_base64($1)"},
	{"unhex", "STRING", "safe.from_hex($1)"},
	{"unbase64", "STRING", "from_base64($1)"},
}

var textFunctions = map[string]translation{
	"translate":  native.Translate.Translate,
	"split_part": native.SplitPart.Translate,
	"hex":        native.Template(typed.String, "hex($1)").Translate,
	"substring_index": native.Template(typed.String, "WHEN $3 = 0 OR $2 = '' THEN '' WHEN abs($3) >= len(string_split($1, $2)) THEN $1 ELSE "+
		"list_reduce(if($3 > 0, string_split($1, $2)[1:$3], string_split($1, $2)[$3:]), lambda _a, _b: _a || $2 || _b)").Translate,
	"conv": convertBase,
	// As in MIME, a line has 76 characters.
	"base64": native.Template(typed.String, `rtrim(regexp_replace(to_base64($1), '(.{76})', '\1' || chr(13) || chr(10), 'g'), chr(13) || chr(10))`).Translate,
	"sha2":   only256,
}

// only256 passes on what sha2 is to hash, if it asks for the one length that DuckDB has.
func only256(c duck.Call) (duck.Expr, error) {
	if bits := c.Args[1].Literal; bits == nil || *bits != "256" && *bits != "0" {
		return duck.Expr{}, duck.Unsupported("SHA2(…, 224 | 384 | 512)")
	}
	return c.Args[0].Expr, nil
}

// convertBase reads hexadecimal digits as far as they go, as a number of 64 bits without a sign.
func convertBase(c duck.Call) (duck.Expr, error) {
	if from, to := c.Args[1].Literal, c.Args[2].Literal; from == nil || to == nil || *from != "16" || *to != "10" {
		return duck.Expr{}, duck.Unsupported("CONV(…, <not 16>, <not 10>)")
	}
	const digits = "regexp_extract($1, '^ *0*([0-9a-fA-F]*)', 1)"
	return scalar.Expand("WHEN trim($1) = '' THEN NULL WHEN starts_with(trim($1), '-') THEN #negative_digits WHEN length("+digits+") > 16 THEN @overflow"+
		" ELSE CAST(CAST('0x' || lpad("+digits+", 16, '0') AS UBIGINT) AS VARCHAR)", typed.Of(typed.String), false, c.Args[0].Expr), nil
}

// concatWithSeparator skips NULLs, and takes an array of strings for its elements.
func concatWithSeparator(c duck.Call) (duck.Expr, error) {
	args, err := c.WantAny(2)
	for i := 0; err == nil && i < len(args); i++ {
		if x := args[i]; i > 0 && x.Type.Equal(stringsType) {
			args[i] = scalar.Expand("list_reduce(nullif(list_filter($1, lambda _e: _e IS NOT NULL), []), lambda _a, _b: _a || $2 || _b)",
				typed.Of(typed.String), false, x, args[0])
		} else {
			args[i], err = standard.Rules{Values: &values}.Text(x)
		}
	}
	return native.Call("concat_ws", args, typed.Of(typed.String)), err
}
