package dbt

import (
	"errors"
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// persist renders, and if that fails after guesses, renders again with one of them reversed, the latest first.
// A reversal stays if it leads past the error. When none does, the error is no guess's fault.
func (c *context) persist(renderOn func(*jinja.Thread) error) error {
	const mostAttempts = 16
	// The attempts share a thread, and so its limits.
	t := c.thread()
	render := func() error { return renderOn(t) }
	if !c.Scenario.Placeholders {
		return render()
	}
	d, rewind := &c.Doubts, c.checkpoint()
	first, turned := render(), slices.Clone(d.turned)
	failure, suspects := first, slices.Clone(c.branches)
	for attempt := 0; attempt < mostAttempts && diag.CodeOf(failure) == diag.TemplateError && len(suspects) > 0; attempt++ {
		suspect := suspects[len(suspects)-1]
		if suspects = suspects[:len(suspects)-1]; slices.Contains(d.turned, suspect) {
			continue
		}
		rewind()
		d.turned = append(d.turned, suspect)
		switch err := render(); {
		case err == nil:
			c.dropUnrepeated()
			return nil
		case placeOf(err) == placeOf(failure) && len(c.branches) <= slices.Index(c.branches, suspect)+1:
			d.turned = slices.DeleteFunc(d.turned, func(at spot) bool { return at == suspect })
		default:
			failure, suspects = err, slices.Clone(c.branches)
		}
	}
	d.turned = turned
	return first
}

// spot is a place that stays the same if its text is parsed again.
type spot struct {
	start, end int
	source     diag.Source
}

func spotOf(place diag.Place) spot {
	if place.Source == nil {
		return spot{}
	}
	return spot{place.Start, place.End, *place.Source}
}

func placeOf(err error) spot {
	if e, ok := errors.AsType[*diag.Error](err); ok {
		return spotOf(e.Place)
	}
	return spot{}
}

// checkpoint returns a function that forgets what renderings have collected and assumed since.
func (c *context) checkpoint() func() {
	d := &c.Doubts
	missing, assumed, inputs := len(d.Missing), len(d.Assumed), len(c.Inputs)
	return func() {
		// The connection has heard queries that the rendering will not list.
		if c.recording != nil && len(c.queries) > 0 {
			c.recording.spoiled = true
		}
		d.Missing, d.Assumed, d.told, c.Inputs = d.Missing[:missing], d.Assumed[:assumed], d.told[:assumed], c.Inputs[:inputs]
		c.settings, c.branches, c.results, c.failure, c.inlines = nil, nil, nil, nil, nil
		c.queries, c.abandoned = nil, slices.Concat(c.queries, c.abandoned)
		clear(c.globals)
	}
}

// sentQuery is a query of the model's own, and its place among the run's jobs.
type sentQuery struct {
	sql    string
	fetch  bool
	place  diag.Place
	job    int
	result jinja.Value
	// answer spells what the result was made from.
	answer string
}

// repeated gives the result that an abandoned rendering had for the same query, so that it is sent only once.
func (c *context) repeated(sql string) jinja.Value {
	if len(c.abandoned) == 0 || c.abandoned[0].sql != sql {
		c.dropUnrepeated()
		return nil
	}
	query := c.abandoned[0]
	c.queries, c.abandoned = append(c.queries, query), c.abandoned[1:]
	return query.result
}

// dropUnrepeated takes back the queries that only an abandoned rendering sent.
func (c *context) dropUnrepeated() {
	if len(c.abandoned) > 0 {
		c.build.answerPlace()
		c.build.jobs = c.build.jobs[:c.abandoned[0].job]
		c.build.counted, c.abandoned = len(c.build.jobs), nil
	}
}
