//go:build !js

package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

// documented is the first block of code in a language in docs/embedding.md, for a site at another address.
func documented(t *testing.T, language, site string) string {
	t.Helper()
	found := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(testkit.Must(os.ReadFile("../../docs/embedding.md"))(t))
	if found == nil {
		t.Fatalf("the page has no %s", language)
	}
	return strings.ReplaceAll(string(found[1]), "https://example.com/increlab/", site)
}

func TestAMkDocsSiteWithTwoEmbeds(t *testing.T) {
	project := t.TempDir()
	docs := browser.ServeWith(t, http.FileServer(http.Dir(filepath.Join(project, "site"))))
	testkit.Check(t, os.CopyFS(filepath.Join(project, "docs", "increlab"), os.DirFS(browser.Folder(t))))

	frame, _, _ := strings.Cut(documented(t, "html", docs.URL+"increlab/"), "\n")
	whole := scenario.Link{Scenario: scenario.Scenario{Model: articleModel}, View: scenario.View{Panes: []string{"merge"}}}
	markdown := "# Loading orders\n"
	for _, link := range []scenario.Link{twoMerges(t), whole} {
		markdown += "\nSome *words* of the article.\n\n" + strings.Replace(frame, "v1=…", stilledFragment(t, link), 1) + "\n"
	}
	// The theme would otherwise fetch its highlighter from another host.
	config := "site_name: Notes\ntheme: {name: mkdocs, highlightjs: false}\n" + documented(t, "yaml", docs.URL+"increlab/")
	for name, text := range map[string]string{"docs/orders.md": markdown, "mkdocs.yml": config} {
		testkit.Check(t, os.WriteFile(filepath.Join(project, name), []byte(text), 0o600))
	}
	build := exec.CommandContext(t.Context(), "mkdocs", "build", "--strict")
	build.Dir = project
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("mkdocs: %v\n%s", err, output)
	}

	page := browser.Shared(t).Open(t, docs, browser.Options{Path: "orders/", Width: 1000, Height: 1800})
	page.EvalString(`() => document.querySelectorAll("iframe").forEach((frame, i) => { frame.id = "e" + i })`)
	merges, editable := liveFrame(page, "e0"), liveFrame(page, "e1")
	merges.WaitText(`[data-pane="insert_overwrite"]`, "when not matched by source")
	editModel(editable, "amount,", "amount, shop_id,")
	editable.WaitText(mergePane, "shop_id")
	fittedHeight(merges)
	fittedHeight(editable)
	page.WaitFor(`() => [...document.querySelectorAll("iframe")].every(frame => frame.style.height)`)
	page.SaveScreenshot("mkdocs")
}

// "docusaurus serve" takes embed.html to embed, and index.html to its folder's name without the slash.
func TestAnEmbedOnAHostThatDropsDotHTML(t *testing.T) {
	files := http.FileServer(http.Dir(browser.Folder(t)))
	site := browser.ServeWith(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".html") {
			w.Header().Set("Location", strings.TrimSuffix(strings.TrimSuffix(r.RequestURI, ".html"), "/index"))
			w.WriteHeader(http.StatusMovedPermanently)
			return
		}
		if r.URL.Path == "embed" {
			r.URL.Path += ".html"
		}
		files.ServeHTTP(w, r)
	}))
	article := browser.Shared(t).Open(t, articleOf(t, site, twoMerges(t).Fragment()), browser.Options{Width: 700})
	frame := liveFrame(article, "e0")
	frame.WaitFor(`() => location.pathname.endsWith("/embed") && document.querySelector(".bare .sql")`)
	fittedHeight(frame)

	wayOut := frame.EvalString(`() => document.querySelector("#open-playground").href`)
	playground := browser.Shared(t).Open(t, site, browser.Options{Path: strings.TrimPrefix(wayOut, site.URL)})
	playground.WaitLive()
	playground.WaitText(mergePane, "when matched")
}
