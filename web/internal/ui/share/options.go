package share

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/snippet"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// options are what the user has chosen in the dialog.
type options struct {
	form form
	// view starts as the page's, which the dialog leaves alone.
	view                scenario.View
	resize, withoutRows bool
}

// change gives the options to be edited at once, before the dialog is redrawn.
func (d *dialog) change() *options {
	d.opening = false
	d.Update()
	return &d.options
}

func (d *dialog) optionsPanel() app.UI {
	o := d.options
	readers, thisPage := d.Say(messages.New("share.readers")), d.Say(messages.New("share.this_page"))
	languages := []kit.Option{
		{Label: readers}, {Value: "en", Label: d.Say(messages.New("page.english"))}, {Value: "ja", Label: d.Say(messages.New("page.japanese"))},
	}
	themes := []kit.Option{
		{Label: readers}, {Value: "light", Label: d.Say(messages.New("page.theme_light"))}, {Value: "dark", Label: d.Say(messages.New("page.theme_dark"))},
	}
	if o.form.exported() {
		// A file is worded once, and cannot follow its reader.
		languages[0].Label = thisPage
	}
	if o.form == formPNG {
		themes[0].Label = thisPage
	}
	tick := func(id string, label messages.Text, applies, on bool, edit func(*state.State, bool)) app.UI {
		return app.Elem("label").Class("share-tick").Hidden(!applies).Body(d.CheckBox(id, on, edit), app.Elem("span").Text(d.Say(label)))
	}
	return app.Elem("div").Class("share-options").Body(
		tick("share-rows", messages.New("holds.with_rows"), d.hasRows(), !o.withoutRows, func(_ *state.State, on bool) { d.change().withoutRows = !on }),
		d.paneBoxes(),
		d.Labelled("share-theme", messages.New("page.theme"),
			d.Menu("share-theme", o.view.Theme, themes, func(_ *state.State, value string) { d.change().view.Theme = value })),
		d.Labelled("share-language", messages.New("share.language"),
			d.Menu("share-language", o.view.Lang, languages, func(_ *state.State, value string) { d.change().view.Lang = value })),
		tick("share-read-only", messages.New("share.read_only"), o.form.framed() || o.form == formHTML, o.view.ReadOnly,
			func(_ *state.State, on bool) { d.change().view.ReadOnly = on }),
		tick("share-resize", messages.New("share.resize"), o.form.framed(), o.resize, func(_ *state.State, on bool) { d.change().resize = on }),
	)
}

func (d *dialog) hasRows() bool {
	has := func(input scenario.Input) bool { return input.CSV != "" }
	diff := d.Link.View.Diff
	return slices.ContainsFunc(d.Link.Scenario.Inputs, has) || diff != nil && diff.Pinned != nil && slices.ContainsFunc(diff.Pinned.Inputs, has)
}

func (d *dialog) paneIDs() (ids []string) {
	for _, pane := range d.Panes {
		ids = append(ids, pane.ID)
	}
	return ids
}

func (d *dialog) paneBoxes() app.UI {
	picked := snippet.Picked(d.options.view, d.paneIDs())
	boxes := kit.Each(d.Panes, func(pane scenario.Pane) app.UI {
		on := slices.Contains(picked, pane.ID)
		toggle := func(*state.State, bool) { d.change().view = snippet.TogglePane(d.options.view, d.paneIDs(), pane.ID) }
		return app.Elem("label").Class("share-tick").Body(
			d.CheckBox("share-pane-"+pane.ID, on, toggle).Disabled(on && len(picked) == 1),
			app.Elem("span").Body(app.Elem("code").Text(pane.Title), app.Elem("small").Text(pane.Variant)),
		)
	})
	return app.Elem("fieldset").Hidden(len(boxes) == 0).Body(app.Elem("legend").Text(d.Say(messages.New("share.panes"))), app.Elem("div").Body(boxes...))
}
