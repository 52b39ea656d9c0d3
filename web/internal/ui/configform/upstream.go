package configform

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/fields"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// upstream is the props of the box for an input's model. One box serves every ref, so that it keeps its place while a paste adds inputs.
type upstream struct {
	choices          []kit.Option
	ref, text        string
	inherits, failed bool
	status           messages.Text
}

func upstreamOf(env kit.Env, s *state.State) (u upstream) {
	refs := s.Upstreams()
	if len(refs) == 0 {
		return u
	}
	for _, ref := range refs {
		choice := kit.Option{Value: ref, Label: ref}
		if s.Upstream(ref).Model != "" {
			choice.Label = env.Say(messages.New("form.upstream_given", "name", ref))
		}
		u.choices = append(u.choices, choice)
	}
	if u.ref = s.View.Upstream; !slices.Contains(refs, u.ref) {
		u.ref = refs[max(0, slices.IndexFunc(refs, func(ref string) bool { return s.Upstream(ref).Model != "" }))]
	}
	input, answer := s.Upstream(u.ref), &s.Result.Comparison
	materialized, _ := input.Config.Get("materialized")
	u.text, u.inherits = input.Model, materialized == "ephemeral"
	isIt := func(read scenario.Input) bool { return read.Ref == u.ref }
	switch problems := s.Result.Problems(input.File()); {
	case u.text == "":
		u.status = messages.New("form.upstream_hint")
	case len(problems) > 0:
		u.status, u.failed = messages.New("missing.in_model", "line", problems[0].Line, "text", problems[0].Message), true
	case s.Result.Stale:
	case slices.ContainsFunc(answer.Inlined, isIt):
		u.status = messages.New("form.upstream_inlined")
	case slices.ContainsFunc(answer.Inputs, isIt):
		u.status = messages.New("form.upstream_stored")
	default:
		u.status = messages.New("form.upstream_unread")
	}
	return u
}

func (v *view) upstream() app.UI {
	const id = kit.UpstreamBox
	u := v.Upstream
	write := func(s *state.State, text string) {
		s.View.Upstream = u.ref
		s.SetUpstreamModel(u.ref, text)
	}
	remove := func(s *state.State) {
		write(s, "")
		s.SetEphemeral(u.ref, false)
		v.FocusSoon("#upstream-ref")
	}
	inherit := func(ctx app.Context, _ app.Event) {
		on := ctx.JSSrc().Get("checked").Bool()
		v.Host.Send(func(s *state.State) { s.SetEphemeral(u.ref, on) })
	}
	return v.Fieldset(messages.New("form.group_upstream"),
		app.Elem("div").Class("config-field").Body(
			app.Elem("label").Attr("for", "upstream-ref").Body(app.Elem("span").Text(v.Say(messages.New("form.upstream_which"))), app.Elem("code").Text("ref")),
			v.Menu("upstream-ref", u.ref, u.choices, func(s *state.State, ref string) { s.View.Upstream = ref }),
		),
		app.Elem("div").Class("slot-field slot upstream").Body(
			app.Elem("label").Attr("for", id).Text(v.Say(messages.New("form.upstream_file", "name", u.ref))),
			fields.TextArea(v.Env, id, u.ref, u.text, write).Attr("rows", 6).Aria("describedby", id+"-status").Aria("invalid", u.failed),
			app.Elem("p").ID(id+"-status").Class("slot-status", kit.When(u.failed, "failed")).Text(v.Say(u.status)),
			app.Elem("div").Class("upstream-actions").Hidden(u.text == "").Body(
				app.Elem("label").Body(
					app.Input().ID("upstream-ephemeral").Type("checkbox").Checked(u.inherits).OnChange(inherit, u.ref),
					app.Elem("span").Text(v.Say(messages.New("form.upstream_ephemeral"))),
				),
				kit.Button("link").ID("upstream-remove").Text(v.Say(messages.New("form.upstream_remove"))).OnClick(v.On(remove), u.ref),
			),
		),
	).Hidden(u.ref == "")
}
