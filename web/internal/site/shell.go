package site

import (
	"bytes"
	_ "embed"
	"html/template"
	"maps"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/screen"
	"github.com/increlab/increlab/web/internal/state"
)

//go:embed shell.html
var shellSource string

var shellTemplate = template.Must(template.New("shell").Parse(shellSource))

// shell is what shell.html shows, as index.html or as embed.html. go-app's own page would have absolute paths,
// icons from another host, and a service worker that deletes other sites' caches.
type shell struct {
	Embed              bool
	Loading            map[string]loading
	Stored             loading
	Root               template.HTML
	Warehouses         []worker.Warehouse
	Searches           state.BuiltSearches
	Texts              map[string]string
	Early, Script      string
	Style, Icon        string
	Languages          []messages.Language
	Title, Description messages.Text
	NoScript           messages.Text
	Failures           map[string]failure
}

// failure is a notice that the glue can show without any wasm, and the label of its button.
type failure struct{ Text, Remedy messages.Text }

// loading is the line that shows, in place of the opening example, until something else has opened.
type loading map[messages.Language]string

func inEachLanguage(text messages.Text) map[messages.Language]string {
	worded := map[messages.Language]string{}
	for _, language := range languages {
		worded[language] = text.In(language)
	}
	return worded
}

func newShell(o *opening) shell {
	return shell{
		Warehouses:  screen.Warehouses(),
		Root:        o.roots[messages.English],
		Loading:     map[string]loading{"link": inEachLanguage(messages.New("wasm.loading_link")), "draft": inEachLanguage(messages.New("wasm.loading_draft"))},
		Texts:       map[string]string{"model": o.scenario.Model, "config": o.scenario.Config, "macros": o.scenario.Macros},
		Languages:   languages,
		Title:       messages.New("wasm.title"),
		Description: messages.New("wasm.description"),
		NoScript:    messages.New("wasm.no_script"),
		Failures: map[string]failure{
			"download": {messages.New("wasm.download_failed"), messages.New("wasm.retry")},
			"stopped":  {messages.New("wasm.stopped"), messages.New("wasm.retry")},
			"replaced": {messages.New("wasm.replaced"), messages.New("wasm.open_new")},
		},
	}
}

// forEmbed leaves the opening example out, since a reader would take it for the article's own.
func (s shell) forEmbed() shell {
	s.Embed, s.NoScript = true, messages.New("embed.no_script")
	s.Loading = map[string]loading{"link": inEachLanguage(messages.New("embed.loading"))}
	s.Stored = inEachLanguage(messages.New("embed.stored"))
	s.Failures = maps.Clone(s.Failures)
	s.Failures["download"] = failure{messages.New("embed.download_failed"), messages.New("wasm.retry")}
	return s
}

func (s shell) render() ([]byte, error) {
	var page bytes.Buffer
	err := shellTemplate.Execute(&page, s)
	return page.Bytes(), err
}
