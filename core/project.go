package core

import (
	"io/fs"

	"github.com/increlab/increlab/core/internal/importer/project"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/scenario"
)

// Project is a dbt project that has been read once, for any number of its models, which may be imported concurrently.
type Project struct {
	read *project.Project
	err  error
}

// OpenProject reads the folder or the manifest.json that is called name in files; a catalog.json beside a manifest is read too.
// decode turns a project's file into text and reports whether it could. Without it, only UTF-8 is read.
// Of options, the last counts. A failure is reported by List and by Import.
func OpenProject(files fs.FS, name string, decode func([]byte) (string, bool), options ...scenario.ProjectOptions) *Project {
	var chosen scenario.ProjectOptions
	if len(options) > 0 {
		chosen = options[len(options)-1]
	}
	read, err := project.Open(files, name, decode, chosen)
	return &Project{read: read, err: err}
}

// List names the project's SQL models, and renders each of its own to find what dbt would refuse.
func (p *Project) List(options Options) (result scenario.Listing) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Listing{Models: []scenario.ProjectModel{}, Error: bug} })
	if p.err != nil {
		return scenario.Listing{Models: []scenario.ProjectModel{}, Error: report.Error(p.err, options.Language)}
	}
	result = scenario.Listing{Name: p.read.Name, Models: p.read.Models(), Notes: report.Lines(p.read.Notes, options.Language)}
	result.Adapter, result.Target, result.Targets = p.read.Connection()
	for _, found := range p.read.Faults() {
		result.Errors = append(result.Errors, scenario.ProjectError{Path: found.Path, Model: found.Model, Error: *report.Error(found.Err, options.Language)})
	}
	return result
}

// Import makes a scenario of the model with that name or path, holding only what the model needs.
// Its notes end with the project's.
func (p *Project) Import(model string, options Options) (result scenario.Import) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Import{Error: bug} })
	if p.err != nil {
		return scenario.Import{Error: report.Error(p.err, options.Language)}
	}
	s, notes, err := p.read.Scenario(model)
	result = scenario.Import{Scenario: s, Notes: report.Lines(append(notes, p.read.Notes...), options.Language), Error: report.Error(err, options.Language)}
	if err == nil {
		result.Environment, result.Error = p.read.Environment(s), s.Validate(options.Language)
	}
	return result
}
