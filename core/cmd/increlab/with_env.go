package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// openedProject is a project under the whole environment. What is passed on comes from a second reading, which sees only the
// variables that --with-env names: a value cannot be searched for, as Jinja may have made anything of it.
type openedProject struct {
	*core.Project
	withoutEnv func() *core.Project
	// named are those of --with-env, and steering those that stood for a flag.
	named, steering []string
}

// withheld is a model without the environment.
type withheld struct {
	// Import has only the notes that the loss brings.
	scenario.Import
	// flags would bring the values back.
	flags string
}

// shareable gives nil where the model is the same without the environment. It is nil itself for a model of no project.
type shareable func() *withheld

func (p *openedProject) shareable(name string, whole scenario.Import, options core.Options) shareable {
	return func() *withheld {
		without := p.withoutEnv().Import(name, options)
		if without.Error == nil && reflect.DeepEqual(without.Scenario, whole.Scenario) {
			return nil
		}
		names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(whole.Environment, p.steering))))
		if names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(p.named, name) }); len(names) == 0 {
			names = []string{"NAME"}
		}
		flags := "--with-env " + strings.Join(names, " --with-env ")
		without.Notes = slices.DeleteFunc(without.Notes, func(note string) bool { return slices.Contains(whole.Notes, note) })
		without.Notes = slices.Insert(without.Notes, 0, messages.New("command.env_left_out", "flags", flags).In(options.Language))
		if without.Error != nil {
			without.Scenario, without.Notes = scenario.Scenario{}, without.Notes[:1]
			without.Error = &scenario.Error{Code: diag.Usage, Message: messages.New("command.env_needed", "flags", flags).In(options.Language)}
		}
		return &withheld{without, flags}
	}
}

func (s shareable) get() *withheld {
	if s == nil {
		return nil
	}
	return s()
}

// withoutEnvironment gives the verb's model as it may be passed on, and says so, unless that is the model itself.
func (call *invocation) withoutEnvironment() *withheld {
	without := call.shareable.get()
	if without != nil {
		for _, note := range without.Notes {
			call.showNote(note)
		}
	}
	return without
}

// replaceScenarios gives panes that will be printed as JSON the scenarios that they have without the environment.
func (call *invocation) replaceScenarios(panes []*scenario.Pane, panesOf func(scenario.Scenario) []*scenario.Pane) {
	if call.format != "json" {
		return
	}
	without := call.withoutEnvironment()
	if without == nil {
		return
	}
	others := panesOf(without.Scenario)
	for _, pane := range panes {
		alike := func(other *scenario.Pane) bool {
			return other.ID == pane.ID && other.Scenario.Adapter == pane.Scenario.Adapter
		}
		if at := slices.IndexFunc(others, alike); at >= 0 {
			pane.Scenario = others[at].Scenario
		} else {
			pane.Scenario = without.Scenario
		}
	}
}

func pointersTo(panes []scenario.Pane) (pointers []*scenario.Pane) {
	for i := range panes {
		pointers = append(pointers, &panes[i])
	}
	return pointers
}

// replaceWitnesses keeps a model's verdicts, and takes each witness from the model without the environment, if that breaks alike.
func (p *probing) replaceWitnesses(model *probedModel, shareable shareable, probe func(scenario.Scenario) scenario.Probed) {
	without := shareable.get()
	if without == nil {
		return
	}
	for i, input := range model.Inputs {
		model.Inputs[i] = scenario.Input{
			Ref: input.Ref, Source: input.Source, Table: input.Table, Relation: input.Relation,
			Columns: input.Columns, Key: input.Key, EventTime: input.EventTime, LoadedAt: input.LoadedAt,
		}
	}
	var others map[string][]scenario.EventResult
	for id, results := range eventsByPane(model.Probed) {
		for i, result := range results {
			if result.Verdict != scenario.Breaks {
				continue
			}
			if others == nil {
				others, model.notes = eventsByPane(probe(without.Scenario)), without.Notes
			}
			results[i] = witnessAmong(others[id], result, p.say(messages.New("command.witness_withheld", "flags", without.flags)))
		}
	}
}

// eventsByPane has the model's own events under "".
func eventsByPane(probed scenario.Probed) map[string][]scenario.EventResult {
	events := map[string][]scenario.EventResult{"": probed.Events}
	for _, pane := range probed.Panes {
		events[pane.ID] = pane.Events
	}
	return events
}

func witnessAmong(others []scenario.EventResult, result scenario.EventResult, otherwise string) scenario.EventResult {
	verdict := func(r scenario.EventResult) scenario.EventResult {
		return scenario.EventResult{Event: r.Event, Verdict: r.Verdict, Label: r.Label, Needed: r.Needed, Kind: r.Kind, HoldsDays: r.HoldsDays}
	}
	bare := verdict(result)
	if at := slices.IndexFunc(others, func(other scenario.EventResult) bool { return reflect.DeepEqual(verdict(other), bare) }); at >= 0 {
		return others[at]
	}
	bare.Message = otherwise
	return bare
}
