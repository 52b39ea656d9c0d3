package header

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) moreMenu() app.UI {
	label := v.Say(messages.New("header.more"))
	return v.menus.Draw(v.Host, v, "more", kit.Button("").Aria("label", label).Title(label),
		v.command("present", messages.New("present.open"), messages.New("header.present_hint"), v.sends((*state.State).PresentView)),
		v.command("present-story", messages.New("present.open_story"), messages.New("present.story_hint"), v.sends((*state.State).PresentStory)),
		v.command("file-save", messages.New("draft.save"), messages.New("draft.save_hint"), v.sends(v.SaveFile)),
		v.command("file-reset", messages.New("draft.reset"), messages.New("draft.reset_hint"), v.sends(func(s *state.State) { logIf(s.Reset()) })),
		app.Elem("div").Class("menu-part").Body(app.Elem("h2").ID("theme-title").Text(v.Say(messages.New("page.theme"))), v.themeSwitch()),
		app.Elem("div").Class("menu-part").Body(
			v.guideLink("menu-item"),
			v.pageLink("menu-item", "findings.html", messages.New("header.docs")),
			v.matchedReleases()),
	)
}

func (v *view) guideLink(class string) app.UI {
	return v.pageLink(class, "guide"+kit.When(v.Language == messages.Japanese, "-ja")+".html", messages.New("header.guide"))
}

// pageLink opens another of the site's pages in a new tab.
func (v *view) pageLink(class, file string, label messages.Text) app.UI {
	return app.Elem("a").Class(class).Attr("href", file).Attr("target", "_blank").Attr("rel", "noopener").Text(v.Say(label))
}

func (v *view) themeSwitch() app.UI {
	position := func(theme string, label messages.Text) app.UI {
		return kit.Button("").Value(theme).Aria("pressed", v.Theme == theme).Text(v.Say(label)).OnClick(v.On(func(s *state.State) {
			s.View.Theme = theme
			s.Drafts.RememberTheme()
		}))
	}
	return app.Elem("div").ID("theme").Class("switch").Role("group").Aria("labelledby", "theme-title").Body(
		position("", messages.New("page.theme_system")),
		position("light", messages.New("page.theme_light")),
		position("dark", messages.New("page.theme_dark")),
	)
}

// matchedReleases names the dbt that the panes match, and opens on how that is known.
func (v *view) matchedReleases() app.UI {
	warehouse := form.WarehouseOf(scenario.Scenario{Adapter: v.Warehouse})
	ran := messages.New("picker.stand_in", "warehouse", warehouse.Name)
	if warehouse.Executed {
		ran = messages.New("picker.executed", "warehouse", warehouse.Name)
	}
	return app.Elem("details").ID("releases").Body(
		app.Elem("summary").Text(v.Say(messages.New("picker.matches", "releases", strings.Join(warehouse.Releases, " · ")))),
		app.Elem("p").Text(v.Say(messages.New("picker.checked", "ran", ran))),
		app.Elem("p").Text(v.Say(messages.New("picker.not_covered"))),
	)
}
