// Package findings draws a pane's warnings and notes, and applies their fixes.
package findings

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/evidence"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Warning is one line, which opens on the whole finding. pane is empty where Break it cannot look for a witness.
func Warning(env kit.Env, f scenario.Finding, pane string, stale bool) app.UI {
	return app.Elem("details").Class("pane-line finding finding-warning").DataSet("finding", f.Code).Body(
		app.Elem("summary").Body(app.Elem("span").Class("visually-hidden").Text(env.Say(severityName(f.Severity))+": "), title(env, f)),
		app.Elem("p").Text(f.Message), actions(env, f, showMe(env, f, pane, stale), stale))
}

// Note is a whole finding.
func Note(env kit.Env, f scenario.Finding, stale bool) app.UI {
	return app.Elem("div").Class("finding finding-note").DataSet("finding", f.Code).
		Body(title(env, f), app.Elem("p").Text(f.Message), actions(env, f, nil, stale))
}

func title(env kit.Env, f scenario.Finding) app.UI {
	return env.Mark("finding-"+string(f.Severity), messages.New("findingtitle."+f.Code))
}

func severityName(severity scenario.Severity) messages.Text {
	if severity == scenario.Warning {
		return messages.New("findingview.warning")
	}
	return messages.New("findingview.note")
}

// showMe leads to the witness of a warning about rows.
func showMe(env kit.Env, f scenario.Finding, pane string, stale bool) app.UI {
	if pane == "" || env.Bare || !evidence.AboutRows(f.Code) {
		return nil
	}
	return kit.Button("finding-fix").DataSet("action", "show-me").Disabled(stale).Text(env.Say(messages.New("findingview.show_me"))).
		Title(env.Say(messages.New("findingview.show_me_hint"))).
		OnClick(env.OnOnce(func(s *state.State) {
			if s.SeekWitness(pane, f) {
				env.FocusSoon("#witness-title")
				env.Host.AfterDraw(func() { env.Host.ScrollTo("#witness-words") })
			}
		}), "show-me", pane, idOf(f))
}

func actions(env kit.Env, f scenario.Finding, witness app.UI, stale bool) app.UI {
	var fix, place, silence app.UI
	id := idOf(f)
	if offersFix(env, f) {
		fix = kit.Button("finding-fix").DataSet("action", "fix").Disabled(stale).Text(f.Fix.Title).OnClick(env.OnOnce(edit(env, f, f.Fix.Edits)), "fix", id)
	}
	if !env.ReadOnly {
		silence = kit.Button("link").DataSet("action", "silence").Disabled(stale).Text(env.Say(messages.New("findingview.silence"))).
			Title(env.Say(messages.New("findingview.silence_hint"))).OnClick(env.OnOnce(edit(env, f, state.Silencing(f))), "silence", id)
	}
	if label := kit.EditorLabel(f.File); !label.IsZero() && f.Line > 0 && env.HasEditor(f.File) {
		place = kit.Button("link").DataSet("action", "place").Disabled(stale).Text(env.Say(messages.New("page.place", "file", label, "line", f.Line))).
			OnClick(env.On(env.Reveal(f.File, f.Line, f.Column)), f.File, f.Line, f.Column)
	}
	docs := outsideLink("docs", "findings.html#"+f.Code+kit.When(env.Language == messages.Japanese, "-ja"), env.Say(messages.New("findingview.docs")))
	return app.Elem("div").Class("finding-actions").Body(witness, fix, place, docs, exampleOf(env, f), silence)
}

// idOf is the whole finding, so that a button left from an older text cannot pass for a newer one.
func idOf(f scenario.Finding) string {
	encoded, _ := json.Marshal(f) // Plain data always encodes.
	return string(encoded)
}

// edit is the intent to fix or silence a finding. It leaves the cursor at the change, where that can be seen and undone.
func edit(env kit.Env, f scenario.Finding, edits []scenario.Edit) kit.Intent {
	return func(s *state.State) {
		if s.EditFor(f, edits) {
			env.Reveal(edits[0].File, edits[0].Line, edits[0].Column)(s)
		}
	}
}

// offersFix holds where every edit would be in an editor, whose undo can take it back.
func offersFix(env kit.Env, f scenario.Finding) bool {
	return f.Fix != nil && !env.ReadOnly && !slices.ContainsFunc(f.Fix.Edits, func(e scenario.Edit) bool { return !env.HasEditor(e.File) })
}

func outsideLink(action, address, label string) app.UI {
	return app.Elem("a").DataSet("action", action).Attr("href", address).Attr("target", "_blank").Attr("rel", "noopener").Text(label)
}

// exampleOf leads to the gallery's example. An embed has no way back to its article's model, so there it opens a tab.
func exampleOf(env kit.Env, f scenario.Finding) app.UI {
	pitfall, known := examples.PitfallFor(f.Code)
	if !known {
		return nil
	}
	if env.Embedded {
		return &exampleLink{Env: env, Code: f.Code}
	}
	return kit.Button("link").DataSet("action", "example").Title(env.Say(pitfall.Title())).Text(env.Say(messages.New("findingview.example"))).
		OnClick(env.On(func(s *state.State) {
			gallery.Open(s, pitfall)
			env.FocusSoon("#tab-" + string(s.View.Tab))
		}), "example", pitfall.ID)
}

// exampleLink is a component, as compressing a link on every keystroke would be slow.
type exampleLink struct {
	app.Compo
	kit.Env
	Code string
}

func (l *exampleLink) Render() app.UI {
	pitfall, _ := examples.PitfallFor(l.Code)
	address, _ := pitfall.Address(l.Language) // The files are embedded.
	return outsideLink("example", l.Playground()+strings.TrimPrefix(address, "index.html"), l.Say(messages.New("findingview.example")))
}
