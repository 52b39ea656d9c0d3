package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const errorSeverity scenario.Severity = "error"

// gateFormats are those of the verbs that CI runs.
var gateFormats = []string{"text", "json", "github", "sarif"}

// diagnostic is an error, a finding or a failing event, in a real file. Every format but JSON is written from it.
type diagnostic struct {
	path string
	// Place has no File, always has a start, and may have an end.
	scenario.Place
	severity      scenario.Severity
	message, code string
	// title words the code, and help is its place under docs/.
	title, help string
}

func (call *invocation) diagnose(from origin, cause scenario.Place, severity scenario.Severity, message, code string) diagnostic {
	from, cause = from.holding(cause)
	line, column, aside := from.locate(cause)
	at := scenario.Place{Line: cmp.Or(line, 1), Column: cmp.Or(column, 1)}
	if !aside.IsZero() {
		message = call.say(messages.New("check.with_aside", "message", message, "aside", aside))
	} else if line > 0 {
		cause = from.reported(cause)
		at.EndLine, at.EndColumn = cause.EndLine, cause.EndColumn
	}
	return diagnostic{path: from.path, Place: at, severity: severity, message: oneLine(message), code: code, title: code, help: "api.md#check"}
}

func (call *invocation) diagnoseError(from origin, failure *scenario.Error) diagnostic {
	return call.diagnose(from, placeOf(failure), errorSeverity, failure.Message, failure.Code)
}

// String is in the form of a compiler's, and its severity is in English in every language, for the same tools.
func (d diagnostic) String() string {
	return oneLine(fmt.Sprintf("%s:%d:%d: %s: %s [%s]", d.path, d.Line, d.Column, d.severity, d.message, d.code))
}

// forCI reports whether standard output is written by annotate alone.
func (call *invocation) forCI() bool { return call.format == "github" || call.format == "sarif" }

// annotate prints diagnostics in a format for CI, if one was asked for. failure is why nothing could be checked.
func (call *invocation) annotate(found []diagnostic, failure *scenario.Error) {
	if !call.forCI() {
		return
	}
	for i := range found {
		found[i].path = repositoryPath(found[i].path)
	}
	if call.format == "sarif" {
		text, _ := indentedJSON(sarifOf(found, failure)) // It holds only strings and numbers.
		fmt.Fprintf(call.out, "%s", text)
		return
	}
	if failure != nil {
		found = append(found, diagnostic{severity: errorSeverity, message: oneLine(failure.Message), code: failure.Code, title: "increlab"})
	}
	for _, d := range found {
		fmt.Fprintln(call.out, workflowCommand(d))
	}
}

// repositoryPath spells a file from the root of its Git repository, as GitHub resolves it. It is empty for what is not a file.
func repositoryPath(path string) string {
	if !exists(path) && filepath.Ext(path) == "" || isFolder(path) {
		return ""
	}
	var roots []string
	for _, dir := range []string{".", filepath.Dir(path)} {
		if root, found := enclosingFolder(dir, func(root string) bool { return exists(filepath.Join(root, ".git")) }); found {
			roots = append(roots, root)
		}
	}
	// A checkout that was made without Git has no .git.
	for _, root := range append(roots, cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."), ".") {
		if within, inside := pathWithin(root, path); inside {
			return within
		}
	}
	return filepath.ToSlash(path)
}
