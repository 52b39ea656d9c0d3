package rowsview

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Why is what stopped a simulation's runs or made its rows wrong, if that is known.
func Why(simulation scenario.Simulation) string {
	if failures := Errors(simulation); len(failures) > 0 {
		return failures[0].Message
	}
	if runs := simulation.Runs[max(0, OfSimulation(simulation).Run-1):]; len(runs) > 0 && len(runs[0].Causes()) > 0 {
		return runs[0].Causes()[0].Message
	}
	return ""
}

// WarehouseTally sums up the runs on each warehouse.
func WarehouseTally(warehouses []scenario.PaneTrial) messages.Text {
	var verdicts []Verdict
	for _, warehouse := range warehouses {
		verdicts = append(verdicts, OfSimulation(warehouse.Simulation))
	}
	right, judged := Tally(verdicts)
	gist := messages.New("across.verdicts", "count", right, "total", judged)
	if judged == 0 {
		return messages.New("across.no_verdicts")
	} else if judged < len(warehouses) {
		return messages.New("across.some_verdicts", "verdicts", gist, "count", len(warehouses)-judged)
	}
	return gist
}
