package main

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// weigh holds a model against the baseline, if it has a verdict.
func (p *probing) weigh(model *probedModel) {
	if model.Error != nil || model.untried() {
		return
	}
	var events []string
	for _, result := range model.Events {
		if result.Fails() {
			events = append(events, string(result.Event))
		}
	}
	model.Baselined = p.baseline.admit(model.from, events)
}

// failsOn reports whether an event breaks the model, will happen, and is not in the baseline.
func (m probedModel) failsOn(result scenario.EventResult) bool {
	return result.Fails() && !slices.Contains(m.Baselined, string(result.Event))
}

func (m probedModel) failing() bool { return slices.ContainsFunc(m.Events, m.failsOn) }

func (p *probing) showBaselined(indent string, model probedModel) {
	if len(model.Baselined) > 0 {
		p.tell(indent, messages.New("command.baseline_events", "events", strings.Join(model.Baselined, ", ")))
	}
}

// diagnoseProbe gives what fails a model, or that it has no verdict.
func (p *probing) diagnoseProbe(model probedModel) (found []diagnostic) {
	if model.Error != nil {
		return []diagnostic{p.diagnoseError(model.from, model.Error)}
	}
	if model.untried() {
		title, why := p.say(messages.New("probecommand.nothing_tried")), ""
		if len(model.Events) > 0 {
			why = " " + model.Events[0].Message
		}
		d := p.diagnose(model.from, scenario.Place{}, scenario.Note, title+why, scenario.NotTried)
		d.title, d.help = title, "probe.md"
		return []diagnostic{d}
	}
	for _, result := range model.Events {
		if model.failsOn(result) {
			d := p.diagnose(model.from, result.Place, scenario.Warning, result.Message, string(result.Event))
			d.title, d.help = result.Event.Title(p.language), "probe.md"
			found = append(found, d)
		}
	}
	return found
}
