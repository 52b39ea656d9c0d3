package state

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// Project is what the page knows of the dbt project that is open in a Worker. None of it is stored.
type Project struct {
	// Glance is nil while no project is open.
	Glance *Glance
	// Listing is the last that was read, which stays while the project is read again with another Opening.
	Listing *scenario.Listing
	Opening worker.Opening
	// ProfilesName is the name of the file that gave the Opening's Profiles.
	ProfilesName string
	// EnvText is the Opening's Env as it is being typed.
	EnvText string
	// Problem is why the project, or the model last picked, did not open.
	Problem string
	// notes are about the import that made the document with the ID notesOf.
	notes    []string
	notesOf  string
	readings int
}

// Close forgets the project. The model on show keeps its notes.
func (p *Project) Close() { *p = Project{notes: p.notes, notesOf: p.notesOf, readings: p.readings} }

// Reread drops the results, and keeps the filter.
func (p *Project) Reread(language messages.Language) {
	p.readings++
	next := &Glance{Serial: p.readings, Language: language, Opening: p.Opening}
	if p.Glance != nil {
		next.Filter = p.Glance.Filter
	}
	p.Glance, p.Problem = next, ""
}

// OpenImport opens a picked model, and reports whether it could. Like an example, it is a draft only once it is edited.
func (s *State) OpenImport(imported scenario.Import) bool {
	if imported.Error != nil {
		s.Project.Problem = imported.Error.Message
		return false
	}
	next := newDocument(imported.Scenario)
	s.Replace(next)
	s.View.Tab, s.View.Maximised = TabModel, ""
	s.Project.Problem, s.Project.notes, s.Project.notesOf = "", imported.Notes, next.ID
	return true
}

// Notes say where a document that was imported may differ from its project.
func (p *Project) Notes(of Document) []string {
	if of.ID != p.notesOf {
		return nil
	}
	return p.notes
}

// DismissNotes forgets the notes.
func (p *Project) DismissNotes() { p.notes = nil }
