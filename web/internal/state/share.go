package state

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/query"
)

// Share is what the Share button does before its dialog is drawn, since some browsers allow copying only during the click.
type Share struct {
	// Prepared is asked for as the pointer or the focus reaches the button.
	Prepared query.Query[ShareQuestion, scenario.Shared]
	Copying  Copying
	// View is what the button shares, and Opener the button's ID.
	View   scenario.View
	Opener string
}

// Piece is a part of the open view. The zero value is its main one: the diff, the open witness, the chart or the support table.
type Piece struct {
	// Pane is a pane's SQL or rows, and Statement only its statements with that action.
	Pane, Statement string
	// Grid is Break it without a witness.
	Grid bool
}

// ViewOf is the view that shows a piece alone.
func (s *State) ViewOf(piece Piece) scenario.View {
	view := s.Link().View
	view.Bare, view.Maximised = true, ""
	switch {
	case piece.Pane != "":
		view.Panes, view.Pane, view.Statement, view.Table = []string{piece.Pane}, piece.Pane, piece.Statement, false
		if view.Rows {
			view.Step = s.Step(piece.Pane)
		}
	case piece.Grid:
		view.Pane, view.Event = "", ""
	case s.View.Mode == ModeProbe:
		cell := s.ChosenCell()
		view.Pane, view.Event = cell.Pane, string(cell.Event)
	}
	return view
}

// ShareQuestion asks what may be passed on of a document. Only the generator can tell.
type ShareQuestion struct {
	Request  worker.ShareRequest
	Language messages.Language
}

// Copying is how far the button got with copying the link.
type Copying int

// With CopyDue, the link was not ready, and is left to the dialog.
const (
	CopyDue Copying = iota
	CopyStarted
	CopyDone
	CopyRefused
)
