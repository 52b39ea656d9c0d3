//go:build unix

package release

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

const model = "{{ config(materialized='incremental', unique_key='id') }} select 1 as id"

func TestMain(m *testing.M) { browser.Main(m) }

func checkout(t *testing.T) string {
	t.Helper()
	return testkit.Must(filepath.Abs("../.."))(t)
}

func packed(t *testing.T, pattern string) string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(checkout(t), "dist", pattern))
	if len(names) != 1 {
		t.Fatalf("dist/%s matches %q: run ./build.sh dist", pattern, names)
	}
	return names[0]
}

func run(t *testing.T, folder string, words ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	testkit.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
}

func wantNotices(t *testing.T, folder string, names ...string) {
	t.Helper()
	text := run(t, folder, "cat", "THIRD-PARTY-NOTICES.txt")
	for _, name := range append(names, "The Go Authors", "github.com/flosch/pongo2/v6", "Permission is hereby granted") {
		if !strings.Contains(text, name) {
			t.Errorf("the notices in %s lack %s", folder, name)
		}
	}
}

var loopbackURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)

// serving starts a server, and gives the address that it prints.
func serving(t *testing.T, folder string, words ...string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), words[0], words[1:]...)
	// build.sh serves from a grandchild.
	server.Dir, server.Stderr, server.SysProcAttr = folder, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	server.Cancel = func() error { return syscall.Kill(-server.Process.Pid, syscall.SIGKILL) }
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	testkit.Check(t, err)
	t.Cleanup(func() { _ = server.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address := loopbackURL.FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address
		}
	}
	t.Fatalf("%s ended without an address", server)
	return ""
}

func wantPlayground(t *testing.T, site *browser.Site) *browser.Page {
	t.Helper()
	page := browser.Shared(t).Open(t, site, browser.Options{})
	page.WaitLive()
	page.EvalString(`() => increlabBridge.reveal("model", 9, 1)`)
	page.Type("coupon,")
	page.WaitText(`[data-pane="merge"]`, "coupon")
	return page
}

// wantBreakIt probes the edited model, for which the site has no stored result.
func wantBreakIt(page *browser.Page) {
	page.Click("#break-it")
	page.Click("#show-probe")
	page.WaitText(`#probe:not(.outdated) [data-cell="late_row"][data-verdict="breaks"]`, "up to 2 days")
}

func TestTheArchiveServesThePlayground(t *testing.T) {
	folder := t.TempDir()
	run(t, folder, "tar", "--strip-components=1", "-xzf", packed(t, "increlab-*-"+runtime.GOOS+"-*.tar.gz"))
	wantPlayground(t, browser.At(serving(t, t.TempDir(), filepath.Join(folder, "increlab"), "serve", "--port", "0")))
	wantNotices(t, folder, "github.com/duckdb/duckdb-go/v2")

	write(t, folder, "orders.sql", `{{ config(materialized='incremental', unique_key='id') }} select id, placed_on from {{ ref('placed') }}
		{% if is_incremental() %} where placed_on >= current_date - 3 {% endif %}`)
	if got := run(t, folder, "./increlab", "probe", "orders.sql"); !regexp.MustCompile(`late_row .*up to 2 days`).MatchString(got) {
		t.Errorf("probe says %s", got)
	}

	version := strings.Fields(run(t, folder, "./increlab", "--version"))[1]
	packed(t, "increlab-"+version+".tgz")
}

func TestTheSiteAloneWorksOnAPlainHost(t *testing.T) {
	folder := t.TempDir()
	run(t, folder, "tar", "--strip-components=1", "-xzf", packed(t, "increlab-*-site.tar.gz"))
	wantBreakIt(wantPlayground(t, browser.ServeWith(t, http.FileServer(http.Dir(folder)))))
	wantNotices(t, folder, "@codemirror/view", "@duckdb/duckdb-wasm", "apache-arrow", "go-app")
}

func TestTheTarballComparesInNode(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "package.json", `{"type": "module"}`)
	write(t, folder, "main.js", `import { load } from "increlab";
		const { panes } = await (await load()).compare({ model: process.argv[2] });
		console.log(panes.length, panes.find((pane) => pane.own).steps[0].sql);`)
	run(t, folder, "npm", "install", "--offline", "--no-audit", "--no-fund", packed(t, "increlab-*.tgz"))
	if got := run(t, folder, "node", "main.js", model); !strings.HasPrefix(got, "7 merge into") {
		t.Errorf("got %s", got)
	}
	wantNotices(t, filepath.Join(folder, "node_modules", "increlab"))
}

func TestAnotherModuleImportsCore(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "main.go", `package main

import (
	"fmt"
	"os"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

func main() { fmt.Print(core.Plan(scenario.Scenario{Model: os.Args[1]}, core.Options{}).Steps[0].SQL) }
`)
	run(t, folder, "go", "mod", "init", "example.com/user")
	run(t, folder, "go", "mod", "edit", "-require=github.com/increlab/increlab@v0.0.0", "-replace=github.com/increlab/increlab="+checkout(t))
	run(t, folder, "cp", filepath.Join(checkout(t), "go.sum"), ".")
	run(t, folder, "go", "build", "-mod=mod", "-trimpath", "-o", "user")
	if got := run(t, folder, "./user", model); !strings.HasPrefix(got, "merge into") {
		t.Errorf("got %s", got)
	}
}

// The clone is of a commit made here, so that it has what is about to be committed, and nothing that git ignores.
func TestAFreshCloneGivesThePlayground(t *testing.T) {
	origin, clone := t.TempDir(), t.TempDir()
	git := []string{"git", "--git-dir", origin, "--work-tree", checkout(t), "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	run(t, origin, "git", "init", "--bare")
	run(t, checkout(t), append(git, "add", "--all")...)
	run(t, checkout(t), append(git, "commit", "--message=test")...)
	run(t, clone, "git", "clone", origin, ".")
	// Searching the examples again would take minutes. What the checkout's build found is named by content, so it cannot be stale.
	searches := filepath.Join(".cache", "searches")
	testkit.Check(t, os.CopyFS(filepath.Join(clone, searches), os.DirFS(filepath.Join(checkout(t), searches))))
	wantBreakIt(wantPlayground(t, browser.At(serving(t, clone, "./build.sh", "serve", "0"))))
}
