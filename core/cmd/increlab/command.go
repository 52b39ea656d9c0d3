package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/importer/project"
	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Exit statuses.
const (
	exitOK      = 0
	exitRefused = 1
	exitUsage   = 2
)

type console struct {
	in       io.Reader
	out, err io.Writer
	// terminal is standard error if a person is watching it, and otherwise nil.
	terminal io.Writer
}

// invocation is one run of the command, with its flags read.
type invocation struct {
	console
	verb     string
	files    []string
	format   string
	language messages.Language
	// languageChosen says that --lang was given.
	languageChosen bool
	// upstreams are the inputs of a project's model, whose paths are those of real files.
	upstreams []scenario.Input
	// project is the dbt project of which the one file is a model, if --project was given.
	project string
	dbt     dbtFlags
	// shareable is what may be passed on of the model that was imported.
	shareable shareable
	// from is where the input that was read last came from.
	from     origin
	baseline baseline
}

// verb is one of the command's verbs.
type verb struct {
	// formats are the values that --format takes; the first is the default.
	formats []string
	// flags, unless nil, declares the verb's own flags.
	flags func(*flag.FlagSet)
	// gates says that the verb takes a baseline.
	gates bool
	run   func(*invocation) int
}

func verbs() map[string]verb {
	return map[string]verb{
		"compile": compileVerb(),
		"plan":    planVerb(),
		"compare": compareVerb(),
		"check":   checkVerb(),
		"run":     runVerb(),
		"probe":   probeVerb(),
		"switch":  switchVerb(),
		"link":    linkVerb(),
		"export":  exportVerb(),
		"serve":   serveVerb(),
	}
}

func (call *invocation) dispatch(arguments []string) int {
	if len(arguments) == 0 {
		fmt.Fprintln(call.err, call.say(messages.New("command.help")))
		return exitUsage
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, arguments[0]) {
		return call.help()
	}
	if slices.Contains([]string{"version", "-version", "--version"}, arguments[0]) {
		return call.version()
	}
	call.verb = arguments[0]
	all := verbs()
	chosen, known := all[call.verb]
	if !known {
		problem := messages.New("command.unknown_verb", "verb", call.verb)
		return call.misused(diag.Suggest(problem, call.verb, slices.Sorted(maps.Keys(all))))
	}
	switch err := call.readFlags(chosen, arguments[1:]); {
	case errors.Is(err, flag.ErrHelp):
		return call.help()
	case err != nil:
		return call.misused(messages.New("command.bad_flag", "problem", err))
	case !slices.Contains(chosen.formats, call.format):
		return call.misused(messages.New("command.bad_value", "flag", "--format", "value", call.format, "known", strings.Join(chosen.formats, ", ")))
	case call.language != messages.English && call.language != messages.Japanese:
		return call.misused(messages.New("command.bad_value", "flag", "--lang", "value", call.language, "known", "en, ja"))
	case call.dbt.given != "" && call.project == "" && (call.verb != "check" || !slices.ContainsFunc(call.files, isInProject)):
		return call.misused(messages.New("command.needs_project", "flag", call.dbt.given))
	}
	if failure := call.openBaseline(); failure != nil {
		return call.refuse(failure)
	}
	return chosen.run(call)
}

// peek finds a flag's value before the flags are parsed, so that a usage error has the right format and language.
func peek(arguments []string, name string) string {
	for i, argument := range arguments {
		for _, spelled := range []string{"-" + name, "--" + name} {
			if argument == spelled && i+1 < len(arguments) {
				return arguments[i+1]
			}
			if len(argument) > len(spelled) && argument[:len(spelled)+1] == spelled+"=" {
				return argument[len(spelled)+1:]
			}
		}
	}
	return ""
}

// readFlags takes flags before and after the files.
func (call *invocation) readFlags(chosen verb, arguments []string) error {
	flags := flag.NewFlagSet(call.verb, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	format, language := flags.String("format", chosen.formats[0], ""), flags.String("lang", string(messages.English), "")
	flags.StringVar(&call.project, "project", "", "")
	call.dbt.declare(flags)
	if chosen.gates {
		call.baseline.declare(flags)
	}
	if chosen.flags != nil {
		chosen.flags(flags)
	}
	for {
		if err := flags.Parse(arguments); err != nil {
			return err
		}
		if flags.NArg() == 0 {
			call.format, call.language = *format, messages.Language(*language)
			flags.Visit(func(given *flag.Flag) { call.languageChosen = call.languageChosen || given.Name == "lang" })
			return nil
		}
		call.files, arguments = append(call.files, flags.Arg(0)), flags.Args()[1:]
	}
}

func (call *invocation) say(text messages.Text) string { return text.In(call.language) }

func (call *invocation) help() int {
	text := call.say(messages.New("command.help"))
	return call.finish(map[string]any{"help": text, "error": nil}, nil, func() { fmt.Fprintln(call.out, text) })
}

func (call *invocation) usageError(problem messages.Text) *scenario.Error {
	return &scenario.Error{Code: diag.Usage, Message: call.say(problem)}
}

func (call *invocation) misused(problem messages.Text) int {
	return call.refuse(call.usageError(problem))
}

func (call *invocation) refuse(failure *scenario.Error) int {
	if verbs()[call.verb].gates {
		call.annotate(nil, failure)
	}
	return call.finish(map[string]any{"error": failure}, failure, nil)
}

// finish prints a result as JSON, or by calling show and then printing the error, and returns the exit status.
func (call *invocation) finish(result any, failure *scenario.Error, show func()) int {
	if call.format == "json" {
		encoded, err := plainjson.Marshal(result)
		if err != nil {
			fmt.Fprintln(call.err, "increlab:", err)
			return exitRefused
		}
		fmt.Fprintf(call.out, "%s\n", encoded)
	} else {
		if show != nil && !call.forCI() {
			show()
		}
		if failure != nil {
			fmt.Fprintln(call.err, "increlab: "+call.describe(failure))
		}
	}
	return statusOf(failure)
}

func statusOf(failure *scenario.Error) int {
	switch {
	case failure == nil:
		return exitOK
	case slices.Contains([]string{diag.Usage, diag.InvalidScenario, project.InvalidProject, project.UnknownModel}, failure.Code):
		return exitUsage
	}
	return exitRefused
}

// describe puts an error's place before it. In a scenario file, the place is within one of its texts.
func (call *invocation) describe(failure *scenario.Error) string {
	text := failure.Message + " [" + failure.Code + "]"
	if failure.Line == 0 {
		return text
	}
	file := failure.File
	if len(call.files) == 1 && call.files[0] != "-" && (file == "scenario" || file == "model" && (call.from.kind == modelFile || isModelFile(call.files[0]))) {
		file = call.files[0]
	}
	if at := slices.IndexFunc(call.upstreams, func(input scenario.Input) bool { return input.File() == file }); at >= 0 {
		file = call.upstreams[at].Path
	}
	return fmt.Sprintf("%s:%d:%d: %s", file, failure.Line, failure.Column, text)
}
