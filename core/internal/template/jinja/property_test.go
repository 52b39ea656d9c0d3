package jinja

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

var sampleValues = strings.Split(`0;1;-2;2.5;1e308;10 ** 30;9223372036854775807;-9223372036854775808;true;none;nope;g;'';'a b';'日本\n語';`+
	`'%s{}';'%(a)*d{0:{1}}';'odd';'<' | e;'é'.encode();[];[2, 1];[[1, 'a']];(1, [2]);{};{'a': 1};{'a': 1}.items();set([1, 9]);range(3);`+
	`[1] | select;[[1]] | groupby(0) | first;namespace();dict;cycler(1)`, ";")

func anyExpression(depth int) *rapid.Generator[string] {
	if depth == 0 {
		return rapid.SampledFrom(sampleValues)
	}
	sorted := func(names ...[]string) *rapid.Generator[string] {
		return rapid.SampledFrom(slices.Sorted(slices.Values(slices.Concat(names...))))
	}
	operand := rapid.Map(rapid.OneOf(anyExpression(0), anyExpression(depth-1)), func(s string) string { return "(" + s + ")" })
	filterName, testName := sorted(methods[Value](filters()).names()), sorted(methods[Value](tests()).names())
	methodName := sorted(stringMethods().names(), listMethods().names(), dictMethods().names(), setMethods().names())
	operator := sorted(strings.Fields("+ - * / // % ** ~ == < >= in and"))
	return rapid.Custom(func(t *rapid.T) string {
		subject, operands := operand.Draw(t, "subject"), rapid.SliceOfN(operand, 0, 3).Draw(t, "operands")
		arguments := "(" + strings.Join(operands, ", ") + ")"
		switch rapid.IntRange(0, 4).Draw(t, "form") {
		case 0:
			return subject + " | " + filterName.Draw(t, "filter") + arguments
		case 1:
			return subject + "." + methodName.Draw(t, "method") + arguments
		case 2:
			return fmt.Sprintf("[%s] | select('%s', *[%s]) | list", subject, testName.Draw(t, "test"), strings.Join(operands, ", "))
		case 3:
			return subject + "[" + strings.Join(operands, ":") + "]"
		}
		return subject + operator.Draw(t, "operator") + operand.Draw(t, "right")
	})
}

// checkOutcome holds for any text: an error has a place within it, and the spans tile the output.
func checkOutcome(t *rapid.T, text string) {
	out, err := renderWith(&Thread{Globals: testGlobals, Lenient: rapid.Bool().Draw(t, "lenient")}, text)
	if err != nil {
		checkFault(t, err, text)
		return
	}
	end := 0
	for _, span := range out.Spans {
		if span.Start != end || span.Literal && out.Text[span.Start:span.End] != textAt(span.Place) {
			t.Fatalf("the span %+v is wrong", span)
		}
		end = span.End
	}
	if end != len(out.Text) {
		t.Fatalf("the spans end at %d of %d", end, len(out.Text))
	}
}

func checkFault(t *rapid.T, err error, text string) {
	e, ok := errors.AsType[*diag.Error](err)
	if !ok {
		t.Fatalf("%v is no fault", err)
	}
	for _, place := range append(e.Callers, e.Place) {
		if place.Source == nil || place.Start < 0 || place.Start > place.End || place.End > len(text) {
			t.Fatalf("%v is at %+v", err, place)
		}
		if utf8.ValidString(text) && !utf8.ValidString(textAt(place)) {
			t.Fatalf("%v splits a character", err)
		}
	}
}

func TestAnyTextHasAnOutcome(t *testing.T) {
	fragment := rapid.OneOf(rapid.String(), rapid.SampledFrom(strings.Split("{{;}};{%;%};{#;#};-;+; ;\r;\n;';\";\\;(;);[;];{;};,;:;.;|;=;*;0x;1e;\xff;日;"+
		"g;is;not;if;else;for;in;set;raw;endraw;endif;endfor;macro;endmacro;call;loop;caller", ";")))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "{{  }}", benchmarkModel}).Draw(t, "start")
		for _, inserted := range rapid.SliceOfN(fragment, 0, 6).Draw(t, "fragments") {
			at := rapid.IntRange(0, len(text)).Draw(t, "at")
			text = text[:at] + inserted + text[at:]
		}
		checkOutcome(t, text)
		checkOutcome(t, text[:rapid.IntRange(0, len(text)).Draw(t, "typed")])
		if _, err := ParseMacros(&diag.Source{Text: text}); err != nil {
			checkFault(t, err, text)
		}
	})
}

func TestAnyExpressionHasAnOutcome(t *testing.T) {
	expression := anyExpression(2)
	rapid.Check(t, func(t *rapid.T) { checkOutcome(t, "{{ "+expression.Draw(t, "expression")+" }}") })
}

func TestReprOfAStringReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.String().Draw(t, "text")
		literal, _ := Repr(&Thread{}, String(want))
		if got, err := render("{{ " + literal + " }}"); got != want || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestDictKeepsTheOrderOfInsertion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, want := NewDict(), []Value{}
		// A negative number deletes its opposite. There are enough for the dict to outgrow a scan.
		for _, n := range rapid.SliceOfN(rapid.IntRange(-2*longestScan, 4*longestScan), 4*longestScan, 10*longestScan).Draw(t, "changes") {
			key := String(strconv.Itoa(max(n, -n)))
			if n < 0 {
				d.Delete(string(key))
				want = slices.DeleteFunc(want, func(v Value) bool { return v == key })
			} else if d.Set(string(key), key); !slices.Contains(want, Value(key)) {
				want = append(want, key)
			}
		}
		misfiled := slices.ContainsFunc(want, func(key Value) bool { return d.Get(string(key.(String))) != key })
		if misfiled || !slices.Equal(d.Keys(), want) {
			t.Fatalf("got %v, want %v", d.Entries(), want)
		}
	})
}
