package snippet

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func TestAddresses(t *testing.T) {
	for path, page := range map[string]string{"/a(1)/": "", "/a(1)/index": "", "/a(1)/index.html": "index.html"} {
		link := SiteOf("https://example.com", path).Link("v1=x")
		if got, want := LinkedPicture("SQL", "a.png", link), "[![SQL](a.png)](https://example.com/a%281%29/"+page+"#v1=x)"; got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	for site, want := range map[Site]bool{
		"http://localhost:8080/": true, "http://lab.localhost/": true, "http://127.0.0.2/": true, "http://[::1]:80/": true, "http://0.0.0.0/": true,
		"https://localhost.example.com/": false, "https://127.example.com/": false, "https://example.com/localhost/": false,
	} {
		if site.OnLoopback() != want {
			t.Errorf("%s: on loopback should be %v", site, want)
		}
	}
}

func TestFrames(t *testing.T) {
	frame := Frame{Site: "https://example.com/a&b/index.html", Fragment: "v1=x", Title: `"<b>`, Height: 560}
	want := `<iframe title="&#34;&lt;b&gt;" width="100%" height="560" loading="lazy" style="border: 0" ` +
		`allow="clipboard-write" sandbox="allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox" src="https://example.com/a&amp;b/embed.html#v1=x"></iframe>`
	if got := frame.HTML(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	frame.Resize = true
	want = strings.Replace(want, `"border: 0"`, `{{border: 0}}`, 1) + "\n" + `<script async src="https://example.com/a&amp;b/embed.js"></script>`
	if got := frame.MDX(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTogglePane(t *testing.T) {
	all, view := []string{"a", "b", "c"}, scenario.View{Maximised: "c"}
	for _, toggle := range []struct {
		id   string
		want []string
	}{{"a", []string{"a", "c"}}, {"b", nil}, {"a", []string{"b", "c"}}, {"c", []string{"b"}}, {"b", []string{"b"}}} {
		if view = TogglePane(view, all, toggle.id); !slices.Equal(view.Panes, toggle.want) || view.Maximised != "" {
			t.Fatalf("toggling %s gave %+v, want %v", toggle.id, view, toggle.want)
		}
	}
}

func TestPreviewKeepsEscapedText(t *testing.T) {
	markup, css := Preview(`<style media="all">a>b{}</style><pre>&lt;style>x&lt;/script></pre><script>"<style>"</script><style>p{}</style>.`)
	if markup != `<pre>&lt;style>x&lt;/script></pre>.` || css != "a>b{}p{}" {
		t.Errorf("got %q and %q", markup, css)
	}
}

func TestTakingAPaneOutTakesItOutOfView(t *testing.T) {
	if view := TogglePane(scenario.View{Pane: "a", Step: 2}, []string{"a", "b"}, "a"); view.Pane != "" || view.Step != 0 {
		t.Errorf("got %+v", view)
	}
}

func TestAPicturesWordsStayText(t *testing.T) {
	if got, want := LinkedPicture("a](x)\n\n<b>", "f.png", "u"), `[![a\](x) \<b\>](f.png)](u)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNames(t *testing.T) {
	panes := []scenario.Pane{{ID: "append"}, {ID: "merge"}, {ID: "c"}, {ID: "on_d", Title: "DuckDB"}}
	for want, view := range map[string]scenario.View{
		"The SQL (4 strategies)":                       {},
		"The merge statement (append, merge)":          {Panes: []string{"merge", "append"}, Statement: "merge"},
		"The rows after the last run (merge)":          {Rows: true, Maximised: "merge"},
		"The rows after statement 3 of run 2 (append)": {Rows: true, Pane: "append", Run: 2, Step: 3},
		"The SQL (DuckDB)":                             {Show: "across", Panes: []string{"on_d"}},
	} {
		if got := Name(view, panes, messages.English).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
