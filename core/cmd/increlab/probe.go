package main

import (
	"cmp"
	"flag"
	"fmt"
	"slices"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// probing is the verb probe, with its flags.
type probing struct {
	*invocation
	panes *string
	// folder is where witnesses are saved, if anywhere.
	folder string
	needs  needsFlag
}

// probeResult is the JSON of the probe of one model.
type probeResult struct {
	scenario.Probed
	// Baselined are the failing events that the baseline accepts.
	Baselined []string `json:"baselined,omitempty"`
}

// probedModel is the probe of one model.
type probedModel struct {
	Name string `json:"name"`
	Path string `json:"path"`
	probeResult
	// named are the panes that --panes names one by one.
	named []string
	tests []regressionTest
	from  origin
	notes []string
}

// witness is an event that breaks the model. The pane is "" for the model's own strategy.
type witness struct {
	pane string
	scenario.EventResult
}

func probeVerb() verb {
	p := new(probing)
	declare := func(flags *flag.FlagSet) {
		flags.Func("panes", "", func(value string) error { p.panes = &value; return nil })
		flags.StringVar(&p.folder, "save", "", "")
		p.needs.declare(flags)
	}
	return verb{formats: gateFormats, gates: true, flags: declare, run: func(call *invocation) int {
		if p.invocation = call; call.project != "" && (len(call.files) != 1 || isFolder(call.files[0])) {
			return p.probeProject()
		}
		return p.probeOne()
	}}
}

func (p *probing) probeOne() int {
	s, failure := p.readScenario()
	line := progress{terminal: p.terminal}
	model := p.probe(s, failure, p.shareable, func(soFar scenario.Probed) {
		line.show(p.say(probeProgress(soFar)))
	})
	line.show("")
	for _, note := range model.notes {
		p.showNote(note)
	}
	model.from = p.from
	if p.weigh(&model); model.from.path == "" {
		p.annotate(nil, model.Error)
	} else {
		p.annotate(p.diagnoseProbe(model), nil)
	}
	status := p.finish(model.probeResult, model.Error, func() { p.showProbed(model) })
	if p.format != "text" && model.untried() {
		fmt.Fprintln(p.err, "increlab:", p.say(messages.New("probecommand.nothing_tried")))
	}
	return max(status, model.status(), p.save([]probedModel{model}), p.closeBaseline(model.Error != nil))
}

func probeProgress(soFar scenario.Probed) messages.Text {
	done := len(soFar.Events)
	for _, pane := range otherPanes(soFar) {
		done += len(pane.Events)
	}
	return messages.New("probecommand.progress", "done", done, "all", (1+len(otherPanes(soFar)))*len(scenario.Events()))
}

// probe has an engine of its own and prints nothing, so that many can run at once. failure is that of reading s.
func (p *probing) probe(s scenario.Scenario, failure *scenario.Error, shareable shareable, hear func(scenario.Probed)) probedModel {
	options, model := core.ProbeOptions{Options: p.options(), Progress: hear}, probedModel{Name: s.Name}
	failure = cmp.Or(failure, p.needs.apply(p.invocation, &s))
	if failure == nil && p.panes != nil {
		if model.named, failure = p.namedPanes(s); model.named == nil {
			options.Panes = []string{"all"}
		} else {
			options.Panes = model.named
		}
	}
	if failure != nil {
		return model.failed(failure)
	}
	engine, err := duckdb.Open()
	if err != nil {
		return model.failed(report.Error(err, p.language))
	}
	defer engine.Close()
	model.Probed = core.Probe(s, engine, options)
	options.Progress = nil
	p.replaceWitnesses(&model, shareable, func(s scenario.Scenario) scenario.Probed { return core.Probe(s, engine, options) })
	for _, result := range model.Events {
		switch {
		case p.folder == "" || result.Verdict != scenario.Breaks:
		case result.Scenario == nil:
			model.tests = append(model.tests, regressionTest{event: result.Event, failure: &scenario.Error{Message: result.Message}})
		default:
			test, failure := core.Regression(*result.Scenario, engine, p.options())
			model.tests = append(model.tests, regressionTest{result.Event, test, failure})
		}
	}
	return model
}

// namedPanes is nil for all of them.
func (p *probing) namedPanes(s scenario.Scenario) ([]string, *scenario.Error) {
	found, err := warehouse.Find(s.Adapter)
	if err != nil {
		return nil, report.Error(err, p.language)
	}
	ids, failure := p.idList("panes", *p.panes, paneIDs(found, "probe"))
	return ids, failure
}

func (m probedModel) failed(failure *scenario.Error) probedModel {
	m.Probed = scenario.Probed{Events: []scenario.EventResult{}, Assumptions: []scenario.Assumption{}, Error: failure}
	return m
}

func (m probedModel) status() int {
	if m.Error == nil && m.failing() {
		return exitRefused
	}
	return statusOf(m.Error)
}

// untried reports whether the model was read, and yet has no verdict.
func (m probedModel) untried() bool {
	return m.Error == nil && !slices.ContainsFunc(m.Events, wasTried)
}

func wasTried(result scenario.EventResult) bool { return result.Verdict != scenario.NotTried }

func otherPanes(probed scenario.Probed) []scenario.PaneProbed {
	return slices.DeleteFunc(slices.Clone(probed.Panes), func(pane scenario.PaneProbed) bool { return pane.Own })
}

// witnesses are those of the model's own strategy and of the panes that were named. Those of all panes would bury the rest.
func (m probedModel) witnesses() (found []witness) {
	for _, pane := range append([]scenario.PaneProbed{{Events: m.Events}}, otherPanes(m.Probed)...) {
		for _, result := range pane.Events {
			if result.Verdict == scenario.Breaks && (pane.ID == "" || slices.Contains(m.named, pane.ID)) {
				found = append(found, witness{pane.ID, result})
			}
		}
	}
	return found
}
