package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	workertools "github.com/increlab/increlab/core/worker/tools"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/state"
)

// searchPrefix starts the name of an asset that holds an example's search.
const searchPrefix = "search"

// exampleSearch is an example to search.
type exampleSearch struct {
	id       string
	scenario scenario.Scenario
	// Between builds, results keeps what it found, in a file for each language, and queries what it asked of DuckDB.
	results, queries string
}

func (e exampleSearch) file(language messages.Language) string {
	return e.results + "." + string(language)
}

// addSearches adds what Break it finds for the examples. module and duckDB are the names, and so the content, of what decides it.
func addSearches(ctx context.Context, t tools, files *assets, module, duckDB string) (state.BuiltSearches, error) {
	var all, due []exampleSearch
	for _, example := range examples.All() {
		s, err := examples.Load(example.ID)
		if err != nil {
			return nil, err
		}
		// Each search costs a cold build seconds, so the other warehouses have only the example that a switch opens.
		if opening, _ := examples.OpeningOn(example.Warehouse); example.ID != examples.Opening && (t.draft || s.Adapter != "" && example.ID != opening) {
			continue
		}
		kept := func(content string) string {
			return filepath.Join(".cache", "searches", example.ID+"-"+digest([]byte(content)))
		}
		search := exampleSearch{example.ID, s, kept(module + duckDB + scenario.Link{Scenario: s}.Fragment()), kept(duckDB) + ".json"}
		all = append(all, search)
		if slices.ContainsFunc(languages, func(language messages.Language) bool {
			_, err := os.Stat(search.file(language))
			return err != nil
		}) {
			due = append(due, search)
		}
	}
	if err := searchAll(ctx, t, due); err != nil {
		return nil, fmt.Errorf("searching the examples: %w", err)
	}
	built := state.BuiltSearches{}
	for _, search := range all {
		built[search.id] = map[messages.Language]state.BuiltSearch{}
		for _, language := range languages {
			var searched worker.Searched
			name := files.add(searchPrefix+".bin", func() ([]byte, error) {
				packed, err := os.ReadFile(search.file(language))
				searched.Unpack(packed)
				return packed, err
			})
			built[search.id][language] = state.BuiltSearch{Summary: searched.Summary, File: name}
		}
	}
	return built, files.err
}

// searchAll has an engine for each core.
func searchAll(ctx context.Context, t tools, due []exampleSearch) error {
	if len(due) == 0 {
		return nil
	}
	script, err := t.bundleEngine(ctx)
	if err != nil {
		return err
	}
	queue := make(chan exampleSearch, len(due))
	for _, search := range due {
		queue <- search
	}
	close(queue)
	failures := make([]error, min(len(due), runtime.GOMAXPROCS(0)))
	var running sync.WaitGroup
	for i := range failures {
		running.Go(func() { failures[i] = searchEach(ctx, script, queue) })
	}
	running.Wait()
	return errors.Join(failures...)
}

func searchEach(ctx context.Context, script string, queue <-chan exampleSearch) (err error) {
	duckdb, err := startEngine(ctx, script)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, duckdb.close()) }()
	for example := range queue {
		err := duckdb.inEachLanguage(example.queries, func(replaying *replay, language messages.Language) error {
			searched := searchAsThePage(replaying, example.scenario, language)
			if duckdb.broken != nil {
				return duckdb.broken
			}
			if searched.Error != nil {
				return fmt.Errorf("%s: %w", example.id, searched.Error)
			}
			return writeFile(example.file(language), searched.Pack())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func searchAsThePage(duckdb *replay, s scenario.Scenario, language messages.Language) (searched worker.Searched) {
	server := workertools.New(duckdb)
	client := &worker.Client{Transport: func(_ worker.Place, verb string, request []byte, done func([]byte, string)) {
		done(server.Respond(verb, request), "")
	}}
	worker.Search.Ask(client, "", worker.SearchRequest{Scenario: s, AllPanes: true}, language, func(struct{}, messages.Text) {})
	for !searched.Done && searched.Error == nil {
		worker.Resume.Ask(client, "", struct{}{}, language, func(soFar worker.Searched, _ messages.Text) { searched = soFar })
	}
	return searched
}
