// Package export writes a comparison as Markdown, as one HTML file or as an SVG picture.
// A Document decides what is said, once; each format only lays it out and escapes it.
package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Document is a comparison, worded in one language. Its texts are plain: nothing in it is escaped.
type Document struct {
	language messages.Language
	view     scenario.View
	site     Site
	fragment string

	title, circumstances string
	// notes concern the whole model.
	notes   []note
	sources []source
	panes   []pane
	// table and footnotes come after the panes.
	table     table
	footnotes []note
}

// source is a text that the user wrote.
type source struct {
	title, text string
	// syntax names the language for a Markdown fence.
	syntax  string
	dialect present.Dialect
}

type pane struct {
	id, name, variant string
	own, unfolded     bool
	marks             []string
	notes             []note
	steps             []step
}

// tone is the kind of a note, and its CSS class.
type tone string

const (
	toneRefusal    tone = "refusal"
	toneError      tone = "error"
	toneAssumption tone = "assumption"
	toneWarning    tone = "warning"
	toneCost       tone = "cost"
)

type note struct {
	tone  tone
	title string
	items []string
}

type step struct {
	scenario.Step
	dialect present.Dialect
	number  int
	// gap counts the batches left out before this step, and heading names the batch that it starts.
	gap, heading string
	// call describes an API call.
	call string
}

// New words the panes of a comparison that the link's view picks.
func New(link scenario.Link, comparison scenario.Comparison, site Site, language messages.Language) *Document {
	d := &Document{language: language, view: link.View, site: site, fragment: link.Fragment()}
	s := link.Scenario
	d.title = d.say(messages.New("export.title", "name", shortened(cmp.Or(s.Name, "my_model"), longestName)))
	d.circumstances = d.describeRun(s)
	d.sources = d.sourcesOf(s)
	if comparison.Error != nil {
		d.notes = []note{d.errorNote(messages.New("export.model_error"), comparison.Error)}
	}
	picked := func(p scenario.Pane) bool { return slices.Contains(link.View.Panes, p.ID) }
	all := !slices.ContainsFunc(comparison.Panes, picked)
	for _, p := range comparison.Panes {
		if all || picked(p) {
			if !comparison.Refused(p) {
				p.Refusal = nil
			}
			d.panes = append(d.panes, d.paneOf(p, warehouseTitle(s)))
			if p.Cost != nil && d.footnotes == nil {
				d.footnotes = d.costBasis(comparison.Costing)
			}
		}
	}
	d.table = d.tableOf(comparison.Choice)
	return d
}

func (d *Document) say(text messages.Text) string { return text.In(d.language) }

func (d *Document) linkBack() string { return d.site.Playground() + "#" + d.fragment }

func warehouseTitle(s scenario.Scenario) string {
	found, err := warehouse.Find(s.Adapter)
	if err != nil {
		return s.Adapter
	}
	return found.Traits().Title
}

func dialectOf(s scenario.Scenario) (dialect present.Dialect) {
	if found, err := warehouse.Find(s.Adapter); err == nil {
		dialect = present.Dialect(found.Traits().Dialect.Features)
	}
	return dialect
}

func (d *Document) describeRun(s scenario.Scenario) string {
	kind := messages.New("export.run_incremental")
	switch {
	case s.Run.FullRefresh:
		kind = messages.New("export.run_full_refresh")
	case s.Existing != nil && s.Existing.Kind == "none":
		kind = messages.New("export.run_first")
	case s.Existing != nil && s.Existing.Kind == "view":
		kind = messages.New("export.run_over_view")
	}
	parts := []string{warehouseTitle(s), d.say(kind), d.say(messages.New("export.clock", "time", cmp.Or(s.Run.Now, scenario.DefaultNow)))}
	if s.Run.EventTimeStart != "" && s.Run.EventTimeEnd != "" {
		parts = append(parts, d.say(messages.New("export.window", "start", s.Run.EventTimeStart, "end", s.Run.EventTimeEnd)))
	}
	return strings.Join(parts, " · ")
}

