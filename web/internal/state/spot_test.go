package state

import (
	"reflect"
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

// openedOn opens a link, as far as its panes: a, the model's own, and b.
func openedOn(t *testing.T, view scenario.View) *State {
	t.Helper()
	s := opened(t)
	s.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: "a"}, View: view})
	s.FollowRows()
	s.Result.Accept(s.Scenario, scenario.Comparison{Panes: []scenario.Pane{{ID: "a", Own: true}, {ID: "b"}}})
	s.FollowRows()
	s.FollowTrace()
	return s
}

func TestALinkGivesBackWhereItOpened(t *testing.T) {
	for _, view := range []scenario.View{
		{Pane: "b"},
		{Rows: true, Run: 2},
		{Rows: true, Pane: "b", Run: 1, Step: 3},
		{Rows: true, Pane: "b", Proof: scenario.Proof{Pane: "b", Reason: "misses_moves"}},
		{Show: "probe"},
		{Show: "probe", Pane: "b", Event: "late_row"},
		{Show: "cost", Pane: "b", Unit: "bytes"},
		{Show: "choose", Tried: true},
		{Show: "across", Strategy: "merge", Pane: "on_snowflake", Table: true},
		{Show: "across", Tried: true},
	} {
		s := openedOn(t, view)
		if got := s.Link().View; !reflect.DeepEqual(got, view) {
			t.Errorf("%+v gives %+v", view, got)
		}
		if s.OpenLink(scenario.Link{Scenario: s.Scenario}); !reflect.DeepEqual(s.spot(), scenario.View{}) || s.Check.Run != 0 || s.View.SupportOpen {
			t.Errorf("%+v outlasts the next link", view)
		}
	}
}

func TestWhatALinkNamesWronglyFallsBack(t *testing.T) {
	for _, c := range [][2]scenario.View{
		{{Pane: "gone"}, {}},
		{{Rows: true, Pane: "gone", Step: 2}, {Rows: true}},
		{{Rows: true, Step: 2}, {Rows: true, Pane: "a", Step: 2}},
		{{Show: "probe", Event: "gone"}, {Show: "probe"}},
		{{Show: "across", Pane: "on_gone"}, {Show: "across"}},
	} {
		if got := openedOn(t, c[0]).Link().View; !reflect.DeepEqual(got, c[1]) {
			t.Errorf("%+v gives %+v", c[0], got)
		}
	}
	s := openedOn(t, scenario.View{Show: "across", Strategy: "gone"})
	s.AcceptAcross(s.ID, s.Scenario, scenario.Across{Strategy: "gone", Error: &scenario.Error{Code: unknownStrategy}})
	if s.View.Strategy != "" || s.Across.Error != nil {
		t.Errorf("the strategy is %q, with %v", s.View.Strategy, s.Across.Error)
	}
}

func TestOnlyAnEmbedsWayOutKeepsAPickedLanguage(t *testing.T) {
	s := openedOn(t, scenario.View{Lang: "ja", Statement: "merge", Bare: true, ReadOnly: true})
	if out := s.WayOut().View; !reflect.DeepEqual(out, scenario.View{Lang: "ja", Statement: "merge"}) || s.Link().View.Lang != "" {
		t.Errorf("the way out is %+v, and the link %+v", out, s.Link().View)
	}
	if s.OpenLink(scenario.Link{Scenario: s.Scenario}); s.WayOut().View.Lang != "" {
		t.Errorf("the way out is %+v", s.WayOut().View)
	}
}

func TestAPanesPieceHasItsOwnStepAlone(t *testing.T) {
	s := openedOn(t, scenario.View{Rows: true, Pane: "b", Run: 1, Step: 3})
	for id, step := range map[string]int{"a": 0, "b": 3} {
		want := scenario.View{Rows: true, Panes: []string{id}, Pane: id, Run: 1, Step: step, Bare: true}
		if got := s.ViewOf(Piece{Pane: id}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %+v", id, got)
		}
	}
}
