package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/scenario"
)

// A workflow command's message and its properties are escaped differently.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// workflowCommand is the line that has GitHub Actions annotate a file.
func workflowCommand(d diagnostic) string {
	level, place := string(d.severity), ""
	if d.severity == scenario.Note {
		level = "notice"
	}
	if d.path != "" {
		place = fmt.Sprintf("file=%s,line=%d,", commandProperty.Replace(d.path), d.Line)
		// GitHub takes columns only within one line.
		switch {
		case d.EndLine > d.Line:
			place += fmt.Sprintf("endLine=%d,", d.EndLine)
		case d.EndColumn > d.Column:
			place += fmt.Sprintf("col=%d,endColumn=%d,", d.Column, d.EndColumn-1)
		default:
			place += fmt.Sprintf("col=%d,", d.Column)
		}
	}
	return fmt.Sprintf("::%s %stitle=%s::%s", level, place, commandProperty.Replace(d.title), commandData.Replace(d.message+" ["+d.code+"]"))
}

// commandStart is what a runner acts on: two colons that begin a line, or the older form anywhere.
var commandStart = lazy.Regexp(`(?m)^[\s\pZ]*::|##\[`)

// inert keeps users' text from being a workflow command, as a runner reads standard error too. Each Write must hold whole lines.
type inert struct{ to io.Writer }

func (w inert) Write(text []byte) (int, error) {
	_, err := w.to.Write(commandStart().ReplaceAllFunc(text, func(start []byte) []byte {
		last := len(start) - 1
		return fmt.Appendf(nil, `%s\u%04x`, start[:last], start[last])
	}))
	return len(text), err
}
