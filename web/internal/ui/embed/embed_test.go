package embed_test

import (
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/embed"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const model = "{{ config(materialized='incremental', unique_key='id') }}\nselect id from {{ ref('sales') }}"

func mount(t *testing.T, view scenario.View) *kittest.Page {
	t.Helper()
	return mountLink(t, scenario.Link{Scenario: scenario.Scenario{Name: "sales", Model: model, Macros: "{# none #}"}, View: view})
}

func mountLink(t *testing.T, link scenario.Link) *kittest.Page {
	t.Helper()
	page := kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return embed.New(kit.NewEnv(env.Host, &s.View, true), s)
	})
	page.Change(func(s *state.State) { s.OpenLink(link) })
	return page
}

func TestItHasATabForEachPaneOfTheLink(t *testing.T) {
	page := mount(t, scenario.View{Panes: []string{"append", "merge"}})
	if page.Count(".panes-2 .embed-tabs li") != 2 || page.Text("h2") != "sales.sql" || page.Count(".embed-unseen li") != 1 {
		t.Errorf("it shows %q", page.Text(".embed"))
	}
	page.Click(`[data-strategy="append"] button`)
	if page.Attr(`[data-strategy="append"] button`, "aria-current") != "true" {
		t.Error("the tab was not chosen")
	}
}

func TestADamagedLinkShowsOnlyItsMessage(t *testing.T) {
	page := mount(t, scenario.View{})
	page.Change(func(s *state.State) {
		s.Notice = state.Notice{Title: messages.New("draft.link_refused"), Detail: func(messages.Language) string { return "cut off" }}
	})
	if !strings.Contains(page.Text("#notices"), "cut off") || page.Count("[data-editor], #view, a, button") != 0 {
		t.Errorf("it shows %q", page.Text(".embed"))
	}
}

func TestTheWayOutFollowsEditsOnceTheyPause(t *testing.T) {
	page := mount(t, scenario.View{ReadOnly: true})
	way := func() scenario.Link {
		link, _ := scenario.ParseLink(strings.TrimPrefix(page.Attr("#open-playground", "href"), "index.html"), messages.English)
		return link
	}
	page.Wait(time.Second)
	page.Change(func(s *state.State) { s.SetModel(model + " -- one") })
	if way().Scenario.Model != model {
		t.Error("a keystroke packed the link")
	}
	page.Wait(time.Second)
	if link := way(); !strings.HasSuffix(link.Scenario.Model, "one") || link.View.ReadOnly {
		t.Errorf("after a pause, it leads to %+v", link)
	}
	page.Change(func(s *state.State) { s.SetModel(model + " -- two") })
	page.Fire("#open-playground", kittest.Object{}, "pointerdown")
	if got := way().Scenario.Model; !strings.HasSuffix(got, "two") {
		t.Errorf("a click leads to %q", got)
	}
}
