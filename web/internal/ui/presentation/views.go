package presentation

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/across"
	"github.com/increlab/increlab/web/internal/ui/breakit"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/costview"
	"github.com/increlab/increlab/web/internal/ui/diffview"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/rows"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// chapters has one at least.
func (t talk) chapters() []chapter {
	if t.s.TellsStory() {
		return t.story()
	}
	switch t.s.View.Mode {
	case state.ModeRows:
		return t.rowsChapters()
	case state.ModeProbe:
		return t.probeChapters()
	case state.ModeAcross:
		return t.acrossChapters()
	case state.ModeDiff:
		return []chapter{t.part("diff", messages.New("diff.view"), diffview.New)}
	case state.ModeCost:
		return t.costChapters()
	case state.ModeChoose:
		return []chapter{t.part("ranking", messages.New("present.ranking"), choose.New), t.part("capabilities", messages.New("present.capabilities"), choose.New)}
	}
	return t.eachPane(messages.New("rowsview.sql"), t.paneChapter)
}

// part is a slide that shows a part of a view.
func (t talk) part(name string, title messages.Text, view func(kit.Env, *state.State) app.UI) chapter {
	return t.single(name, title, func() app.UI { return t.sheet(name, t.Say(title), "", view(t.Env, t.s)) })
}

// eachPane gives a chapter for each pane on show, or one that says why there is none.
func (t talk) eachPane(view messages.Text, of func(scenario.Pane) chapter) (chapters []chapter) {
	for _, p := range t.s.Listed() {
		if t.s.Shown(p.ID) {
			chapters = append(chapters, of(p))
		}
	}
	if chapters != nil {
		return chapters
	}
	return []chapter{t.single("none", view, func() app.UI {
		return t.sheet("words", t.Say(view), "", nil, paragraph(kit.When(t.s.Result.Error == nil, t.Say(messages.New("present.no_panes")))))
	})}
}

func (t talk) costChapters() []chapter {
	chapters := []chapter{t.part("totals", messages.New("present.totals"), costview.New)}
	if slices.ContainsFunc(t.s.Result.Comparison.Panes, func(p scenario.Pane) bool { return p.Cost != nil }) {
		chapters = append(chapters, t.part("chart", messages.New("present.chart"), costview.New),
			t.part("assumed", messages.New("costview.assumptions"), costview.New))
	}
	return chapters
}

// rowsChapters have a slide for each run, or for each statement of the run that is being stepped through.
func (t talk) rowsChapters() []chapter {
	check, view := &t.s.Check, messages.New("rowsview.rows")
	if !check.HasTables() || !check.Current() && !check.OutOfDate() {
		return []chapter{t.part("waiting", view, func(env kit.Env, s *state.State) app.UI {
			return app.Elem("div").Body(rows.Bar(env, s), rows.Problem(env, s))
		})}
	}
	return t.eachPane(view, func(p scenario.Pane) chapter {
		count, stepped := 0, check.Stepping.Pane == p.ID
		if ran := check.Pane(p.ID); ran != nil {
			count = len(ran.Runs)
		}
		if stepped {
			trace, _ := check.Stepping.Trace(check.RunOf(count))
			count = len(trace)
		}
		return chapter{p.ID, p.Title, p.Variant, count, func(at int) app.UI {
			shown := *t.s // The page keeps its own run.
			if shown.Check.Stepping.Statement = at; !stepped {
				shown.Check.Run = at + 1
			}
			body := app.Elem("div").Body(rows.Slots(t.readOnly(), &shown).Rows(p), rows.Problem(t.Env, t.s))
			return t.sheet("rows", p.Title, p.Variant, body, t.warnings(p, false)...)
		}}
	})
}

// probeChapters are the grid, and then each strategy's witnesses. A chapter comes when it is whole, and after those on show.
func (t talk) probeChapters() []chapter {
	chapters := []chapter{t.part("grid", messages.New("breakit.grid"), func(kit.Env, *state.State) app.UI { return t.witness(state.Cell{}) })}
	found := t.s.StoryFound()
	if found == nil {
		return chapters
	}
	for _, column := range probeview.Columns(t.s.Result.Comparison, found.Probed) {
		breaks := slices.DeleteFunc(slices.Clone(column.Events), func(r scenario.EventResult) bool { return r.Verdict != scenario.Breaks })
		if len(breaks) == 0 || column.ID != "" && !found.Done {
			continue
		}
		variant := column.Variant
		if column.StandIn {
			variant = t.Say(messages.New("breakit.stand_in"))
		}
		chapters = append(chapters, chapter{"witness " + column.ID, column.Title, variant, len(breaks), func(at int) app.UI {
			event := breaks[at].Event
			return t.sheet("witness", event.Title(t.Language), present.Titled(column.Title, variant), t.witness(state.Cell{Event: event, Pane: column.ID}))
		}})
	}
	return chapters
}

// readOnly has a view leave out its fields.
func (t talk) readOnly() kit.Env {
	t.ReadOnly = true
	return t.Env
}

// witness is Break it, open on a cell. The page keeps its own.
func (t talk) witness(cell state.Cell) app.UI {
	shown := *t.s
	shown.ChooseCell(cell)
	return breakit.New(t.readOnly(), &shown)
}

// acrossChapters are the support table if that is open, and otherwise the warehouses at a glance and then each one's statements.
func (t talk) acrossChapters() []chapter {
	if t.s.View.SupportOpen {
		return []chapter{t.part("support", messages.New("across.table"), across.New)}
	}
	chapters := []chapter{t.part("warehouses", messages.New("across.view"), across.New)}
	for _, shown := range present.WarehousesInOrder(t.s.AcrossOnShow().Answer.Panes) {
		p := script{Pane: shown.Pane, remark: shown.Effect}
		p.ID, p.Title, p.Variant, p.Own = present.AcrossPaneID(shown.Adapter), shown.Warehouse, shown.Title, false
		if p.Refusal != nil {
			p.refusal = p.Refusal.Message
		}
		if simulation, tried := t.s.Toured().On(shown.Adapter); tried {
			p.rows = verdict.Shown{Verdict: rowsview.OfSimulation(simulation), OutOfDate: t.s.Toured().OutOfDate}
		}
		chapters = append(chapters, t.scriptChapter(p))
	}
	return chapters
}
