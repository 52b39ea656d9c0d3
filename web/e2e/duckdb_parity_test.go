//go:build !js

package e2e

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/browser"
	"github.com/increlab/increlab/web/internal/examples"
)

// gallery gives each pitfall before and after its fix, and an example for each warehouse, by name.
func gallery(t *testing.T) map[string]scenario.Scenario {
	t.Helper()
	all := map[string]scenario.Scenario{}
	for _, example := range examples.All() {
		if strings.HasPrefix(example.ID, examples.EveryStrategy) {
			all[example.ID] = testkit.Must(examples.Load(example.ID))(t)
		}
	}
	for _, pitfall := range examples.Pitfalls() {
		s := testkit.Must(pitfall.Load())(t)
		all[pitfall.ID] = s
		var fixed bool
		if s.Model, fixed = pitfall.Fix(s.Model); !fixed {
			t.Fatalf("the fix of %s does not apply", pitfall.ID)
		}
		all[pitfall.ID+"-fixed"] = s
	}
	return all
}

// ownCases gives each model in testdata over the rows of visits.json. They lean on what the two builds of DuckDB do
// differently, such as zones, which only the native one knows.
func ownCases(t *testing.T) map[string]scenario.Scenario {
	t.Helper()
	var base scenario.Scenario
	testkit.Check(t, json.Unmarshal(read(t, "testdata/duckdb/visits.json"), &base))
	paths, err := filepath.Glob("testdata/duckdb/*.sql")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no models in testdata: %v", err)
	}
	all := map[string]scenario.Scenario{}
	for _, path := range paths {
		base.Model = string(read(t, path))
		all[filepath.Base(path)] = base
	}
	return all
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	return testkit.Must(os.ReadFile(path))(t)
}

// serveStrictly sends a policy with every file, as only a header binds a Worker. Any eval or any request to another
// host is then blocked and reported, and fails the test.
func serveStrictly(t *testing.T) *browser.Site {
	t.Helper()
	files := http.FileServer(http.Dir(browser.Folder(t)))
	return browser.ServeWith(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			report, _ := io.ReadAll(r.Body)
			t.Errorf("the policy was broken: %s", report)
			return
		}
		w.Header().Set("Content-Security-Policy",
			"default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; report-uri report")
		files.ServeHTTP(w, r)
	}))
}

func natively(t *testing.T, input string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), browser.Command(t), "run", "--format", "json", "-")
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if len(output) == 0 {
		t.Fatalf("the command gave nothing: %v", err)
	}
	return string(output)
}

// wantTheCommands checks a scenario's whole result against the command's, and returns it.
func wantTheCommands(t *testing.T, page *browser.Page, name string, s scenario.Scenario) scenario.Simulation {
	t.Helper()
	input := testkit.Must(json.Marshal(s))(t)
	answer, failure := browser.Ask(page, worker.Run, s)
	inPage, _ := json.Marshal(answer)
	native := natively(t, string(input))
	var got, want any
	if json.Unmarshal(inPage, &got) != nil || json.Unmarshal([]byte(native), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s differs.\nIn the page: %s %s\nNatively: %s", name, failure, inPage, native)
	}
	var simulation scenario.Simulation
	if err := json.Unmarshal([]byte(native), &simulation); err != nil || len(simulation.Runs) == 0 {
		t.Errorf("%s did not run: %s", name, native)
	}
	if strings.Contains(native, `"unsupported_sql"`) {
		t.Errorf("%s never reached DuckDB: %s", name, native)
	}
	return simulation
}

func TestResultsAreTheCommandsInAnyTimeZone(t *testing.T) {
	site, chromium := serveStrictly(t), browser.Shared(t)
	own := ownCases(t)
	for zone, others := range map[string]map[string]scenario.Scenario{"Asia/Tokyo": gallery(t), "America/Los_Angeles": nil} {
		t.Run(zone, func(t *testing.T) {
			page := chromium.Open(t, site, browser.Options{TimeZone: zone})
			page.WaitLive()
			for _, name := range slices.Sorted(maps.Keys(others)) {
				wantTheCommands(t, page, name, others[name])
			}
			for _, name := range slices.Sorted(maps.Keys(own)) {
				for i, run := range wantTheCommands(t, page, name, own[name]).Runs {
					if refused := strings.HasPrefix(name, "refused"); refused != (run.Error != nil) {
						t.Errorf("%s, run %d: the error is %v", name, i+1, run.Error)
					}
				}
			}
		})
	}
}
