package scenario

import (
	"encoding/json"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

// These links are promised to open for ever. Add to them, and never change one.
var frozenLinks = map[string]string{
	"increlab":          "v1=RM5BSgQxEIXhqzRv4cYaoRduCvEiQyPl5DlGk4ok6VYZ-gJewxu48kB6D2kR3P4PPt4J7UC3Ggv0hIW1xeLQUeCWCcX3-8fX5xsEuQQmKBoTD30YB2tDDMNuN1ydXUOwWG2bcQsdLy4FBt37nNK0roIl8nkbk_kRigeD4MmcDbpHZj0SgsDEzvPojbVjEvR7_n4IVh8hqLRwUzy9QnudKZj9rqTA8I9MgmwvMce21b-4rj8BAAD__w",
	"zlib":              "v1=RY7BTQMxEEVbsebABQdpD1ysiEZWKzTEn8Rgj5HtXRJF20DaSAecUlDSR2YREtf39Z7-keoGwiVkckeaUGrIQq6zJJxAjm7nn-vlRJZS9ogKKiI2zXSGqwnerFZm_fCi-8SlLo03tZ-eLTG5XsYYh3nWMeB7GSPLVhsfrMIXC9ToKaFsoUD7aHgMUlEaDZbaDr8fPJdP3QvYv2aJB3KtjLA0ynuOHv4_olLifUihLvQPzvMd",
	"zlib, fixed codes": "v1=q1YqTk7NSyzKzFeyqlYqSy0qzszPU7Iy1FHKS8xNVbJSerp405MdXUo6Srn5Kak5QIHi1JzU5BIFQ4XEYoXMFAVdXQUbNTugfFliUTHIjCSgbj1THaVEJavovNKcnNjaWqBkZmo5SDInMS8daEZWIlBDQWJeKlBHtFJualF6KlAAaH5qSap2Zl5xalGJUqyOUklGKtgNKYlF2UD5otTElPj8vJxKJauSotJUHaXSvLT8nJTUFIQhQE25iRWZuZnFIFGoYG0tAA",
	"zlib, stored":      "v1=AeYAGf97InNjZW5hcmlvIjp7InZlcnNpb24iOjEsIm5hbWUiOiLlo7LkuIoiLCJtb2RlbCI6InNlbGVjdCAxIGFzIGlkIC0tIDwmPiIsInZhcnMiOnsiYiI6MS41LCJhIjpbbnVsbF19fSwidmlldyI6eyJsYW5nIjoiamEiLCJwYW5lcyI6WyJtZXJnZSIsImRlbGV0ZStpbnNlcnQiXSwidGhlbWUiOiJkYXJrIiwicmVhZF9vbmx5Ijp0cnVlLCJ1bmZvbGRlZCI6WyJtZXJnZSJdLCJtYXhpbWlzZWQiOiJtZXJnZSJ9fQ",
}

var frozenContent = Link{
	Scenario{Version: 1, Name: "売上", Model: "select 1 as id -- <&>", Vars: Object{{"b", json.Number("1.5")}, {"a", []any{nil}}}},
	View{Lang: "ja", Panes: []string{"merge", "delete+insert"}, Theme: "dark", ReadOnly: true, Unfolded: []string{"merge"}, Maximised: "merge"},
}

func linkTo(document string) string { return "#v1=" + pack([]byte(document), false) }

func TestFrozenLinksOpenHoweverTheyArePasted(t *testing.T) {
	for encoder, fragment := range frozenLinks {
		for _, text := range []string{
			fragment, "#" + fragment, " \thttps://example.com/a%23b/embed.html?x=1#" + fragment + "\r\n", "#" + fragment + "==",
			"#" + fragment + "%3D", "https://example.com/%23v1%3D" + fragment[3:], "#" + strings.ReplaceAll(fragment, "_", "%5f"),
			"#" + fragment[:40] + "\n  " + fragment[40:], "(https://example.com/#" + fragment + ").",
		} {
			if got, failure := ParseLink(text, messages.English); failure != nil || !reflect.DeepEqual(got, frozenContent) {
				t.Errorf("%s: %q gave %+v, %v", encoder, text, got, failure)
			}
		}
	}
}

func TestBadLinksSayWhatIsWrong(t *testing.T) {
	good := frozenLinks["zlib"]
	for _, c := range []struct{ text, code, want string }{
		{"", "invalid_scenario", "no scenario"},
		{"https://example.com/#results", "invalid_scenario", "no scenario"},
		{"#a=100%", "invalid_scenario", "no scenario"},
		{good[:60] + "…", "invalid_scenario", "cut off"},
		{good[:60] + "!" + good[61:], "invalid_scenario", "damaged"},
		{"#v1=________", "invalid_scenario", "damaged"},
		{linkTo("select 1"), "invalid_scenario", "damaged"},
		{linkTo(`{"scenario":`), "invalid_scenario", "damaged"},
		{linkTo(`[{"scenario":{}}]`), "invalid_scenario", "damaged"},
		{linkTo("{\"scenario\":{\"model\":\"\xff\"}}"), "invalid_scenario", "damaged"},
		{"#v2=anything", "invalid_scenario", "link is version 2"},
		{"#v10=", "invalid_scenario", "link is version 10"},
		{linkTo(`{"scenario":{"version":2,"novel":1}}`), "invalid_scenario", "scenario is version 2"},
		{linkTo(`{"scenario":{"model":"","modle":""}}`), "invalid_scenario", "Did you mean model?"},
		{linkTo(`{"scenario":null}`), "invalid_scenario", "must be a JSON object"},
		{linkTo(`{"scenario":{"model":"` + strings.Repeat("x", maxBytes) + `"}}`), "limit_exceeded", "5 MB"},
		{linkTo(`{"scenario":` + strings.Repeat("[", 20000)), "limit_exceeded", "200 levels"},
	} {
		_, failure := ParseLink(c.text, messages.English)
		if failure == nil || failure.Code != c.code || !strings.Contains(failure.Message, c.want) {
			t.Errorf("%.70s: got %+v, want %q", c.text, failure, c.want)
		}
	}
}

func TestALinkCutAnywhereIsCutOff(t *testing.T) {
	for encoder, fragment := range frozenLinks {
		for end := len("v1="); end < len(fragment); end++ {
			if _, failure := ParseLink(fragment[:end], messages.Japanese); failure == nil || !strings.Contains(failure.Message, "途中で切れて") {
				t.Fatalf("%s, cut at %d: %v", encoder, end, failure)
			}
		}
	}
}

func TestAnOversizedLinkIsNotInflatedWhole(t *testing.T) {
	const size = 64 << 20
	text := linkTo(strings.Repeat(" ", size))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, failure := ParseLink(text, messages.English)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; failure == nil || failure.Code != "limit_exceeded" || used > size/2 {
		t.Errorf("got %v after allocating %d bytes", failure, used)
	}
}

func TestUnknownPartsOfAViewAreIgnored(t *testing.T) {
	for view, want := range map[string]View{
		`{"lang":"fr","theme":"sepia","zoom":2,"read_only":"yes","panes":["merge",1,null],"unfolded":{"a":"b"},"maximised":[]}`: {Panes: []string{"merge"}},
		`{"show":"cost"}`: {Show: "cost"}, `{"show":"tarot","rows":true}`: {Rows: true},
		`{"run":-1,"step":1.5,"unit":"yen","bare":1}`: {}, `{"run":99999999999999999999}`: {},
		`{"pane":"merge","run":2,"step":3,"unit":"bytes","bare":true,"table":true,"event":"tie","statement":"merge"}`: {
			Pane: "merge", Run: 2, Step: 3, Unit: "bytes", Bare: true, Table: true, Event: "tie", Statement: "merge",
		},
		`null`: {}, `"dark"`: {}, `[1]`: {},
	} {
		got, failure := ParseLink(linkTo(`{"scenario":{"model":""},"later":1,"view":`+view+`}`), messages.English)
		if failure != nil || !reflect.DeepEqual(got.View, want) {
			t.Errorf("%s: got %+v, %v", view, got.View, failure)
		}
	}
}

func TestLinksRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func(label string) string { return rapid.String().Draw(t, label) }
		link := Link{
			Scenario{Name: text("name"), Model: text("model"), Config: text("config"), Vars: Object{{text("key"), []any{text("value")}}}},
			View{Lang: rapid.SampledFrom([]string{"", "en", "ja"}).Draw(t, "lang"), ReadOnly: rapid.Bool().Draw(t, "read only")},
		}
		fragment := link.Fragment()
		if got, failure := ParseLink(fragment, messages.English); failure != nil || !reflect.DeepEqual(got, link) {
			t.Fatalf("got %+v, %v", got, failure)
		}
		if strings.Trim(fragment[len("v1="):], base64URL) != "" || strings.ContainsAny(fragment[len(fragment)-1:], "-_") {
			t.Fatalf("%s would not survive being pasted", fragment)
		}
		at := rapid.IntRange(0, len(fragment)-1).Draw(t, "damage")
		if got, failure := ParseLink(fragment[:at]+text("noise")+fragment[at+1:], messages.English); failure == nil && got.Scenario.Validate(messages.English) != nil {
			t.Fatalf("a damaged link gave the invalid %+v", got)
		}
	})
}
