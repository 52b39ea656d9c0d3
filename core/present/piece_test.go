package present

import (
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

func TestAViewShowsOnePiece(t *testing.T) {
	for _, c := range []struct {
		view   scenario.View
		piece  string
		engine bool
	}{
		{scenario.View{Table: true, Tried: true}, PieceSQL, false},
		{scenario.View{Rows: true}, PieceRows, true},
		{scenario.View{Rows: true, Show: "cost"}, PieceCost, false},
		{scenario.View{Show: "probe", Diff: &scenario.Diff{}}, PieceDiff, false},
		{scenario.View{Show: "probe", Table: true}, PieceProbe, true},
		{scenario.View{Show: "across", Tried: true}, PieceAcross, true},
		{scenario.View{Show: "across", Tried: true, Table: true}, PieceSupport, false},
		{scenario.View{Show: "choose"}, PieceChoose, false},
		{scenario.View{Show: "choose", Tried: true}, PieceChoose, true},
	} {
		if piece, engine := PieceOf(c.view), NeedsEngine(c.view); piece != c.piece || engine != c.engine {
			t.Errorf("%+v: got %s and %t", c.view, piece, engine)
		}
	}
}
