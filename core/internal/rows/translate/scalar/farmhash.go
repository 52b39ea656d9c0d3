package scalar

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
)

// FarmHash's constants. Its words are unsigned and wrap at 64 bits, so the SQL holds them in 128.
var (
	farmK0, farmK1, farmK2 = wide("14097894508562428199"), wide("13011662864482103923"), wide("11160318154034397263")
	wordLimit              = wide("18446744073709551616")
)

func wide(sql string) string { return "CAST(" + sql + " AS UHUGEINT)" }

func wordSum(words ...string) string {
	return "((" + strings.Join(words, " + ") + ") % " + wordLimit + ")"
}

func wordProduct(a, b string) string { return "(" + a + " * " + b + " % " + wordLimit + ")" }

// rotated turns a word to the right, by shifting two copies of it.
func rotated(word string, bits int) string {
	return fmt.Sprintf("(%s * %s // %s %% %s)", word, wide("18446744073709551617"), wide(strconv.Itoa(1<<bits)), wordLimit)
}

func shiftMixed(word string) string {
	return duck.Let("_w", word, "xor(_w, _w // "+wide("140737488355328")+")")
}

func pairMixed(u, v string) string {
	first := shiftMixed(wordProduct("xor("+u+", _v)", "_m"))
	return duck.Let("_v", v, wordProduct(shiftMixed(wordProduct("xor(_v, "+first+")", "_m")), "_m"))
}

// wordAt reads a little-endian number from _h, which is the _n bytes in hexadecimal, last byte first.
func wordAt(offset string, size int) string {
	return wide(fmt.Sprintf("CAST('0x' || substr(_h, 2 * (_n - (%s) - %d) + 1, %d) AS UBIGINT)", offset, size, 2*size))
}

func farmOverloads() []overload {
	return []overload{{"farm_fingerprint", "s:i", farmFingerprint("encode($1)")}, {"farm_fingerprint", "y:i", farmFingerprint("$1")}}
}

// farmFingerprint is Fingerprint64 of up to 64 bytes.
func farmFingerprint(bytes string) string {
	at := func(offset string) string { return wordAt(offset, 8) }
	tiny := wordProduct(shiftMixed("xor("+wordProduct(wordSum(wordAt("0", 1), wordAt("_n // 2", 1)+" * 256"), farmK2)+", "+
		wordProduct(wordSum(wide("_n"), wordAt("_n - 1", 1)+" * 4"), farmK0)+")"), farmK2)
	short := pairMixed(wordSum(wide("_n"), wordAt("0", 4)+" * 8"), wordAt("_n - 4", 4))
	a := wordSum(at("0"), farmK2)
	medium := pairMixed(wordSum(wordProduct(rotated(at("_n - 8"), 37), "_m"), a), wordProduct(wordSum(rotated(a, 25), at("_n - 8")), "_m"))

	spread := func(a, b, c, d string) string { return wordSum(rotated(wordSum(a, b), 43), rotated(c, 30), d) }
	a, c := wordProduct(at("0"), "if(_n > 32, "+farmK2+", "+farmK1+")"), wordProduct(at("_n - 8"), "_m")
	e, g := wordProduct(at("16"), "_m"), wordProduct(wordSum("_y", at("_n - 32")), "_m")
	second := pairMixed(spread(e, at("24"), g, wordProduct(wordSum("_z", at("_n - 24")), "_m")), wordSum(e, rotated(wordSum(at("24"), a), 18), g))
	long := duck.Let("_y", spread(a, at("8"), c, wordProduct(at("_n - 16"), farmK2)),
		duck.Let("_z", pairMixed("_y", wordSum(a, rotated(wordSum(at("8"), farmK2), 18), c)), "CASE WHEN _n > 32 THEN "+second+" ELSE _z END"))

	hash := "CASE WHEN _n = 0 THEN " + farmK2 + " WHEN _n < 4 THEN " + tiny + " WHEN _n < 8 THEN " + short +
		" WHEN _n <= 16 THEN " + medium + " ELSE " + long + " END"
	hash = duck.Let("_h", joined("list_reverse(regexp_extract_all(hex("+bytes+"), '..'))"),
		duck.Let("_n", "octet_length("+bytes+")", duck.Let("_m", wordSum(farmK2, wide("2 * _n")), hash)))
	return "WHEN octet_length(" + bytes + ") > 64 THEN #long_fingerprint ELSE (CAST(" + hash +
		" AS HUGEINT) + 9223372036854775808) % 18446744073709551616 - 9223372036854775808"
}
