package present

import (
	"cmp"

	"github.com/increlab/increlab/core/scenario"
)

// The pieces that a view can show, named as the command's --show names them.
const (
	PieceSQL     = "sql"
	PieceRows    = "rows"
	PieceProbe   = "probe"
	PieceCost    = "cost"
	PieceDiff    = "diff"
	PieceAcross  = "across"
	PieceSupport = "support"
	PieceChoose  = "choose"
)

// PieceOf names what a view shows. A diff beats Show, which beats Rows.
func PieceOf(view scenario.View) string {
	switch {
	case view.Diff != nil:
		return PieceDiff
	case view.Show == PieceAcross && view.Table:
		return PieceSupport
	case view.Show == "" && view.Rows:
		return PieceRows
	}
	return cmp.Or(view.Show, PieceSQL)
}

// NeedsEngine reports whether a view's piece is made by running rows.
func NeedsEngine(view scenario.View) bool {
	piece := PieceOf(view)
	return piece == PieceRows || piece == PieceProbe || piece == PieceChoose && view.Tried || TriesWarehouses(view)
}

// RestsOnRows reports whether what a view shows is worked out from the sample rows.
func RestsOnRows(view scenario.View) bool {
	piece := PieceOf(view)
	return NeedsEngine(view) || piece == PieceChoose || piece == PieceSQL && view.Statement == "" && len(view.Verdicts) > 0
}

// TriesWarehouses reports whether a view shows each warehouse's verdict on the sample rows.
func TriesWarehouses(view scenario.View) bool {
	return PieceOf(view) == PieceAcross && view.Tried && view.Statement == ""
}