func (d *Document) sourcesOf(s scenario.Scenario) []source {
	all := []source{
		{d.say(messages.New("export.model")), s.Model, "sql", dialectOf(s)},
		{d.say(messages.New("export.config")), s.Config, "yaml", 0},
		{d.say(messages.New("export.override")), membersOf(s.Override), "yaml", 0},
		{d.say(messages.New("export.vars")), membersOf(s.Vars), "yaml", 0},
	}
	for _, input := range s.Inputs {
		all = append(all, source{d.say(messages.New("export.upstream", "name", shortened(input.Name(), longestName))), input.Model, "sql", dialectOf(s)})
		title := messages.New("export.rows", "input", shortened(input.Name(), longestName))
		all = append(all, source{d.say(title), firstLines(input.CSV), "csv", 0})
	}
	for i := range all {
		all[i].text = strings.TrimLeft(strings.TrimRight(all[i].text, " \t\r\n"), "\r\n")
	}
	return slices.DeleteFunc(all, func(s source) bool { return s.text == "" })
}

// membersOf writes an object as JSON without its outer braces, a member to a line, which is also YAML.
func membersOf(object scenario.Object) string {
	var out strings.Builder
	for _, member := range object {
		if text, err := (scenario.Object{member}).MarshalJSON(); err == nil {
			key, value, _ := strings.Cut(string(text[1:len(text)-1]), "\n:")
			out.WriteString(key + ": " + strings.TrimSpace(value) + "\n")
		}
	}
	return out.String()
}

func (d *Document) paneOf(p scenario.Pane, home string) pane {
	shown := pane{id: p.ID, name: p.Title, variant: p.Variant, own: p.Own, unfolded: slices.Contains(d.view.Unfolded, p.ID)}
	if p.Own {
		shown.marks = append(shown.marks, d.say(messages.New("export.own")))
	}
	if title := warehouseTitle(p.Scenario); title != home {
		shown.marks = append(shown.marks, d.say(messages.New("page.on_warehouse", "warehouse", title)))
	}
	if p.Batches > 1 {
		shown.marks = append(shown.marks, d.say(messages.New("page.batches", "count", p.Batches)))
	}
	if at := slices.IndexFunc(d.view.Verdicts, func(v scenario.PaneVerdict) bool { return v.ID == p.ID }); at >= 0 {
		shown.marks = append(shown.marks, d.verdictOf(d.view.Verdicts[at]))
	}
	shown.notes, shown.steps = slices.Concat(d.notesOf(p), d.warningsOf(p), d.costOf(p)), d.stepsOf(p)
	return shown
}

func (d *Document) notesOf(p scenario.Pane) (notes []note) {
	if p.Refusal != nil {
		notes = append(notes, note{toneRefusal, d.say(messages.New("page.refusal")), []string{p.Refusal.Message}})
	}
	if p.Error != nil {
		notes = append(notes, d.errorNote(messages.New("page.pane_error"), p.Error))
	}
	if len(p.Assumptions) > 0 {
		assumed := note{tone: toneAssumption, title: d.say(messages.New("export.assumptions"))}
		for _, assumption := range p.Assumptions {
			assumed.items = append(assumed.items, assumption.Message)
		}
		notes = append(notes, assumed)
	}
	return notes
}

func (d *Document) errorNote(title messages.Text, failure *scenario.Error) note {
	text := failure.Message
	if failure.Line > 0 {
		text = d.say(messages.New("export.placed", "problem", text, "file", failure.File, "line", failure.Line))
	}
	return note{toneError, d.say(title), []string{text}}
}

func (d *Document) stepsOf(p scenario.Pane) []step {
	steps := make([]step, len(p.Steps))
	var starts []int
	batch := ""
	for i, s := range p.Steps {
		steps[i] = step{Step: s, dialect: dialectOf(p.Scenario), number: i + 1}
		if s.Kind == "api" {
			steps[i].call = d.say(messages.New("page.api_call", "call", s.Call)) + "\n" + s.Target()
		}
		if s.Batch != "" && s.Batch != batch {
			batch, starts = s.Batch, append(starts, i)
			steps[i].heading = d.say(messages.New("page.batch", "id", batch))
		}
	}
	if len(starts) > 1 && p.Batches > len(starts) {
		steps[starts[1]].gap = d.say(messages.New("export.batches_omitted", "count", p.Batches-len(starts)))
	}
	return steps
}
