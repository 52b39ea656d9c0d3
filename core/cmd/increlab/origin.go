package main

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// origin is where a scenario came from. It turns a place in one of the scenario's texts into one in a real file.
type origin struct {
	kind originKind
	path string
	// key is what a baseline calls the model, if not its path.
	key string
	// text is the file's.
	text string
	// lead is what a project's file has before the model, as dbt strips the code that it puts in a manifest.
	lead string
	// upstreams are the files of a project's ephemeral models, by the File of a place in them.
	upstreams map[string]origin
}

type originKind int

const (
	// noFile is a link, standard input, or what could not be read.
	noFile originKind = iota
	modelFile
	scenarioFile
	projectModel
)

func leadOf(file, model string) string {
	if lead, _, found := strings.Cut(file, model); found && strings.TrimSpace(lead) == "" {
		return lead
	}
	return ""
}

// holding gives the file that has a place, which in a project may be an ephemeral model's, and the place as that file's model has it.
func (o origin) holding(place scenario.Place) (origin, scenario.Place) {
	if upstream, found := o.upstreams[place.File]; found {
		place.File = "model"
		return upstream, place
	}
	return o, place
}

// locate gives a cause's position in the file, or zeros, and what more must be said to find it.
func (o origin) locate(cause scenario.Place) (line, column int, aside messages.Text) {
	within := messages.New("check.within", "text", cause.File, "line", cause.Line)
	switch {
	case cause.Line == 0:
	case o.kind == projectModel && cause.File == "config":
		aside = messages.New("check.in_project_yaml")
	case o.kind == projectModel && cause.File != "model":
		aside = messages.New("check.in_project_macro")
	case o.kind == projectModel, o.kind == modelFile, cause.File == "scenario":
		cause = o.reported(cause)
		return cause.Line, cause.Column, aside
	case o.kind == scenarioFile:
		source := diag.Source{Text: o.text}
		line, column = source.Position(offsetInJSON(o.text, cause))
		return line, column, within
	default:
		return cause.Line, cause.Column, within
	}
	return 0, 0, aside
}

// reported is a place as JSON gives it. A project's config and macros are put together from many files, so they have no lines.
func (o origin) reported(place scenario.Place) scenario.Place {
	if o.kind != projectModel || place.Line == 0 {
		return place
	}
	if place.File != "model" {
		return scenario.Place{File: place.File}
	}
	source := diag.Source{Text: o.lead}
	firstLine, firstColumn := source.Position(len(o.lead))
	shift := func(line, column *int) {
		if *line == 1 {
			*column += firstColumn - 1
		}
		if *line > 0 {
			*line += firstLine - 1
		}
	}
	shift(&place.Line, &place.Column)
	shift(&place.EndLine, &place.EndColumn)
	return place
}

// reportedFinding drops a fix that edits a text which is in no file.
func (o origin) reportedFinding(finding scenario.Finding) scenario.Finding {
	finding.Place = o.reported(finding.Place)
	if finding.Fix == nil {
		return finding
	}
	fix := scenario.Fix{Title: finding.Fix.Title, Edits: slices.Clone(finding.Fix.Edits)}
	finding.Fix = &fix
	for i, edit := range fix.Edits {
		if fix.Edits[i].Place = o.reported(edit.Place); fix.Edits[i].Line == 0 {
			finding.Fix = nil
		}
	}
	return finding
}

// offsetInJSON finds a place in the string that a scenario's JSON has for that text.
func offsetInJSON(document string, place scenario.Place) int {
	at, end := textOf(document, place.File)
	at++ // The opening quote.
	for line, column := 1, 1; at < end-1 && (line < place.Line || line == place.Line && column < place.Column); column++ {
		r, width := nextInString(document[at:])
		if at += width; r == '\n' {
			line, column = line+1, 0
		}
	}
	return at
}

// textOf gives the bytes of the string that a place's File names.
func textOf(document, file string) (start, end int) {
	ref, isUpstream := scenario.RefOfFile(file)
	if !isUpstream {
		return valueOf(document, file)
	}
	from, to := valueOf(document, "inputs")
	decoder := json.NewDecoder(strings.NewReader(document[from:to]))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var entry json.RawMessage
		var named struct {
			Ref string `json:"ref"`
		}
		if err = decoder.Decode(&entry); json.Unmarshal(entry, &named) == nil && named.Ref == ref {
			at := from + int(decoder.InputOffset()) - len(entry)
			start, end = valueOf(string(entry), "model")
			return at + start, at + end
		}
	}
	return 0, 0
}

// valueOf gives the bytes of a top-level key's value, in JSON that has been parsed before.
func valueOf(document, key string) (start, end int) {
	decoder := json.NewDecoder(strings.NewReader(document))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		name, _ := decoder.Token()
		var value json.RawMessage
		if err = decoder.Decode(&value); name == key {
			end = int(decoder.InputOffset())
			start = end - len(value)
		}
	}
	return start, end
}

// nextInString measures the first code point of a JSON string's content, which may be an escape or a pair of them.
// Of the short escapes, it decodes only the line feed.
func nextInString(content string) (r rune, width int) {
	const escapeWidth = len(`\u0000`)
	escaped := func(at int) rune {
		if len(content) < at+escapeWidth || !strings.HasPrefix(content[at:], `\u`) {
			return unicode.ReplacementChar
		}
		unit, _ := strconv.ParseUint(content[at+2:at+escapeWidth], 16, 16)
		return rune(unit)
	}
	switch {
	case strings.HasPrefix(content, `\n`):
		return '\n', 2
	case strings.HasPrefix(content, `\u`):
		if r = utf16.DecodeRune(escaped(0), escaped(escapeWidth)); r != unicode.ReplacementChar {
			return r, 2 * escapeWidth
		}
		return escaped(0), escapeWidth
	case strings.HasPrefix(content, `\`):
		return '\\', 2
	}
	return utf8.DecodeRuneInString(content)
}

func placeOf(e *scenario.Error) scenario.Place {
	return scenario.Place{File: e.File, Line: e.Line, Column: e.Column, EndLine: e.EndLine, EndColumn: e.EndColumn}
}

func errorAt(code, message string, at scenario.Place) scenario.Error {
	return scenario.Error{Code: code, Message: message, File: at.File, Line: at.Line, Column: at.Column, EndLine: at.EndLine, EndColumn: at.EndColumn}
}

// oneLine keeps the SQL that a message quotes from breaking a line or steering the terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}
