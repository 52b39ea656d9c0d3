//go:build cgo

package postgres_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/diag"
)

// examples give a value on the first sample row, or an error's code. TestRealPostgres puts them to the server too.
var examples = [][2]string{
	{"round(x)", "2"}, {"round(x::numeric)", "3"}, {"round(x, 1)", "query_error"}, {"log(100)", "2"}, {"log(2, 8.0)", "3"}, {"n ^ 2", "49"},
	{"2147483647 + id", "query_error"}, {"(d - date '2024-01-01') * 86400000", "query_error"}, {"length(s) * 1000000000", "query_error"}, {"-2 ^ 2", "4"}, {"power(2.5, null::numeric)", "NULL"},
	{"timestamp '2025-11-02 01:30' at time zone 'America/New_York'", "2025-11-02 06:30:00"}, {"extract(year from d) || '-'", "2025-"},
	{"make_date(-3, 5, 1)", "unsupported_sql"}, {"big * 2", "6000000000"}, {"amount::text", "12.50"},
	{"left(s, -3)", "ab-cd"}, {"right(s, -3)", "cd-ab"}, {"lpad(k, 3, '')", "a"}, {"substr(s, 0, 3)", "ab"}, {"substr(s, 1, -1)", "query_error"},
	{"trim(E'\\t a ')", "\t a"}, {"upper('ßa')", "ßA"}, {"initcap('o''neil x1y')", "O'Neil X1y"}, {"translate(s, 'aab', '12')", "1-cd-1"},
	{"split_part(s, '-', -2)", "cd"}, {"split_part(s, '', 1)", "ab-cd-ab"}, {"split_part(s, '-', 0)", "query_error"},
	{"concat(ok, null, d)", "t2025-01-31"}, {"k || ok", "atrue"}, {"concat_ws(null, k)", "NULL"}, {"greatest(null, d, ts)", "2025-03-09 02:30:00"},
	{"md5(k)", "0cc175b9c0f1b6a831c399e269772661"},
	{`regexp_replace(s, '(a)b', '\1\2\&')`, "aab-cd-ab"}, {"regexp_replace(s, 'AB', '', 'gi')", "-cd-"}, {`s ~ '\ycd\y'`, "true"}, {`s ~ '\bcd'`, "false"},
	{`substring('https://www.x.org/a' from '^(?:https?://)?(?:www\.)?([^/]+)')`, "x.org"}, {`regexp_replace(' a ', '^\s+|\s+$', '', 'g')`, "a"},
	{"substring(s from 'a|ab')", "unsupported_sql"}, {"substring(s from 'a?(?:ab)?')", "unsupported_sql"}, {"s ~ 'a|ab'", "true"},
	{"regexp_replace(s, 'b*', 'X', 'g')", "unsupported_sql"}, {`s ~ '(a)\1'`, "unsupported_sql"},
	{"date_trunc('weeks', ts)", "2025-03-03 00:00:00"}, {"date_trunc(day, ts)", "query_error"}, {"date_trunc('day', at, 'Asia/Tokyo')", "2025-11-01 15:00:00"},
	{"extract(month from d) / 2", "0.5"}, {"extract(hour from d)", "query_error"}, {"date_part('hour', d)", "0"},
	{"date_bin('1 hour', ts, timestamp '2030-01-01 00:10')", "2025-03-09 02:10:00"}, {"date_bin('1 month', ts, ts)", "query_error"},
	{"d + make_interval(months => 1)", "2025-02-28 00:00:00"}, {"extract(day from age(ts, d))", "9"}, {"to_timestamp(86400.5)::date", "1970-01-02"},
}

func exampleQuery(expression string) string {
	return "select id, " + expression + " as v from analytics.samples where id = 1"
}

func TestExamples(t *testing.T) {
	ours := openSamples(t)
	for _, example := range examples {
		result, err := ours(exampleQuery(example[0]))
		got := "NULL"
		if err != nil {
			got = diag.CodeOf(err)
		} else if cell := result.Rows[0][1]; cell != nil {
			got = *cell
		}
		if got != example[1] {
			t.Errorf("%s = %q (%v), want %q", example[0], got, err, example[1])
		}
	}
}
