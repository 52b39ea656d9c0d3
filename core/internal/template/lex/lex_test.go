package lex_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func TestPieces(t *testing.T) {
	letters := map[lex.Kind]string{lex.Text: "T", lex.Comment: "C", lex.Raw: "R", lex.Expression: "E", lex.Statement: "S"}
	for _, want := range []string{
		"T«a »E«{{- '}}' -}}»T« »C«{# {{ #}»S«{% set d = {1: {2: 3}} %}»",
		"S«{% raw -%}»R« {{ endraw }} »S«{%- endraw %}»T«b»",
		"S«{% raw %}»R«{{ a }}»",
		"E«{{ ref('a' }}»T« b »E«{{ c »S«{% if ( %}»T«d»C«{# e»",
		"E«{{ 'a }} b»",
	} {
		text, got := strings.NewReplacer("T«", "", "C«", "", "R«", "", "E«", "", "S«", "", "»", "").Replace(want), ""
		for p := range lex.Pieces(text) {
			got += letters[p.Kind] + "«" + text[p.Start:p.End] + "»"
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestItems(t *testing.T) {
	for text, want := range map[string]string{
		"{{ f(a, k = [1, 2], e=(), x == 1, **more,) }}": ":1 k:5 e:2 :3 :2 ",
		"{{ f{'a': {'b': 1, 'c': 2}, d: 3} }}":          "a:9 :3 ",
		"{{ f(a=1, b=g(2, }}":                           "a:1 b:4 ",
	} {
		got := ""
		for p := range lex.Pieces(text) {
			for item := range p.Tokens.Items(1) {
				got += fmt.Sprint(item.Key.Unquoted(), ":", len(item.Value), " ")
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestPiecesCoverAnyText(t *testing.T) {
	parts := strings.Split(`{{|}}|{%|%}|{#|#}|{% raw %}|{%- endraw -%}|-|+| |'|"|\|(|)|[|]|{|}|,|=|a|1|0x|.|é|`+"\xff", "|")
	rapid.Check(t, func(t *rapid.T) {
		text, done := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), ""), 0
		for p := range lex.Pieces(text) {
			if p.Start != done || p.End <= p.Start {
				t.Fatalf("%+v follows %d", p, done)
			}
			done = p.End
			for i := range p.Tokens {
				for item := range p.Tokens.Items(i) {
					if item.Value[len(item.Value)-1].End() > p.End {
						t.Fatalf("%+v leaves %+v", item, p)
					}
				}
			}
		}
		if done != len(text) {
			t.Fatalf("the pieces end at %d", done)
		}
	})
}
