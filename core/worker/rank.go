package worker

import "github.com/increlab/increlab/core/scenario"

// Rank takes core.Choose one strategy further. The page asks until the answer has a verdict or an error. The answer has no Best.
var Rank = Verb[RankRequest, scenario.Chosen]{route{"rank", Rows, false}}

// RankRequest has a scenario. Resume goes on with the last, if the Worker still has it.
type RankRequest struct {
	Scenario scenario.Scenario
	Resume   bool
}
