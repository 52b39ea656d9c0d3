package state

import (
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/workertest"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/form"
)

func readTexts(s *State) {
	for reading, waits := s.NextReading(); waits; reading, waits = s.NextReading() {
		worker.Paste.Ask(workertest.Client(), "", reading.Request, s.View.Language, func(answer worker.PasteAnswer, _ messages.Text) { s.AcceptReading(reading, answer) })
	}
}

func TestAnUnreadableTextIsKeptAndNotUsed(t *testing.T) {
	s, slot := opened(t), Slot{Kind: ModelColumns}
	for _, text := range []string{"id int", "id int\nb strng"} {
		s.Type(slot, text)
		readTexts(s)
	}
	restored, err := readRecord("id", s.record())
	s.Document = restored
	readTexts(s)
	text, problem := s.Text(slot)
	if err != nil || text != "id int\nb strng" || problem == nil || problem.Line != 2 || SpellColumns(s.Scenario.Columns) != "id INT64" {
		t.Errorf("got %q, %v, %v", text, problem, s.Scenario.Columns)
	}
	s.Scenario.Columns = []scenario.Column{{Name: "a b"}}
	if text, problem := s.Text(slot); text != "`a b`" || problem != nil {
		t.Errorf("after a change from elsewhere, got %q, %v", text, problem)
	}
}

func TestALateReadingIsDropped(t *testing.T) {
	s, slot := opened(t), Slot{Kind: ModelColumns}
	s.Type(slot, "a")
	late, _ := s.NextReading()
	s.Type(slot, "ab")
	s.AcceptReading(late, workertest.Ask(worker.Paste, late.Request))
	if text, _ := s.Text(slot); text != "ab" || s.Scenario.Columns != nil {
		t.Errorf("got %q, %v", text, s.Scenario.Columns)
	}
}

func TestWhatIsSuppliedCanBeTakenAway(t *testing.T) {
	s := opened(t)
	s.Open(scenario.Scenario{Model: "select 1", Macros: "{# mine #}\n"})
	texts := []string{"{% macro b() %}2{% endmacro %}", "{% macro a() %}1{% endmacro %}", "[1]", "007", "n\n1", "a, b"}
	needs := []scenario.Missing{
		{Kind: scenario.MissingMacro, Name: "pkg.b"}, {Kind: scenario.MissingMacro, Name: "a"}, {Kind: scenario.MissingVar, Name: "v"},
		{Kind: scenario.MissingEnv, Name: "E"}, {Kind: scenario.MissingAnswer, Index: 1, SQL: "select 1"}, {Kind: scenario.MissingColumns},
	}
	for i, m := range needs {
		s.Supply(m, "{")
		s.Supply(m, texts[i])
	}
	readTexts(s)
	want := `{"model":"select 1","macros":"{# mine #}\n` + texts[1] + `\n{# increlab: package pkg #}\n` + texts[0] + `\n","vars":{"v":[1]},"env":{"E":"007"},` +
		`"columns":[{"name":"a"},{"name":"b"}],"answers":[{"columns":[{"name":"n","type":"INT64"}],"rows":[["1"]],"sql":"select 1"}]}`
	if got := spellJSON(s.Scenario, ""); got != want || len(s.Needs()) != len(needs) {
		t.Errorf("got %s", got)
	}
	for i, m := range needs {
		if got := s.NeedText(m); got != texts[i] {
			t.Errorf("%q is shown as %q", texts[i], got)
		}
		s.Supply(m, "")
	}
	if readTexts(s); s.Edited() || len(s.Needs()) > 0 {
		t.Errorf("there remains %s", spellJSON(s.Scenario, ""))
	}
}

func TestBrokenVarsAreNotReplaced(t *testing.T) {
	s := opened(t)
	s.SetVars(`{"a": `)
	if s.Supply(scenario.Missing{Kind: scenario.MissingVar, Name: "b"}, "1"); s.Vars.Text != `{"a": ` {
		t.Errorf("the vars became %q", s.Vars.Text)
	}
}

func TestADescribedTableOutlastsTheSwitches(t *testing.T) {
	s, slot := opened(t), Slot{Kind: ExistingColumns}
	const ddl = "create table t (d date) partition by d"
	s.SetExistingKind(DescribedTable)
	s.Type(slot, ddl)
	readTexts(s)
	s.SetExistingField(form.Field{Key: "cluster_by", Kind: form.NameOrNames}, "d")
	want := *s.Scenario.Existing
	if len(want.PartitionBy) == 0 || len(want.ClusterBy) != 1 {
		t.Fatalf("got %+v", want)
	}
	s.SetExistingKind(ExistingView)
	s.SetRunKind(FirstRun)
	s.Document, _ = readRecord("id", s.record())
	if s.SetRunKind(FullRefresh); s.ExistingKind() != ExistingView {
		t.Errorf("the switch came back to %q", s.ExistingKind())
	}
	s.SetExistingKind(DescribedTable)
	if text, _ := s.Text(slot); text != ddl || !reflect.DeepEqual(*s.Scenario.Existing, want) {
		t.Errorf("got %q, %+v", text, s.Scenario.Existing)
	}
}

func TestAnAdoptionIsUndoneWhole(t *testing.T) {
	s := opened(t)
	if err := s.OpenExample(examples.EveryStrategy); err != nil {
		t.Fatal(err)
	}
	asked := s.Scenario
	answer := workertest.Ask(worker.Edit, worker.EditRequest{Scenario: asked, Set: scenario.Object{}.With("incremental_strategy", "microbatch")})
	if !s.Adopt(asked, answer) || !strings.Contains(s.Scenario.Model, "'microbatch'") {
		t.Fatalf("got %s", s.Scenario.Model)
	}
	if s.Adopt(asked, answer) {
		t.Error("an answer for an older scenario was taken")
	}
	if s.UndoAdoption(); s.Edited() {
		t.Errorf("there remains %s", spellJSON(s.Scenario, ""))
	}
}

func TestEveryAssumptionIsWrittenOrSupplied(t *testing.T) {
	s := opened(t)
	s.Open(scenario.Scenario{Model: `{{ config(materialized='incremental', cluster_by=clusters()) }}
		select * from {{ ref('a') }} {% if var('v') > 1 %} where {{ env_var('E') }} {% endif %}`})
	s.Result.Accept(s.Scenario, core.Compare(s.Scenario, core.Options{}))
	leads := map[string]string{}
	for _, pane := range s.Result.Comparison.Panes {
		for _, a := range pane.Assumptions {
			if m, found := s.NeedBehind(a); !Adoptable(pane, a) {
				if leads[a.Code] = m.Name; !found {
					t.Errorf("%s leads nowhere", a.Code)
				}
			}
		}
	}
	for code, want := range map[string]string{"branch": "v", "missing_env": "E", "unknown_config": "clusters", "unique_key": "a", "columns": "a"} {
		if leads[code] != want {
			t.Errorf("%s leads to %q", code, leads[code])
		}
	}
}
