package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const projectFile = "dbt_project.yml"

// checkAll checks whatever the arguments name. It fails only if nothing can be checked: a bad input has a verdict of its own.
func (call *invocation) checkAll() ([]verdict, *scenario.Error) {
	if call.project != "" {
		return call.checkProject(call.project, call.files)
	}
	if len(call.files) == 0 {
		return nil, call.usageError(messages.New("check.needs_input"))
	}
	var verdicts []verdict
	for i, argument := range call.files {
		switch {
		case slices.Contains(call.files[:i], argument):
		case isFolder(argument):
			found, failure := call.checkFolder(argument)
			if verdicts = append(verdicts, found...); failure != nil {
				verdicts = append(verdicts, call.judge(origin{path: argument}, scenario.Scenario{}, failure))
			}
		default:
			verdicts = append(verdicts, call.checkFile(argument))
		}
	}
	return verdicts, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isInProject reports whether check takes a path as a project's folder.
func isInProject(path string) bool {
	_, found := enclosingProject(path)
	return found && isFolder(path)
}

func (call *invocation) checkFile(argument string) verdict {
	link, failure := call.readInput(argument)
	if root, found := enclosingProject(filepath.Dir(argument)); found && failure == nil && call.from.kind == modelFile {
		call.remark(argument, messages.New("check.without_project", "dir", root))
	}
	if len(call.files) == 1 && call.files[0] == argument {
		call.adoptLanguage(&link.View)
	}
	return call.judge(call.from, link.Scenario, failure)
}

// checkFolder takes a folder in a dbt project as those of the project's models, which may have all their config from it.
func (call *invocation) checkFolder(dir string) ([]verdict, *scenario.Error) {
	if root, found := enclosingProject(dir); found {
		return call.checkProject(root, []string{dir})
	}
	var verdicts []verdict
	// The callback reports every failure itself.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		hidden := filepath.Clean(path) != filepath.Clean(dir) && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			failure := call.usageError(messages.New("command.cannot_read", "file", path, "problem", withoutPath(err)))
			verdicts = append(verdicts, call.judge(origin{path: path}, scenario.Scenario{}, failure))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && !call.baseline.isAt(path) && (isModelFile(path) || strings.EqualFold(filepath.Ext(path), ".json")):
			verdicts = append(verdicts, call.checkFile(path))
		}
		return nil
	})
	if len(verdicts) == 0 {
		return nil, call.usageError(messages.New("check.empty_folder", "dir", dir))
	}
	return verdicts, nil
}

// enclosingProject spells the project's folder from dir, so that paths stay relative if dir is.
func enclosingProject(dir string) (root string, found bool) {
	return enclosingFolder(dir, func(root string) bool { return exists(filepath.Join(root, projectFile)) })
}

func enclosingFolder(dir string, wanted func(string) bool) (root string, found bool) {
	absolute, _ := filepath.Abs(dir) // Without one, only dir itself is tried.
	for root = dir; !wanted(root); root = filepath.Join(root, "..") {
		if absolute == "" || absolute == filepath.Dir(absolute) {
			return "", false
		}
		absolute = filepath.Dir(absolute)
	}
	return root, true
}

// projectFolder is where a project's paths start. A manifest's is the project that it lies in, or else the working folder.
func projectFolder(location string) string {
	if !isFolder(location) {
		location = filepath.Dir(location)
	}
	if root, found := enclosingProject(location); found {
		return root
	}
	return "."
}
