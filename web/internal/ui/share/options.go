package share

import (
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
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
	width               int
	resize, withoutRows bool
}

// widths are those offered for a picture, in pixels.
var widths = []int{360, 560, 680, 800, 960, 1280, 1600}

const usualWidth = 680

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
		tick("share-model", messages.New("share.add_model"), true, !o.view.Bare, func(_ *state.State, on bool) { d.change().view.Bare = !on }),
		d.rowsBox(),
		d.paneBoxes(),
		d.statementMenu(),
		d.widthMenu(),
		d.Labelled("share-theme", messages.New("page.theme"),
			d.Menu("share-theme", o.view.Theme, themes, func(_ *state.State, value string) { d.change().view.Theme = value })),
		d.Labelled("share-language", messages.New("share.language"),
			d.Menu("share-language", o.view.Lang, languages, func(_ *state.State, value string) { d.change().view.Lang = value })),
		tick("share-read-only", messages.New("share.read_only"), !o.view.Bare && (o.form.framed() || o.form == formHTML), o.view.ReadOnly,
			func(_ *state.State, on bool) { d.change().view.ReadOnly = on }),
		tick("share-resize", messages.New("share.resize"), o.form.framed(), o.resize, func(_ *state.State, on bool) { d.change().resize = on }),
	)
}

// rowsBox keeps its place, and is fixed where the piece decides: one that shows rows has them, and a bare one only if it needs them.
func (d *dialog) rowsBox() app.UI {
	view := d.options.view
	view.Verdicts = d.Link.View.Verdicts
	dropped := view.Bare && !present.RestsOnRows(view)
	box := d.CheckBox("share-rows", !dropped && !d.options.withoutRows, func(_ *state.State, on bool) { d.change().withoutRows = !on })
	return app.Elem("label").Class("share-tick").Hidden(!d.hasRows()).Body(
		box.Disabled(dropped || view.Rows), app.Elem("span").Text(d.Say(messages.New("holds.with_rows"))))
}

func (d *dialog) statementMenu() app.UI {
	view, choices := d.options.view, []kit.Option{{Label: d.Say(messages.New("share.all_statements"))}}
	for _, pane := range d.Panes {
		for _, step := range pane.Steps {
			for _, action := range present.Actions(step) {
				if choice := (kit.Option{Value: action, Label: action}); !slices.Contains(choices, choice) {
					choices = append(choices, choice)
				}
			}
		}
	}
	if view.Rows || view.Show == string(state.ModeCost) || len(choices) == 1 {
		return nil
	}
	return d.Labelled("share-statement", messages.New("share.statement"),
		d.Menu("share-statement", view.Statement, choices, func(_ *state.State, value string) { d.change().view.Statement = value }))
}

func (d *dialog) widthMenu() app.UI {
	var choices []kit.Option
	for _, width := range widths {
		choices = append(choices, kit.Option{Value: strconv.Itoa(width), Label: strconv.Itoa(width) + " px"})
	}
	menu := d.Menu("share-width", strconv.Itoa(d.options.width), choices, func(_ *state.State, value string) {
		d.change().width, _ = strconv.Atoi(value) // It is one of the choices.
	})
	return app.Elem("div").Class("field").Hidden(!d.options.form.pictured()).Body(
		app.Elem("label").Attr("for", "share-width").Text(d.Say(messages.New("share.width"))), menu)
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
