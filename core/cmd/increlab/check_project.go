package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/parallel"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// projectCheck is the check of one project, which is read once.
type projectCheck struct {
	*invocation
	read    *openedProject
	listing scenario.Listing
	root    string
	// names are what to import and check, and paths the files whose faults count.
	names []string
	paths map[string]bool
	// uses counts the models of each name, and partial has the files of those that read what was not found.
	uses    map[string]int
	partial map[string]bool
	// told has the verdicts of each file, so that nothing is told twice.
	told     map[string][]verdict
	verdicts []verdict
}

// chooseModels reads a project, and finds the models that the arguments name: by default, the project's own.
func (call *invocation) chooseModels(location string, arguments []string) (*projectCheck, *scenario.Error) {
	project, failure := call.openProject(location)
	if failure != nil {
		return nil, failure
	}
	c := &projectCheck{invocation: call, read: project, listing: project.List(call.options()), root: projectFolder(location)}
	if c.listing.Error != nil {
		return nil, c.listing.Error
	}
	call.baseline.forgetGone(c.listing)
	for _, note := range c.listing.Notes {
		if !slices.ContainsFunc(c.listing.Errors, func(e scenario.ProjectError) bool { return e.Message == note }) {
			call.showNote(note)
		}
	}
	c.paths, c.uses, c.partial, c.told = map[string]bool{}, map[string]int{}, map[string]bool{}, map[string][]verdict{}
	for _, model := range c.listing.Models {
		c.uses[model.Name]++
		c.partial[model.Path] = c.partial[model.Path] || model.Partial
	}
	if len(arguments) == 0 {
		c.chooseUnder(".", location)
	}
	for _, argument := range arguments {
		c.choose(argument)
	}
	return c, nil
}

func (call *invocation) checkProject(location string, arguments []string) ([]verdict, *scenario.Error) {
	c, failure := call.chooseModels(location, arguments)
	if failure != nil {
		return nil, failure
	}
	for _, checked := range parallel.Map(c.names, c.checkModel) {
		c.addModel(checked)
	}
	for _, found := range c.listing.Errors {
		// A file that is not a model may bear on any of them.
		if found.Model == "" || c.paths[found.Path] {
			c.addFault(found)
		}
	}
	if len(c.verdicts) == 0 {
		c.remark(location, messages.New("check.none_incremental", "count", len(c.paths)))
	}
	return c.verdicts, nil
}

// choose takes a folder for the models under it, and a file for the model in it.
func (c *projectCheck) choose(argument string) {
	switch within, inside := pathWithin(c.root, argument); {
	case c.uses[argument] > 0:
		c.names = append(c.names, argument)
	case inside && isFolder(argument):
		c.chooseUnder(within, argument)
	case isFolder(filepath.Join(c.root, argument)) && filepath.IsLocal(argument):
		c.chooseUnder(filepath.ToSlash(filepath.Clean(argument)), argument)
	default:
		c.names = append(c.names, withinProject(c.root, argument))
	}
}

// chooseUnder takes the faults of every model in a folder, and checks those that are incremental or were meant to be.
func (c *projectCheck) chooseUnder(dir, argument string) {
	found := false
	for _, model := range c.listing.Models {
		if model.Package != "" || dir != "." && !strings.HasPrefix(model.Path, dir+"/") {
			continue
		}
		switch found, c.paths[model.Path] = true, true; {
		case !model.Incremental && !model.MeantIncremental:
		case c.uses[model.Name] > 1:
			c.names = append(c.names, model.Path)
		default:
			c.names = append(c.names, model.Name)
		}
	}
	// A project with no models at all has an error that says so.
	if !found && len(c.listing.Models) > 0 {
		failure := c.usageError(messages.New("check.no_models_under", "dir", argument))
		c.tell(verdict{origin: origin{path: argument}, Checked: scenario.Checked{Error: failure}, faultOnly: true})
	}
}

func (c *projectCheck) tell(v verdict) {
	c.verdicts, c.told[v.path] = append(c.verdicts, v), append(c.told[v.path], v)
}

// checkedModel is a model's verdict, its path in the project, and the notes of its import.
type checkedModel struct {
	verdict
	within string
	notes  []string
}

// checkModel changes and prints nothing, so that many can run at once.
func (c *projectCheck) checkModel(name string) checkedModel {
	imported := c.read.Import(name, c.options())
	v := c.judge(c.originOf(name, imported.Scenario), imported.Scenario, imported.Error)
	return checkedModel{v, imported.Scenario.Path, c.ownNotes(imported)}
}

// ownNotes leaves out the last of an import's notes, which are the project's, and have been printed.
func (c *projectCheck) ownNotes(imported scenario.Import) []string {
	return imported.Notes[:max(0, len(imported.Notes)-len(c.listing.Notes))]
}

func (c *projectCheck) addModel(model checkedModel) {
	if len(c.told[model.path]) > 0 {
		return
	}
	c.paths[model.within], model.Partial = true, model.Partial || c.partial[model.within]
	for _, note := range model.notes {
		if !slices.ContainsFunc(model.Assumptions, func(a scenario.Assumption) bool { return a.Message == note }) {
			c.remark(model.path, messages.New("project.note", "text", note))
		}
	}
	c.tell(model.verdict)
}

func (c *projectCheck) originOf(name string, s scenario.Scenario) origin {
	from := c.originIn(c.root, name, s)
	from.key = modelKey(c.listing, s.Path)
	return from
}

func (call *invocation) originIn(root, name string, s scenario.Scenario) origin {
	from := origin{kind: projectModel, path: name}
	if s.Path != "" {
		from.path = filepath.Join(root, filepath.FromSlash(s.Path))
		// A manifest is often all that there is, and then its own lines are the best that is known.
		text, _ := call.readText(from.path)
		from.lead = leadOf(text, s.Model)
	}
	from.upstreams = map[string]origin{}
	for _, input := range s.Inputs {
		if input.Model != "" {
			from.upstreams[input.File()] = call.originIn(root, input.Ref, scenario.Scenario{Path: input.Path, Model: input.Model})
		}
	}
	return from
}

// addFault leaves out what the check of the model has told already.
func (c *projectCheck) addFault(found scenario.ProjectError) {
	s := scenario.Scenario{Path: found.Path}
	if found.Model != "" && found.Line > 0 {
		s.Model = c.read.Import(found.Path, c.options()).Scenario.Model
	}
	from := c.originOf(found.Model, s)
	told := func(v verdict) bool {
		if v.Error == nil || v.Error.Message != found.Message {
			return false
		}
		in, _ := v.holding(placeOf(v.Error))
		return in.path == from.path
	}
	if !slices.ContainsFunc(c.verdicts, told) {
		c.tell(verdict{origin: from, Checked: scenario.Checked{Error: &found.Error}, faultOnly: true})
	}
}
