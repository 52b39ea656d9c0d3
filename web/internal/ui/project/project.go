// Package project is the dialog that shows a dbt project at a glance. web/glue/project.ts holds the project's files.
package project

import (
	"cmp"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const (
	// ID is the dialog's.
	ID = "project"
	// buttonID is that of the button which opens it again.
	buttonID = "project-list"
)

type view struct {
	app.Compo
	kit.Env
	// Project is a copy, but its results arrive in place. Always, which never equals another, has the view drawn with the page.
	Project state.Project
	Always  func()

	// picking is the reading whose model has been picked, until that opens.
	picking *state.Glance
	// morePages counts the presses of "Show more", and expanded is the model whose results are open.
	morePages int
	expanded  *state.Glanced
}

// New draws the dialog, if it is open.
func New(env kit.Env, s *state.State) app.UI {
	if s.View.Dialog != ID || s.Project.Glance == nil {
		return nil
	}
	return &view{Env: env, Project: s.Project, Always: func() {}}
}

// Open is the intent to list the project that the glue has just taken.
func Open(host kit.Host) kit.Intent {
	return func(s *state.State) {
		s.Project.Close()
		s.View.Dialog = ID
		if box := host.Find("#project-search"); box.Truthy() {
			box.Set("value", "") // It has the focus, and so would keep the last project's query.
		}
		read(host, s)
	}
}

// Button leads back to the list, while a project is open.
func Button(env kit.Env, open bool) app.UI {
	return kit.Button("").ID(buttonID).Hidden(!open).Aria("haspopup", "dialog").Text(env.Say(messages.New("glance.back"))).OnClick(env.On(func(s *state.State) {
		s.View.Dialog = ID
		if g := s.Project.Glance; g == nil || g.Language != s.View.Language || s.Project.Listing == nil {
			read(env.Host, s)
		} else {
			g.Arrange()
		}
	}))
}

func (v *view) close(s *state.State) {
	s.Project.Close()
	kit.CloseDialog(s)
	v.Host.Workers().Forget(worker.Project)
	v.Host.Workers().Forget(worker.Survey)
	v.Host.Glue("closeProject")
	v.FocusSoon("#file-toggle")
}

func (v *view) pick(model *state.Glanced) {
	g := v.Project.Glance
	if v.picking == g {
		return
	}
	v.picking = g
	worker.Import.Ask(v.Host.Workers(), "", worker.ModelRequest{Opening: g.Opening, Model: model.Selector()}, v.Language, func(imported scenario.Import, _ messages.Text) {
		v.Host.Send(func(s *state.State) {
			if v.picking = nil; s.View.Dialog == ID && s.Project.Glance == g && s.OpenImport(imported) {
				kit.CloseDialog(s)
			}
		})
	})
}

func (v *view) Render() app.UI {
	g, listing := v.Project.Glance, cmp.Or(v.Project.Listing, new(scenario.Listing))
	title := messages.New("project.title")
	if listing.Name != "" {
		title = messages.New("project.title_of", "name", listing.Name)
	}
	var problem, halt app.UI
	if v.Project.Problem != "" {
		problem = v.Note("error", messages.New("project.refused"), app.Elem("p").Text(v.Project.Problem))
	}
	if !g.Halt.IsZero() {
		halt = v.Note("error", g.Halt)
	}
	label := v.Say(messages.New("project.search"))
	return v.Modal(ID, "#project-search", "#"+buttonID).Aria("labelledby", "project-title").OnKeyDown(v.steer).Body(
		app.Elem("div").Class("gallery-top").Body(
			app.Elem("h2").ID("project-title").Text(v.Say(title)),
			app.Elem("p").Text(v.Say(messages.New("project.local"))),
			kit.IconButton("close", v.Say(messages.New("project.close"))).OnClick(v.On(kit.CloseDialog)),
		),
		app.Elem("div").Class("project-bar").Body(
			v.TextBox("project-search", g.Filter.Query, func(s *state.State, query string) {
				v.filter(s, func(f *state.Filter) { f.Query, f.Folded = query, folder(v.Host)(query) })
			}).Placeholder(label).Aria("label", label).Hidden(asksWarehouse(listing)).
				OnFocus(func(ctx app.Context, _ app.Event) { ctx.JSSrc().Call("select") }),
			v.targets(listing), v.warehouses(listing),
		),
		app.Elem("div").ID("project-status").Role("status").Body(app.Elem("p").Text(v.Say(v.status(g, listing))), problem),
		v.progress(g),
		v.list(g),
		app.Elem("div").Class("project-foot").Body(
			app.Elem("div").Role("status").Body(halt),
			app.Elem("div").ID("project-errors").Body(v.errors(listing)),
			app.Elem("details").ID("project-remarks").Hidden(len(listing.Notes) == 0).Body(
				app.Elem("summary").Text(v.Say(messages.New("project.notes_count", "count", len(listing.Notes)))), NoteList(listing.Notes)),
			v.settings(),
			kit.Button("link").ID("project-close").Text(v.Say(messages.New("glance.close"))).OnClick(v.On(v.close)),
		),
	)
}

func (v *view) errors(listing *scenario.Listing) app.UI {
	if len(listing.Errors) == 0 {
		return nil
	}
	var lines []string
	for _, fault := range listing.Errors {
		lines = append(lines, fault.Path+": "+fault.Message)
	}
	return v.Note("error", messages.New("project.errors_count", "count", len(lines)), NoteList(lines))
}

func (v *view) status(g *state.Glance, listing *scenario.Listing) messages.Text {
	switch {
	case v.Project.Problem != "":
		return messages.Text{}
	case !g.Read || v.picking == g:
		return messages.New("project.reading")
	case asksWarehouse(listing):
		return messages.New("glance.which_warehouse")
	case len(g.Shown) == 0:
		return messages.New("project.none")
	case len(g.Shown) < len(g.Models):
		return messages.New("project.count_some", "shown", len(g.Shown), "total", len(g.Models))
	default:
		return messages.New("project.count", "total", len(g.Models), "incremental", g.Count(func(m *state.Glanced) bool { return m.Incremental }))
	}
}

// steer moves through the list with the arrows, and opens the first match on Enter in the search box.
func (v *view) steer(_ app.Context, event app.Event) {
	target, key := event.Get("target"), event.Get("key").String()
	inSearch, row := target.Get("id").String() == "project-search", target.Call("closest", "#project-models li")
	var next app.Value
	switch {
	case event.Get("isComposing").Truthy():
		return
	case inSearch && key == "Enter":
		// An intent comes after those of the keys before.
		v.Host.Send(func(s *state.State) {
			if g := s.Project.Glance; g != nil && len(g.Shown) > 0 {
				v.pick(g.Shown[0])
			}
		})
		return
	case inSearch && key == "ArrowDown":
		next = v.Host.Find("#project-models li")
	case row.Truthy() && key == "ArrowDown":
		next = row.Get("nextElementSibling")
	case row.Truthy() && key == "ArrowUp":
		if next = row.Get("previousElementSibling"); !next.Truthy() {
			v.Host.Focus("#project-search")
		}
	default:
		return
	}
	if event.PreventDefault(); next.Truthy() {
		next.Get("firstElementChild").Call("focus")
	}
}

// NoteList lists what an import has to say.
func NoteList(notes []string) app.UI {
	return app.Elem("ul").Class("project-notes").TabIndex(0).Body(kit.Each(notes, func(note string) app.UI { return app.Elem("li").Text(note) })...)
}
