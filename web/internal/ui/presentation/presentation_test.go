package presentation_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/presentation"
)

const model = "{{ config(materialized='incremental', unique_key='id') }}\nselect id, sold_on from {{ ref('sales') }}"

func present(t *testing.T, panes ...string) *kittest.Page {
	t.Helper()
	page := kittest.Mount(t, presentation.New)
	page.Change(func(s *state.State) {
		s.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: model}, View: scenario.View{Panes: panes}})
	})
	if page.Count("dialog") != 0 {
		t.Error("it is drawn while closed")
	}
	page.Change((*state.State).PresentView)
	return page
}

func TestItStartsOnTheModelsOwnPaneAndEndsOnAStandIn(t *testing.T) {
	page := present(t)
	if title := page.Text("#slide-title b"); title != "merge" || page.Count(".mark-own") != 1 || !strings.Contains(page.Text(".sql"), "merge into") {
		t.Errorf("it starts on %q", page.Text(".slide"))
	}
	page.Press("#slide", "End")
	if page.Count(".note-refusal") != 1 {
		t.Errorf("it ends on %q", page.Text(".slide"))
	}
}

func TestEachDocumentAndViewResumesAtItsOwnSlide(t *testing.T) {
	page := present(t)
	page.Press("#slide", " ")
	for _, step := range []struct {
		change kit.Intent
		want   string
	}{
		{func(s *state.State) { s.View.Mode = state.ModeCost }, "1 /"},
		{func(s *state.State) { s.View.Mode = state.ModeSQL }, "2 /"},
		{func(s *state.State) { s.SetModel(model + " -- edited") }, "2 /"},
		{func(s *state.State) { s.Open(scenario.Scenario{Model: model}) }, "1 /"},
	} {
		page.Click("#present-exit")
		page.Change(step.change)
		page.Change((*state.State).PresentView)
		if position := page.Text("#present-position"); !strings.HasPrefix(position, step.want) {
			t.Errorf("it opens again at %s, want %s", position, step.want)
		}
	}
}

func TestAWarningIsOnEverySlideOfItsPane(t *testing.T) {
	page := present(t)
	page.Change(func(s *state.State) {
		s.SetModel("{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day'}) }}\n" +
			"select id, day, loaded_at from {{ ref('sales') }} {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}")
	})
	statements := 0
	for ; page.Attr(`[aria-current="true"]`, "data-chapter") == "insert_overwrite"; statements++ {
		if page.Count(".note-finding-warning") == 0 || page.Count(".statement") != 1 {
			t.Errorf("the slide is %q", page.Text("#slide"))
		}
		page.Click("#present-next")
	}
	if statements < 4 {
		t.Errorf("the script has %d slides", statements)
	}
}

func TestALinksPanesComeInItsOrder(t *testing.T) {
	page := present(t, "append", "merge")
	if page.Count("[data-chapter]") != 2 || page.Attr("[data-chapter]", "data-chapter") != "append" {
		t.Errorf("the chapters are %q", page.Text("nav"))
	}
	page.Click("#present-next")
	if title := page.Text("#slide-title b"); title != "merge" {
		t.Errorf("the next is %q", title)
	}
}

func TestOldSQLIsSaidToBeOld(t *testing.T) {
	page := present(t)
	page.Change(func(s *state.State) { s.SetModel("{% if %}") })
	if note := page.Text(".slide .note-error"); !strings.Contains(note, "last good SQL") {
		t.Errorf("the note says %q", note)
	}
}
