//go:build cgo

package scalar_test

import "testing"

func TestStrings(t *testing.T) {
	check(t, "", `
concat('a', 1, true, 1.0) → STRING a1true1
concat('a', null) → STRING NULL
'$1' || '@overflow' || upper('#x $2') → STRING $1@overflow#X $2
concat(b'a', b'b') → BYTES ab
concat(b'a', 'b') → rejected
concat('a', [1]) → rejected
length('日本') * 10 + byte_length('日本') → INT64 26
length(b'abc') → INT64 3
length(1) → rejected
upper('straße é') → STRING STRASSE É
lower('ÀB') → STRING àb
lower('İ') → unsupported special_casing
lower('ΟΔΟΣ Α') → unsupported special_casing
lower('ΣΟΦΙΣΜΑ Σ') → STRING σοφισμα σ
upper(b'a') → unsupported
initcap('hello WORLD-of_sql\'s') → STRING Hello World-Of_Sql's
initcap('a1b c', '1') → STRING A1B c
initcap('') → STRING
trim('\t\n a\u3000') || '|' → STRING a|
ltrim('xyax', 'yx') || rtrim('xay', 'y') || trim(' a', '') → STRING axxa a
substr('apple', 2) → STRING pple
substr('apple', 0, 2) → STRING ap
substr('apple', -2) → STRING le
substr('apple', -9, 2) → STRING ap
substr('apple', 9) → STRING
substr('apple', null) → STRING NULL
substr('apple', 1, null) → STRING NULL
substr('apple', 1, -1) → fails negative_length
safe.substr('apple', 1, -1) → STRING NULL
left('日本語', 2) || right('日本語', 9) || right('a', 0) → STRING 日本日本語
left('a', -1) → fails negative_length
left(null, -1) → STRING NULL
lpad('7', 3, '0') || rpad('abc', 2) || rpad('a', 4, 'xy') → STRING 007abaxyx
lpad('a', 2, '') → fails empty_padding
replace('aba', 'a', 'x') || replace('a', '', 'x') → STRING xbxa
translate('abc', 'ab', 'x') → STRING xc
translate('abc', 'aa', 'x') → fails repeated_character
repeat('ab', 2) → STRING abab
repeat('ab', 9999999) → fails too_long
reverse('ab日') || reverse('') → STRING 日ba
split('a,,b') → ARRAY<STRING> [a, '', b]
split('ab', '') → ARRAY<STRING> [a, b]
split('') → ARRAY<STRING> ['']
split('a', null) → ARRAY<STRING> NULL
strpos('日本語', '語') → INT64 3
instr('banana', 'x') → INT64 0
instr('banana', 'an', 3) → INT64 4
instr('banana', 'ana', 1, 2) → INT64 4
instr('banana', 'an', -3) → INT64 4
instr('banana', 'an', -1, 2) → INT64 2
instr('banana', 'an', 0) → fails position
starts_with('abc', 'ab') and ends_with('abc', '') and ends_with(b'abc', b'c') → BOOL true
contains_substr('The 東京 House', '京 hOUSE') → BOOL true
contains_substr('Ⅸ', 'IX') → unsupported normalization
ascii('abc') + ascii('') + unicode('') → INT64 97
ascii('é') → fails not_ascii
chr(26085) → STRING 日
chr(55296) → fails code_point
to_code_points('aé') → ARRAY<INT64> [97, 233]
to_hex(md5('')) → STRING d41d8cd98f00b204e9800998ecf8427e
to_base64(sha1('abc')) → STRING qZk+NkcGgWq6PiVxeFDCbJzQ2J0=
left(to_hex(sha256(b'abc')), 8) → STRING ba7816bf
to_hex(from_hex('ABC')) → STRING 0abc
from_hex('xy') → fails bad_encoding
to_hex(from_base64('_-A')) → STRING ffe0
from_base64('!') → fails bad_encoding
substr(b'apple', -3, 2) || substr(b'apple', 5) || left(b'xy', 1) || right(b'xy', 1) → BYTES plexy
safe_convert_bytes_to_string(b'ab') → STRING ab
safe_convert_bytes_to_string(b'\xff') → unsupported not_utf
md5(1) → rejected
'a%' like r'a\%' and 'ab' not like r'a\%' and '日' like '_' and 'A' not like 'a' → BOOL true
'a' like null → BOOL NULL
'a' like 'a\\' → fails like_backslash
'a\\' like 'a\\\\' → BOOL true
1 like '1' → rejected`)
}

