package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// openProject reads what --project names: a folder, its dbt_project.yml, or a manifest.
func (call *invocation) openProject(location string) (*openedProject, *scenario.Error) {
	info, err := os.Stat(location)
	if err != nil {
		return nil, call.usageError(messages.New("command.cannot_read", "file", location, "problem", withoutPath(err)))
	}
	dir, name := filepath.Dir(location), filepath.Base(location)
	if info.IsDir() {
		dir, name = location, "."
	} else if name == projectFile {
		name = "."
	} else if root := filepath.Join(dir, ".."); filepath.Base(dir) == "target" && exists(filepath.Join(root, projectFile)) {
		// The seeds are beside the manifest's folder.
		dir, name = root, "target/"+name
	}
	return call.openAsAsked(projectFolder(location), func(options scenario.ProjectOptions) *core.Project {
		return core.OpenProject(os.DirFS(dir), name, decodeText, options)
	})
}

// importModel makes a scenario of the verb's one argument. Notes go to standard error, whatever the format.
func (call *invocation) importModel() (scenario.Link, *scenario.Error) {
	project, failure := call.openProject(call.project)
	if failure != nil {
		return scenario.Link{}, failure
	}
	if len(call.files) != 1 {
		return scenario.Link{}, call.askForModel(project.List(call.options()))
	}
	name := withinProject(projectFolder(call.project), call.files[0])
	imported := project.Import(name, call.options())
	if call.from = call.originIn(projectFolder(call.project), name, imported.Scenario); call.baseline.path != "" {
		call.from.key = modelKey(project.List(call.options()), imported.Scenario.Path)
	}
	call.shareable = project.shareable(name, imported, call.options())
	for _, note := range imported.Notes {
		call.showNote(note)
	}
	if imported.Error == nil {
		// From here on, an error in the model is placed in its file.
		call.files[0], call.upstreams = imported.Scenario.Path, imported.Scenario.Inputs
	}
	return scenario.Link{Scenario: imported.Scenario}, imported.Error
}

func (call *invocation) showNote(note string) {
	fmt.Fprintln(call.err, "increlab:", call.say(messages.New("project.note", "text", note)))
}

// withinProject turns a path that the shell completed into one from the project's folder.
func withinProject(root, model string) string {
	if within, inside := pathWithin(root, model); inside && strings.Contains(strings.ToLower(filepath.Base(model)), ".sql") && exists(model) {
		return within
	}
	return model
}

func pathWithin(root, path string) (within string, inside bool) {
	root, rootErr := filepath.Abs(root)
	path, pathErr := filepath.Abs(path)
	within, err := filepath.Rel(root, path)
	return filepath.ToSlash(within), rootErr == nil && pathErr == nil && err == nil && filepath.IsLocal(within)
}

func (call *invocation) askForModel(listing scenario.Listing) *scenario.Error {
	if listing.Error != nil {
		return listing.Error
	}
	var names []string
	for _, model := range listing.Models {
		if model.Incremental {
			names = append(names, model.Name)
		}
	}
	if len(names) == 0 {
		return call.usageError(messages.New("project.needs_model", "verb", call.verb))
	}
	return call.usageError(messages.New("project.needs_model_of", "verb", call.verb, "models", strings.Join(names, ", ")))
}
