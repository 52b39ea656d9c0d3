package main

import (
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// pieces are the values of --show.
var pieces = []string{
	present.PieceSQL, present.PieceRows, present.PieceProbe, present.PieceCost, present.PieceDiff, present.PieceAcross, present.PieceSupport, present.PieceChoose,
}

// pieceFlags lists the flags that only some pieces have, with those pieces. Without --show, such a flag picks the first.
var pieceFlags = []struct {
	name   string
	pieces []string
}{
	{"run", []string{present.PieceRows}},
	{"step", []string{present.PieceRows}},
	{"event", []string{present.PieceProbe}},
	{"unit", []string{present.PieceCost}},
	{"strategy", []string{present.PieceAcross}},
	{"statement", []string{present.PieceSQL, present.PieceDiff, present.PieceAcross}},
}

// viewFlags holds the flags that were given, by name. One that was not leaves an input link's view alone.
type viewFlags map[string]string

func (v viewFlags) declare(flags *flag.FlagSet) {
	for _, name := range strings.Fields("show panes pane unfolded theme statement run step event unit strategy") {
		flags.Func(name, "", func(value string) error { v[name] = value; return nil })
	}
	for _, name := range []string{"read-only", "bare"} {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(value)
			v[name] = strconv.FormatBool(on)
			return err
		})
	}
}

// apply changes a link's view as the flags say.
func (v viewFlags) apply(call *invocation, link *scenario.Link) *scenario.Error {
	found, err := warehouse.Find(link.Scenario.Adapter)
	if err != nil {
		return report.Error(err, call.language)
	}
	view := &link.View
	piece, failure := v.piece(call, *view)
	if failure != nil {
		return failure
	}
	changed := piece != present.PieceOf(*view)
	if changed {
		show(view, piece)
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if failure := call.setView(view, name, v[name], paneIDs(found, piece)); failure != nil {
			return failure
		}
	}
	if _, picked := v["panes"]; piece == present.PieceDiff && (changed || picked) {
		return call.pickSides(link)
	}
	return nil
}

// piece is the one that the flags ask for, or else the view's.
func (v viewFlags) piece(call *invocation, view scenario.View) (string, *scenario.Error) {
	piece, settled := v["show"]
	if !settled {
		piece = present.PieceOf(view)
	} else if failure := call.checkChoice("--show", piece, pieces); failure != nil {
		return "", failure
	}
	for _, own := range pieceFlags {
		if v[own.name] == "" {
			continue
		}
		if !slices.Contains(own.pieces, piece) {
			if settled {
				return "", call.usageError(messages.New("command.other_piece", "flag", "--"+own.name, "pieces", strings.Join(own.pieces, ", "), "piece", piece))
			}
			piece = own.pieces[0]
		}
		settled = true
	}
	return piece, nil
}

// show turns a view to another piece, and forgets what belonged to the last.
func show(view *scenario.View, piece string) {
	if view.Show == present.PieceAcross {
		view.Panes = slices.DeleteFunc(view.Panes, func(id string) bool { return strings.HasPrefix(id, present.AcrossPrefix) })
	}
	view.Show, view.Diff, view.Rows, view.Table = "", nil, piece == present.PieceRows, piece == present.PieceSupport
	view.Pane, view.Statement, view.Event, view.Step, view.Tried = "", "", "", 0, false
	switch piece {
	case present.PieceProbe, present.PieceCost, present.PieceAcross, present.PieceChoose:
		view.Show = piece
	case present.PieceSupport:
		view.Show = present.PieceAcross
	}
}

func paneIDs(home warehouse.Warehouse, piece string) (ids []string) {
	if piece == present.PieceAcross {
		for _, w := range warehouse.All() {
			ids = append(ids, present.AcrossPaneID(w.Traits().Name))
		}
		return ids
	}
	for _, strategy := range home.Strategies() {
		ids = append(ids, strategy.ID)
	}
	return ids
}

func (call *invocation) setView(view *scenario.View, name, value string, panes []string) (failure *scenario.Error) {
	check := func(known ...string) *scenario.Error { return call.checkChoice("--"+name, value, known) }
	switch name {
	case "read-only":
		view.ReadOnly = value == "true"
	case "bare":
		view.Bare = value == "true"
	case "theme":
		view.Theme, failure = strings.TrimPrefix(value, "auto"), check("light", "dark", "auto")
	case "unit":
		view.Unit, failure = strings.TrimPrefix(value, "dollars"), check("dollars", "bytes")
	case "event":
		view.Event, failure = value, check(present.EventNames()...)
	case "pane":
		view.Pane, failure = value, check(panes...)
	case "statement":
		view.Statement = strings.ToLower(value)
	case "strategy":
		view.Strategy = value
	case "run":
		view.Run, failure = call.ordinal(name, value)
	case "step":
		view.Step, failure = call.ordinal(name, value)
	case "unfolded":
		if view.Unfolded, failure = call.idList(name, value, panes); view.Unfolded == nil {
			view.Unfolded = panes
		}
	case "panes":
		if view.Panes, failure = call.idList(name, value, panes); !slices.Contains(view.Panes, view.Maximised) {
			view.Maximised = ""
		}
	}
	return failure
}

func (call *invocation) ordinal(name, value string) (int, *scenario.Error) {
	number, err := strconv.Atoi(value)
	if err != nil || number < 1 {
		return 0, call.usageError(messages.New("command.bad_ordinal", "flag", "--"+name, "value", value))
	}
	return number, nil
}

// idList reads pane IDs with commas between. It is nil for "all".
func (call *invocation) idList(name, list string, known []string) (ids []string, _ *scenario.Error) {
	for id := range strings.SplitSeq(list, ",") {
		id = strings.TrimSpace(id)
		if failure := call.checkChoice("--"+name, id, append([]string{"all"}, known...)); failure != nil {
			return nil, failure
		}
		ids = append(ids, id)
	}
	if slices.Contains(ids, "all") {
		return nil, nil
	}
	return ids, nil
}

// pickSides makes a diff of the view's two panes.
func (call *invocation) pickSides(link *scenario.Link) *scenario.Error {
	ids := link.View.Panes
	if len(ids) > 2 {
		return call.usageError(messages.New("command.diff_of_two", "count", len(ids)))
	}
	link.View.Diff = present.DiffOf(core.Compare(link.Scenario, call.options()).Panes, ids)
	return nil
}
