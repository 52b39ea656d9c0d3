package share

import (
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// anyModel stands in for the user's under the support table, which is the same for every model.
const anyModel = "{{ config(materialized='incremental') }}\n\nselect 1 as id\n"

func isTableAlone(view scenario.View) bool {
	return view.Bare && present.PieceOf(view) == present.PieceSupport
}

// scaleFor keeps of a scale what a view needs. A pane's SQL comes with its cost, and a search heeds how often the model runs.
func scaleFor(view scenario.View, scale scenario.Scale) scenario.Scale {
	switch piece := present.PieceOf(view); {
	case !view.Bare, piece == present.PieceCost, piece == present.PieceChoose:
		return scale
	case piece == present.PieceProbe:
		return scenario.Scale{RunsPerDay: scale.RunsPerDay}
	case view.Statement == "" && piece != present.PieceDiff && piece != present.PieceRows:
		return scale
	}
	return scenario.Scale{}
}
