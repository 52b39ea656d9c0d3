package diff

import (
	"html"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// side draws the lines of one pane.
type side struct {
	steps    []scenario.Step
	lines    []line
	language messages.Language
	// class places a line in its column, and tag is the element of a line that the other side lacks.
	class, tag string
	coloured   map[int][]present.Line
	dialect    present.Dialect
}

// same draws a line that both sides have.
func (s *side) same(at int, class string) string {
	return `<div class="` + s.class + class + `">` + s.html(s.lines[at]) + "</div>"
}

// changed draws a line that the other side lacks.
func (s *side) changed(at int, words []span) string {
	return "<" + s.tag + ` class="` + s.class + `">` + markWords(s.html(s.lines[at]), words) + "</" + s.tag + ">"
}

func (s *side) html(l line) string {
	switch l.kind {
	case stepStart:
		return s.heading(l.step)
	case callLine:
		return `<div class="line">` + html.EscapeString(l.text) + "</div>"
	case batchGap:
		return `<p class="omitted">` + s.say(messages.New("page.batches_omitted", "count", l.text)) + "</p>"
	default:
		return s.sql(l.step)[l.number].HTML
	}
}

func (s *side) heading(index int) string {
	return `<div class="diff-step"><span class="number">` + strconv.Itoa(index+1) + "</span><p><b>" + html.EscapeString(s.title(index)) + "</b> " +
		html.EscapeString(s.steps[index].Account) + "</p></div>"
}

func (s *side) title(index int) string {
	step, kind := s.steps[index], messages.New("diff.job")
	if step.Kind == "api" {
		kind = messages.New("diff.call")
	}
	title := kind.In(s.language)
	if step.Batch != "" {
		title += " · " + messages.New("page.batch", "id", step.Batch).In(s.language)
	}
	return title
}

// sql colours a step once. Of its spans only the placeholders stay, as other markings would compete with the diff's.
func (s *side) sql(index int) []present.Line {
	if s.coloured[index] == nil {
		step := s.steps[index]
		spans := slices.DeleteFunc(slices.Clone(step.Spans), func(span scenario.Span) bool { return span.Kind != scenario.SpanPlaceholder })
		limit := len(step.SQL)
		if last := s.lines[len(s.lines)-1]; last.step == index {
			limit = last.number + 1
		}
		s.coloured[index], _ = s.dialect.Lines(step.SQL, spans, limit)
	}
	return s.coloured[index]
}

func (s *side) say(text messages.Text) string { return html.EscapeString(text.In(s.language)) }
