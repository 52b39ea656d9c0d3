// Package state is everything that the page knows, and every way in which a user can change it.
// It is plain Go with no DOM, so it is tested natively; the ui package only draws it.
//
// A Document is one model and all that was given for it, and knows nothing of the rest. The Shelf holds the other
// documents, and Drafts keeps both in storage. The View is how the document is shown. State puts them beside the
// Workers' answers, and has the changes that touch more than one.
package state

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/query"
)

// State is the document being edited, how it is shown, and what the generator made of it.
type State struct {
	Document
	Shelf
	View   View
	Result Result
	Engine EngineLoad
	Check  Check
	Search Search
	Marks  Marks
	Across Across
	Tour   Tour
	Share  Share
	Talk   Talk
	// Ranking is the Choose view's.
	Ranking Ranking
	// Switch is the rewrite in the dialog.
	Switch Switch
	// Notice is what went wrong with the last link or file, until it is dismissed or something opens.
	Notice Notice
	// Drafts is nil on embed.html, which stores nothing.
	Drafts *Drafts
	// Project is the dbt project that was last opened.
	Project Project
	// switched is the ID of the document that was last moved to another warehouse as it stood.
	switched string
	// panes is the question behind Result.
	panes query.Query[Asking, scenario.Comparison]
	begin BeginQuestion
	proof Proof
}

// Notice is a message about a link or a file. It is worded late, so that it follows the language.
type Notice struct {
	Title  messages.Text
	Detail func(messages.Language) string
}

// New opens the first example.
func New(language messages.Language) (*State, error) {
	opening, err := openingDocument()
	return &State{Document: opening, View: View{Language: language, Tab: TabModel, Mode: ModeSQL}}, err
}

// OpenExample replaces the document with an example.
func (s *State) OpenExample(id string) error {
	example, err := exampleDocument(id)
	if err == nil {
		s.Replace(example)
	}
	return err
}

// Open replaces the document with a scenario.
func (s *State) Open(opened scenario.Scenario) { s.Replace(newDocument(opened)) }

// Replace puts a document in the present one's place. If that has edits, it is set aside, for GoBack.
func (s *State) Replace(next Document) {
	s.keepAside(s.Document)
	s.show(next)
}

// show is the one way in which another document comes on show.
func (s *State) show(next Document) {
	if !s.Edited() {
		s.rememberUntouched(s.Document)
	}
	s.Document = next
	s.View.Active, s.View.Statement, s.Notice = "", "", Notice{}
	s.panes.Forget()
	s.Result.disown()
}

// Reset returns to what a first visit shows, but for the language and the theme. GoBack undoes it.
func (s *State) Reset() error {
	s.own = s.own || s.Example == ""
	s.View = View{Language: s.View.Language, Theme: s.View.Theme, Tab: TabModel, Mode: ModeSQL}
	return s.OpenExample(examples.Opening)
}
