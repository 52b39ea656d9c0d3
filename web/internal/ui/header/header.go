// Package header is the page's top row: what the page is for, and the menus that choose what it shows.
package header

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/dropdown"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/project"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type view struct {
	app.Compo
	kit.Env
	Warehouse, Theme string
	// Example is the one on show, while it is unedited.
	Example    string
	HasProject bool
	Drafts     []draft

	menus dropdown.Group
}

// New draws all of the header but the Share button.
func New(env kit.Env, s *state.State) app.UI {
	v := &view{Env: env, Warehouse: form.WarehouseOf(s.Scenario).ID, Theme: s.View.Theme, HasProject: s.Project.Glance != nil}
	if s.Example != "" && !s.Edited() {
		v.Example = s.Example
	}
	for i := range s.Kept {
		kept := &s.Kept[i]
		v.Drafts = append(v.Drafts, draft{kept.ID, kept.Name(), kept.Scenario.Model, kept.Saved.UnixMilli()})
	}
	return v
}

func (v *view) Render() app.UI {
	return app.Elem("div").Class("header-parts").Body(
		app.Elem("div").Class("masthead").Body(app.Elem("h1").Text("increlab"), app.Elem("p").Text(v.Say(messages.New("header.purpose"))), v.guideLink("on-wide")),
		app.Elem("div").Class("disclosure", "warehouse").Body(v.warehouseMenu()),
		v.exampleMenu(),
		v.openMenu(),
		project.Button(v.Env, v.HasProject),
		v.languageButton(),
		v.moreMenu(),
	)
}

func (v *view) warehouseMenu() app.UI {
	var options []kit.Option
	for _, warehouse := range form.Warehouses() {
		options = append(options, kit.Option{Value: warehouse.ID, Label: warehouse.Name})
	}
	return v.Menu("warehouse", v.Warehouse, options, func(s *state.State, id string) { logIf(s.SwitchWarehouse(id)) }).
		Aria("label", v.Say(messages.New("page.warehouse")))
}

// languageButton names the other language, in that language.
func (v *view) languageButton() app.UI {
	other, name := messages.Japanese, messages.New("page.japanese")
	if v.Language == other {
		other, name = messages.English, messages.New("page.english")
	}
	return kit.Button("").ID("language").Value(string(other)).Lang(string(other)).Text(v.Say(name)).OnClick(v.On(func(s *state.State) {
		s.View.Language = other
		s.Drafts.RememberLanguage()
	}), other)
}

// item is a menu's entry. scope says what act captures.
func (v *view) item(scope, label, hint string, act func()) app.HTMLButton {
	return kit.Button("menu-item").Body(app.Elem("span").Text(label), app.Elem("small").Text(hint)).OnClick(kit.Do(func() {
		v.menus.Leave(v.Host)
		act()
	}), scope)
}

func (v *view) command(id string, label, hint messages.Text, act func()) app.UI {
	return v.item(id, v.Say(label), v.Say(hint), act).ID(id)
}

func (v *view) sends(intent kit.Intent) func() { return func() { v.Host.Send(intent) } }

// logIf takes the error of opening an example, which cannot happen to one that is embedded and tested.
func logIf(err error) {
	if err != nil {
		app.Log(err)
	}
}
