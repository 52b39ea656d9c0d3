package core_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// embedded gives the link that an embed's address opens, and its still as JSON.
func embedded(t *testing.T, link scenario.Link) (scenario.Link, string) {
	t.Helper()
	result := core.Export(link, core.ExportOptions{Format: "embed", Site: "https://example.com/lab"})
	payload, found := strings.CutPrefix(result.Text, "https://example.com/lab/embed.html#v1=")
	opened, failure := scenario.ParseLink(result.Text, messages.English)
	if !found || failure != nil || result.Error != nil {
		t.Fatalf("got %+v, %v", result, failure)
	}
	packed := testkit.Must(base64.RawURLEncoding.DecodeString(payload))(t)
	var whole struct{ Still json.RawMessage }
	testkit.Check(t, json.Unmarshal(testkit.Must(io.ReadAll(flate.NewReader(bytes.NewReader(packed))))(t), &whole))
	return opened, string(whole.Still)
}

func TestAnEmbedsAddressHasAStillOfItsPieceAndOpensAsItsLink(t *testing.T) {
	link := scenario.Link{
		Scenario: scenario.Scenario{Model: exportedModel},
		View:     scenario.View{Panes: []string{"insert_overwrite", "append"}, Statement: "merge", Bare: true, Lang: "ja"},
	}
	opened, still := embedded(t, link)
	if !reflect.DeepEqual(opened, link) {
		t.Errorf("it opens %+v", opened)
	}
	for text, want := range map[string]bool{`"lang":"ja"`: true, "▸": true, "when not matched by source": true, `"tone":"refusal"`: true, "drop table": false, "microbatch": false} {
		if strings.Contains(still, text) != want {
			t.Errorf("%q should be there: %v, in %s", text, want, still)
		}
	}
}

func TestAStillHoldsNothingThatShareWithholds(t *testing.T) {
	s := scenario.Scenario{
		Model: exportedModel + "\nwhere token = '{{ env_var('DBT_ENV_SECRET_TOKEN') }}'",
		Env:   scenario.Object{{Key: "DBT_ENV_SECRET_TOKEN", Value: "hunter2"}}, Vars: scenario.Object{{Key: "unread", Value: "hunter3"}},
	}
	_, still := embedded(t, scenario.Link{Scenario: s, View: scenario.View{Panes: []string{"merge"}, Unfolded: []string{"merge"}}})
	if still == "" || strings.Contains(still, "hunter") {
		t.Errorf("the still is %s", still)
	}
}

func TestAStillIsCutShortOrLeftOut(t *testing.T) {
	long := scenario.Scenario{Model: exportedModel + strings.Repeat("\nunion all select 1, 2, null", 2000)}
	if _, still := embedded(t, scenario.Link{Scenario: long, View: scenario.View{Unfolded: []string{"merge"}}}); !strings.Contains(still, `\n…"`) || len(still) > 24_000 {
		t.Errorf("%d bytes: %.300s", len(still), still)
	}
	if _, still := embedded(t, scenario.Link{Scenario: scenario.Scenario{Model: exportedModel}, View: scenario.View{Statement: "vacuum"}}); still != "" {
		t.Errorf("a piece that cannot be made has the still %s", still)
	}
}
