package present

import (
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"pgregory.net/rapid"
)

func TestStatementsKeepTheirCommentsAndSpans(t *testing.T) {
	const sql = "set @@x = 1;\n\ncreate table t as (\n  select 'あ;'\n);\n\n-- Tidy up.\ndrop table t"
	span := func(in, text string, kind scenario.SpanKind, name string) scenario.Span {
		return scenario.Span{Start: strings.Index(in, text), End: strings.Index(in, text) + len(text), Kind: kind, Name: name}
	}
	const create, drop = "create table t as (\n  select 'あ;'\n)", "-- Tidy up.\ndrop table t"
	got := Statements(scenario.Step{SQL: sql, Spans: []scenario.Span{
		span(sql, create, scenario.SpanStatement, "create"), span(sql, "select 'あ;'", scenario.SpanModel, ""), span(sql, "drop table t", scenario.SpanStatement, "drop"),
	}})
	want := []Statement{
		{"", "set @@x = 1;", nil, strings.Index(sql, "set @@x")},
		{"create", create + ";", []scenario.Span{span(create, create, scenario.SpanStatement, "create"), span(create, "select 'あ;'", scenario.SpanModel, "")}, strings.Index(sql, create)},
		{"drop", drop, []scenario.Span{span(drop, "drop table t", scenario.SpanStatement, "drop")}, strings.Index(sql, drop)},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestStatementsLoseOnlyWhiteSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step := scenario.Step{SQL: rapid.StringMatching(`[ab;\- \n]{0,30}`).Draw(t, "sql")}
		for range rapid.IntRange(0, 4).Draw(t, "spans") {
			offset := rapid.IntRange(-1, len(step.SQL)+1)
			step.Spans = append(step.Spans, scenario.Span{Start: offset.Draw(t, "start"), End: offset.Draw(t, "end"), Kind: scenario.SpanStatement})
		}
		var shown []string
		for _, part := range Statements(step) {
			shown = append(shown, strings.Fields(part.SQL)...)
		}
		if got, want := strings.Join(shown, " "), strings.Join(strings.Fields(step.SQL), " "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
