package present

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// WarehousesInOrder puts the user's own warehouse first, and last those that lack the strategy.
func WarehousesInOrder(panes []scenario.WarehousePane) []scenario.WarehousePane {
	var ranks [3][]scenario.WarehousePane
	for _, shown := range panes {
		rank := 1
		if shown.Current {
			rank = 0
		} else if shown.Refusal != nil {
			rank = 2
		}
		ranks[rank] = append(ranks[rank], shown)
	}
	return slices.Concat(ranks[:]...)
}

// AcrossSummary says how many warehouses have the strategy that was asked for, and whether it does the same on each.
func AcrossSummary(across scenario.Across, asked string) (gist, rest messages.Text) {
	name, count, effects := across.Strategy, 0, map[string]bool{}
	for _, shown := range across.Panes {
		if shown.Refusal == nil {
			if count++; shown.ID == asked && shown.ID != shown.Title {
				name = Title(shown.Pane)
			}
		}
		if shown.Effect != "" {
			effects[shown.Effect] = true
		}
	}
	if len(across.Panes) > 0 {
		gist = messages.New("across.answer", "strategy", name, "count", count, "total", len(across.Panes))
	}
	if len(effects) > 1 {
		rest = messages.New("across.answer_differs")
	}
	return gist, rest
}

// AcrossPrefix begins every AcrossPaneID.
const AcrossPrefix = "on_"

// AcrossPaneID is the ID of a warehouse's pane, when one strategy is shown on each.
func AcrossPaneID(adapter string) string { return AcrossPrefix + adapter }
