package state

import (
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/form"
)

const ownModel = "{{ config(materialized='incremental', unique_key='id') }}\nselect id, amount, day\nfrom {{ ref('stg_orders') }}\n"

func TestAPasteOverAnExampleTakesNothingButTheWarehouse(t *testing.T) {
	originals := []Document{}
	for _, example := range examples.All() {
		document, _ := exampleDocument(example.ID)
		originals = append(originals, document)
	}
	for _, pitfall := range examples.Pitfalls() {
		loaded, _ := pitfall.Load()
		originals = append(originals, newDocument(loaded))
	}
	for _, original := range originals {
		for _, wipeFirst := range []bool{false, true} {
			s := opened(t)
			if s.Replace(original); wipeFirst {
				s.WriteModel("", true)
			}
			pasted := strings.Replace(ownModel, "stg_orders", original.Scenario.Inputs[0].Ref, 1)
			s.WriteModel(pasted, true)
			if want := (scenario.Scenario{Adapter: original.Scenario.Adapter, Model: pasted}); !reflect.DeepEqual(s.Scenario, want) {
				t.Errorf("over %s: %+v", original.Name(), s.Scenario)
			}
			if s.GoBack(); !reflect.DeepEqual(s.Scenario, original.Scenario) || s.Edited() {
				t.Errorf("back to %s: %+v", original.Name(), s.Scenario)
			}
		}
	}
}

func TestOnlyAVersionOfAModelKeepsItsThings(t *testing.T) {
	const tables = "select id\nfrom shop.orders"
	for _, c := range []struct {
		before, text string
		version      bool
	}{
		{ownModel, strings.Replace(ownModel, "amount", "amount, tax", 1), true},
		{ownModel, "{{ config(unique_key='id') }} select * from {{ ref( \"stg_orders\" ) }} {# ref('old') #}", true},
		{ownModel, ownModel + "join {{ source('crm', 'customers') }} using (customer_id)", true},
		{ownModel, strings.Replace(ownModel, "stg_orders", "stg_refunds", 1), false},
		{ownModel, "select name, count(*) n from {{ ref('people') }} join {{ ref('stg_orders') }} using (person) group by 1", false},
		{ownModel, tables, false},
		{tables, tables + " where id > 0", true},
		{tables, "select id\nfrom shop.refunds", false},
	} {
		for _, wipeFirst := range []bool{false, true} {
			b := openTab(newMemory(), newMemory())
			b.Open(scenario.Scenario{Model: c.before, Columns: []scenario.Column{{Name: "id"}}, Answers: []scenario.Answer{{Columns: []scenario.Column{{Name: "n"}}, Rows: [][]any{}}}})
			b.SetField(form.Field{Key: "unique_key"}, "day")
			if wipeFirst {
				b.WriteModel("", true)
				b.drafts.Save()
				b = b.reloaded()
			}
			b.WriteModel(c.text, true)
			if s := b.Scenario; s.Model != c.text || len(s.Columns)+len(s.Answers)+len(s.Override) != map[bool]int{true: 3}[c.version] {
				t.Errorf("%+v, wiped %v: %+v", c, wipeFirst, s)
			}
		}
	}
}

func TestTypingAnotherRefStaysInTheDocument(t *testing.T) {
	s := opened(t)
	s.WriteModel(ownModel, true)
	id := s.ID
	for _, ref := range []string{"ref('", "ref('b", "ref('b')"} {
		s.WriteModel(strings.Replace(ownModel, "ref('stg_orders')", ref, 1), false)
	}
	if s.ID != id {
		t.Error("typing started a document")
	}
}

func TestAPasteCanKeepTheLastModelsThingsAfterAll(t *testing.T) {
	b := openTab(newMemory(), newMemory())
	b.Scenario.Macros = "mine"
	b.WriteModel(ownModel, true)
	b.drafts.Save()
	b.KeepThings()
	b.drafts.Save()
	if b = openTab(b.shared, newMemory()); b.Scenario.Model != ownModel || b.Scenario.Macros != "mine" || len(b.Kept) > 0 {
		t.Errorf("got %+v, and %q", b.Scenario, b.keptModels())
	}
}

func TestAPasteWhileThePageLoadsStartsADocument(t *testing.T) {
	s := opened(t)
	if err := s.TakeEarlyTyping(ownModel, "", "mine", false); err != nil {
		t.Fatal(err)
	}
	if want := (scenario.Scenario{Model: ownModel, Macros: "mine"}); !reflect.DeepEqual(s.Scenario, want) || s.History == "" {
		t.Errorf("got %+v", s.Document)
	}
}

func TestABrokenModelHasNothingOfTheLastOnesResult(t *testing.T) {
	s := opened(t)
	last := s.asking()
	answer := scenario.Comparison{Panes: []scenario.Pane{{ID: "merge"}}, Config: scenario.Object{}.With("unique_key", "id")}
	s.Accept(last, answer)
	s.Open(scenario.Scenario{Model: "{{"})
	if s.Accept(last, answer); len(s.Config()) > 0 || !s.Result.Stale {
		t.Errorf("before its answer, the config is %v", s.Config())
	}
	s.Accept(s.asking(), scenario.Comparison{Error: &scenario.Error{}})
	if len(s.Config())+len(s.Result.Comparison.Panes) > 0 {
		t.Errorf("got %+v", s.Result)
	}
}

func TestTheWayBackPassesOverUneditedProjectModels(t *testing.T) {
	s := opened(t)
	s.SetModel("mine")
	for range 3 {
		s.OpenImport(scenario.Import{Scenario: scenario.Scenario{Model: "picked"}})
	}
	if s.GoBack(); s.Scenario.Model != "mine" || s.CanGoBack() {
		t.Errorf("went back to %q", s.Scenario.Model)
	}
}
