package project_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/tools"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/project"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const (
	keyed    = "{{ config(materialized='incremental', unique_key='id') }} select id, day from raw.orders"
	repeats  = "{{ config(materialized='incremental') }} select id, day from raw.orders"
	profiles = `shop: {target: dev, outputs: {
  dev: {type: bigquery, project: p, dataset: dev_set},
  prod: {type: snowflake, database: d, schema: prod_set, password: hunter2}}}`
)

// shop is the page, with Workers that read a project and take their verdicts from a table.
type shop struct {
	*kittest.Page
	// failures are by verb. While held is not nil, the survey's requests wait in it.
	failures map[string]string
	held     []func()
}

func open(t *testing.T, texts map[string]string) *shop {
	t.Helper()
	files := fstest.MapFS{"dbt_project.yml": {Data: []byte("name: shop\nprofile: shop\nmodel-paths: [.]")}}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	server, searched := worker.Server{}, ""
	tools.ServeProject(server).Take(files, ".", nil)
	worker.SearchAside.Handle(server, func(request worker.SearchRequest, _ messages.Language) struct{} {
		searched = request.Scenario.Name
		return struct{}{}
	})
	worker.Tally.Handle(server, func(struct{}, messages.Language) worker.Tallied {
		if searched == "z_wrong" {
			return worker.Tallied{Outcome: worker.Fails, Label: "wrong", Broken: 1, Lines: []string{"Row 3 is lost."}}
		}
		return worker.Tallied{Outcome: worker.Held, Label: "held"}
	})
	page := &shop{failures: map[string]string{}, Page: kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return app.Elem("div").Body(project.Button(env, s.Project.Glance != nil), app.Elem("div").Body(project.New(env, s)))
	})}
	screen := page.Serve
	page.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		answer := func() { done(server.Respond(verb, message), page.failures[verb]) }
		switch {
		case place == worker.Screen:
			screen(place, verb, message, done)
		case place == worker.Survey && page.held != nil:
			page.held = append(page.held, answer)
		default:
			answer()
		}
	}
	return page
}

func (s *shop) list() *shop {
	s.Change(project.Open(s.Host))
	s.Wait(time.Second)
	return s
}

func (s *shop) release() {
	s.Change(func(*state.State) {
		held := s.held
		s.held = nil
		for _, answer := range held {
			answer()
		}
	})
}

func (s *shop) names() string {
	var names []string
	for i := range s.Count(".project-model") {
		names = append(names, s.Text(fmt.Sprintf("#project-models li:nth-child(%d) b", i+1)))
	}
	return strings.Join(names, " ")
}

func models() map[string]string {
	return map[string]string{
		"profiles.yml": profiles, "a_fine.sql": keyed, "b_view.sql": "select 1", "c_broken.sql": "{% if %}", "d_repeats.sql": repeats, "z_wrong.sql": keyed,
	}
}

func TestTheWorstComeFirstAndKeepTheirResults(t *testing.T) {
	page := open(t, models()).list()
	if names := page.names(); names != "z_wrong c_broken d_repeats a_fine b_view" {
		t.Errorf("the order is %s", names)
	}
	if page.Click(".project-results"); !strings.Contains(page.Text(".project-account"), "Row 3 is lost.") {
		t.Errorf("the account is %q", page.Text(".project-account"))
	}
	if page.Click("#project-with-warnings"); page.names() != "d_repeats" {
		t.Errorf("those with warnings are %s", page.names())
	}
	page.Click("#project-all")
	page.Type("#project-search", "FINE")
	page.Fire("#project-search", kittest.Object{"key": "Enter", "id": "project-search"}, "keydown")
	if page.State.Name() != "a_fine" || page.Count("#project") != 0 {
		t.Fatalf("%s is on show, under %q", page.State.Name(), page.State.View.Dialog)
	}
	page.Asked = nil
	if page.Click("#project-list"); page.names() != "a_fine" || page.Text(".standing-good") != "held" || len(page.Asked) > 0 {
		t.Errorf("the list came back as %s, having asked %v", page.names(), page.Asked)
	}
}

func TestAResultMovesNoRowUntilTheListIsArranged(t *testing.T) {
	page := open(t, models())
	page.held = []func(){}
	before := page.list().names()
	if page.release(); page.names() != before || page.Count(".standing-waiting") > 0 || page.Attr("#project-sort", "aria-disabled") != "false" {
		t.Errorf("%s became %s", before, page.names())
	}
	if page.Click("#project-sort"); !strings.HasPrefix(page.names(), "z_wrong") {
		t.Errorf("the order is %s", page.names())
	}
}

