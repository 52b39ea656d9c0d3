package messages

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

// wholeCatalogue is keyed by "area.name".
func wholeCatalogue(t *testing.T) map[string]map[Language]string {
	t.Helper()
	files := testkit.Must(catalogue.ReadDir("catalogue"))(t)
	all := map[string]map[Language]string{}
	for _, file := range files {
		area := strings.TrimSuffix(file.Name(), ".json")
		var read map[string]map[Language]string
		if err := json.Unmarshal(testkit.Must(catalogue.ReadFile("catalogue/"+file.Name()))(t), &read); err != nil {
			t.Errorf("%s is damaged: %v", file.Name(), err)
		}
		for name, entry := range read {
			all[area+"."+name] = entry
		}
	}
	return all
}

func TestTextInsertsValuesVerbatim(t *testing.T) {
	got := New("common.did_you_mean", "problem", "{nearest}", "nearest", New("no.such")).In("fr")
	if got != "{nearest} Did you mean no.such?" {
		t.Error(got)
	}
}

func TestEveryWordingIsFound(t *testing.T) {
	for key, entry := range wholeCatalogue(t) {
		for language, want := range entry {
			if got := embedded(key, language); got != want {
				t.Errorf("%s in %s is %q: a message must have one line to itself", key, language, got)
			}
		}
	}
}

func TestLanguagesAgree(t *testing.T) {
	for key, entry := range wholeCatalogue(t) {
		if entry[English] == "" || entry[Japanese] == "" || !slices.Equal(placeholders(entry[English]), placeholders(entry[Japanese])) {
			t.Errorf("%s differs between languages", key)
		}
	}
}

// A scenario's keys mean nothing to someone who has only the page. These areas tell of a file, or of the command.
func TestThePageNamesNoKeyOfAScenario(t *testing.T) {
	key := regexp.MustCompile(`\b(scale|needs|existing|run)\.[a-z_]{3}|\b(timeline|inputs|answers)\[|"(answers|columns|inputs)"|late_days|days_kept`)
	for name, entry := range wholeCatalogue(t) {
		area, _, _ := strings.Cut(name, ".")
		if (entry["en-page"] == "") != (entry["ja-page"] == "") || !slices.Equal(placeholders(entry["en-page"]), placeholders(entry["ja-page"])) {
			t.Errorf("%s differs between languages on the page", name)
		}
		for _, language := range []Language{"en-page", "ja-page"} {
			if found := key.FindString(New(name).In(language)); found != "" && area != "scenario" && area != "command" {
				t.Errorf("%s says %s", name, found)
			}
		}
	}
}
