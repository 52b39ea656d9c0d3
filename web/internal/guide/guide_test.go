package guide

import (
	"bytes"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/testkit"
)

var languages = []messages.Language{messages.English, messages.Japanese}

func TestEachTextHasEveryFigureInOrder(t *testing.T) {
	var want []string
	for _, planned := range plans {
		if want = append(want, ".Figures."+planned.id); len(planned.shows) == 0 {
			t.Errorf("nothing holds the figure %s to its text", planned.id)
		}
	}
	for _, language := range languages {
		text := string(testkit.Must(files.ReadFile("text/" + string(language) + ".html"))(t))
		if got := regexp.MustCompile(`\.Figures\.\w+`).FindAllString(text, -1); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", language, got, want)
		}
	}
}

func TestTheChangesThatTheTextsQuoteAreTheModels(t *testing.T) {
	for _, change := range []struct{ from, to, line string }{
		{"keyless", "overwrite", "incremental_strategy='insert_overwrite'"},
		{"keyless", "keyed", "unique_key='order_id'"},
		{"overwrite", "whole_days", "where ordered_on >= current_date - 2"},
	} {
		before := testkit.Must(example(change.from))(t).Model
		var added []string
		for line := range strings.Lines(testkit.Must(example(change.to))(t).Model) {
			if !strings.Contains(before, line) {
				added = append(added, strings.Trim(line, " ,\n"))
			}
		}
		if !slices.Equal(added, []string{change.line}) {
			t.Errorf("%s adds %q to %s, want only %s", change.to, added, change.from, change.line)
		}
		for _, language := range languages {
			text := html.UnescapeString(string(testkit.Must(files.ReadFile("text/" + string(language) + ".html"))(t)))
			if !strings.Contains(text, "<code>"+change.line+"</code>") {
				t.Errorf("%s does not quote %s", language, change.line)
			}
		}
	}
}

func TestAFigureThatBeliesItsTextIsAnError(t *testing.T) {
	sound := plan{model: "overwrite", view: sqlOf(overwrite), shows: []string{"declare dbt_partitions_for_replacement array<date>;"}, clauses: []string{"on_false"}}
	if drawn := testkit.Must(sound.draw(nil, messages.English))(t); !strings.Contains(string(drawn.Markup), "<dt><code>on FALSE</code></dt><dd><code>on FALSE</code> means") {
		t.Errorf("the clause is not explained: %s", drawn.Markup)
	}
	for name, spoil := range map[string]func(*plan){
		"a line that is not there":   func(p *plan) { p.shows = []string{"when matched then update set"} },
		"part of a line":             func(p *plan) { p.shows = []string{"declare"} },
		"a clause that is not there": func(p *plan) { p.clauses = []string{"when_matched"} },
		"a part that is not there":   func(p *plan) { p.part = ".chart" },
		"an export that fails":       func(p *plan) { p.view.Statement = "vacuum" },
	} {
		spoilt := sound
		spoil(&spoilt)
		if _, err := spoilt.draw(nil, messages.English); err == nil {
			t.Errorf("%s is no error", name)
		}
	}
}

func TestAClaimOfATableIsOfAllItsRows(t *testing.T) {
	table := testkit.Must(html.Parse(strings.NewReader(`<table><tr><th>id<tr><th><td>1<tr><th><b>stale</b> <td>2<tr><th><td>3</table>`)))(t)
	for claim, holds := range map[string]bool{"1\nstale 2\n3": true, "stale 2": true, "1\nstale 2": false, "1\n2\n3": false, "stale 3": false} {
		if err := checkShown(table, []string{claim}); (err == nil) != holds {
			t.Errorf("%q: %v", claim, err)
		}
	}
}

func TestThePreviewsAreOfTheSizeThatThePageStates(t *testing.T) {
	for _, language := range languages {
		size := testkit.Must(png.DecodeConfig(bytes.NewReader(testkit.Must(Preview(language))(t))))(t)
		if size.Width != 1200 || size.Height != 630 {
			t.Errorf("%s is %d×%d", language, size.Width, size.Height)
		}
	}
}
