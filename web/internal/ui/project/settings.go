package project

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// asksWarehouse is false of the empty listing that stands in until the project has been read.
func asksWarehouse(listing *scenario.Listing) bool {
	return listing.Name != "" && listing.Adapter == ""
}

func (v *view) targets(listing *scenario.Listing) app.UI {
	var options []kit.Option
	for _, name := range listing.Targets {
		options = append(options, kit.Option{Value: name, Label: name})
	}
	current := cmp.Or(v.Project.Opening.Target, listing.Target)
	if !slices.Contains(listing.Targets, current) {
		options = slices.Insert(options, 0, kit.Option{Value: current, Label: v.Say(messages.New("glance.choose"))})
	}
	return app.Elem("div").Hidden(len(listing.Targets) < 2).Body(v.Labelled("project-target", messages.New("glance.target"),
		v.Menu("project-target", current, options, func(s *state.State, name string) {
			// The warehouse was the answer for another target.
			s.Project.Opening.Target, s.Project.Opening.Adapter = name, ""
			read(v.Host, s)
		})))
}

func (v *view) warehouses(listing *scenario.Listing) app.UI {
	options := []kit.Option{{Label: v.Say(messages.New("glance.choose"))}}
	for _, warehouse := range form.Warehouses() {
		options = append(options, kit.Option{Value: warehouse.ID, Label: warehouse.Name})
	}
	chosen := v.Project.Opening.Adapter
	return app.Elem("div").Hidden(chosen == "" && !asksWarehouse(listing)).Body(v.Labelled("project-warehouse", messages.New("page.warehouse"),
		v.Menu("project-warehouse", chosen, options, func(s *state.State, id string) {
			s.Project.Opening.Adapter = id
			read(v.Host, s)
		})))
}

// settings takes what dbt finds outside the project's folder.
func (v *view) settings() app.UI {
	pick := messages.New("glance.profiles_pick")
	if name := v.Project.ProfilesName; name != "" {
		pick = messages.New("glance.profiles_drop", "name", name)
	}
	return app.Elem("details").ID("project-settings").Body(
		app.Elem("summary").Text(v.Say(messages.New("glance.settings"))),
		app.Elem("p").Text(v.Say(messages.New("glance.profiles"))),
		kit.Button("").ID("project-profiles").Text(v.Say(pick)).OnClick(kit.Do(func() {
			if v.Project.ProfilesName == "" {
				v.Host.Find("#profiles-input").Call("click")
			} else {
				v.Host.Send(v.useProfiles("", ""))
			}
		})),
		app.Input().ID("profiles-input").Type("file").Accept(".yml,.yaml").Hidden(true).OnChange(v.readProfiles),
		v.Labelled("project-env", messages.New("glance.env"), app.Textarea().ID("project-env").Rows(3).Attr("spellcheck", "false").Attr("autocomplete", "off").
			DataSet("value", v.Project.EnvText).OnInput(v.OnValue(func(s *state.State, text string) { s.Project.EnvText = text }))),
		kit.Button("").ID("project-env-apply").Text(v.Say(messages.New("glance.env_apply"))).OnClick(v.On(func(s *state.State) {
			s.Project.Opening.Env = s.Project.EnvText
			read(v.Host, s)
		})),
		app.Elem("p").Text(v.Say(messages.New("glance.private"))),
	)
}

func (v *view) readProfiles(ctx app.Context, _ app.Event) {
	file := ctx.JSSrc().Get("files").Get("0")
	if !file.Truthy() {
		return
	}
	name, g := file.Get("name").String(), v.Project.Glance
	take := func(text string) {
		v.Host.Send(func(s *state.State) {
			switch {
			case s.Project.Glance != g:
			case text == "":
				s.Project.Problem = v.Say(messages.New("glance.profiles_unread", "name", name))
			default:
				v.useProfiles(name, text)(s)
			}
		})
	}
	if file.Get("size").Int() > state.MaxFileBytes {
		take("")
	} else {
		v.Host.Glue("readFile", file, kit.Once(func(args []app.Value) {
			if args[0].IsNull() {
				take("")
			} else {
				take(args[0].String())
			}
		}))
	}
	ctx.JSSrc().Set("value", "") // So that the same file can be picked again.
}

// useProfiles drops the target and the warehouse, which were chosen for another profile.
func (v *view) useProfiles(name, text string) kit.Intent {
	return func(s *state.State) {
		s.Project.ProfilesName, s.Project.Opening = name, worker.Opening{Profiles: text, Env: s.Project.Opening.Env}
		read(v.Host, s)
	}
}
