package pyyaml

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/rendertest"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

var global rendertest.Globals = func(name string) jinja.Value {
	value, _ := Builtin(name)
	return value
}

func TestFromYAML(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`fromyaml('[yes, No, ON, off, y, n, ~, null, "yes", tRUE]')`, `[True, False, True, False, 'y', 'n', None, None, 'yes', 'tRUE']`},
		{`fromyaml('[010, 09, 0x1F, 0b11, 0o7, 1_000, -1:30, 12345678901234567890]')`, `[8, '09', 31, 3, '0o7', 1000, -90, 12345678901234567890]`},
		{`fromyaml('[1e3, 1.0e3, 1.0e+3, .5, -.5, 1., 1:30.5, -.inf, .NaN]')`, `['1e3', '1.0e3', 1000.0, 0.5, '-.5', 1.0, 90.5, -inf, nan]`},
		{`fromyaml('[2024-01-02, 2024-1-2, 2024-01-02 3:04:05.5, 2024-01-02T03:04:05Z, 2024-01-02 03:04:05 +9]')`, `[datetime.date(2024, 1, 2), '2024-1-2', datetime.datetime(2024, 1, 2, 3, 4, 5, 500000), datetime.datetime(2024, 1, 2, 3, 4, 5, tzinfo=datetime.timezone.utc), datetime.datetime(2024, 1, 2, 3, 4, 5, tzinfo=datetime.timezone(datetime.timedelta(seconds=32400)))]`},
		{`fromyaml('[!!str 1, !!int "2", !!float 3, !!null x]')`, `['1', 2, 3.0, None]`},
		{`fromyaml('a: 1\nb: 2\na: 3\n1: x\n=: y')`, `{'a': 3, 'b': 2, 1: 'x', '=': 'y'}`},
		{`fromyaml('a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 0, <<: [*a, *b]}').c`, `{'y': 1, 'z': 2, 'x': 0}`},
		{`fromyaml('a: |\n  x\n  y\nb: >-\n  x\n  y\n')`, `{'a': 'x\ny\n', 'b': 'x y'}`},
		{`[fromyaml(''), fromyaml('# note', 1), fromyaml('a: [', 1), fromyaml('2024-02-30', 1), fromyaml('a\n---\nb', 1), fromyaml('!ref a', 1)]`, `[None, None, 1, 1, 1, 1]`},
		{`fromyaml('!!set {a}')`, rendertest.Refused},
		{`fromyaml('? k\n: [a?b, {c: why?}]')`, `{'k': ['a?b', {'c': 'why?'}]}`},
		{`fromyaml('[' * 5000 ~ ']' * 5000)`, rendertest.OverLimit},
	})
}

func TestToYAML(t *testing.T) {
	global.Check(t, []rendertest.Example{
		{`toyaml({'z': [1, [2, 3], {'a': [none], 'b': {}}], 'a': {'b': true, 'c': []}})`, "z:\n- 1\n- - 2\n  - 3\n- a:\n  - null\n  b: {}\na:\n  b: true\n  c: []\n"},
		{`toyaml({'z': 1, 'a': 2}, sort_keys=true) ~ toyaml({'z': 1, 0: 2}, sort_keys=true)`, "a: 2\nz: 1\nz: 1\n0: 2\n"},
		{`toyaml('a') ~ toyaml('') ~ toyaml(none) ~ toyaml([])`, "a\n...\n''\nnull\n...\n[]\n"},
		{`toyaml(['yes', '1', '1e3', '2024-01-02', 'a: b', 'a:b', '- a', '-a', "it's", "'q'", ' a', 'a #b', '日本', 'a\tb'])`, "- 'yes'\n- '1'\n- 1e3\n- '2024-01-02'\n- 'a: b'\n- a:b\n- '- a'\n- -a\n- it's\n- '''q'''\n- ' a'\n- 'a #b'\n- \"\\u65E5\\u672C\"\n- \"a\\tb\"\n"},
		{`toyaml([1.0, 1e20, 1.5e-7, fromyaml('-.inf'), (1, 2)])`, "- 1.0\n- 1.0e+20\n- 1.5e-07\n- -.inf\n- - 1\n  - 2\n"},
		{`toyaml({'k': 'one\n\ntwo\n', 'a\nb': [1], '': 2})`, "k: 'one\n\n\n  two\n\n  '\n? 'a\n\n  b'\n: - 1\n? ''\n: 2\n"},
		{`toyaml({'k': 'word ' * 20 ~ 'end'})`, "k: word word word word word word word word word word word word word word word word\n  word word word word end\n"},
		{`toyaml({'k': '日本語' * 6})`, "k: \"\\u65E5\\u672C\\u8A9E\\u65E5\\u672C\\u8A9E\\u65E5\\u672C\\u8A9E\\u65E5\\u672C\\u8A9E\\u65E5\\\n  \\u672C\\u8A9E\\u65E5\\u672C\\u8A9E\"\n"},
		{`toyaml(fromyaml('a: &x [1]\nb: *x\nc: [2024-01-02, 2024-01-02 03:04:05Z]'))`, "a: &id001\n- 1\nb: *id001\nc:\n- 2024-01-02\n- 2024-01-02 03:04:05+00:00\n"},
		{`{% set items = [] %}{% do items.append(items) %}{{ toyaml(items) }}`, "&id001\n- *id001\n"},
		{`toyaml([missing], 'fallback')`, `fallback`},
		{`toyaml(set([1]))`, rendertest.Refused},
		{`toyaml(['x' * 1000000] * 11)`, rendertest.OverLimit},
	})
}

func plainData(depth int) *rapid.Generator[jinja.Value] {
	texts := rapid.StringOf(rapid.RuneFrom([]rune("abno01.:-#'\"\\ \n日")))
	return rapid.Custom(func(t *rapid.T) jinja.Value {
		switch kind := rapid.IntRange(0, 1+min(depth, 2)).Draw(t, "kind"); kind {
		case 0:
			return jinja.String(strings.Repeat(texts.Draw(t, "text"), rapid.IntRange(1, 20).Draw(t, "times")))
		case 1:
			return jinja.Float(rapid.Float64().Draw(t, "number"))
		case 2:
			return jinja.NewList(rapid.SliceOfN(plainData(depth-1), 0, 3).Draw(t, "items")...)
		}
		dict := jinja.NewDict()
		for _, key := range rapid.SliceOfN(texts, 0, 3).Draw(t, "keys") {
			dict.Set(key, plainData(depth-1).Draw(t, "value"))
		}
		return dict
	})
}

func TestLoadReadsWhatDumpWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, thread := plainData(4).Draw(t, "value"), new(jinja.Thread)
		text := testkit.Must(dump(thread, value, false))(t)
		document, err := Load(&diag.Source{Text: text})
		if err != nil {
			t.Fatal(text, err)
		}
		if same, _ := jinja.Equal(thread, value, document.Value); !same {
			t.Fatalf("%q reads back as another value", text)
		}
	})
}