func TestFormat(t *testing.T) {
	check(t, "", `
format('%d%% of %s', 5, 'x') → STRING 5% of x
format('%d', 5) → STRING 5
format('') → STRING
format('%05d|%-3d|%+i|%x|%X|%o', -12, 1, 2, 255, 255, 8) → STRING -0012|1  |+2|ff|FF|10
format("%'d|%'11.2f|%'d", -123456, 1234.5, 12) → STRING -123,456|   1,234.50|12
format('%.2f|%f|%e|%g', 2.675, 1.0, 1500.0, 0.5) → STRING 2.67|1.000000|1.500000e+03|0.5
format('%.2f', numeric '2.675') → STRING 2.68
format('%3s|%-3s|%.1s', '日', 'a', 'xyz') → STRING   日|a  |x
format('%s', null) → STRING NULL
format('%t|%t|%t|%T|%T', cast(null as string), 1.0, date '2025-01-02', 'a', date '2025-01-02') → STRING NULL|1.0|2025-01-02|"a"|DATE "2025-01-02"
format('%x', -1) → unsupported format_value
format('%t', [1]) → unsupported
format('%*d', 1, 1) → unsupported
format('%s', 1) → rejected
format('%d') → rejected
format('%d', 1, 2) → rejected`)
}

func TestRegularExpressions(t *testing.T) {
	check(t, "", `
regexp_contains('abc', 'b') → BOOL true
regexp_contains('abc', '(') → fails bad_pattern
regexp_contains('abc', '(' || '') → fails bad_pattern
safe.regexp_contains('abc', '(?=a)') → BOOL NULL
regexp_extract('abc', r'\d') is null → BOOL true
regexp_extract('abc', r'\d*') → STRING
regexp_extract('a12', r'[a-z]\d') → STRING a1
regexp_extract('a12', r'(?:a)(\d)') → STRING 1
regexp_extract('a12', 'a' || r'(\d)') → STRING 1
regexp_extract('a12', 'a' || r'\d') → STRING a1
regexp_extract('b', '(a)?b') is null → BOOL true
regexp_extract('ab', '(a)(b)') → fails many_groups
regexp_extract('x', '(a)' || '(b)') → fails many_groups
regexp_extract('a1b2c3', r'\d', 3, 2) → STRING 3
regexp_substr('a1', r'\d', 3) is null → BOOL true
regexp_extract('a', 'a', 0) → fails position
regexp_extract_all('a1b22', r'[a-z](\d+)') → ARRAY<STRING> [1, 22]
regexp_extract_all('a', r'\d') → ARRAY<STRING> []
regexp_extract_all('ab', '.*') → ARRAY<STRING> [ab]
regexp_extract_all('a,b', '([^,]*)(?:,|$)') → ARRAY<STRING> [a, b]
regexp_extract_all('ab', 'a|$') → unsupported empty_match
regexp_extract_all(null, 'a') → ARRAY<STRING> NULL
regexp_replace('a1b2', r'(\d)', r'<\1\0\\>') → STRING a<11\>b<22\>
regexp_replace('abc', '(b' || ')', r'\1\1') → STRING abbc
regexp_replace('abc', 'b' || '', r'\1') → fails bad_replacement
regexp_replace('abc', '(b)', r'\2') → fails bad_replacement
regexp_replace('abc', 'b', r'\n') → fails bad_replacement
regexp_replace('abc', 'b', null) → STRING NULL
regexp_contains(1, 'a') → rejected`)
}

func TestArrays(t *testing.T) {
	check(t, "", `
array_length([1, null]) → INT64 2
array_length(cast(null as array<string>)) → INT64 NULL
array_concat([1], [], [2]) → ARRAY<INT64> [1, 2]
[1] || cast(null as array<int64>) → ARRAY<INT64> NULL
[1] || ['a'] → rejected
array_reverse(['a', 'b']) → ARRAY<STRING> [b, a]
array_first([1, 2]) * 10 + array_last([1, 2]) → INT64 12
array_first(generate_array(1, 0)) → fails empty_array
array_to_string(['a', null, 'b'], '--') → STRING a--b
array_to_string(['a', null], lower('X'), '?') → STRING ax?
array_to_string([], ',') → STRING
array_to_string(['a'], null) → STRING NULL
array_to_string([1], ',') → rejected
generate_array(1, 3) → ARRAY<INT64> [1, 2, 3]
generate_array(10, 0, -4) → ARRAY<INT64> [10, 6, 2]
generate_array(1, null) → ARRAY<INT64> NULL
generate_array(1, 2, 0) → fails zero_step
generate_array(1, 99999999) → unsupported long_array
generate_array(0, 1, 0.5) → ARRAY<FLOAT64> [0.0, 0.5, 1.0]
generate_array(0, 1, 0.1) → unsupported inexact_step
generate_array(numeric '0.1', 0.3, 0.1) → ARRAY<NUMERIC> [0.100000000, 0.200000000, 0.300000000]`)
}
