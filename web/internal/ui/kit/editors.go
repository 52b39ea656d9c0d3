package kit

import (
	"strings"
	"unicode/utf16"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// UpstreamBox is the ID of the box that has an input's model.
const UpstreamBox = "upstream-model"

// EditorLabel is what an editor is called. Its name is the File of the errors in its text; any other name has no label.
func EditorLabel(name string) messages.Text {
	switch name {
	case "model":
		return messages.New("page.editor_model")
	case "config":
		return messages.New("page.editor_config")
	case "macros":
		return messages.New("page.editor_macros")
	case "vars":
		return messages.New("page.editor_vars")
	case "env":
		return messages.New("page.editor_env")
	}
	if ref, isUpstream := scenario.RefOfFile(name); isUpstream {
		return messages.New("export.upstream", "name", ref)
	}
	return messages.Text{}
}

// HasEditor reports whether a text is on this page. An embed shows only the model, and a bare one nothing.
func (e Env) HasEditor(name string) bool { return !e.Embedded || name == "model" && !e.Bare }

// Slot is where the glue puts an editor. It has no children, so go-app leaves the editor alone, and must keep its place.
func (e Env) Slot(name string) app.UI {
	return app.Elem("div").Class("editor").DataSet("editor", name).DataSet("label", e.Say(EditorLabel(name)))
}

// Reveal is the intent to show an editor, with the cursor at a place.
func (e Env) Reveal(name string, line, column int) Intent {
	return func(s *state.State) {
		if ref, isUpstream := scenario.RefOfFile(name); isUpstream {
			s.View.Tab, s.View.Maximised, s.View.Upstream = state.TabConfig, "", ref
			text := s.Upstream(ref).Model
			e.Host.AfterDraw(func() { e.selectLine(text, line) })
			return
		}
		s.View.Tab, s.View.Maximised = state.TabOf(name), ""
		e.Host.AfterDraw(func() { e.Host.Glue("reveal", name, line, max(column, 1)) })
	}
}

// selectLine selects a line of an input's model. A text box counts in UTF-16, and has no carriage returns.
func (e Env) selectLine(text string, line int) {
	box := e.Host.Find("#" + UpstreamBox)
	if !box.Truthy() {
		return
	}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	line = min(max(line, 1), len(lines))
	length := func(text string) int { return len(utf16.Encode([]rune(text))) }
	end := length(strings.Join(lines[:line], "\n"))
	SetIfDifferent(box, "value", strings.Join(lines, "\n"))
	e.Host.ScrollTo("#" + UpstreamBox)
	e.Host.Focus("#" + UpstreamBox)
	box.Call("setSelectionRange", end-length(lines[line-1]), end)
	box.Set("scrollTop", box.Get("scrollHeight").Int()*(line-1)/len(lines)-box.Get("clientHeight").Int()/2)
}

// ErrorNote shows a problem, with a way to its place if that is in an editor.
func (e Env) ErrorNote(title messages.Text, problem scenario.Error) app.UI {
	var place app.UI
	if label := EditorLabel(problem.File); !label.IsZero() && problem.Line > 0 {
		words := e.Say(messages.New("page.place", "file", label, "line", problem.Line))
		if place = app.Elem("p").Text(words); e.HasEditor(problem.File) {
			place = Button("link").Text(words).OnClick(e.On(e.Reveal(problem.File, problem.Line, problem.Column)), problem.File, problem.Line, problem.Column)
		}
	}
	return e.Note("error", title, app.Elem("p").Text(problem.Message), place)
}
