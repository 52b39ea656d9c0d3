package present

import (
	"slices"

	"github.com/increlab/increlab/core/scenario"
)

// Placeholders lists the first few different placeholders of some steps, and then "…" if there are more.
func Placeholders(steps []scenario.Step) (texts []string) {
	const most = 8
	for _, step := range steps {
		for _, span := range step.Spans {
			if span.Kind != scenario.SpanPlaceholder || slices.Contains(texts, step.SQL[span.Start:span.End]) {
				continue
			}
			if len(texts) == most {
				return append(texts, "…")
			}
			texts = append(texts, step.SQL[span.Start:span.End])
		}
	}
	return texts
}
