package choose

import (
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) questions() app.UI {
	needs := v.Asked.Needs
	ask := func(name string, field func(*scenario.Needs) *bool) app.UI {
		position := func(value bool, label messages.Text) app.UI {
			return kit.Button("").DataSet("answer", strconv.FormatBool(value)).Aria("pressed", *field(&needs) == value).Text(v.Say(label)).
				OnClick(v.On(func(s *state.State) { s.Answer(func(next *scenario.Needs) { *field(next) = value }) }), name, value)
		}
		return app.Elem("div").Class("question").DataSet("question", name).Body(
			app.Elem("span").ID("ask-"+name).Text(v.Say(messages.New("choice.ask_"+name))),
			app.Elem("div").Class("switch").Role("group").Aria("labelledby", "ask-"+name).Body(
				position(false, messages.New("choice.no")), position(true, messages.New("choice.yes"))),
		)
	}
	return app.Elem("fieldset").ID("questions").Attr("disabled", v.ReadOnly).Body(
		app.Elem("legend").Text(v.Say(messages.New("choice.questions"))),
		ask("updates", func(n *scenario.Needs) *bool { return &n.Updates }),
		ask("moves", func(n *scenario.Needs) *bool { return &n.Moves }),
		ask("deletes", func(n *scenario.Needs) *bool { return &n.Deletes }),
		v.lateness(needs.LateDays),
		app.Elem("p").ID("any-age").Class("choice-hint").Hidden(!needs.Updates && !needs.Deletes).Text(v.Say(messages.New("choice.any_age"))),
		ask("reruns", func(n *scenario.Needs) *bool { return &n.Reruns }),
		ask("backfills", func(n *scenario.Needs) *bool { return &n.Backfills }),
		app.Elem("p").Class("choice-hint").Text(v.Say(messages.New("choice.defaults"))),
	)
}

func (v *view) lateness(current int) app.UI {
	days := []int{0, 1, 2, 3, 5, 7, 14, 30, 60, 90, 365}
	// A scenario's file may hold any number. It goes last, as go-app compares the options by position.
	if !slices.Contains(days, current) {
		days = append(days, current)
	}
	var options []kit.Option
	for _, count := range days {
		options = append(options, kit.Option{Value: strconv.Itoa(count), Label: v.Say(present.Lateness(count))})
	}
	return app.Elem("div").Class("question").Body(
		app.Elem("label").Attr("for", "late-days").Text(v.Say(messages.New("choice.ask_late"))),
		v.Menu("late-days", strconv.Itoa(current), options, func(s *state.State, value string) {
			s.Answer(func(next *scenario.Needs) { next.LateDays, _ = strconv.Atoi(value) }) // The options are numbers.
		}),
	)
}
