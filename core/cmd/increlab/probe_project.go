package main

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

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
}

// leaveAModelRead are the faults of a model that rendered, so that it is known whether it is incremental.
var leaveAModelRead = []string{project.UnknownInput, project.DuplicateName, dbt.EmptyModel}

func (p *probing) probeProject() int {
	chosen, failure := p.chooseModels(p.project, p.files)
	if failure == nil && len(chosen.verdicts) > 0 {
		failure = chosen.verdicts[0].Error
	}
	if failure != nil {
		return p.finish(probeReport{Models: []probedModel{}, Error: failure}, failure, nil)
	}
	result, status := p.probeChosen(chosen), exitOK
	for _, fault := range result.Errors {
		result.Error, status = cmp.Or(result.Error, &fault.Error), max(status, statusOf(&fault.Error))
	}
	for _, model := range result.Models {
		result.Error, status = cmp.Or(result.Error, model.Error), max(status, model.status())
		for _, note := range model.notes {
			p.remark(model.Path, messages.New("project.note", "text", note))
		}
	}
	status = max(status, p.finish(result, nil, func() { p.showModels(result) }), p.save(result.Models))
	fmt.Fprintln(p.err, p.say(tally(result)))
	return status
}

// probeChosen gives the models in the order of their paths, with those that may be incremental and cannot be read.
func (p *probing) probeChosen(chosen *projectCheck) (result probeReport) {
	line, done := progress{terminal: p.terminal}, atomic.Int64{}
	advance := func(by int64) {
		line.show(p.say(messages.New("probecommand.progress_models", "done", int(done.Add(by)), "all", len(chosen.names))))
	}
	advance(0)
	result.Models = append([]probedModel{}, parallel.Map(chosen.names, func(name string) probedModel {
		defer advance(1)
		imported := chosen.read.Import(name, p.options())
		model := p.probe(imported.Scenario, imported.Error, chosen.read.shareable(name, imported, p.options()), nil)
		model.from, model.notes = chosen.originOf(name, imported.Scenario), slices.Concat(chosen.ownNotes(imported), model.notes)
		model.Name, model.Path = cmp.Or(model.Name, name), model.from.path
		if chosen.uses[name] > 0 {
			model.Name = name // It has the version.
		}
		return model
	})...)
	line.show("")
	for _, fault := range chosen.listing.Errors {
		from := chosen.originOf(fault.Model, scenario.Scenario{Path: fault.Path})
		listed := slices.ContainsFunc(result.Models, func(model probedModel) bool { return model.Path == from.path })
		switch {
		case fault.Model == "":
			result.Errors = append(result.Errors, pathError{from.path, fault.Error})
		case chosen.paths[fault.Path] && !listed && !slices.Contains(leaveAModelRead, fault.Code):
			result.Models = append(result.Models, probedModel{Name: fault.Model, Path: from.path, from: from}.failed(&fault.Error))
		}
	}
	slices.SortStableFunc(result.Models, func(a, b probedModel) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name)) })
	result.Models = slices.CompactFunc(result.Models, func(a, b probedModel) bool { return a.Path == b.Path && a.Name == b.Name })
	return result
}

// showModels has a line for each model, and the witnesses only of what fails it.
func (p *probing) showModels(result probeReport) {
	for _, fault := range result.Errors {
		fmt.Fprintln(p.out, p.diagnostic(origin{kind: modelFile, path: fault.Path}, placeOf(&fault.Error), "error", fault.Message, fault.Code))
	}
	for _, model := range result.Models {
		switch {
		case model.Error != nil:
			fmt.Fprintln(p.out, p.diagnostic(model.from, placeOf(model.Error), "error", model.Error.Message, model.Error.Code))
			continue
		case model.untried():
			p.tell(oneLine(model.Path)+": ", messages.New("probecommand.nothing_tried"))
			p.showUntried("  ", model.Events)
		default:
			fmt.Fprintln(p.out, oneLine(model.Path+": "+model.Summary))
		}
		if p.panes != nil {
			p.grid(model.Probed).print(p.out, "  ")
		}
		for _, found := range model.witnesses() {
			if found.pane == "" && found.Fails() {
				p.showWitness("  ", found)
			}
		}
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
		case model.Fails():
			failing++
		case model.untried():
			untried++
		default:
			held++
		}
	}
	return messages.New("probecommand.tally", "models", len(result.Models), "failing", failing, "errors", unread+len(result.Errors), "untried", untried, "held", held)
}
