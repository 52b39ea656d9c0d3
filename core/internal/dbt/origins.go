package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// Origins traces bytes of a compiled SELECT to the model, or to the ephemeral model that they come from.
type Origins struct {
	compiled string
	spans    []jinja.Span
}

// CompileTraced is CompileWhole, with the origins of what it renders.
func (m *Model) CompileTraced(connection Connection) (string, Origins, error) {
	rendered, err := m.newContext(&Build{run: m.newRun(connection)}).renderModel()
	return rendered.text, Origins{rendered.text, rendered.spansIn(m.project.source)}, err
}

// spansIn traces the text to the file that it was rendered from. One with no Jinja is only stripped.
func (r *rendering) spansIn(file *diag.Source) []jinja.Span {
	start := 0
	if len(r.spans) == 0 {
		start = strings.Index(file.Text, r.text)
	}
	if len(r.spans) > 0 || start < 0 {
		return r.spans
	}
	return []jinja.Span{{End: len(r.text), Place: diag.Place{Source: file, Start: start, End: start + len(r.text)}, Literal: true}}
}

// Place is the text of the model that printed compiled[start:end]. Where a tag printed an end of that, it takes in the whole tag.
func (o Origins) Place(start, end int) diag.Place {
	place, _ := o.trace(start, end)
	return place
}

// Editable is Place, if text put before and after that place would be printed just before and after the range.
func (o Origins) Editable(start, end int) (diag.Place, bool) {
	place, exact := o.trace(start, end)
	return place, exact && !strings.Contains(place.Source.Text[place.Start:place.End], "{%")
}

// Verbatim reports whether the model spells compiled[start:end] itself, with no part printed by a tag.
func (o Origins) Verbatim(start, end int) bool {
	place, exact := o.trace(start, end)
	return exact && strings.ReplaceAll(place.Source.Text[place.Start:place.End], "\r\n", "\n") == o.compiled[start:end]
}

func (o Origins) trace(start, end int) (place diag.Place, exact bool) {
	first, firstExact := o.byteAt(start)
	last, lastExact := o.byteAt(end - 1)
	switch {
	case start >= end || first.Source == nil:
		return diag.Place{}, false
	case last.Source != first.Source || last.End <= first.Start:
		// A loop has gone round in between.
		return first, false
	}
	first.End = last.End
	return first, firstExact && lastExact
}

// byteAt is the byte of the model that was copied to an offset, or else the tag that printed it.
func (o Origins) byteAt(offset int) (place diag.Place, exact bool) {
	i, _ := slices.BinarySearchFunc(o.spans, offset, func(span jinja.Span, offset int) int { return span.End - 1 - offset })
	if offset < 0 || i == len(o.spans) || o.spans[i].Place.Source == nil {
		return diag.Place{}, false
	}
	span := o.spans[i]
	place = span.Place
	switch model := place.Source.Text; {
	case span.Literal:
		place.Start += offset - span.Start
	case isWithCRLF(model, place, o.compiled[span.Start:span.End]):
		place.Start += pastCRLF(model[place.Start:], offset-span.Start)
	default:
		return place, false
	}
	place.End = place.Start + 1
	return place, true
}
