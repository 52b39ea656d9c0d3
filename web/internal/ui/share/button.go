package share

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/snippet"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Button copies the link to the open view, and opens the dialog.
func Button(env kit.Env) app.UI {
	return wire(env, kit.Button("primary"), "share", func(s *state.State) scenario.View {
		view := s.Link().View
		if id := scrolledTo(env.Host); id != "" && view.Step == 0 {
			view.Pane = id
		}
		return view
	}).Text(env.Say(messages.New("share.open")))
}

type pieceButton struct {
	app.Compo
	kit.Env
	ID, Label string
	Piece     state.Piece
}

// For is a small Button for one piece, or nil in an embed. id is unique in the page.
func For(env kit.Env, id string, label messages.Text, piece state.Piece) app.UI {
	if env.Embedded {
		return nil
	}
	return &pieceButton{Env: env, ID: id, Label: env.Say(label), Piece: piece}
}

func (b *pieceButton) Render() app.UI {
	return wire(b.Env, kit.IconButton("share", b.Label), b.ID, func(s *state.State) scenario.View { return s.ViewOf(b.Piece) })
}

func wire(env kit.Env, button app.HTMLButton, id string, shown func(*state.State) scenario.View) app.HTMLButton {
	prepare := env.On(func(s *state.State) { prepare(env.Host, s, scenario.Link{Scenario: s.Scenario, View: shown(s)}) })
	return button.ID(id).Aria("haspopup", "dialog").OnMouseEnter(prepare).OnFocus(prepare).OnClick(env.On(func(s *state.State) {
		s.Share.View, s.Share.Opener = shown(s), id
		open(env.Host, s)
	}), id)
}

// scrolledTo is the first pane in sight, if the user has scrolled the active one away.
func scrolledTo(host kit.Host) string {
	active := host.Find("#view .pane.active:not(.off)")
	if !active.Truthy() {
		return ""
	}
	row := active.Get("parentElement")
	inSight := func(pane app.Value) bool {
		box, room := pane.Call("getBoundingClientRect"), row.Call("getBoundingClientRect")
		middle := box.Get("left").Float() + box.Get("width").Float()/2
		return box.Get("width").Float() > 0 && middle >= room.Get("left").Float() && middle <= room.Get("right").Float()
	}
	if inSight(active) {
		return ""
	}
	for pane := row.Get("firstElementChild"); pane.Truthy(); pane = pane.Get("nextElementSibling") {
		if inSight(pane) {
			return pane.Get("dataset").Get("pane").String()
		}
	}
	return ""
}

// linkOf is what the button shared, with the verdicts that have come since.
func linkOf(s *state.State) scenario.Link {
	view := s.Share.View
	view.Verdicts = s.Verdicts()
	return scenario.Link{Scenario: s.Scenario, View: view}
}

func prepare(host kit.Host, s *state.State, link scenario.Link) {
	if question := questionOf(link, false, s.View.Language); s.Share.Prepared.Ask(question) {
		worker.Share.Ask(host.Workers(), "button", question.Request, question.Language, func(answer scenario.Shared, _ messages.Text) {
			s.Share.Prepared.Accept(question, answer)
		})
	}
}

func open(host kit.Host, s *state.State) {
	s.View.Dialog, s.Share.Copying = dialogID, state.CopyDue
	link, prepared := linkOf(s), &s.Share.Prepared
	if !prepared.Answers(questionOf(link, false, s.View.Language)) || prepared.Answer.Error != nil {
		return
	}
	s.Share.Copying = state.CopyStarted
	host.Copy(siteOf(host).Link(under(prepared.Answer, link.View).Fragment()), func(copied bool) {
		host.Send(func(s *state.State) {
			if s.Share.Copying = state.CopyRefused; copied {
				s.Share.Copying = state.CopyDone
			}
		})
	})
}

// questionOf leaves out the parts of a view that have no bearing on the answer.
func questionOf(link scenario.Link, withoutRows bool, language messages.Language) state.ShareQuestion {
	view := link.View
	link.View = scenario.View{
		Show: view.Show, Rows: view.Rows, Diff: view.Diff, Table: view.Table, Statement: view.Statement, Bare: view.Bare,
		Proof: view.Proof, Verdicts: view.Verdicts, Tried: view.Tried,
	}
	return state.ShareQuestion{Request: worker.ShareRequest{Link: link, WithoutRows: withoutRows}, Language: language}
}

// under gives the link of what may be passed on, with a view's options.
func under(contents *scenario.Shared, view scenario.View) scenario.Link {
	kept := contents.Link.View
	view.Diff, view.Verdicts, view.Proof, view.Tried = kept.Diff, kept.Verdicts, kept.Proof, kept.Tried
	return scenario.Link{Scenario: contents.Link.Scenario, View: view}
}

func siteOf(host kit.Host) snippet.Site {
	location := host.Window().Get("location")
	return snippet.SiteOf(location.Get("origin").String(), location.Get("pathname").String())
}
