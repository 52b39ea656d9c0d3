package ui

import (
	"encoding/json"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/keeper"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Run replaces the prerendered page with the live one, and does not return unless it cannot start.
func Run() error {
	var warehouses []worker.Warehouse
	if err := readData("warehouses", &warehouses); err != nil {
		return err
	}
	form.Describe(warehouses)
	s, err := state.New(browserLanguage())
	if err != nil {
		return err
	}
	if err := readData("searches", &s.Search.Built); err != nil {
		return err
	}
	// Mounting removes the prerendered panes, so it waits until there are panes to put in their place.
	page, answered := &playground{state: s, embedded: root().Get("dataset").Get("page").String() == "embed"}, make(chan struct{})
	page.host.Apply = page.send
	page.keeper = keeper.Open(&page.host, s, page.embedded)
	page.awaitLanguage()
	s.AskPanes(page.host.Workers(), func(accept func()) {
		accept()
		close(answered)
	})
	<-answered
	app.RouteWithRegexpFunc(".*", func() app.Composer { return page })
	app.RunWhenOnBrowser()
	return nil
}

// readData reads JSON that the build has put in the page.
func readData(id string, into any) error {
	return json.Unmarshal([]byte(app.Window().GetElementByID(id).Get("textContent").String()), into)
}

// browserLanguage is the first of the browser's languages that the catalogue has.
func browserLanguage() messages.Language {
	navigator := app.Window().Get("navigator")
	tags := navigator.Get("language").String() + "," + app.Window().Call("String", navigator.Get("languages")).String()
	for tag := range strings.SplitSeq(strings.ToLower(tags), ",") {
		primary, _, _ := strings.Cut(tag, "-")
		if language := messages.Language(primary); language == messages.English || language == messages.Japanese {
			return language
		}
	}
	return messages.English
}
