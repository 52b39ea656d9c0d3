package share

import "github.com/increlab/increlab/core/scenario"

// anyModel stands in for the user's under the support table, which is the same for every model.
const anyModel = "{{ config(materialized='incremental') }}\n\nselect 1 as id\n"

func isTableAlone(view scenario.View) bool {
	return view.Bare && view.Table && view.Show == "across" && view.Diff == nil
}

// scaleFor keeps of a scale what a view needs. A pane's SQL comes with its cost, and a search heeds how often the model runs.
func scaleFor(view scenario.View, scale scenario.Scale) scenario.Scale {
	switch {
	case !view.Bare:
		return scale
	case view.Diff != nil:
	case view.Show == "probe":
		return scenario.Scale{RunsPerDay: scale.RunsPerDay}
	case view.Show == "cost", view.Show == "choose", view.Statement == "" && (view.Show != "" || !view.Rows):
		return scale
	}
	return scenario.Scale{}
}
