package scalar

import (
	"fmt"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// These hashes take a list of byte strings in hexadecimal. Each that is not NULL is hashed with the hash so far as its seed.

// Murmur3 is the 32-bit MurmurHash3 as Spark has it, where each byte past the last whole word is mixed in as a word, with its sign.
func Murmur3(list duck.Expr, seed string) duck.Expr {
	limit := wide("4294967296")
	times := func(word, factor string) string { return "(" + word + " * " + wide(factor) + " % " + limit + ")" }
	left := func(word string, bits int) string {
		return fmt.Sprintf("((%s * %s >> %d) %% %s)", word, wide("4294967297"), 32-bits, limit)
	}
	word := "(" + littleEndian("_k", 4) + " + " + wide("if(length(_k) = 2 AND _k >= '80', 4294967040, 0)") + ")"
	mixed := left("xor("+wide("_h")+", "+times(left(times(word, "3432918353"), 15), "461845907")+")", 13)
	hash := "xor(" + folded("regexp_extract_all(_x, '.{8}|..')", "_s", "("+times(mixed, "5")+" + "+wide("3864292196")+") % "+limit) + ", " + wide("length(_x) // 2") + ")"
	hash = xorShifted(times(xorShifted(times(xorShifted(hash, 16), "2246822507"), 13), "3266489909"), 16)
	return chained(list, seed, hash, "2147483648")
}

// XXHash64 is XXH64.
func XXHash64(list duck.Expr, seed string) duck.Expr {
	p1, p2, p3 := wide("11400714785074694791"), wide("14029467366897019727"), wide("1609587929392839161")
	p4, p5 := wide("9650029242287828579"), wide("2870177450012600261")
	left := func(word string, bits int) string {
		return fmt.Sprintf("(%s * %s // (%s << %d) %% %s)", word, wide("18446744073709551617"), wide("1"), 64-bits, wordLimit)
	}
	round := func(lane, word string) string { return wordProduct(left(wordSum(lane, wordProduct(word, p2)), 31), p1) }
	h, s, zero := wide("_h"), wide("_s"), wide("0")

	// Four lanes take every fourth word of the whole stripes of 32 bytes.
	starts := fmt.Sprintf("[%s, %s, %s, %s]", wordSum(s, p1, p2), wordSum(s, p2), s, wordSum(s, wordLimit+" - "+p1))
	lanes := "list_transform(" + starts + ", lambda _start, _i: " +
		folded("regexp_extract_all(_x, '.{64}')", "_start", round(h, littleEndian("substr(_k, 16 * _i - 15, 16)", 8))) + ")"
	merged := duck.Let("_v", lanes, folded("CAST(_v AS VARCHAR[])", wordSum(left("_v[1]", 1), left("_v[2]", 7), left("_v[3]", 12), left("_v[4]", 18)),
		wordSum(wordProduct("xor("+h+", "+round(zero, wide("_k"))+")", p1), p4)))
	start := wordSum("if(length(_x) < 64, "+wordSum(s, p5)+", "+merged+")", wide("length(_x) // 2"))

	k := littleEndian("_k", 8)
	hash := folded("regexp_extract_all(right(_x, length(_x) % 64), '.{16}|.{8}|..')", start, "CASE length(_k)"+
		" WHEN 16 THEN "+wordSum(wordProduct(left("xor("+h+", "+round(zero, k)+")", 27), p1), p4)+
		" WHEN 8 THEN "+wordSum(wordProduct(left("xor("+h+", "+wordProduct(k, p1)+")", 23), p2), p3)+
		" ELSE "+wordProduct(left("xor("+h+", "+wordProduct(k, p5)+")", 11), p1)+" END")
	hash = xorShifted(wordProduct(xorShifted(wordProduct(xorShifted(hash, 33), p2), 29), p3), 32)
	return chained(list, seed, hash, "9223372036854775808")
}

// folded folds each item _k of a list into the word _h. That is held as text, since DuckDB wants it in the type of the items.
func folded(list, start, step string) string {
	return wide("list_reduce(" + list + ", lambda _h, _k: CAST(" + step + " AS VARCHAR), CAST(" + start + " AS VARCHAR))")
}

// chained applies a hash of the bytes _x and the seed _s along a list. From half on, the result is negative.
func chained(list duck.Expr, seed, hash, half string) duck.Expr {
	unsigned := "list_reduce(list_filter($1, lambda _x: _x IS NOT NULL), lambda _s, _x: CAST(" + hash + " AS VARCHAR), '" + seed + "')"
	return Expand(fmt.Sprintf("(CAST(%s AS HUGEINT) + %s) %% (2 * CAST(%[2]s AS HUGEINT)) - %[2]s", unsigned, half), typed.Of(typed.Int64), false, list)
}

// littleEndian reads up to size bytes in hexadecimal as a number.
func littleEndian(hexadecimal string, size int) string {
	digits := "'0x'"
	for i := size - 1; i >= 0; i-- {
		digits += fmt.Sprintf(" || substr(%s, %d, 2)", hexadecimal, 2*i+1)
	}
	return wide("CAST(" + digits + " AS UBIGINT)")
}

func xorShifted(word string, bits int) string {
	return duck.Let("_w", wide(word), fmt.Sprintf("xor(_w, _w >> %d)", bits))
}
