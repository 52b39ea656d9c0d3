// Package export says what each view of a link shows, as the blocks of a figure.
// A Document words them once; package figure lays them out in a format, and escapes them.
package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// longestName is the most characters of a name in a title.
const longestName = 200

// Document is a link and its comparison, to be worded in one language. Its texts are plain: nothing in it is escaped.
type Document struct {
	language   messages.Language
	scenario   scenario.Scenario
	view       scenario.View
	comparison scenario.Comparison
	site       Site
	// markdown says that the code is there to be copied, and that nothing can be opened or set side by side.
	markdown bool
	// selection is the SELECT that the panes' folds refer to, once a pane has been listed.
	selection *selection
}

// New is a document for a format, which is "markdown", "html" or "svg".
func New(link scenario.Link, comparison scenario.Comparison, site Site, language messages.Language, format string) *Document {
	return &Document{language: language, scenario: link.Scenario, view: link.View, comparison: comparison, site: site, markdown: format == "markdown"}
}

// Figure puts the model, the circumstances and the way back around a piece, unless the view is bare.
func (d *Document) Figure(piece Piece) figure.Figure {
	f := figure.Figure{Title: piece.Title, Bare: d.view.Bare, Language: d.language, Blocks: slices.Concat(d.proofNote(), piece.Blocks)}
	if d.view.Theme == "light" || d.view.Theme == "dark" {
		f.Theme = d.view.Theme
	}
	if f.Bare {
		return f
	}
	f.Caption, f.Blocks = d.describeRun(d.scenario), slices.Concat(d.proofNote(), d.sources(), piece.Blocks)
	if piece.Timeless {
		f.Caption = warehouseTitle(d.scenario)
	}
	f.Back = figure.Back{
		Playground: d.site.Playground(), Embed: d.site.Embed(), FrameSource: d.site.policySource(),
		Fragment: scenario.Link{Scenario: d.scenario, View: d.view}.Fragment(), ReadOnly: d.view.ReadOnly,
	}
	return f
}

// proofNote says that the scenario was made up to prove a point, if it was. Even a bare piece has it.
func (d *Document) proofNote() []figure.Block {
	words, proves := present.WordProof(d.view.Proof, d.comparison.Panes)
	if !proves {
		return nil
	}
	note := figure.Note{Tone: figure.Changed, Title: d.say(words.Title)}
	if !words.Reason.IsZero() {
		note.Items = append(note.Items, d.say(words.Reason))
	}
	note.Items = append(note.Items, d.say(words.Caveat))
	return []figure.Block{note}
}

func (d *Document) say(text messages.Text) string { return text.In(d.language) }

// name is the model's, for a title.
func (d *Document) name() string {
	return figure.Shortened(cmp.Or(d.scenario.Name, scenario.DefaultName), longestName)
}

// picked gives the view's panes in its order, or else all in the page's.
func (d *Document) picked() []scenario.Pane {
	panes := present.Listed(d.comparison.Panes, d.view.Panes)
	if d.picksPanes() {
		panes = slices.DeleteFunc(panes, func(p scenario.Pane) bool { return !slices.Contains(d.view.Panes, p.ID) })
	}
	for i, p := range panes {
		if !d.comparison.Refused(p) {
			panes[i].Refusal = nil
		}
	}
	return panes
}

func (d *Document) picksPanes() bool {
	return slices.ContainsFunc(d.comparison.Panes, func(p scenario.Pane) bool { return slices.Contains(d.view.Panes, p.ID) })
}

// cardOf is a pane's card, with nothing in it yet.
func (d *Document) cardOf(p scenario.Pane) figure.Card {
	card := figure.Card{ID: p.ID, Title: p.Title, Detail: p.Variant, Own: p.Own}
	if p.Own {
		card.Marks = append(card.Marks, d.say(messages.New("export.own")))
	}
	if title := warehouseTitle(p.Scenario); title != warehouseTitle(d.scenario) {
		card.Marks = append(card.Marks, d.say(messages.New("page.on_warehouse", "warehouse", title)))
	}
	return card
}

// configOnly marks the card of a strategy that the model was not written for, as the page does. A bare piece goes without.
func (d *Document) configOnly(p scenario.Pane, card figure.Card) figure.Card {
	if !d.view.Bare && !p.Own && !d.comparison.Refused(p) {
		card.Marks = append(card.Marks, d.say(messages.New("pane.config_only")))
	}
	return card
}

// stoppers say that dbt refuses a pane's strategy, or that its plan fails.
func (d *Document) stoppers(p scenario.Pane) (notes []figure.Block) {
	if p.Refusal != nil {
		notes = append(notes, figure.Note{Tone: figure.Refusal, Title: d.say(messages.New("page.refusal")), Items: []string{p.Refusal.Message}})
	}
	if p.Error != nil {
		notes = append(notes, d.errorNote(messages.New("page.pane_error"), p.Error))
	}
	return notes
}

func (d *Document) errorNote(title messages.Text, failure *scenario.Error) figure.Note {
	text := failure.Message
	if failure.Line > 0 {
		text = d.say(messages.New("export.placed", "problem", text, "file", failure.File, "line", failure.Line))
	}
	return figure.Note{Tone: figure.Bad, Title: d.say(title), Items: []string{text}}
}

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

func runKind(s scenario.Scenario) messages.Text {
	switch {
	case s.Run.FullRefresh:
		return messages.New("export.run_full_refresh")
	case s.Existing != nil && s.Existing.Kind == "none":
		return messages.New("export.run_first")
	case s.Existing != nil && s.Existing.Kind == "view":
		return messages.New("export.run_over_view")
	}
	return messages.New("export.run_incremental")
}

func (d *Document) describeRun(s scenario.Scenario) string {
	parts := []string{warehouseTitle(s), d.say(runKind(s)), d.say(messages.New("export.clock", "time", cmp.Or(s.Run.Now, scenario.DefaultNow)))}
	if s.Run.EventTimeStart != "" && s.Run.EventTimeEnd != "" {
		parts = append(parts, d.say(messages.New("export.window", "start", s.Run.EventTimeStart, "end", s.Run.EventTimeEnd)))
	}
	return strings.Join(parts, " · ")
}
