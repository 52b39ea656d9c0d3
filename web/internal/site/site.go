package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/guide"
)

// Build writes the site to the folder out. address is the URL that it will be served at, if that is known.
// A draft is quick to build: it is barely compressed, and the page probes every example but the opening one itself.
func Build(ctx context.Context, out, address string, prerender Prerender, draft bool) error {
	address, err := folderAddress(address)
	if err != nil {
		return err
	}
	t, err := newTools(ctx, out)
	if err != nil {
		return err
	}
	t.draft = draft
	files := &assets{dir: filepath.Join(out, assetsDir)}
	bundle := func(name, entry string, flags ...string) string {
		return files.add(name, func() ([]byte, error) { return t.bundle(ctx, entry, append(flags, "--minify")...) })
	}
	module := files.add("increlab.wasm.gz", func() ([]byte, error) { return t.wasm(ctx, pageModule) })
	toolsName, duckDB := files.add("tools.wasm.gz", func() ([]byte, error) { return t.wasm(ctx, toolsModule) }), addDuckDB(ctx, t, files)
	if files.err != nil {
		return files.err
	}
	wordFiles, err := addWords(ctx, t, files)
	if err != nil {
		return err
	}
	searches, err := addSearches(ctx, t, files, toolsName, duckDB.Wasm+duckDB.Worker)
	if err != nil {
		return err
	}
	opening, err := newOpening(prerender, searches)
	if err != nil {
		return err
	}
	lateAssets := define("ASSETS", map[string]any{
		"module":  module,
		"words":   wordFiles,
		"style":   bundle("live.css", "web/static/live.css", "--loader:.svg=dataurl"),
		"answers": files.add("answers.json", opening.answers),
		"tools":   toolsName,
		"worker":  bundle("worker.js", "wasm/js/worker.ts"),
		"duckdb":  duckDB,
	})

	page := newShell(opening)
	page.Searches = searches
	page.Early = bundle("early.js", "web/glue/early/main.ts", "--format=iife", define("EARLY", map[string]any{
		"worker":         assetsDir + "/" + bundle("head-start.js", "web/glue/early/worker.ts", "--format=iife", define("MODULE", module)),
		"japanesePage":   assetsDir + "/" + files.add("page-ja.json", opening.japanesePage),
		"openingExample": examples.Opening,
		"titles":         inEachLanguage(page.Title),
	}))
	page.Script = bundle("glue.js", "web/glue/main.ts", lateAssets,
		"--alias:@codemirror/lang-html=./web/glue/no-html.ts")
	page.Style = bundle("app.css", "web/static/app.css", "--loader:.svg=dataurl")
	page.Icon = files.add("icon.svg", func() ([]byte, error) { return os.ReadFile("web/static/favicon.svg") })
	if files.err != nil {
		return files.err
	}
	if err := writeGuide(ctx, t, files, out, guide.Site{Address: address, Icon: assetsDir + "/" + page.Icon}, duckDB.Wasm+duckDB.Worker); err != nil {
		return fmt.Errorf("writing the guide: %w", err)
	}
	listed := files.manifest(page.Early, page.Script, page.Style, page.Icon)
	listed.Module = assetsDir + "/" + module
	if err := writeEntries(ctx, t, out, page, listed); err != nil {
		return err
	}
	return errors.Join(t.writeNotices(out), files.prune())
}

// define is esbuild's flag that gives a script's constant a value.
func define(name string, value any) string {
	encoded, _ := json.Marshal(value) // Strings and numbers always encode.
	return "--define:" + name + "=" + string(encoded)
}

// writeEntries writes the files whose names never change. They come after the assets that they name.
func writeEntries(ctx context.Context, t tools, out string, page shell, listed manifest) error {
	index, err := page.render()
	if err != nil {
		return err
	}
	embed, err := page.forEmbed().render()
	if err != nil {
		return err
	}
	findings, err := renderFindings(page)
	if err != nil {
		return err
	}
	sizer, err := t.bundle(ctx, "web/glue/host.ts", "--format=iife", "--minify")
	if err != nil {
		return err
	}
	// The banner makes a change to a page alone a new version too.
	worker, err := t.bundle(ctx, "web/glue/service-worker/main.ts", "--format=iife", "--minify",
		define("MANIFEST", listed), "--banner:js=// "+digest(index)+digest(findings))
	if err != nil {
		return err
	}
	write := func(name string, content []byte) error { return writeFile(filepath.Join(out, name), content) }
	return errors.Join(write("index.html", index), write("embed.html", embed), write("findings.html", findings),
		write("embed.js", sizer), write("service-worker.js", worker))
}
