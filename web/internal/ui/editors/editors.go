// Package editors ties the glue's editors, which lie outside go-app's tree, to the document's texts.
package editors

import (
	"encoding/json"

	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// editor ties a CodeMirror editor to a text of the document. Its name is the File of the errors in that text.
type editor struct {
	name, syntax, text string
	// set takes an edit, and whether it replaced most of the text.
	set func(text string, replaced bool)
}

// editorCopy is what the glue holds for an editor, so that only differences cross the bridge.
type editorCopy struct {
	history, text, label, diagnostics string
	readOnly                          bool
	// diagnosed is the scenario's text that the diagnostics were made from.
	diagnosed string
}

// noDiagnostics is an empty list in JSON.
const noDiagnostics = "null"

// Editors keeps the editors and the document in step.
type Editors struct {
	env   func() kit.Env
	host  kit.Host
	state *state.State
	// held is what each mounted editor was last told.
	held       map[string]*editorCopy
	reported   []editorReport
	completion completion
}

// New mounts nothing yet.
func New(env func() kit.Env, s *state.State) *Editors {
	return &Editors{env: env, host: env().Host, state: s, held: map[string]*editorCopy{}}
}

func (all *Editors) list() []editor {
	s, env := all.state, all.env()
	plain := func(set func(string)) func(string, bool) { return func(text string, _ bool) { set(text) } }
	setModel := s.WriteModel
	if env.Embedded { // An embed has one document, and no way back to it from another.
		setModel = plain(s.SetModel)
	}
	return []editor{
		{"model", "sql", s.Scenario.Model, setModel},
		{"config", "yaml", s.Scenario.Config, plain(s.SetYAML)},
		{"macros", "sql", s.Scenario.Macros, plain(func(text string) { s.Scenario.Macros = text })},
		{"vars", "yaml", s.Vars.Text, plain(s.SetVars)},
		{"env", "yaml", s.Env.Text, plain(s.SetEnv)},
	}
}

func (all *Editors) slotOf(e editor) app.Value {
	return all.host.Find(`[data-editor="` + e.name + `"]`)
}

// mount puts an editor in its slot, and returns the text that it holds.
func (all *Editors) mount(e editor) string {
	options := map[string]any{"text": e.text, "syntax": e.syntax, "label": all.env().Say(kit.EditorLabel(e.name)), "readOnly": all.env().ReadOnly}
	return all.host.Glue("mount", e.name, all.slotOf(e), options).String()
}

// Mount takes over the editors, with whatever was typed while the page loaded, and from then on calls typed after each edit.
// linked says that the document came from a link.
func (all *Editors) Mount(linked bool, typed func()) {
	for _, e := range all.list() {
		if !all.slotOf(e).Truthy() {
			continue
		}
		all.held[e.name] = &editorCopy{text: all.mount(e), readOnly: all.env().ReadOnly}
		all.host.Glue("onChange", e.name, kit.Listener(func(args []app.Value) {
			all.reported = append(all.reported, editorReport{e.name, args[0].String(), args[1].Bool()})
			typed()
		}))
	}
	if all.env().Embedded {
		return
	}
	if err := all.state.TakeEarlyTyping(all.held["model"].text, all.held["config"].text, all.held["macros"].text, linked); err != nil {
		app.Log(err)
	}
}

// editorReport is an edit that the state does not have yet.
type editorReport struct {
	name, text string
	replaced   bool
}

// TakeReports comes before any other change, so that an edit reaches the document in which it was made.
func (all *Editors) TakeReports() {
	reports := all.reported
	all.reported = nil
	for _, report := range reports {
		for _, e := range all.list() {
			if e.name == report.name {
				// A locked editor reports nothing; should one do so, Sync puts the document's text back.
				if all.held[e.name].text = report.text; !all.env().ReadOnly {
					e.set(report.text, report.replaced)
				}
			}
		}
	}
}

// TakeUnreportedText takes what the editors have not reported yet, such as an open IME composition.
func (all *Editors) TakeUnreportedText() {
	for name, held := range all.held {
		if text := all.host.Glue("getText", name).String(); text != state.WithPlainLineEnds(held.text) {
			all.reported = append(all.reported, editorReport{name: name, text: text})
		}
	}
	all.TakeReports()
}

// Sync shows the document's texts, underlines and names.
func (all *Editors) Sync() {
	all.syncCompletion()
	for _, e := range all.list() {
		tell := func(method string, held *string, value string) {
			if *held != value {
				*held = value
				all.host.Glue(method, e.name, value)
			}
		}
		held, mounted := all.held[e.name]
		if !mounted {
			continue
		}
		if held.readOnly != all.env().ReadOnly && all.slotOf(e).Truthy() {
			held.readOnly = all.env().ReadOnly
			all.mount(e)
		}
		if held.history != all.state.History {
			held.history, held.text, held.diagnostics = all.state.History, e.text, ""
			all.host.Glue("showDocument", e.name, held.history, e.text)
			all.releaseTextControl()
		}
		// An edit takes away the underlines in its range, even where they come out as before.
		if asked := all.state.Result.AskedText(e.name); asked != held.diagnosed && held.diagnostics != noDiagnostics {
			held.diagnosed, held.diagnostics = asked, ""
		}
		diagnostics, _ := json.Marshal(all.diagnostics(e)) // Plain data always encodes.
		tell("setText", &held.text, e.text)
		tell("setLabel", &held.label, all.env().Say(kit.EditorLabel(e.name)))
		tell("setDiagnostics", &held.diagnostics, string(diagnostics))
	}
}

// releaseTextControl takes the focus from a field, which would otherwise keep the last document's text.
func (all *Editors) releaseTextControl() {
	if field := all.host.Find("[data-value]:focus"); field.Truthy() {
		field.Call("blur")
	}
}