func TestTheSurveyGivesWayPausesAndEndsWithItsProject(t *testing.T) {
	for name, c := range map[string]struct {
		act    func(*shop)
		goesOn bool
	}{
		"an edit": {func(s *shop) { s.Change(func(s *state.State) { s.Scenario.Model += " " }) }, true},
		"a pause": {func(s *shop) { s.Click("#project-pause") }, false},
		"closing": {func(s *shop) { s.Click("#project-close") }, false},
	} {
		page := open(t, models())
		page.held = []func(){}
		c.act(page.list())
		if page.release(); slices.Contains(page.Asked, "tally") {
			t.Errorf("it went on at once after %s", name)
		}
		if page.Wait(time.Second); slices.Contains(page.Asked, "tally") != c.goesOn {
			t.Errorf("a second after %s, it had asked %v", name, page.Asked)
		}
	}
}

func TestAFailureIsNeverAPass(t *testing.T) {
	page := open(t, map[string]string{"profiles.yml": profiles, "a.sql": keyed, "b.sql": keyed})
	page.failures = map[string]string{"review": "crash", "search": "download", "tally": "timeout", "import": ""}
	if page.list(); page.Count(".project-foot .note-error") != 1 || page.Text("#project-pause") != "Resume" || page.Count(".standing-waiting") != 2 {
		t.Fatalf("without an engine, it shows %q", page.Text("#project"))
	}
	page.failures["search"] = ""
	page.Click("#project-pause")
	if page.Wait(time.Second); page.Count(".standing-unknown") != 4 || page.Text("#project-untried b") != "2" {
		t.Errorf("after crashes, it shows %q", page.Text("#project"))
	}
	page.failures["import"] = "crash"
	if page.Click(".project-model"); page.Count("#project-status .note-error") != 1 {
		t.Errorf("the status is %q", page.Text("#project-status"))
	}
	page.failures["import"] = ""
	if page.Click(".project-model"); page.State.Name() != "a" {
		t.Errorf("%s is on show", page.State.Name())
	}
}

func TestTheWarehouseIsAskedForAndNeverAssumed(t *testing.T) {
	page := open(t, map[string]string{"a.sql": keyed}).list()
	if page.names() != "" || !strings.Contains(page.Text("#project-status"), "Which warehouse") || slices.Contains(page.Asked, "review") {
		t.Fatalf("it shows %q, having asked %v", page.Text("#project"), page.Asked)
	}
	page.Type("#project-warehouse", "postgres")
	if page.Click(".project-model"); page.State.Scenario.Adapter != "postgres" {
		t.Errorf("the model is on %q", page.State.Scenario.Adapter)
	}
}

func TestATargetAProfileAndVariablesAreChosen(t *testing.T) {
	page := open(t, map[string]string{"a.sql": keyed + " where day > '{{ env_var('SINCE') }}'"}).list()
	page.Fire("#profiles-input", kittest.Object{"files": kittest.Object{"0": kittest.Object{"name": "profiles.yml"}}}, "change")
	page.Change(func(*state.State) { page.GlueCalls["readFile"][1].(kit.Once)([]app.Value{kittest.ValueOf(profiles)}) })
	page.Type("#project-env", "SINCE=2024\nTOKEN hunter2")
	if page.Click("#project-env-apply"); page.Count("#project-status .note-error") != 1 || strings.Contains(page.Text("#project-status"), "hunter2") {
		t.Errorf("a bad line gives %q", page.Text("#project-status"))
	}
	page.Type("#project-env", "SINCE=2024\nTOKEN=hunter2")
	page.Click("#project-env-apply")
	page.Type("#project-target", "prod")
	if page.Wait(time.Second); !strings.Contains(page.Text(".project-results"), "held") {
		t.Errorf("the results are %q", page.Text(".project-results"))
	}
	page.Click(".project-model")
	saved, _ := json.Marshal(page.State.Scenario)
	if text := string(saved); !strings.Contains(text, "prod_set") || !strings.Contains(text, `"SINCE":"2024"`) || strings.Contains(text, "hunter2") {
		t.Errorf("the scenario is %s", text)
	}
}

func TestALongListIsDrawnAPageAtATime(t *testing.T) {
	files := map[string]string{"profiles.yml": profiles}
	for i := range 45 {
		files[fmt.Sprintf("m%d.sql", i)] = "select 1"
	}
	page := open(t, files).list()
	if count := page.Count(".project-model"); count != 40 {
		t.Errorf("%d rows are drawn", count)
	}
	if page.Click(".project-more"); page.Count(".project-model") != 45 || page.Count(".project-more") != 0 {
		t.Errorf("%d rows are drawn", page.Count(".project-model"))
	}
}
