package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

var textOrJSON = []string{"text", "json"}

func (call *invocation) options() core.Options { return core.Options{Language: call.language} }

func compileVerb() verb {
	return verb{formats: textOrJSON, run: func(call *invocation) int {
		s, failure := call.readScenario()
		result := scenario.Compiled{Error: failure}
		if failure == nil {
			result = core.Compile(s, call.options())
		}
		return call.finish(result, result.Error, func() {
			if result.Error == nil {
				fmt.Fprintln(call.out, result.Compiled)
			}
		})
	}}
}

func compareVerb() verb {
	var across acrossFlag
	return verb{formats: textOrJSON, flags: across.declare, run: func(call *invocation) int {
		if across.given {
			return call.compareAcross(across.strategy)
		}
		s, failure := call.readScenario()
		result := scenario.Comparison{Panes: []scenario.Pane{}, Error: failure}
		if failure == nil {
			result = core.Compare(s, call.options())
			call.replaceScenarios(pointersTo(result.Panes), func(s scenario.Scenario) []*scenario.Pane { return pointersTo(core.Compare(s, call.options()).Panes) })
		}
		return call.finish(result, result.Error, func() {
			call.showMissing(result.Missing)
			call.showCosting(result.Costing)
			for _, pane := range result.Panes {
				call.showPane(pane, result.Refused(pane))
			}
		})
	}}
}

// comment prints text as SQL comments, so that the output can be pasted into a console whatever names it holds.
func (call *invocation) comment(text string) {
	fmt.Fprintln(call.out, "-- "+strings.NewReplacer("\r\n", "\n-- ", "\n", "\n-- ", "\r", "\n-- ").Replace(text))
}

func (call *invocation) showMissing(lacking []scenario.Missing) {
	for _, missing := range lacking {
		at := errorAt(string(missing.Kind), missing.Message, missing.Place)
		call.comment(call.say(messages.New("missing.heading", "text", call.describe(&at))))
	}
	if len(lacking) > 0 {
		fmt.Fprintln(call.out)
	}
}

// showCosting gives what the panes' estimates rest on.
func (call *invocation) showCosting(costing *scenario.Costing) {
	if costing == nil {
		return
	}
	scale := costing.Scale
	figure := func(value *float64) string { return strconv.FormatFloat(*value, 'g', 6, 64) }
	call.comment(call.say(messages.New("check.scale", "bytes", scenario.Range{Low: *scale.BytesPerDay, High: *scale.BytesPerDay}.Bytes(),
		"kept", figure(scale.DaysKept), "selected", figure(scale.DaysSelected), "runs", figure(scale.RunsPerDay), "price", figure(scale.USDPerTiB))))
	call.showAssumptions(costing.Assumptions)
	call.comment(call.say(messages.New("check.full_refresh_cost", "cost", billed(costing.FullRefresh))))
	fmt.Fprintln(call.out)
}

func billed(cost scenario.Cost) messages.Text {
	return messages.New("check.billed", "bytes", cost.Bytes(), "run", cost.USDPerRun.USD(), "month", cost.USDPerMonth.USD())
}

func (call *invocation) showPane(pane scenario.Pane, refused bool) {
	title := pane.ID
	if pane.Own {
		title = call.say(messages.New("command.own_pane", "id", pane.ID))
	}
	call.comment("======== " + title + " ========")
	if refused {
		call.comment(pane.Refusal.Message)
	}
	call.showAssumptions(pane.Assumptions)
	for _, finding := range pane.Findings {
		at := errorAt(finding.Code, finding.Message, finding.Place)
		heading := messages.New("check.note", "text", call.describe(&at))
		if finding.Severity == scenario.Warning {
			heading = messages.New("check.warning", "text", call.describe(&at))
		}
		call.comment(call.say(heading))
	}
	if pane.Cost != nil {
		call.comment(call.say(messages.New("check.cost", "cost", billed(*pane.Cost))))
	}
	if pane.Batches > 0 {
		call.comment(call.say(messages.New("command.batches", "count", pane.Batches)))
	}
	fmt.Fprintln(call.out)
	call.showStepsAfter(0, pane.Steps)
	if pane.Error != nil {
		call.comment(call.say(messages.New("command.stops", "error", call.describe(pane.Error))))
		fmt.Fprintln(call.out)
	}
}

func (call *invocation) showAssumptions(assumptions []scenario.Assumption) {
	for _, assumption := range assumptions {
		call.comment(call.say(messages.New("command.assumed", "text", assumption.Message)))
	}
}

// showStepsAfter numbers steps on from those already shown.
func (call *invocation) showStepsAfter(shown int, steps []scenario.Step) {
	for i, step := range steps {
		heading := fmt.Sprintf("%d. %s", shown+i+1, step.Account)
		if step.Batch != "" {
			heading += " [" + step.Batch + "]"
		}
		call.comment(heading)
		switch {
		case step.Kind == "sql":
			fmt.Fprintln(call.out, step.SQL)
		case step.Source != "":
			call.comment("API " + step.Call + ": " + step.Source + " -> " + step.Destination)
		default:
			call.comment("API " + step.Call + ": " + step.Target())
		}
		fmt.Fprintln(call.out)
	}
}
