package gallery_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func TestAPitfallOpensOnItsRowsAndADoubleClickFixesItOnce(t *testing.T) {
	page := kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return app.Elem("div").Body(gallery.Note(env, s), gallery.New(env, s))
	})
	page.Change(kit.OpenDialog(gallery.ID))
	page.Click("[data-pitfall=overlap]")
	if page.Count("#gallery") != 0 || page.State.View.Mode != state.ModeRows {
		t.Fatalf("the view is %+v", page.State.View)
	}
	for _, click := range []struct {
		inARow int
		fixed  bool
	}{{1, true}, {2, true}, {1, false}} {
		page.Fire("#pitfall-fix", kittest.Object{"detail": click.inARow}, "click")
		if fixed := strings.Contains(page.State.Scenario.Model, "unique_key"); fixed != click.fixed {
			t.Errorf("%+v: fixed %v", click, fixed)
		}
	}
}

func TestAPitfallOpensOnTheCurrentWarehouseWhereItApplies(t *testing.T) {
	page := kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return app.Elem("div").Body(gallery.Note(env, s), gallery.New(env, s))
	})
	for id, adapter := range map[string]string{"late_row": "postgres", "static_list": ""} {
		page.Open(scenario.Scenario{Adapter: "postgres", Model: "select 1"})
		page.Change(kit.OpenDialog(gallery.ID))
		button := "[data-pitfall=" + id + "]"
		if marked := strings.Contains(page.Text(button), "Opens on BigQuery"); marked != (adapter == "") {
			t.Errorf("%s reads %q", id, page.Text(button))
		}
		if page.Click(button); page.State.Scenario.Adapter != adapter || page.Count("#pitfall-fix") != 1 {
			t.Errorf("%s opens on %q", id, page.State.Scenario.Adapter)
		}
	}
}
