//go:build !js

package benchmark

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

// largeProject writes 500 incremental models of 50 lines, each with a properties file.
func largeProject(b *testing.B) string {
	b.Helper()
	model, files, dir := string(testkit.Must(os.ReadFile("../../../core/testdata/fifty_lines.sql"))(b)), fstest.MapFS{}, b.TempDir()
	add := func(name, text string) { files[name] = &fstest.MapFile{Data: []byte(text)} }
	add("dbt_project.yml", "name: large\nprofile: large")
	add("profiles.yml", "large: {outputs: {dev: {type: bigquery, project: p, dataset: d}}}")
	add("models/orders.sql", "select * from raw.orders")
	add("models/customers.sql", "select * from raw.customers")
	for i := range 500 {
		add(fmt.Sprintf("models/m%d.sql", i), strings.Replace(model, "net_amount", fmt.Sprint("net_", i), 1))
		add(fmt.Sprintf("models/m%d.yml", i), fmt.Sprintf("models: [{name: m%d, columns: [{name: order_id, tests: [unique]}]}]", i))
	}
	testkit.Check(b, os.CopyFS(dir, files))
	return dir
}

// openLargeProject gives the page once it shows the first list of a visit, and when the folder was picked.
func openLargeProject(b *testing.B) (*browser.Page, time.Time) {
	b.Helper()
	dir, page := largeProject(b), openForTyping(b, browser.Serve(b), everyStrategy(b), "")
	pick := page.MustHandleFileDialog()
	page.Click("#file-toggle")
	page.Click("#project-open")
	time.Sleep(3 * time.Second) // The user finds the folder.
	start := time.Now()
	pick(dir)
	page.MustElement("#project-models li")
	return page, start
}

func BenchmarkPageGlanceList(b *testing.B) {
	page, start := openLargeProject(b)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(time.Since(start).Seconds(), "s/list")
	page.MustElementR("#project-done", "Probed")
	b.ReportMetric(time.Since(start).Seconds(), "s/checks")
}

// BenchmarkPageGlanceTyping types, by turns, with the probes under way and with them paused.
func BenchmarkPageGlanceTyping(b *testing.B) {
	page, _ := openLargeProject(b)
	page.MustElementR("#project-done", "Probed [1-9]")
	var took [2][]float64
	for turn := range 8 {
		page.Press(input.Escape)
		page.Click(`[data-editor="model"] .cm-line`)
		page.EvalString(`() => increlabBridge.reveal("model", increlabBridge.getText("model").split("\n").indexOf("  amount as total,") + 1, 18)`)
		for round := range 10 {
			if ms := keystroke(b, page, round); turn >= 2 {
				took[turn%2] = append(took[turn%2], ms)
			}
		}
		page.Click("#project-list")
		page.Click("#project-pause")
		time.Sleep(2500 * time.Millisecond) // The probes have gone on again, or come to rest.
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(took[0]), "ms/key")
	b.ReportMetric(median(took[1]), "ms/key-paused")
}
