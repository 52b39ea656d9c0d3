package presentation

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// maxModelLines keeps the page responsive under a generated model.
const maxModelLines = 2000

// story has the same slides whatever the rows turn out to show, so that no number changes under the presenter.
func (t talk) story() []chapter {
	sql := t.single("sql", messages.New("rowsview.sql"), func() app.UI {
		return t.sheet("words", t.Say(messages.New("rowsview.sql")), "", nil, paragraph(t.Say(messages.New("present.no_steps"))))
	})
	if own := present.ChosenPane(t.s.Result.Comparison.Panes, ""); own != nil {
		sql = t.paneChapter(*own)
	}
	return []chapter{
		t.single("model", messages.New("present.model"), t.model), sql,
		t.tried("event", messages.New("present.event"), t.event, t.nothingBreaks),
		t.tried("outcome", messages.New("present.outcome"), t.outcome, t.saying("outcome", messages.New("present.held_outcome"), messages.New("present.untried_outcome"))),
		t.tried("fix", messages.New("present.fix"), t.fix, t.saying("fix", messages.New("present.held_fix"), messages.New("present.untried_fix"))),
	}
}

// model shows the texts that configure the model, and only names the rest, which may be long or secret.
func (t talk) model() app.UI {
	var code []app.UI
	var others []string
	for _, source := range state.Sources(t.s.Scenario) {
		label := kit.EditorLabel(source.Name)
		if label.IsZero() {
			label = messages.New("export.override")
		}
		if !slices.Contains([]string{"model", "config", "override"}, source.Name) {
			others = append(others, t.Say(label))
			continue
		}
		lines, omitted := form.DialectOf(t.s.Scenario).TemplateLines(source.Text, maxModelLines)
		drawn := kit.Each(lines, func(line present.Line) app.UI { return app.Raw(line.HTML) })
		if omitted > 0 {
			drawn = append(drawn, app.Elem("p").Class("omitted").Text(t.Say(messages.New("present.lines_left", "count", omitted))))
		}
		code = append(code, box(t.Say(label), app.Elem("div").Class("sql").Attr("translate", "no").Body(drawn...)))
	}
	return columns([]app.UI{
		heading(t.s.Name(), form.WarehouseOf(t.s.Scenario).Name),
		app.Elem("p").Class("slide-account").Text(t.Say(messages.New("present.model_lead"))),
		app.Elem("p").Class("slide-remark").Text(kit.When(others != nil, t.Say(messages.New("present.also", "names", strings.Join(others, " · "))))),
	}, t.caveats(), code...)
}

// tried is a slide that needs the search. It is told by broken if an event breaks the model, and else by unbroken.
func (t talk) tried(id string, title messages.Text, broken func(*scenario.EventResult) app.UI, unbroken func(title string, found *state.Found) app.UI) chapter {
	return t.single(id, title, func() app.UI {
		found, halt := t.s.StoryFound(), t.s.SearchHalt()
		switch result := t.s.StoryBreak(); {
		case result != nil:
			return broken(result)
		case found != nil:
			return unbroken(t.Say(title), found)
		case !halt.IsZero() && !t.s.SearchIsDue():
			return t.failed(t.Say(title), t.Say(halt))
		}
		return t.waiting(t.Say(title), engine.Busy(t.Env, t.s.Engine, messages.New("breakit.searching"), kit.Redraw).Text)
	})
}

func (t talk) waiting(title, doing string) app.UI {
	return t.sheet("waiting", title, "", nil, paragraph(doing), paragraph(t.Say(messages.New("present.waiting"))))
}

func (t talk) failed(title, why string) app.UI {
	return t.sheet("failed", title, "", nil, paragraph(why),
		kit.Button("").ID("present-retry").Text(t.Say(messages.New("wasm.retry"))).OnClick(t.On((*state.State).PresentStory)))
}

func (t talk) event(result *scenario.EventResult) app.UI {
	return t.sheet("event", result.Event.Title(t.Language), t.Say(messages.New("present.event_lead")), t.witness(state.Cell{Event: result.Event}))
}

func (t talk) outcome(result *scenario.EventResult) app.UI {
	return t.sheet("outcome", t.Say(messages.New("present.outcome")), result.Event.Title(t.Language), t.witness(state.Cell{Event: result.Event}))
}

func (t talk) fix(result *scenario.EventResult) app.UI {
	title, fix := t.Say(messages.New("present.fix")), t.s.StoryFix()
	words, evidence := switching.Outcome(t.Env, fix, t.s.Engine)
	switch {
	case fix.Answer == nil:
		return t.waiting(title, words)
	case !fix.Failure.IsZero():
		return t.failed(title, words)
	}
	if after := (probeview.Column{Events: fix.Answer.Proof}).Result(result.Event); after != nil && evidence != nil {
		words = t.Say(messages.New("present.fixed", "before", result.Label, "after", after.Label))
	}
	return t.sheet("fix", title, result.Event.Title(t.Language), evidence, paragraph(words))
}

func anyHeld(found *state.Found) bool {
	return slices.ContainsFunc(found.Events, func(r scenario.EventResult) bool { return r.Verdict == scenario.Holds })
}

// nothingBreaks shows which events were tried, or why none was.
func (t talk) nothingBreaks(_ string, found *state.Found) app.UI {
	if anyHeld(found) {
		return t.sheet("held", t.Say(messages.New("present.held")), "", t.witness(state.Cell{}), paragraph(found.Summary))
	}
	why := found.Summary
	if found.Error != nil {
		why = found.Error.Message
	} else if len(found.Events) > 0 {
		why = found.Events[0].Message
	}
	return t.sheet("untried", t.Say(messages.New("present.untried")), "", nil, paragraph(why))
}

// saying is a slide that has only words, which depend on whether anything could be tried.
func (t talk) saying(part string, held, untried messages.Text) func(string, *state.Found) app.UI {
	return func(title string, found *state.Found) app.UI {
		if anyHeld(found) {
			return t.sheet(part, title, "", nil, paragraph(t.Say(held)), paragraph(t.Say(messages.New("breakit.no_proof"))))
		}
		return t.sheet(part, title, "", nil, paragraph(t.Say(untried)))
	}
}
