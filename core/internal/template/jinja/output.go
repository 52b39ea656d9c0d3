package jinja

import "github.com/increlab/increlab/core/internal/diag"

// Output is a rendering, with its source map.
type Output struct {
	Text  string
	Spans []Span
}

// Span says that Text[Start:End] came from Place. Literal means that it is the source's own text, byte for byte.
type Span struct {
	Start, End int
	Place      diag.Place
	Literal    bool
}

type outputMode byte

const (
	keepText outputMode = iota
	keepSpans
	keepValues
)

// output collects what statements print.
type output struct {
	buffer
	mode   outputMode
	spans  []Span
	values []Value
	// folded says that the last {{ }} was a constant.
	folded bool
}

func (t *Thread) newOutput(mode outputMode) *output {
	return &output{buffer: buffer{thread: t}, mode: mode}
}

func (o *output) emit(v Value, place diag.Place, literal bool) {
	if o.mode == keepValues {
		checkGrowth(len(o.values))
		o.values = append(o.values, v)
		return
	}
	o.thread.place = place
	start := o.size()
	o.add(o.thread.str(v))
	if o.mode == keepSpans && o.size() > start {
		// A span takes about as much memory as a step pays for.
		o.thread.step(1)
		o.spans = append(o.spans, Span{start, o.size(), place, literal})
	}
}
