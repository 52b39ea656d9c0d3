package main

import (
	"cmp"
	"flag"
	"fmt"
	"slices"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// switching is the verb switch, with its flags.
type switching struct {
	*invocation
	to, fix, begin string
	write          bool
	needs          needsFlag
}

// switchResult is the verb's JSON.
type switchResult struct {
	scenario.Switched
	// ByHand are the changes that are in no file at hand, and Written the files that --write changed.
	ByHand  []string `json:"by_hand,omitempty"`
	Written []string `json:"written,omitempty"`
}

func switchVerb() verb {
	w := new(switching)
	declare := func(flags *flag.FlagSet) {
		flags.StringVar(&w.to, "to", "", "")
		flags.StringVar(&w.fix, "fix", "", "")
		flags.StringVar(&w.begin, "begin", "", "")
		flags.BoolVar(&w.write, "write", false, "")
		w.needs.declare(flags)
	}
	return verb{formats: []string{"text", "json"}, flags: declare, run: func(call *invocation) int {
		w.invocation = call
		var result switchResult
		if failure := w.rewrite(&result); failure != nil {
			result.Switched = scenario.Switched{Changes: []scenario.Change{}, Proof: []scenario.EventResult{}, Before: result.Before, Error: failure}
		}
		return w.finish(result, result.Error, func() { w.show(result) })
	}}
}

func (w *switching) rewrite(result *switchResult) *scenario.Error {
	s, failure := w.readScenario()
	if failure = cmp.Or(failure, w.needs.apply(w.invocation, &s)); failure != nil {
		return failure
	}
	if w.write && (w.from.kind == noFile || !exists(w.from.path)) {
		return w.usageError(messages.New("switchcommand.no_file"))
	}
	if result.Switched = w.prove(s); result.Error != nil {
		return result.Error
	}
	files, byHand, failure := w.changedFiles(s, *result.Scenario)
	if failure != nil {
		return failure
	}
	if result.ByHand = byHand; w.from.kind == modelFile || w.from.kind == projectModel {
		result.Patch = w.patchOf(files)
	}
	if !w.write {
		return nil
	}
	if len(byHand) > 0 {
		return w.usageError(messages.New("switchcommand.half_written", "change", byHand[0]))
	}
	result.Written, failure = w.writeFiles(files)
	return failure
}

// prove rewrites the model as it is without the environment, so that no value can reach the result. It must hold with the environment too.
func (w *switching) prove(whole scenario.Scenario) scenario.Switched {
	s, without := whole, w.withoutEnvironment()
	if without != nil {
		if s = without.Scenario; without.Error != nil {
			return scenario.Switched{Error: without.Error}
		}
		s.Needs = whole.Needs
	}
	engine, err := duckdb.Open()
	if err != nil {
		return scenario.Switched{Error: report.Error(err, w.language)}
	}
	defer engine.Close()
	line := progress{terminal: w.terminal}
	defer line.show("")
	options := core.SwitchOptions{Options: w.options(), To: w.to, Fix: scenario.Event(w.fix), Begin: w.begin, KeepConfig: w.project != ""}
	options.Progress = func(_ int, soFar []scenario.EventResult) {
		line.show(w.say(probeProgress(scenario.Probed{Events: soFar})))
	}
	switched := core.Switch(s, engine, options)
	if without == nil || switched.Error != nil {
		return switched
	}
	if there := core.Switch(whole, engine, options); there.Error != nil || there.Patch != switched.Patch || !slices.Equal(there.GivesUp, switched.GivesUp) {
		return scenario.Switched{Error: w.cannot(messages.New("switchcommand.by_environment", "flags", without.flags))}
	}
	return switched
}

func (w *switching) cannot(problem messages.Text) *scenario.Error {
	return report.Error(draft.Cannot(problem), w.language)
}

// newlyTimed lists the inputs to which a rewrite gives an event time.
func newlyTimed(before, after scenario.Scenario) []scenario.Input {
	return slices.DeleteFunc(slices.Clone(after.Inputs), func(input scenario.Input) bool {
		return input.EventTime == "" || slices.ContainsFunc(before.Inputs, func(old scenario.Input) bool {
			return dbt.SameInput(old, input) && old.EventTime == input.EventTime
		})
	})
}

// show ends with the patch. git apply skips what comes before it.
func (w *switching) show(result switchResult) {
	if result.Error != nil {
		return
	}
	tell := func(text messages.Text) { fmt.Fprintln(w.out, oneLine(w.say(text))) }
	caution := func(text messages.Text) {
		tell(text)
		w.repeatIfUnseen(w.say(text))
	}
	for _, change := range result.Changes {
		fmt.Fprintln(w.out, "* "+oneLine(change.Reason))
		if change.Code == scenario.GivenUp || change.Code == scenario.WrongOnSamples {
			w.repeatIfUnseen(change.Reason)
		}
	}
	if len(result.Changes) == 0 && result.Patch == "" {
		tell(messages.New("switchcommand.unchanged"))
	}
	fmt.Fprintln(w.out)
	lines := table{{w.say(messages.New("probecommand.event")), "", w.say(messages.New("switchcommand.before")), w.say(messages.New("switchcommand.after"))}}
	for i, after := range result.Proof {
		lines = append(lines, []string{after.Event.Title(w.language), string(after.Event), result.Before[i].Label, after.Label})
	}
	lines.print(w.out, "")
	fmt.Fprintln(w.out)
	w.showAssumed(result.Assumptions)
	tell(messages.New("probecommand.no_proof"))
	if cost := result.Cost; cost != nil {
		tell(messages.New("switchcommand.cost", "before", cost.Before.Bytes(), "after", cost.After.Bytes()))
	}
	if result.Begin != "" {
		caution(messages.New("switchcommand.confirm_begin", "begin", result.Begin))
	}
	for _, change := range result.ByHand {
		caution(messages.New("switchcommand.by_hand", "change", change))
	}
	for _, path := range result.Written {
		tell(messages.New("switchcommand.written", "file", path))
	}
	if result.Patch != "" {
		fmt.Fprint(w.out, "\n", result.Patch)
	}
}

// repeatIfUnseen puts a caution on standard error too, as a pipe into git apply would swallow it.
func (w *switching) repeatIfUnseen(text string) {
	if out, watched := w.out.(*outlet); !watched || !hasFileType(out.to, terminal) {
		fmt.Fprintln(w.err, "increlab:", oneLine(text))
	}
}
