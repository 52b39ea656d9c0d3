package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/importer/project"
	"github.com/increlab/increlab/core/internal/parallel"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// probeReport is the JSON of a project's probe. Error is the project's, or else the first of its files'.
type probeReport struct {
	Models []probedModel `json:"models"`
	// Errors are those of files that are no model, and may bear on any.
	Errors []pathError     `json:"errors,omitempty"`
	Error  *scenario.Error `json:"error"`
	// unprobed are those of Models that could not be read.
	unprobed []probedModel
}

// leaveAModelRead are the faults of a model that rendered, so that it is known whether it is incremental.
var leaveAModelRead = []string{project.UnknownInput, project.DuplicateName, dbt.EmptyModel}

func (p *probing) probeProject() int {
	chosen, failure := p.chooseModels(p.project, p.files)
	if failure == nil && len(chosen.verdicts) > 0 {
		failure = chosen.verdicts[0].Error
	}
	if failure != nil {
		p.annotate(nil, failure)
		return p.finish(probeReport{Models: []probedModel{}, Error: failure}, failure, nil)
	}
	result, status := p.probeChosen(chosen), exitOK
	var found []diagnostic
	for _, fault := range result.Errors {
		found = append(found, p.diagnoseFault(fault))
		result.Error, status = cmp.Or(result.Error, &fault.Error), max(status, statusOf(&fault.Error))
	}
	for _, model := range result.Models {
		found = append(found, p.diagnoseProbe(model)...)
		result.Error, status = cmp.Or(result.Error, model.Error), max(status, model.status())
	}
	p.annotate(found, nil)
	status = max(status, p.finish(result, nil, func() { p.showRest(result) }), p.save(result.Models))
	fmt.Fprintln(p.err, p.say(tally(result)))
	return max(status, p.closeBaseline(result.Error != nil))
}

func (p *probing) diagnoseFault(fault pathError) diagnostic {
	return p.diagnoseError(origin{kind: modelFile, path: fault.Path}, &fault.Error)
}

// probeChosen gives the models in the order of their paths, with those that may be incremental and cannot be read.
func (p *probing) probeChosen(chosen *projectCheck) (result probeReport) {
	line := progress{terminal: p.terminal}
	advance := func() {
		line.show(p.say(messages.New("probecommand.progress_models", "done", len(result.Models), "all", len(chosen.names))))
	}
	result.Models = []probedModel{}
	advance()
	parallel.Stream(chosen.namesByPath(), func(name string) probedModel { return p.probeNamed(chosen, name) }, func(model probedModel) {
		if slices.ContainsFunc(result.Models, func(m probedModel) bool { return m.Path == model.Path && m.Name == model.Name }) {
			return
		}
		line.show("")
		for _, note := range model.notes {
			p.remark(model.Path, messages.New("project.note", "text", note))
		}
		p.weigh(&model)
		if result.Models = append(result.Models, model); p.format == "text" {
			p.showModel(model)
		}
		advance()
	})
	line.show("")
	for _, fault := range chosen.listing.Errors {
		from := chosen.originOf(fault.Model, scenario.Scenario{Path: fault.Path})
		listed := slices.ContainsFunc(result.Models, func(model probedModel) bool { return model.Path == from.path })
		switch {
		case fault.Model == "":
			result.Errors = append(result.Errors, pathError{from.path, fault.Error})
		case chosen.paths[fault.Path] && !listed && !slices.Contains(leaveAModelRead, fault.Code):
			model := probedModel{Name: fault.Model, Path: from.path, from: from}.failed(&fault.Error)
			result.Models, result.unprobed = append(result.Models, model), append(result.unprobed, model)
		}
	}
	slices.SortStableFunc(result.Models, func(a, b probedModel) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name)) })
	return result
}

// namesByPath puts the models in the order in which they are printed.
func (c *projectCheck) namesByPath() []string {
	paths := map[string]string{}
	for _, model := range c.listing.Models {
		paths[model.Name] = model.Path
	}
	return slices.SortedStableFunc(slices.Values(c.names), func(a, b string) int { return cmp.Compare(cmp.Or(paths[a], a), cmp.Or(paths[b], b)) })
}

func (p *probing) probeNamed(chosen *projectCheck, name string) probedModel {
	imported := chosen.read.Import(name, p.options())
	model := p.probe(imported.Scenario, imported.Error, chosen.read.shareable(name, imported, p.options()), nil)
	model.from, model.notes = chosen.originOf(name, imported.Scenario), slices.Concat(chosen.ownNotes(imported), model.notes)
	model.Name, model.Path = cmp.Or(model.Name, name), model.from.path
	if chosen.uses[name] > 0 {
		model.Name = name // It has the version.
	}
	return model
}

// showModel has a line for the model, and the witnesses only of what fails it.
func (p *probing) showModel(model probedModel) {
	switch {
	case model.Error != nil:
		fmt.Fprintln(p.out, p.diagnoseError(model.from, model.Error))
		return
	case model.untried():
		p.tell(oneLine(model.Path)+": ", messages.New("probecommand.nothing_tried"))
		p.showUntried("  ", model.Events)
	default:
		fmt.Fprintln(p.out, oneLine(model.Path+": "+model.Summary))
	}
	p.showBaselined("  ", model)
	if p.panes != nil {
		p.grid(model.Probed).print(p.out, "  ")
	}
	for _, found := range model.witnesses() {
		if found.pane == "" && model.failsOn(found.EventResult) {
			p.showWitness("  ", found)
		}
	}
}

// showRest follows the models that were shown as they came.
func (p *probing) showRest(result probeReport) {
	for _, model := range result.unprobed {
		p.showModel(model)
	}
	for _, fault := range result.Errors {
		fmt.Fprintln(p.out, p.diagnoseFault(fault))
	}
	if slices.ContainsFunc(result.Models, func(model probedModel) bool { return slices.ContainsFunc(model.Events, wasTried) }) {
		p.tell("\n", messages.New("probecommand.no_proof"))
		p.tell("", messages.New("probecommand.name_a_model"))
	}
}

func tally(result probeReport) messages.Text {
	if len(result.Models)+len(result.Errors) == 0 {
		return messages.New("probecommand.no_models")
	}
	var unread, failing, untried, held int
	for _, model := range result.Models {
		switch {
		case model.Error != nil:
			unread++
		case model.failing():
			failing++
		case model.untried():
			untried++
		default:
			held++
		}
	}
	return messages.New("probecommand.tally", "models", len(result.Models), "failing", failing, "errors", unread+len(result.Errors), "untried", untried, "held", held)
}
