package presentation

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// slide is one step of a pane: what it does on one side, and its SQL on the other.
func (v *view) slide(p scenario.Pane, index int, rows verdict.Shown) app.UI {
	var step scenario.Step
	if index < len(p.Steps) {
		step = p.Steps[index]
	}
	var judged app.UI
	if label := rows.Label(v.Env); label != nil {
		judged = app.Elem("p").Class("slide-verdict").Body(app.Elem("span").Text(v.Say(messages.New("rowsview.against"))), label)
	}
	return app.Elem("div").Class("slide").Body(
		app.Elem("section").Class("slide-about").TabIndex(0).Aria("labelledby", "slide-title").Body(
			app.Elem("div").Aria("live", "polite").Body(
				app.Elem("h2").ID("slide-title").Body(app.Elem("code").Text(p.Title), app.Elem("span").Text(p.Variant)),
				app.Elem("p").Class("slide-place").Body(v.place(p, index)...),
				app.Elem("p").Class("slide-account").Text(step.Account),
			),
			app.Elem("div").Body(judged),
			app.Elem("div").Class("slide-notes").Body(v.notes(p)...),
		),
		v.job(v.statements(p, step)...),
	)
}

func (v *view) emptySlide() app.UI {
	reason := v.problem()
	if reason == nil {
		reason = app.Elem("p").Text(v.Say(messages.New("present.no_panes")))
	}
	return app.Elem("div").Class("slide", "slide-empty").Body(v.job(reason))
}

func (v *view) job(contents ...app.UI) app.UI {
	return app.Elem("section").ID("slide-job").TabIndex(0).Aria("label", v.Say(messages.New("page.results"))).Body(contents...)
}

func (v *view) place(p scenario.Pane, index int) (place []app.UI) {
	add := func(text messages.Text) { place = append(place, app.Elem("span").Text(v.Say(text))) }
	if index < len(p.Steps) {
		add(messages.New("present.step", "number", index+1, "count", len(p.Steps)))
		if batch := p.Steps[index].Batch; batch != "" {
			add(messages.New("page.batch", "id", batch))
		}
	}
	if p.Own {
		place = append(place, v.Mark("own", messages.New("pane.yours")))
	}
	if warehouse := form.WarehouseOf(p.Scenario); warehouse.ID != form.WarehouseOf(v.Result.Asked).ID {
		add(messages.New("page.on_warehouse", "warehouse", warehouse.Name))
	}
	return place
}

// problem keeps an audience from taking old SQL for the model's.
func (v *view) problem() app.UI {
	if v.Result.Error == nil {
		return nil
	}
	title := messages.New("page.mark_error")
	if v.Result.Stale && len(v.Result.Comparison.Panes) > 0 {
		title = messages.New("page.stale")
	}
	return v.Note("error", title, app.Elem("p").Text(v.Result.Error.Message))
}

// notes have no buttons, as those would lead to the page that the presentation covers.
func (v *view) notes(p scenario.Pane) []app.UI {
	notes := []app.UI{v.problem()}
	if v.Result.Comparison.Refused(p) {
		notes = append(notes, v.Note("refusal", messages.New("page.refusal"), app.Elem("p").Text(p.Refusal.Message)))
	}
	if p.Error != nil {
		notes = append(notes, v.Note("error", messages.New("page.pane_error"), app.Elem("p").Text(p.Error.Message)))
	}
	if len(p.Assumptions) > 0 {
		items := kit.Each(p.Assumptions, func(a scenario.Assumption) app.UI { return app.Elem("li").Text(a.Message) })
		notes = append(notes, v.Note("assumption", messages.New("page.assumptions"), app.Elem("ul").Body(items...)))
	}
	if p.OmittedBatches() > 0 {
		notes = append(notes, app.Elem("p").Class("omitted").Text(v.Say(messages.New("present.batches", "count", p.Batches))))
	}
	return notes
}

func (v *view) statements(p scenario.Pane, step scenario.Step) []app.UI {
	box := func(caption string, part scenario.Step) app.UI {
		return app.Elem("div").Class("statement").Body(
			app.Elem("h3").Hidden(caption == "").Text(caption),
			&pane.Code{Env: v.Env, Pane: p.ID, Adapter: p.Scenario.Adapter, Step: part, Unfolded: slices.Contains(v.Unfolded, p.ID), Whole: v.Whole},
		)
	}
	switch {
	case len(p.Steps) == 0:
		return []app.UI{app.Elem("p").Text(v.Say(messages.New("present.no_steps")))}
	case step.Kind == "api":
		return []app.UI{box("", step)}
	}
	parts := present.Statements(step)
	return kit.Each(parts, func(part present.Statement) app.UI {
		return box(kit.When(len(parts) > 1, v.Say(present.Caption(part.Action))), scenario.Step{SQL: part.SQL, Spans: part.Spans})
	})
}
