package main

import (
	"flag"
	"fmt"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// acrossFlag is compare's --across. Given empty, it means the model's own strategy.
type acrossFlag struct {
	strategy string
	given    bool
}

func (f *acrossFlag) declare(flags *flag.FlagSet) {
	flags.Func("across", "", func(name string) error {
		f.strategy, f.given = name, true
		return nil
	})
}

func (call *invocation) compareAcross(strategy string) int {
	s, failure := call.readScenario()
	result := scenario.Across{Strategy: strategy, Panes: []scenario.WarehousePane{}, Error: failure}
	if failure == nil {
		result = core.Across(s, strategy, call.options())
		call.replaceScenarios(panesAcross(result), func(s scenario.Scenario) []*scenario.Pane {
			return panesAcross(core.Across(s, strategy, call.options()))
		})
	}
	return call.finish(result, result.Error, func() {
		if result.Error != nil {
			return
		}
		call.comment(call.say(messages.New("across.untranslated")))
		for _, shown := range result.Panes {
			if shown.Effect != "" {
				call.comment(shown.Warehouse + ": " + shown.Effect)
			}
		}
		fmt.Fprintln(call.out)
		for _, shown := range result.Panes {
			shown.ID = shown.Warehouse + ": " + shown.ID
			call.showPane(shown.Pane, shown.Refusal != nil)
		}
	})
}

func panesAcross(result scenario.Across) (panes []*scenario.Pane) {
	for i := range result.Panes {
		panes = append(panes, &result.Panes[i].Pane)
	}
	return panes
}
