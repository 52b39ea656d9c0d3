package present

import (
	"slices"

	"github.com/increlab/increlab/core/scenario"
)

// idleSettings are the warnings that a setting has no effect. Every other says that rows go wrong or that a run fails.
var idleSettings = []string{"config_key_unknown", "hook_never_runs", "schema_change_ignored"}

// WarnsOfRows reports whether a pane has a warning that rows go wrong or that a run fails.
func WarnsOfRows(pane scenario.Pane) bool {
	return slices.ContainsFunc(pane.Findings, func(f scenario.Finding) bool {
		return f.Severity == scenario.Warning && !slices.Contains(idleSettings, f.Code)
	})
}
