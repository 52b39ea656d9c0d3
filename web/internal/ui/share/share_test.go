package share_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/workertest"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/increlab/increlab/web/internal/ui/sqlview"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const model = "{{ config(materialized='incremental', unique_key='id') }}\nselect id, '{{ var('used') }}' as v from {{ ref('sales') }}"

var withVars = scenario.Scenario{Model: model, Vars: scenario.Object{{Key: "used", Value: "a"}, {Key: "unused", Value: "secret"}}}

func mount(t *testing.T) *kittest.Page {
	t.Helper()
	page := kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return app.Elem("div").Body(share.Button(env), sqlview.Panes(env, s, sqlview.Slots{}), share.New(env, s))
	})
	page.Open(withVars)
	return page
}

func parsed(t *testing.T, text string) scenario.Link {
	t.Helper()
	link, problem := scenario.ParseLink(text[max(0, strings.Index(text, "#")):], messages.English)
	if problem != nil {
		t.Fatalf("%q: %v", text, problem)
	}
	return link
}

func TestClosedItAsksNothing(t *testing.T) {
	page := mount(t)
	page.Change(func(s *state.State) { s.Scenario.Model += " -- more" })
	if slices.Contains(page.Asked, "share") || page.Count("dialog") != 0 {
		t.Errorf("asked %v", page.Asked)
	}
}

func TestOpeningCopiesWhatTheSQLNeeds(t *testing.T) {
	for _, hover := range []bool{false, true} {
		page := mount(t)
		if hover {
			page.Fire("#share", kittest.Object{}, "mouseenter")
		}
		page.Click("#share")
		if inClick := page.State.Share.Copying == state.CopyDone; inClick != hover {
			t.Errorf("hover %v: copied during the click: %v", hover, inClick)
		}
		if vars := parsed(t, page.Clipboard).Scenario.Vars; len(vars) != 1 || page.Clipboard != page.Text("#share-text") || page.Count("#share-status.copied") != 1 {
			t.Errorf("hover %v: the link has %v, and the status is %q", hover, vars, page.Text("#share-status"))
		}
	}
}

func TestALinkPreparedBeforeAnEditIsNotCopied(t *testing.T) {
	page := mount(t)
	page.Fire("#share", kittest.Object{}, "mouseenter")
	page.Change(func(s *state.State) { s.Scenario.Model += " -- later" })
	page.Click("#share")
	if got := parsed(t, page.Clipboard).Scenario.Model; !strings.HasSuffix(got, "later") {
		t.Errorf("copied %q", got)
	}
}

func TestARefusedCopyIsNotCalledDone(t *testing.T) {
	page := mount(t)
	page.Refuses = true
	page.Fire("#share", kittest.Object{}, "focus")
	page.Click("#share")
	if status := page.Text("#share-status:not(.copied)"); !strings.Contains(status, "did not allow") {
		t.Errorf("the status is %q", status)
	}
}

func TestOptionsChangeTheLinkAndNotThePage(t *testing.T) {
	page := mount(t)
	page.Click("#share")
	page.Tick("#share-pane-append", false)
	page.Type("#share-theme", "dark")
	if page.Count("#share-status.copied") != 0 {
		t.Error("the changed link is said to be copied")
	}
	page.Click("#share-copy")
	if view := parsed(t, page.Clipboard).View; view.Theme != "dark" || len(view.Panes) == 0 || slices.Contains(view.Panes, "append") {
		t.Errorf("the link's view is %+v", view)
	}
	if page.State.View.Theme != "" || !page.State.Picked("append") {
		t.Errorf("the page's view is %+v", page.State.View)
	}
}

func TestAnIframeHasAStillUnlessTheToolsFail(t *testing.T) {
	codes := map[bool]string{}
	for _, works := range []bool{true, false} {
		page, tools := mount(t), workertest.Client().Transport
		page.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
			if works || verb != "export" {
				tools(place, verb, message, done)
			} else {
				done(nil, "load")
			}
		}
		page.Click("#share")
		page.Click("#share-tab-iframe")
		codes[works] = page.Text("#share-text")
	}
	if !strings.HasPrefix(codes[false], "<iframe") || len(codes[true]) <= len(codes[false]) || !reflect.DeepEqual(parsed(t, codes[true]), parsed(t, codes[false])) {
		t.Errorf("the codes are %v", codes)
	}
}

func TestAnAddressIsTrimmedOnceAndLater(t *testing.T) {
	page, opened := mount(t), "#"+scenario.Link{Scenario: withVars}.Fragment()
	var trimmer share.Trimmer
	var replaced []string
	for range 2 {
		trimmer.Follow(page.Host, opened, func(_, trimmed string) { replaced = append(replaced, trimmed) })
	}
	if slices.Contains(page.Asked, "share") {
		t.Error("it did not wait")
	}
	page.Wait(time.Second)
	if len(replaced) != 1 || len(parsed(t, replaced[0]).Scenario.Vars) != 1 {
		t.Errorf("replaced by %q", replaced)
	}
}

func TestAStatementIsSharedAloneUntilTheModelIsAdded(t *testing.T) {
	page := mount(t)
	page.Change(func(s *state.State) {
		s.Scenario.Inputs = []scenario.Input{{Ref: "sales", CSV: "id,day\n1,2025-06-01\n"}}
		s.Scenario.Config = "partition_by: {field: day}"
	})
	page.Click(`[data-pane="insert_overwrite"] .caption[data-actions~="overwrite"] .icon-share`)
	alone := parsed(t, page.Clipboard)
	if view := alone.View; !view.Bare || view.Statement != "merge" || view.Lang != "" || !slices.Equal(view.Panes, []string{"insert_overwrite"}) || alone.Scenario.Inputs[0].CSV != "" {
		t.Errorf("the link is %+v", alone)
	}
	page.Tick("#share-pane-merge", true)
	page.Tick("#share-model", true)
	page.Click("#share-copy")
	if link := parsed(t, page.Clipboard); link.View.Bare || link.Scenario.Inputs[0].CSV == "" {
		t.Errorf("with the model, the link is %+v", link)
	}
	if got, want := page.Text("#share-subject"), "The merge statement (merge, insert_overwrite), with the model."; got != want {
		t.Errorf("the dialog says %q", got)
	}
	page.Type("#share-statement", "")
	if view := parsed(t, page.Text("#share-text")).View; view.Statement != "" {
		t.Errorf("with every statement, the view is %+v", view)
	}
}

func TestRowsCannotBeSharedWithoutTheRows(t *testing.T) {
	page := mount(t)
	page.Change(func(s *state.State) {
		s.Scenario.Inputs, s.View.Mode = []scenario.Input{{Ref: "sales", CSV: "id\n1\n"}}, state.ModeRows
	})
	if page.Click("#piece-merge"); page.Count("#share-rows[disabled][checked]") != 1 || !parsed(t, page.Clipboard).View.Rows {
		t.Errorf("the link is %+v", parsed(t, page.Clipboard))
	}
}

func TestOnlyAFormThatHasALinkSaysWhatItGivesAway(t *testing.T) {
	page := mount(t)
	page.Serve = workertest.Client().Transport
	page.Click("#piece-merge")
	for form, hidden := range map[string]int{"link": 0, "markdown": 1} {
		if page.Click("#share-tab-" + form); page.Count("#share-holds[hidden]") != hidden {
			t.Errorf("%s says %q", form, page.Text("#share-holds"))
		}
	}
}
