package presentation

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// script is a pane whose statements are each a slide.
type script struct {
	scenario.Pane
	rows verdict.Shown
	// refusal is why dbt would not run it here, and remark what sets it apart from the panes beside it.
	refusal, remark string
}

// statement is a part of the step of that index.
type statement struct {
	step    int
	caption messages.Text
	code    scenario.Step
}

func statementsOf(steps []scenario.Step) (all []statement) {
	for i, step := range steps {
		parts := present.Statements(step)
		if len(parts) == 0 || step.Kind == "api" {
			all = append(all, statement{step: i, code: step})
			continue
		}
		for _, part := range parts {
			all = append(all, statement{i, present.Caption(part.Action), scenario.Step{SQL: part.SQL, Spans: part.Spans}})
		}
	}
	return all
}

func (t talk) paneChapter(p scenario.Pane) chapter {
	shown := script{Pane: p, rows: verdict.Of(&t.s.Check, p.ID)}
	if t.s.Result.Comparison.Refused(p) {
		shown.refusal = p.Refusal.Message
	}
	if warehouse := form.WarehouseOf(p.Scenario); warehouse.ID != form.WarehouseOf(t.s.Result.Asked).ID {
		shown.remark = t.Say(messages.New("page.on_warehouse", "warehouse", warehouse.Name))
	}
	return t.scriptChapter(shown)
}

func (t talk) scriptChapter(p script) chapter {
	all := statementsOf(p.Steps)
	return chapter{p.ID, p.Title, p.Variant, len(all), func(at int) app.UI {
		var step scenario.Step
		var place []app.UI
		code := paragraph(t.Say(messages.New("present.no_steps")))
		if at < len(all) {
			step = p.Steps[all[at].step]
			place = t.place(p.Pane, all, at)
			code = box(t.Say(all[at].caption), &pane.Code{
				Env: t.Env, Pane: p.ID, Adapter: p.Scenario.Adapter, Step: all[at].code,
				Unfolded: slices.Contains(t.s.View.Unfolded, p.ID), Whole: t.s.AllUnfolded(),
			})
		}
		return columns([]app.UI{
			heading(p.Title, p.Variant),
			app.Elem("p").Class("slide-place").Body(place...),
			app.Elem("p").Class("slide-account").Text(step.Account),
			app.Elem("p").Class("slide-remark").Text(p.remark),
			t.judged(p.rows),
		}, t.notes(p, at == 0), code)
	}}
}

// columns is a slide of code, beside what is said of it.
func columns(about, notes []app.UI, code ...app.UI) app.UI {
	return app.Elem("div").Class("slide", "slide-columns").DataSet("slide", "code").Body(
		app.Elem("div").Class("slide-about").Body(app.Elem("div").Aria("live", "polite").Body(about...), app.Elem("div").Class("slide-notes").Body(notes...)),
		app.Elem("div").Class("slide-code").Body(code...),
	)
}

func box(caption string, code app.UI) app.UI {
	return app.Elem("div").Class("statement").Body(app.Elem("h3").Hidden(caption == "").Text(caption), code)
}

func (t talk) judged(rows verdict.Shown) app.UI {
	label := rows.Label(t.Env)
	if label == nil {
		return nil
	}
	return app.Elem("p").Class("slide-verdict").Body(app.Elem("span").Text(t.Say(messages.New("rowsview.against"))), label)
}

func (t talk) place(p scenario.Pane, all []statement, at int) (place []app.UI) {
	add := func(text messages.Text) { place = append(place, app.Elem("span").Text(t.Say(text))) }
	add(messages.New("rowsview.statement", "number", at+1, "count", len(all)))
	if len(p.Steps) > 1 && len(p.Steps) < len(all) {
		add(messages.New("present.step", "number", all[at].step+1, "count", len(p.Steps)))
	}
	if batch := p.Steps[all[at].step].Batch; batch != "" {
		add(messages.New("page.batch", "id", batch))
	}
	if p.Own {
		place = append(place, t.Mark("own", messages.New("pane.yours")))
	}
	return place
}

// notes have no buttons, as those would lead to the page that the presentation covers.
// Warnings and assumptions are spelt out on a pane's first slide, and named on the rest.
func (t talk) notes(p script, inFull bool) []app.UI {
	notes := t.caveats()
	if p.refusal != "" {
		notes = append(notes, t.Note("refusal", messages.New("page.refusal"), app.Elem("p").Text(p.refusal)))
	}
	if p.Error != nil {
		notes = append(notes, t.Note("error", messages.New("page.pane_error"), app.Elem("p").Text(p.Error.Message)))
	}
	notes = append(notes, t.warnings(p.Pane, inFull)...)
	if len(p.Assumptions) > 0 && inFull {
		items := kit.Each(p.Assumptions, func(a scenario.Assumption) app.UI { return app.Elem("li").Text(a.Message) })
		notes = append(notes, t.Note("assumption", messages.New("page.assumptions"), app.Elem("ul").Body(items...)))
	} else if len(p.Assumptions) > 0 {
		notes = append(notes, t.Note("assumption", messages.New("page.mark_assumed", "count", len(p.Assumptions))))
	}
	if p.OmittedBatches() > 0 {
		notes = append(notes, app.Elem("p").Class("omitted").Text(t.Say(messages.New("present.batches", "count", p.Batches))))
	}
	return notes
}

func (t talk) warnings(p scenario.Pane, inFull bool) []app.UI {
	return kit.Each(state.FindingsOf(p, scenario.Warning), func(f scenario.Finding) app.UI {
		return t.Note("finding-warning", messages.New("findingtitle."+f.Code), app.Elem("p").Text(kit.When(inFull, f.Message)))
	})
}
