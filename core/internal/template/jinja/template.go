package jinja

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
)

// Template is a parsed, immutable template.
type Template struct {
	block
	// unchecked are the filters and tests that Jinja lacks and that stand under no if.
	// Unless the host has them they are errors, even where they are never reached.
	unchecked []*expr
	// spans and bytes are about what a rendering will take.
	spans, bytes int
}

// Parse reads a whole source.
func Parse(source *diag.Source) (*Template, error) { return ParseRange(source, 0, len(source.Text)) }

// ParseRange reads Text[start:end]. As in Jinja, one last newline is dropped.
func ParseRange(source *diag.Source, start, end int) (*Template, error) {
	text := strings.TrimSuffix(strings.TrimSuffix(source.Text[start:end], "\n"), "\r")
	return guard(&Thread{}, func() *Template {
		p := newParser(source, start, start+len(text))
		body, _ := p.statements()
		template := resolve(body)
		template.spans, template.bytes = p.printing, len(text)
		return template
	})
}

// ParseMacros reads a macro file: only macro blocks count, and all else is skipped.
func ParseMacros(source *diag.Source) (*Template, error) {
	return guard(&Thread{}, func() *Template { return resolve(newParser(source, 0, len(source.Text)).macroFile()) })
}

// Macros returns the top-level macros, in order. They see only the globals of the Thread that calls them.
func (tmpl *Template) Macros() []*Macro {
	globalsOnly := &scope{slots: slices.Repeat([]Value{globalSlot{}}, len(tmpl.layout))}
	var macros []*Macro
	for _, s := range tmpl.body {
		if s, ok := s.(*macroStatement); ok {
			macros = append(macros, &Macro{definition: s.definition, closure: globalsOnly, topLevel: true})
		}
	}
	return macros
}

// Render runs the template. A Go function may call it with the Thread that it was given.
func (tmpl *Template) Render(t *Thread) (Output, error) {
	return guard(t, func() Output {
		out := t.newOutput(keepSpans)
		// A rendering inside another may be repeated without end, and pays only for what it prints.
		if t.frames == 0 {
			out.spans = make([]Span, 0, tmpl.spans)
			out.text.Grow(tmpl.bytes)
		}
		tmpl.run(t, out)
		return Output{Text: out.String(), Spans: out.spans}
	})
}

// RenderValue gives the value itself when the output is one {{ }} alone, and a String otherwise.
func (tmpl *Template) RenderValue(t *Thread) (Value, error) { return tmpl.renderValue(t, true) }

// RenderNative is RenderValue as Jinja's native environment has it, whose compiler turns a constant into text.
func (tmpl *Template) RenderNative(t *Thread) (Value, error) { return tmpl.renderValue(t, false) }

func (tmpl *Template) renderValue(t *Thread, keepsConstants bool) (Value, error) {
	return guard(t, func() Value {
		out := t.newOutput(keepValues)
		tmpl.run(t, out)
		if len(out.values) == 1 && (keepsConstants || !out.folded) {
			return out.values[0]
		}
		return String(t.join(overItems(out.values), "", t.str))
	})
}

func (tmpl *Template) run(t *Thread, out *output) {
	// Only a rendering inside another is a level of depth.
	if t.frames > 0 {
		check(t.Enter())
		defer t.Leave()
	}
	t.checkFilters(tmpl.unchecked)
	t.run(tmpl.body, t.newScope(tmpl.layout, nil), out)
}

func (t *Thread) checkFilters(unchecked []*expr) {
	t.step(len(unchecked))
	for _, e := range unchecked {
		if e.kind == exprTest {
			panic(abort{unknownTest(e.name).At(e.place)})
		}
		if t.hostFilter(e.name) == nil {
			panic(abort{unknownFilter(e.name).At(e.place)})
		}
	}
}
