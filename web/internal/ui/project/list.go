package project

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// pageSize bounds the rows that are drawn at first.
const pageSize = 40

// filter changes what the list shows, and goes to its top.
func (v *view) filter(s *state.State, change func(*state.Filter)) {
	if g := s.Project.Glance; g != nil {
		change(&g.Filter)
		g.Arrange()
		v.morePages = 0
		v.Host.ScrollTo("#project-models li")
	}
}

// arrangeIfLeftAlone moves no row that may be about to be pressed, or is being read. A finger gives no warning.
func arrangeIfLeftAlone(host kit.Host) kit.Intent {
	return func(s *state.State) {
		list := host.Find("#project-models")
		inUse := list.Truthy() && (list.Call("matches", ":hover, :focus-within").Bool() || list.Get("scrollTop").Truthy() ||
			host.Window().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool())
		if g := s.Project.Glance; g != nil && !inUse {
			g.Arrange()
		}
	}
}

// progress counts the results, and says how far the survey has got. Its size never changes, as the list is below it.
func (v *view) progress(g *state.Glance) app.UI {
	all, unchecked, unprobed := g.Count((*state.Glanced).Surveyed), g.Count((*state.Glanced).Unchecked), g.Count((*state.Glanced).Unprobed)
	done, pause := messages.New("glance.progress_probes", "done", all-unprobed, "all", all), messages.New("glance.pause")
	if unchecked > 0 {
		done = messages.New("glance.progress_checks", "done", all-unchecked, "all", all)
	}
	if g.Paused {
		pause = messages.New("glance.resume")
	}
	group := func(group state.Group, id string, label messages.Text) app.UI {
		return kit.Button("").ID("project-"+id).Aria("pressed", g.Filter.Group == group).Body(
			app.Elem("b").Text(strconv.Itoa(g.Count(func(m *state.Glanced) bool { return m.In(group) }))), app.Elem("span").Text(v.Say(label)),
		).OnClick(v.On(func(s *state.State) { v.filter(s, func(f *state.Filter) { f.Group = group }) }))
	}
	return app.Elem("div").Class("project-progress").Hidden(all == 0).Body(
		app.Elem("div").Class("switch").Role("group").Aria("label", v.Say(messages.New("glance.show"))).Body(
			group(state.AllModels, "all", messages.New("glance.show_all")),
			group(state.Breaking, "breaking", messages.New("glance.show_breaking")),
			group(state.WithErrors, "with-errors", messages.New("glance.show_errors")),
			group(state.WithWarnings, "with-warnings", messages.New("glance.show_warnings")),
			group(state.Untried, "untried", messages.New("glance.show_untried")),
		),
		app.Elem("p").ID("project-done").Text(v.Say(done)),
		kit.Button("").ID("project-sort").Aria("disabled", g.IsArranged()).Text(v.Say(messages.New("glance.sort"))).
			OnClick(v.On(func(s *state.State) { v.filter(s, func(*state.Filter) {}) })),
		kit.Button("").ID("project-pause").Aria("disabled", unprobed == 0).Text(v.Say(pause)).OnClick(kit.Do(func() {
			g := v.Project.Glance
			g.Paused, g.Halt = !g.Paused && g.Next((*state.Glanced).Unprobed) != nil, messages.Text{}
		})),
	)
}

func (v *view) list(g *state.Glance) app.UI {
	drawn := min(len(g.Shown), (v.morePages+1)*pageSize)
	rows := kit.Each(g.Shown[:drawn], v.row)
	if left := len(g.Shown) - drawn; left > 0 {
		rows = append(rows, app.Elem("li").Body(kit.Button("project-more").Text(v.Say(messages.New("glance.more", "count", left))).
			OnClick(kit.Do(func() {
				v.morePages++
				v.FocusSoon("#project-models li:nth-child(" + strconv.Itoa(drawn+1) + ") button")
			}), drawn)))
	}
	return app.Elem("ul").ID("project-models").On("pointerleave", v.On(arrangeIfLeftAlone(v.Host))).Body(rows...)
}

// row is as tall before its results as after them. The whole of them opens in place.
func (v *view) row(m *state.Glanced) app.UI {
	strategy := v.Say(messages.New("project.not_incremental"))
	switch {
	case m.Incremental:
		strategy = cmp.Or(m.Strategy, v.Say(messages.New("project.default_strategy")))
	case m.Broken:
		strategy = v.Say(messages.New("project.broken"))
	case m.MeantIncremental:
		strategy = v.Say(messages.New("project.meant_incremental"))
	}
	// The scope of a handler, as another reading has other models of the same names.
	scope := []any{m.Selector(), v.Project.Glance.Serial}
	var results, account app.UI
	if m.Surveyed() || m.Broken {
		results = kit.Button("project-results disclosure").Aria("expanded", v.expanded == m).Body(
			app.Elem("span").Class("visually-hidden").Text(v.Say(messages.New("glance.results_of", "name", m.Name))), v.checkSign(m), v.probeSign(m),
		).OnClick(kit.Do(func() {
			if v.expanded == m {
				v.expanded = nil
			} else {
				v.expanded = m
			}
		}), scope...)
	}
	if v.expanded == m {
		account = app.Elem("div").Class("project-account").Body(kit.Each(linesOf(m), func(line string) app.UI { return app.Elem("p").Text(line) })...)
	}
	return app.Elem("li").Body(kit.Button("project-model").Class(kit.When(m.Incremental, "incremental")).OnClick(kit.Do(func() { v.pick(m) }), scope...).Body(
		app.Elem("b").Text(m.Name), app.Elem("span").Text(strategy), app.Elem("small").Text(m.Path),
	), results, account)
}

func linesOf(m *state.Glanced) (lines []string) {
	told := slices.Clone(m.Faults)
	if m.Review.Error != nil {
		told = append(told, m.Review.Error.Message)
	}
	for _, line := range slices.Concat(told, m.Review.Lines, m.Tally.Lines) {
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func sign(kind, label string) app.UI {
	return app.Elem("span").Class("standing", "standing-"+kind).Text(label)
}

func (v *view) checkSign(m *state.Glanced) app.UI {
	switch {
	case m.Review.Error != nil && m.Review.Error.Code == worker.Failed:
		return sign("unknown", v.Say(messages.New("glance.check_stopped")))
	case m.In(state.WithErrors):
		return sign("bad", v.Say(messages.New("glance.has_error")))
	case m.Unchecked():
		return sign("waiting", v.Say(messages.New("glance.unchecked")))
	case m.In(state.WithWarnings):
		return sign("warning", m.Review.Label)
	case m.Review.Partial:
		return sign("unknown", m.Review.Label)
	}
	return sign("plain", m.Review.Label)
}

func (v *view) probeSign(m *state.Glanced) app.UI {
	if !m.Surveyed() {
		return nil
	}
	kinds := [...]string{
		worker.Unfinished: "waiting", worker.Fails: "bad", worker.Breaks: "warning",
		worker.NotTried: "unknown", worker.PartlyHeld: "unknown", worker.Held: "good",
	}
	return sign(kinds[m.Tally.Outcome], cmp.Or(m.Tally.Label, v.Say(messages.New("glance.unprobed"))))
}
