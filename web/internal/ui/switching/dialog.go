package switching

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type dialog struct {
	app.Compo
	kit.Env
	Switch   state.Switch
	Strategy string
	Engine   state.EngineLoad
	Stale    bool
}

// New draws the dialog, if it is open.
func New(env kit.Env, s *state.State) app.UI {
	if s.View.Dialog != dialogID {
		return nil
	}
	d := &dialog{Env: env, Switch: s.Switch, Strategy: s.Switch.Request.To, Engine: s.Engine, Stale: s.SwitchIsStale()}
	for _, pane := range s.Result.Comparison.Panes {
		if pane.ID == s.Switch.Request.To {
			d.Strategy = present.Title(pane)
		}
	}
	return d
}

// OnDismount follows every way of closing.
func (d *dialog) OnDismount() { d.Host.Send(func(s *state.State) { leave(d.Env, s) }) }

func (d *dialog) Render() app.UI {
	w := &d.Switch
	title := messages.New("switching.title", "strategy", d.Strategy)
	opener := `[data-pane="` + w.Request.To + `"] .switch-to, [data-choice="` + w.Request.To + `"] :is(.switch-to, .apply)`
	if w.Request.Fix != "" {
		title, opener = messages.New("switching.fix_title", "event", w.Request.Fix.Title(d.Language)), "#witness-fix"
	}
	status, words := d.status()
	var sections []app.UI
	if w.Offered() {
		sections = d.evidence(w.Answer, false)
	}
	dismiss := messages.New("share.close")
	if w.Answer == nil || w.Offered() {
		dismiss = messages.New("rowsview.cancel")
	}
	return d.Modal(dialogID, "#switch-body", opener).Aria("labelledby", "switch-title").DataSet("switch", status).Body(
		app.Elem("h2").ID("switch-title").Text(d.Say(title)),
		app.Elem("div").ID("switch-body").TabIndex(0).Role("group").Aria("labelledby", "switch-title").Body(
			app.Elem("p").ID("switch-status").Role("status").Text(words),
			app.Elem("progress").Attr("max", 100).Attr("value", d.Engine.Percent).Hidden(w.Answer != nil || !d.Engine.Loading).
				Aria("label", d.Say(messages.New("rowsview.progress"))),
			// A proof takes seconds, and nobody knows how many candidates it will need.
			app.Elem("progress").Aria("labelledby", "switch-status").Hidden(status != "busy" || d.Engine.Loading),
			app.Elem("div").Class("switch-evidence").Body(sections...),
		),
		d.begin(),
		app.Elem("div").Class("switch-actions").Body(
			kit.Button("").ID("switch-retry").Hidden(status != "stale" && status != "failed").Text(d.Say(messages.New("wasm.retry"))).
				OnClick(d.On(d.askAgain)),
			kit.Button("").ID("switch-close").Text(d.Say(dismiss)).OnClick(d.On(kit.CloseDialog)),
			kit.Button("primary").ID("switch-apply").Hidden(!w.Offered()).Disabled(d.Stale || !w.Confirmed()).
				Text(d.Say(messages.New("switching.apply"))).OnClick(d.OnOnce(d.apply)),
		),
	)
}

// status gives a name for the stylesheet, and the dialog's first sentence.
func (d *dialog) status() (name, words string) {
	switch w := &d.Switch; {
	case d.Stale:
		return "stale", d.Say(messages.New("switching.stale"))
	case w.Answer == nil:
		return "busy", engine.Busy(d.Env, d.Engine, messages.New("switching.proving"), kit.CloseDialog).Text
	case !w.Failure.IsZero():
		return "failed", d.Say(w.Failure)
	case w.Answer.Error != nil:
		return "refused", d.Say(messages.New("switching.refused")) + "\n" + w.Answer.Error.Message
	case !w.Offered():
		return "unchanged", d.Say(messages.New("switching.unchanged"))
	}
	return "proved", d.Say(messages.New("switching.proved"))
}

// begin stays beside Apply, which waits for it.
func (d *dialog) begin() app.UI {
	confirm := func(s *state.State) {
		if s.Switch.ConfirmBegin() {
			d.askAgain(s)
		} else if s.Switch.Confirmed() {
			d.FocusSoon("#switch-apply")
		}
	}
	return app.Elem("div").Class("switch-begin").Hidden(!d.Switch.AsksBegin()).Body(
		app.Elem("label").Attr("for", "switch-date").Text(d.Say(messages.New("supply.ask_begin"))),
		d.TextBox("switch-date", d.Switch.Date, func(s *state.State, text string) { s.Switch.Date = text }).
			Placeholder("YYYY-MM-DD").OnKeyDown(d.OnEnter(confirm)),
		kit.Button("").ID("switch-confirm").Disabled(d.Switch.Confirmed()).Text(d.Say(messages.New("switching.confirm"))).OnClick(d.On(confirm)),
	)
}

func (d *dialog) askAgain(s *state.State) {
	ask(d.Env, s, s.Switch.Request)
	d.FocusSoon("#switch-body")
}

func (d *dialog) apply(s *state.State) {
	if s.ApplySwitch() {
		kit.CloseDialog(s)
		d.Host.AfterDraw(func() {
			d.Host.Focus("#undo-adoption")
			d.Host.ScrollTo("#undo-adoption")
		})
	}
}
