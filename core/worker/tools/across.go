package tools

import (
	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/report/tour"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func tryAcross(s scenario.Scenario, strategy string, engine core.Engine, language messages.Language) scenario.Trial {
	return tour.Try(s, strategy, language, func(there scenario.Scenario) scenario.Simulation {
		return core.Run(there, engine, core.RunOptions{Options: core.Options{Language: language}})
	})
}
