package embed_test

import (
	"reflect"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/embed"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

func sameAddress() string { return "#v1=a" }

func TestTheGuardKeepsALockedDocumentFromEveryIntent(t *testing.T) {
	for name, intent := range map[string]kit.Intent{
		"typing":       func(s *state.State) { s.SetModel("select 1") },
		"pasting":      func(s *state.State) { s.WriteModel("select 1", true) },
		"YAML":         func(s *state.State) { s.SetYAML("unique_key: other") },
		"a var":        func(s *state.State) { s.SetVars(`{"days": 3}`) },
		"an input":     func(s *state.State) { s.SetKey(scenario.Input{Ref: "sales"}, "id") },
		"an example":   func(s *state.State) { _ = s.OpenExample(examples.Opening) },
		"a file":       func(s *state.State) { s.Open(scenario.Scenario{Model: "select 1"}) },
		"a witness":    func(s *state.State) { s.OpenWitness(scenario.Scenario{Model: "select 1"}) },
		"a reset":      func(s *state.State) { _ = s.Reset() },
		"another link": func(s *state.State) { s.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: "select 1"}}) },
	} {
		for _, view := range []scenario.View{{}, {ReadOnly: true}, {Bare: true}} {
			s, before := testkit.Must(state.New(messages.English))(t), scenario.Scenario{Model: model}
			s.OpenLink(scenario.Link{Scenario: before, View: view})
			// The second would get through if the first had undone the lock.
			embed.Guard(intent, sameAddress)(s)
			embed.Guard(intent, sameAddress)(s)
			if kept := reflect.DeepEqual(s.Scenario, before); kept != (view.ReadOnly || view.Bare) {
				t.Errorf("%s under %+v: kept %v", name, view, kept)
			}
		}
	}
}

func TestTheGuardLetsThroughTheRunSwitchAndANewAddress(t *testing.T) {
	page, address := mount(t, scenario.View{ReadOnly: true}), "#v1=a"
	guarded := func(intent kit.Intent) { page.Change(embed.Guard(intent, func() string { return address })) }
	guarded(func(s *state.State) {
		s.SetRunKind(state.FirstRun)
		s.Pin()
	})
	if s := page.State; s.RunKind() != state.FirstRun || s.View.Diff.Pin != nil {
		t.Errorf("the run is %s, and the pin %v", s.RunKind(), s.View.Diff.Pin)
	}
	guarded(func(s *state.State) {
		address = "#v1=b"
		s.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: model + " -- next"}, View: scenario.View{Bare: true}})
	})
	guarded(func(s *state.State) {
		s.SetRunKind(state.FirstRun)
		s.ShowRows()
	})
	if s := page.State; s.Scenario.Model != model+" -- next" || s.RunKind() != state.IncrementalRun || s.View.Mode != state.ModeSQL {
		t.Errorf("it shows %q, on the run %s, in the view %s", s.Scenario.Model, s.RunKind(), s.View.Mode)
	}
}

func TestALockedEmbedOffersNoChangeInAnyView(t *testing.T) {
	const changes = `#pitfall-fix, .switch-to, [data-adopt], [data-supply], [data-action=fix], [data-action=silence], #witness-fix, #add-rows, #undo-adoption,
		.diff-pinning:not([hidden]), #questions:not([disabled]), input[type=text]:not([readonly]), textarea`
	offered := 0
	for _, pitfall := range examples.Pitfalls()[:2] {
		failing, err := pitfall.Load()
		if err != nil {
			t.Fatal(err)
		}
		for _, view := range []scenario.View{{}, {Rows: true}, {Show: "probe"}, {Show: "cost"}, {Show: "choose"}, {Show: "across"}, {Diff: &scenario.Diff{}}} {
			page := mountLink(t, scenario.Link{Scenario: failing, View: view})
			offered += page.Count(changes)
			view.ReadOnly = true
			page.Change(func(s *state.State) { s.OpenLink(scenario.Link{Scenario: failing, View: view}) })
			if page.Count(changes) > 0 {
				t.Errorf("%s under %+v offers %q", pitfall.ID, view, page.Text(changes))
			}
		}
	}
	if offered == 0 {
		t.Error("the selector finds nothing in an editable embed either")
	}
}
