package tools

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

func TestAProjectsCommentSilencesItsListAndItsOpenedModels(t *testing.T) {
	const code = "append_window_overlaps"
	for named, warnings := range map[string]int{code: 0, "append_overlaps": 1} {
		server := worker.Server{}
		ServeProject(server).Take(fstest.MapFS{
			"dbt_project.yml": {Data: []byte("name: shop\n# increlab: ignore " + named)},
			"models/m.sql":    {Data: []byte("{{ config(materialized='incremental') }} select id, day from trips {% if is_incremental() %} where day >= current_date - 3 {% endif %}")},
		}, ".", nil)
		client := &worker.Client{Transport: func(_ worker.Place, verb string, message []byte, done func([]byte, string)) {
			done(server.Respond(verb, message), "")
		}}
		var reviewed worker.Reviewed
		var imported scenario.Import
		worker.Review.Ask(client, "", worker.ModelRequest{Model: "m"}, messages.English, func(got worker.Reviewed, _ messages.Text) { reviewed = got })
		worker.Import.Ask(client, "", worker.ModelRequest{Model: "m"}, messages.English, func(got scenario.Import, _ messages.Text) { imported = got })
		if reviewed.Error != nil || reviewed.Label == "" || reviewed.Warnings != warnings {
			t.Errorf("%s: the list has %+v", named, reviewed)
		}
		found := false
		for _, pane := range core.Compare(imported.Scenario, core.Options{}).Panes {
			for _, finding := range pane.Findings {
				found = found || finding.Code == code
			}
		}
		if said := strings.Contains(strings.Join(imported.Notes, " "), named); found != (warnings > 0) || said != found {
			t.Errorf("%s: found is %v, and the notes are %q", named, found, imported.Notes)
		}
	}
}
