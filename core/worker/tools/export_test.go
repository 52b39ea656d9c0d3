//go:build cgo

package tools

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/worker"
)

type countingEngine struct {
	core.Engine
	queries int
}

func (e *countingEngine) Query(sql string) ([][]*string, error) {
	e.queries++
	return e.Engine.Query(sql)
}

func TestAGridIsSearchedForOnlyOnceInEachLanguage(t *testing.T) {
	engine := &countingEngine{Engine: testkit.Open(t, duckdb.Open)}
	server, asked := New(engine), worker.Place("")
	client := &worker.Client{Transport: func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		asked = place
		done(server.Respond(verb, message), "")
	}}
	onScreen := scenario.Probed{Events: []scenario.EventResult{{Event: scenario.Ordinary, Verdict: scenario.Holds, Label: "as on screen"}}}
	request := worker.ExportRequest{Format: "markdown", Found: &worker.Found{Searched: worker.Searched{Probed: onScreen, Done: true}, Language: messages.English}}
	request.Scenario.Model = "{{ config(materialized='incremental', unique_key='id') }} select id, day from {{ ref('orders') }}"
	request.View = scenario.View{Show: "probe", Panes: []string{"merge"}}
	export := func() (text string, searched bool) {
		before := engine.queries
		request.Verb(messages.English).Ask(client, "", request, messages.English, func(answer scenario.Export, _ messages.Text) { text = answer.Text })
		return text, engine.queries > before
	}
	if text, searched := export(); searched || asked != worker.Tools || !strings.Contains(text, "as on screen") {
		t.Errorf("what the page had found was asked of %s, and gave\n%s", asked, text)
	}
	request.View.Lang = "ja"
	if text, searched := export(); !searched || asked != worker.Rows || text == "" || strings.Contains(text, "as on screen") {
		t.Errorf("the other language was asked of %s, and gave\n%s", asked, text)
	}
	request.Format = "svg"
	if text, searched := export(); searched || text == "" {
		t.Errorf("another format searched again, or gave nothing")
	}
}
