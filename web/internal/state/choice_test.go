package state_test

import (
	"reflect"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
)

func TestMovingImpliesChanging(t *testing.T) {
	var d state.Document
	if d.SetNeeds(scenario.Needs{Moves: true}); !d.Scenario.Needs.Updates {
		t.Error("rows move and do not change")
	}
	if d.SetNeeds(scenario.Needs{Moves: true, Updates: false}); d.Scenario.Needs != (scenario.Needs{}) {
		t.Errorf("rows no longer change, and yet: %+v", d.Scenario.Needs)
	}
}

func TestAProofLeadsBackToAnUneditedLink(t *testing.T) {
	s, err := state.New(messages.English)
	if err != nil {
		t.Fatal(err)
	}
	mine := scenario.Scenario{Model: "select 1", Needs: scenario.Needs{Deletes: true}}
	s.OpenLink(scenario.Link{Scenario: mine, View: scenario.View{Show: "choose"}})
	s.ShowProof(scenario.Reason{Failure: &scenario.Failure{Scenario: scenario.Scenario{Model: "select 2"}, Pane: "merge"}})
	if _, open := s.Proof(); !open || s.Scenario.Model != "select 2" || !s.View.ShowsRows() {
		t.Fatalf("open %v, on %q, in %s", open, s.Scenario.Model, s.View.Mode)
	}
	s.CloseProof()
	if _, open := s.Proof(); open || !reflect.DeepEqual(s.Scenario, mine) || s.Link().View.Show != "choose" {
		t.Errorf("open %v, on %+v, in %s", open, s.Scenario, s.View.Mode)
	}
}
