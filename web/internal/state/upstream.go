package state

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// Upstreams lists, by name, the refs that the model reads or that have a model file, which a mistake may keep it from reading.
func (s *State) Upstreams() (refs []string) {
	answer := &s.Result.Comparison
	for _, input := range slices.Concat(answer.Inputs, answer.Inlined) {
		if input.Ref != "" {
			refs = append(refs, input.Ref)
		}
	}
	for _, input := range s.Scenario.Inputs {
		if input.Model != "" {
			refs = append(refs, input.Ref)
		}
	}
	slices.Sort(refs)
	return slices.Compact(refs)
}

// Upstream is what the scenario says of a ref.
func (d *Document) Upstream(ref string) scenario.Input {
	input := scenario.Input{Ref: ref}
	if at := d.inputIndex(input); at >= 0 {
		return d.Scenario.Inputs[at]
	}
	return input
}

// SetUpstreamModel gives a ref its model's file. Blank text takes it away.
func (d *Document) SetUpstreamModel(ref, text string) {
	if strings.TrimSpace(text) == "" {
		text = ""
	}
	d.editInput(scenario.Input{Ref: ref}, func(listed *scenario.Input) { listed.Model = text })
}

// SetEphemeral says whether a ref inherits materialized: ephemeral, as from dbt_project.yml.
func (d *Document) SetEphemeral(ref string, on bool) {
	d.editInput(scenario.Input{Ref: ref}, func(listed *scenario.Input) {
		if on {
			listed.Config = listed.Config.With("materialized", "ephemeral")
		} else if listed.Config = listed.Config.Without("materialized"); len(listed.Config) == 0 {
			listed.Config = nil
		}
	})
}
