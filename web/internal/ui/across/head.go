package across

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/query"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// ownStrategy is the menu's value while the view follows the model's own.
const ownStrategy = "own"

// head is all that stands above the panes. It asks for them, and hands them to the state, where their clauses are explained.
type head struct {
	app.Compo
	kit.Env
	// Asked is the last scenario that had panes, which are Home. Stale says that the document has moved on from it.
	Asked    scenario.Scenario
	Home     []scenario.Pane
	Stale    bool
	Document string
	// Strategy is a pane's ID, or empty for the model's own. Active is a warehouse's.
	Strategy, Active string
	Answer           scenario.Across
	Error            *scenario.Error
	Toured           state.Toured
	// Statement is the one that a link asked to see.
	Statement string
	TableOpen bool

	panes   query.Query[question, struct{}]
	support query.Query[messages.Language, scenario.Support]
}

type question struct {
	request  worker.AcrossRequest
	language messages.Language
	document string
}

func (v *head) question() question {
	return question{worker.AcrossRequest{Scenario: v.Asked, Strategy: v.Strategy}, v.Language, v.Document}
}

func (v *head) ask() {
	if asked := v.question(); len(v.Home) > 0 && v.panes.Ask(asked) {
		worker.Across.Ask(v.Host.Workers(), "", asked.request, asked.language, func(across scenario.Across, _ messages.Text) {
			v.Host.Send(func(s *state.State) {
				if len(v.Answer.Panes) == 0 {
					scrollTo(v.Env, v.Active)
					v.Host.AfterDraw(func() { pane.Reveal(v.Env, v.Statement) })
				}
				v.panes.Accept(asked, struct{}{})
				s.AcceptAcross(asked.document, asked.request.Scenario, across)
				v.Update()
			})
		})
	}
	if language := v.Language; v.TableOpen && v.support.Ask(language) {
		worker.Support.Ask(v.Host.Workers(), "", struct{}{}, language, func(table scenario.Support, failure messages.Text) {
			if v.support.Accept(language, table); !failure.IsZero() {
				v.support.Forget()
				v.Host.Send(func(s *state.State) { s.View.SupportOpen = false })
			}
			v.Update()
		})
	}
}

func (v *head) Render() app.UI {
	v.Host.AfterDraw(v.ask)
	if v.Bare && v.TableOpen {
		return app.Elem("div").Class("across-head").Body(v.supportTable())
	}
	current := cmp.Or(v.Strategy, ownStrategy)
	gist, rest := present.AcrossSummary(v.Answer, v.Strategy)
	return app.Elem("div").Class("across-head").Body(
		app.Elem("div").Class("view-controls").Hidden(v.Bare).Body(
			app.Elem("label").Body(app.Elem("span").Text(v.Say(messages.New("choice.strategy"))), v.Menu("across-strategy", current, v.strategies(), setStrategy).DataSet("value", current)),
			kit.Button("disclosure").ID("support-toggle").Aria("expanded", v.TableOpen).Text(v.Say(messages.New("across.table"))).
				OnClick(v.On(func(s *state.State) { s.View.SupportOpen = !s.View.SupportOpen })),
		),
		v.chips(),
		app.Elem("div").Class("across-table").Body(v.supportTable()),
		answer.Line(v.Env, len(v.Answer.Panes) > 0 && (v.Stale || v.Error != nil || !v.panes.Answers(v.question())), answer.Words(v.Env, gist, rest)...),
		app.Elem("div").Role("status").Body(v.problem()),
		app.Elem("p").Class("across-hint").Text(v.Say(messages.New("across.untranslated"))),
	)
}

func setStrategy(s *state.State, id string) {
	if s.View.Strategy = id; id == ownStrategy {
		s.View.Strategy = ""
	}
}

// strategies are the page's panes in their order, and then what only other warehouses have.
func (v *head) strategies() []kit.Option {
	options := []kit.Option{{Value: ownStrategy, Label: v.Say(messages.New("diff.own"))}}
	add := func(id, label string) {
		if id != "" && !slices.ContainsFunc(options, func(o kit.Option) bool { return o.Value == id }) {
			options = append(options, kit.Option{Value: id, Label: label})
		}
	}
	for _, p := range present.InOrder(v.Home) {
		// A strategy's few words are true of one warehouse alone, so they only tell its forms apart.
		if slices.ContainsFunc(v.Home, func(other scenario.Pane) bool { return other.Title == p.Title && other.ID != p.ID }) {
			add(p.ID, present.Title(p))
		}
		add(p.ID, p.Title)
	}
	for _, warehouse := range form.Warehouses() {
		for _, name := range warehouse.Strategies {
			add(name, name)
		}
	}
	add(v.Strategy, v.Strategy)
	return options
}

func (v *head) problem() app.UI {
	switch {
	case v.Error == nil:
		return nil
	case v.Error.Code == worker.Failed:
		return answer.Retry(v.Env, v.Error.Message, v.panes.Forget)
	}
	return v.ErrorNote(messages.New("page.mark_error"), *v.Error)
}

// chips keep their places whatever the answer, with the user's own warehouse first.
func (v *head) chips() app.UI {
	home := form.WarehouseOf(v.Asked)
	others := slices.DeleteFunc(slices.Clone(form.Warehouses()), func(w form.Warehouse) bool { return w.ID == home.ID })
	chips := kit.Each(append([]form.Warehouse{home}, others...), func(w form.Warehouse) app.UI {
		lacks := slices.ContainsFunc(v.Answer.Panes, func(shown scenario.WarehousePane) bool { return shown.Adapter == w.ID && shown.Refusal != nil })
		found, _ := verdictOn(v.Toured, w.ID)
		return app.Elem("li").Class("chip", kit.When(w.ID == home.ID, "own"), kit.When(lacks, "lacks")).Body(
			kit.Button("strategy-face").DataSet("warehouse", w.ID).Aria("current", w.ID == v.Active).OnClick(v.On(choose(v.Env, w.ID)), w.ID).Body(
				app.Elem("span").Text(w.Name),
				app.If(found.Kind != "", found.Sign(v.Env)),
				app.If(lacks, app.Elem("span").Class("visually-hidden").Text(v.Say(messages.New("across.none")))),
			))
	})
	return app.Elem("ul").Class("across-tabs").Aria("label", v.Say(messages.New("across.view"))).Body(chips...)
}
