package snippet

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// mostNamed is how many panes a name lists.
const mostNamed = 3

// Name says in words what a view shows. panes are those among which it picks, if it has any.
func Name(view scenario.View, panes []scenario.Pane, language messages.Language) messages.Text {
	var all []string
	for _, pane := range panes {
		all = append(all, pane.ID)
	}
	picked, what := Picked(view, all), kindOf(view, language)
	switch {
	case view.Step > 0 && slices.Contains(all, view.Pane):
		picked = []string{view.Pane}
	case view.Show == "probe" && view.Pane != "":
		picked = []string{view.Pane}
	}
	var names []string
	for _, id := range picked {
		if view.Show == "across" {
			id = panes[slices.Index(all, id)].Title
		}
		names = append(names, id)
	}
	var of any = strings.Join(names, ", ")
	switch {
	case len(names) == 0:
		return what
	case len(names) > mostNamed && view.Show == "across":
		of = messages.New("share.warehouses", "count", len(names))
	case len(names) > mostNamed:
		of = messages.New("share.strategies", "count", len(names))
	}
	return messages.New("share.piece_of", "piece", what, "of", of)
}

func kindOf(view scenario.View, language messages.Language) messages.Text {
	run := messages.New("share.last_run")
	if view.Run > 0 {
		run = messages.New("share.run", "number", view.Run)
	}
	switch piece := present.PieceOf(view); {
	case piece == present.PieceDiff:
		return messages.New("share.the_diff")
	case piece == present.PieceProbe && view.Event == "":
		return messages.New("share.the_grid")
	case piece == present.PieceProbe && view.Bare:
		return messages.New("share.the_witness", "event", scenario.Event(view.Event).Title(language))
	case piece == present.PieceProbe:
		return messages.New("share.the_grid_and_witness", "event", scenario.Event(view.Event).Title(language))
	case piece == present.PieceCost && view.Unit != "":
		return messages.New("share.the_bytes")
	case piece == present.PieceCost:
		return messages.New("share.the_cost")
	case piece == present.PieceChoose:
		return messages.New("share.the_choice")
	case piece == present.PieceSupport:
		return messages.New("share.the_table")
	case piece == present.PieceRows && view.Step > 0:
		return messages.New("share.the_step", "run", run, "number", view.Step)
	case piece == present.PieceRows:
		return messages.New("share.the_rows", "run", run)
	case view.Statement != "":
		return messages.New("share.the_statement", "action", view.Statement)
	}
	return messages.New("share.the_sql")
}

// Height suits a view's frame in a 680 px column, until embed.js has fitted it or where there is none.
func Height(view scenario.View) int {
	// Each is the height of a short model's piece alone, and of the embed that has the model too. A longer one scrolls.
	alone, whole := 780, 800
	switch piece := present.PieceOf(view); {
	case piece == present.PieceDiff, piece == present.PieceChoose, piece == present.PieceSupport, view.Step > 0:
		alone, whole = 1040, 1040
	case piece == present.PieceCost:
		alone, whole = 820, 1040
	case piece == present.PieceProbe:
		alone, whole = 560, 1300
	case piece == present.PieceRows:
		alone, whole = 660, 860
	case view.Statement != "":
		alone = 440
	}
	if view.Bare {
		return alone
	}
	return whole
}
