// Package share is the Share button and its dialog, which previews and copies every form in which a scenario can be passed on.
package share

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/query"
	"github.com/increlab/increlab/web/internal/snippet"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const (
	dialogID = "share-dialog"
	// longLink is the length past which chat tools and editors begin to cut or refuse a link.
	longLink = 4000
)

type dialog struct {
	app.Compo
	kit.Env
	Link    scenario.Link
	Panes   []scenario.Pane
	Copying state.Copying
	Opener  string
	// Found is the document's finished search, if an export may use it. Searching says that one is on its way.
	Found     *state.Found
	Searching bool
	// Chosen is likewise its finished ranking.
	Chosen *scenario.Chosen

	options  options
	contents query.Query[state.ShareQuestion, scenario.Shared]
	// opening holds until the copy that comes with opening is seen to, or an option changes.
	opening bool
	// shared is what the preview shows, and framed what its iframe was last given.
	shared *sharing
	framed string
}

// New draws the dialog, if it is open.
func New(env kit.Env, s *state.State) app.UI {
	if s.View.Dialog != dialogID {
		return nil
	}
	link := linkOf(s)
	d := &dialog{
		Env: env, Link: link, Panes: panesOf(s), Copying: s.Share.Copying, Opener: s.Share.Opener,
		options: options{form: formLink, view: link.View, width: usualWidth, resize: true}, opening: true,
	}
	// A search or a ranking saw the secrets, which no link has.
	isSecret := func(m scenario.Member) bool { return strings.HasPrefix(m.Key, "DBT_ENV_SECRET") }
	switch {
	case slices.ContainsFunc(s.Scenario.Env, isSecret):
	case s.View.Mode == state.ModeChoose:
		d.Chosen, d.Searching = s.Ranked(), s.IsRanking()
	case s.View.Mode == state.ModeProbe:
		if found, current := s.Found(); current && found.Done && found.AllPanes {
			d.Found = found
		}
		d.Searching = s.SearchIsDue()
	}
	return d
}

// panesOf are those among which the open view lets one pick.
func panesOf(s *state.State) (panes []scenario.Pane) {
	switch s.View.Mode {
	case state.ModeSQL, state.ModeRows, state.ModeCost:
		return s.Listed()
	case state.ModeAcross:
		if s.Share.View.Table {
			return nil
		}
		for _, shown := range present.WarehousesInOrder(s.AcrossOnShow().Answer.Panes) {
			panes = append(panes, scenario.Pane{ID: present.AcrossPaneID(shown.Adapter), Title: shown.Warehouse, Steps: shown.Steps})
		}
	}
	return panes
}

func (d *dialog) Render() app.UI {
	shared, tab := d.sharing(), "share-tab-"+string(d.options.form)
	tabs := make([]kit.Tab, len(forms))
	for i, f := range forms {
		tabs[i] = kit.Tab{Value: string(f), Panel: "share-panel", Face: []app.UI{app.Text(d.Say(f.facts().label))}}
	}
	modal := d.Modal(dialogID, "#"+tab, "[id="+strconv.Quote(d.Opener)+"]")
	d.Host.AfterDraw(d.sync)
	return modal.Aria("labelledby", "share-title").Aria("describedby", "share-subject").Body(
		app.Elem("div").Class("share-top").Body(
			app.Elem("h2").ID("share-title").Text(d.Say(messages.New("share.open"))),
			app.Elem("p").ID("share-subject").Text(d.Say(d.subject())),
			kit.IconButton("close", d.Say(messages.New("share.close"))).ID("share-close").OnClick(d.On(kit.CloseDialog)),
		),
		d.Tabs("share-tab-", string(d.options.form), tabs, func(_ *state.State, value string) { d.change().form = form(value) }),
		app.Elem("div").ID("share-panel").Role("tabpanel").Aria("labelledby", tab).Body(
			app.Elem("div").Class("share-main").Body(
				app.Elem("p").Class("share-hosts").Text(d.Say(shared.form.facts().hosts)),
				d.warnings(shared),
				d.holds(shared),
				d.preview(shared),
			),
			d.optionsPanel(),
		),
		d.actions(shared),
	)
}

// subject says in words what is being shared.
func (d *dialog) subject() messages.Text {
	piece := snippet.Name(d.options.view, d.Panes, d.Language)
	if d.options.view.Bare {
		return messages.New("share.alone", "piece", piece)
	}
	return messages.New("share.with_model", "piece", piece)
}

func (d *dialog) question() state.ShareQuestion {
	link := d.Link
	link.View.Bare, link.View.Statement = d.options.view.Bare, d.options.view.Statement
	return questionOf(link, d.options.withoutRows, d.Language)
}

// answer is what may be passed on, or nil until that is known.
func (d *dialog) answer() *scenario.Shared {
	if !d.contents.Answers(d.question()) {
		return nil
	}
	return d.contents.Answer
}

func (d *dialog) sync() {
	if question := d.question(); d.contents.Ask(question) {
		worker.Share.Ask(d.Host.Workers(), "dialog", question.Request, question.Language, func(answer scenario.Shared, _ messages.Text) {
			d.contents.Accept(question, answer)
			d.Update()
		})
	}
	shared := d.sharing()
	if d.opening && shared.ready && d.Copying != state.CopyStarted {
		if d.opening = false; d.Copying == state.CopyDue {
			d.copyForm(shared)
		} else {
			d.textCopied(shared, d.Copying == state.CopyDone, messages.New("share.link_copied"))
		}
	}
	d.askForExport(shared)
	d.syncFrame(shared)
}

func (d *dialog) warnings(shared *sharing) app.UI {
	var warnings []string
	if shared.hasLink() && siteOf(d.Host).OnLoopback() {
		warnings = append(warnings, d.Say(messages.New("share.loopback")))
	}
	if shared.hasLink() && len(shared.link) > longLink {
		warnings = append(warnings, d.Say(messages.New("share.long", "count", len(shared.link))))
	}
	for _, misfit := range shared.misfits {
		warnings = append(warnings, d.Say(misfit))
	}
	if answer := d.answer(); answer != nil {
		warnings = append(warnings, answer.Notes...)
	}
	return app.Elem("div").Class("share-warnings").Body(kit.Each(warnings, func(text string) app.UI {
		return app.Elem("p").Class("note", "note-assumption").Text(text)
	})...)
}

func (d *dialog) holds(shared *sharing) app.UI {
	var lines []string
	if answer := d.answer(); answer != nil && shared.hasLink() {
		lines = answer.Holds
	}
	title := d.Say(messages.New("holds.title"))
	return app.Elem("section").ID("share-holds").Hidden(len(lines) == 0).TabIndex(0).Aria("label", title).Body(
		app.Elem("h3").Text(title),
		app.Elem("ul").Body(kit.Each(lines, func(line string) app.UI { return app.Elem("li").Text(line) })...),
	)
}
