package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// longestRead is past the largest scenario in UTF-16, and the link to it. It keeps an endless input from being read.
const longestRead = 16 << 20

// linkStart matches a URL or a fragment, and never a scenario's JSON.
var linkStart = lazy.Regexp(`^\s*(<?(?i:https?)://|v\d+=|[^\s{]*#v\d+(=|%3[dD]))`)

// readScenario reads the one input that the verb was given.
func (call *invocation) readScenario() (scenario.Scenario, *scenario.Error) {
	link, failure := call.readLink()
	return link.Scenario, failure
}

// readLink is readScenario, with the view of an input that is a link.
func (call *invocation) readLink() (scenario.Link, *scenario.Error) {
	var link scenario.Link
	var failure *scenario.Error
	switch {
	case call.project != "":
		link, failure = call.importModel()
	case len(call.files) == 1:
		link, failure = call.readInput(call.files[0])
	default:
		failure = call.usageError(messages.New("command.needs_one_file", "verb", call.verb))
	}
	call.adoptLanguage(&link.View)
	return link, failure
}

// adoptLanguage speaks the language of a link's view, unless --lang was given.
func (call *invocation) adoptLanguage(view *scenario.View) {
	if call.languageChosen {
		view.Lang = string(call.language)
	} else if view.Lang != "" {
		call.language = messages.Language(view.Lang)
	}
}

func (call *invocation) readInput(argument string) (scenario.Link, *scenario.Error) {
	// A link holds its scenario, so nothing is ever fetched.
	if isLink(argument) {
		call.from = origin{path: "<link>"}
		return scenario.ParseLink(argument, call.language)
	}
	text, failure := call.readText(argument)
	call.from = origin{path: argument, key: call.baseline.fileKey(argument), text: text}
	switch {
	case argument == "-":
		call.from = origin{path: "<stdin>"}
	case holdsModel(argument, text):
		call.from.kind = modelFile
	case !linkStart().MatchString(text):
		call.from.kind = scenarioFile
	}
	if failure != nil {
		return scenario.Link{}, failure
	}
	return call.parseInput(argument, text)
}

func isLink(argument string) bool { return linkStart().MatchString(argument) && !exists(argument) }

func (call *invocation) parseInput(path, text string) (link scenario.Link, failure *scenario.Error) {
	start := strings.TrimSpace(text)
	switch {
	case hasExtension(path, ".py"):
		failure = &scenario.Error{Code: diag.Unsupported, Message: call.say(messages.New("project.python_model", "name", path))}
	case holdsModel(path, text):
		link.Scenario = scenario.Scenario{Name: modelName(path), Model: text}
	case linkStart().MatchString(text):
		return scenario.ParseLink(text, call.language)
	case hasExtension(path, ".json") || start == "" || start[0] == '{' || start[0] == '[':
		link.Scenario, failure = scenario.Parse([]byte(text), call.language)
	default:
		failure = &scenario.Error{Code: diag.InvalidScenario, Message: call.say(messages.New("command.unknown_input", "file", nameOf(path)))}
	}
	return link, failure
}

// holdsModel goes by the text, unless the name settles it. A Python model counts, so that it is refused as what it is.
func holdsModel(path, text string) bool {
	return isModelFile(path) || !linkStart().MatchString(text) && (dbt.OpensAsSQL(text) || dbt.PythonModel(text) != nil)
}

// modelName is that of the file. An editor may have saved orders.sql as orders.sql.txt.
func modelName(path string) string {
	if path == "-" {
		return ""
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !isModelFile(path) && isModelFile(name) {
		return modelName(name)
	}
	return name
}

// nameOf is how a message calls an input.
func nameOf(path string) any {
	if path == "-" {
		return messages.New("command.standard_input")
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isModelFile(path string) bool { return hasExtension(path, ".sql") }

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func (call *invocation) readText(path string) (string, *scenario.Error) {
	data, err := call.read(path)
	if err != nil {
		return "", call.usageError(messages.New("command.cannot_read", "file", path, "problem", withoutPath(err)))
	}
	name := nameOf(path)
	if len(data) == longestRead {
		return "", &scenario.Error{Code: diag.LimitExceeded, Message: call.say(messages.New("command.too_large", "file", name))}
	}
	text, ok := decodeText(data)
	if !ok {
		return "", &scenario.Error{Code: diag.InvalidScenario, Message: call.say(messages.New("command.not_text", "file", name))}
	}
	return text, nil
}

// withoutPath is for a message that names the file itself.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (call *invocation) read(path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(call.in, longestRead))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, longestRead))
}
