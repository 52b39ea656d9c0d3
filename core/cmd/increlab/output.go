package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"unicode"
	"unicode/utf8"

	"github.com/increlab/increlab/core/messages"
)

// outlet is a stream that may end at a terminal, also by way of a pipe. Each Write must hold whole characters.
// It spells control characters as \u001b, which inside a JSON string is the same character.
type outlet struct {
	to io.Writer
	// exact lets control characters through.
	exact bool
	// escaped says that one was spelled out.
	escaped bool
	// failure is the first write's that failed. Nothing is written after it.
	failure error
}

func (o *outlet) Write(text []byte) (int, error) {
	if o.failure != nil {
		return 0, o.failure
	}
	written := text
	if !o.exact {
		written = escapeControls(text)
		o.escaped = o.escaped || len(written) != len(text)
	}
	if _, o.failure = o.to.Write(written); o.failure != nil {
		return 0, o.failure
	}
	return len(text), nil
}

// escapeControls keeps tabs and line ends. A byte that is not UTF-8 may be a control in the terminal's own encoding.
func escapeControls(text []byte) []byte {
	var escaped []byte
	done := 0
	for at := 0; at < len(text); {
		if text[at] >= ' ' && text[at] <= '~' {
			at++
			continue
		}
		r, size := utf8.DecodeRune(text[at:])
		endsLine := r == '\n' || r == '\r' && at+1 < len(text) && text[at+1] == '\n'
		if isControl(r) && r != '\t' && !endsLine || r == utf8.RuneError && size == 1 {
			escaped, done = fmt.Appendf(append(escaped, text[done:at]...), `\u%04x`, r), at+size
		}
		at += size
	}
	if done == 0 {
		return text
	}
	return append(escaped, text[done:]...)
}

// isControl takes in the characters that override or isolate the direction of text.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// run carries out a command line. Everything that it prints goes through an outlet.
func run(arguments []string, streams console) int {
	call := &invocation{format: peek(arguments, "format"), language: messages.Language(peek(arguments, "lang"))}
	// What these verbs print is a document, which another program may go on to run.
	document := len(arguments) > 0 && slices.Contains([]string{"compile", "plan", "export", "switch"}, arguments[0]) && call.format != "json"
	out := &outlet{to: streams.out, exact: document && hasFileType(streams.out, regularFile)}
	call.console = console{in: streams.in, out: out, err: &outlet{to: inert{streams.err}}, terminal: streams.terminal}
	status := call.dispatch(arguments)
	switch {
	case errors.Is(out.failure, syscall.EPIPE):
		// A reader that has had enough, such as head, needs no message.
		return exitRefused
	case out.failure != nil:
		fmt.Fprintln(call.err, "increlab:", call.say(messages.New("command.cannot_write", "problem", withoutPath(out.failure))))
		return exitRefused
	case document && out.escaped:
		fmt.Fprintln(call.err, "increlab:", call.say(messages.New("command.controls_escaped")))
	}
	return status
}

// writable reports whether standard output has taken everything so far.
func (call *invocation) writable() bool {
	out, watched := call.out.(*outlet)
	return !watched || out.failure == nil
}

// The types of file that a stream may be.
const (
	regularFile fs.FileMode = 0
	terminal                = fs.ModeDevice | fs.ModeCharDevice
)

func hasFileType(stream io.Writer, kind fs.FileMode) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().Type() == kind
}
