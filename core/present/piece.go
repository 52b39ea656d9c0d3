package present

import "github.com/increlab/increlab/core/scenario"

// RestsOnRows reports whether what a view shows is worked out from the sample rows.
func RestsOnRows(view scenario.View) bool {
	if view.Diff != nil || view.Show != "" {
		return view.Diff == nil && (view.Show == "probe" || view.Show == "choose" || TriesWarehouses(view))
	}
	return view.Rows || view.Statement == "" && len(view.Verdicts) > 0
}

// TriesWarehouses reports whether a view shows each warehouse's verdict on the sample rows.
func TriesWarehouses(view scenario.View) bool {
	return view.Show == "across" && view.Tried && !view.Table && view.Statement == ""
}
