package dbt

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/scenario"
)

// rendering is what came of rendering the model once. It serves every context that agrees on what it read.
type rendering struct {
	text string
	// spans trace the text to the model.
	spans []jinja.Span
	// filters are the batch filters that were printed, by their text.
	filters map[string]filtered
	// inlines are the ephemeral models whose CTEs the text lacks.
	inlines []string

	// What it read, beyond its renderingKey.
	readings []reading
	before   Doubts
	queries  []sentQuery

	// What it did. after is nil if it doubted nothing more.
	after     *Doubts
	inputs    []Input
	settings  []setting
	consulted Consulted

	// lines and marked are worked out when a build first needs them.
	lines  scenario.SourceMap
	marked string
}

// filtered is the input that a batch filter reads: its name, and its relation as that is printed.
type filtered struct{ name, relation string }

// renderingKey is what any rendering is taken to read.
type renderingKey struct {
	texts              *texts
	traits             *Traits
	name, path, inputs string
	target             scenario.Target
	this               Relation
	bare               [3]bool
	executing          bool
}

func (c *context) renderingKey() renderingKey {
	inputs := make([]byte, 0, usualKeySize)
	for _, list := range [][]Input{c.Inputs, c.Inlined} {
		for _, input := range list {
			if inputs = input.appendKey(inputs); c.batch != nil && input.EventTime != "" {
				inputs = appendKey(inputs, input.EventTime, askBatch(c, ""))
			}
			if len(input.Quoting) > 0 || input.Location != "" {
				inputs = appendKey(inputs, spellData(input.Quoting, input.Location))
			}
		}
	}
	return renderingKey{c.project.texts, c.Traits, c.Name, c.Scenario.Path, string(inputs), c.Target, c.This, c.bare, c.executing()}
}

// renderOwn replays a rendering that read what this one would, or else makes one. Its result is never nil.
func (c *context) renderOwn() (*rendering, error) {
	// What a link may leave out is found by watching the values themselves.
	if c.project.Reads.Vars != nil {
		return c.renderAfresh()
	}
	key := c.renderingKey()
	kept, _ := c.project.memory.Recall(key).([]*rendering)
	for _, r := range kept {
		if sameDoubts(r.before, c.Doubts) && c.agrees(r.readings) && c.resend(r.queries) {
			c.replay(r)
			return r, nil
		}
	}
	r, repeatable, err := c.record()
	if repeatable {
		// The clock or the batch may set any number of them apart.
		const mostKept = 8
		kept = append([]*rendering{r}, kept[:min(len(kept), mostKept-1)]...)
		c.project.memory.Keep(key, kept, len(kept)*r.size())
	}
	return r, err
}

func (c *context) renderAfresh() (*rendering, error) {
	if !hasJinja(c.project.code) {
		return &rendering{text: c.project.code}, nil
	}
	var output jinja.Output
	err := c.persist(func(t *jinja.Thread) (err error) {
		output, err = c.project.model.Render(t)
		return err
	})
	return &rendering{text: output.Text, spans: output.Spans, filters: c.filters, inlines: c.inlines}, cmp.Or(c.failure, err)
}

func (c *context) record() (r *rendering, repeatable bool, err error) {
	// Asking for the model's columns renders it again, within this rendering.
	outer, consulted := c.recording, c.Consulted
	record, before, inputs := &recording{context: c}, c.Doubts.clone(), len(c.Inputs)
	c.recording, c.Consulted = record, new(Consulted)
	r, err = c.renderAfresh()
	r.before, r.readings, r.consulted = before, record.finish(), *c.Consulted
	c.recording, c.Consulted = outer, consulted
	consulted.add(&r.consulted)

	if !sameDoubts(before, c.Doubts) {
		r.after = new(c.Doubts.clone())
	}
	for _, input := range c.Inputs[inputs:] {
		named := input.Identity()
		r.inputs = append(r.inputs, Input{Input: named, Relation: input.Relation, version: input.version})
	}
	for _, query := range c.queries {
		query.result = nil
		r.queries = append(r.queries, query)
	}
	// A replay asks the catalog before it does anything else, so that order must not matter.
	outOfOrder := record.askedCatalog && (r.after != nil || len(r.queries) > 0)
	if err != nil || record.spoiled || outOfOrder || c.executing() && len(r.inputs) > 0 {
		return r, false, err
	}
	r.settings, repeatable = copySettings(c.settings)
	// A template can change a list or a dict that it took from the config.
	return r, repeatable && c.agrees(record.ofConfig()), nil
}

// resend sends a rendering's queries, and stops at one that is answered otherwise. The next attempt gets those results again.
func (c *context) resend(queries []sentQuery) bool {
	for _, query := range queries {
		if _, err := c.send(query.sql, query.fetch, query.place); err != nil || c.queries[len(c.queries)-1].answer != query.answer {
			c.queries, c.abandoned = nil, slices.Concat(c.queries, c.abandoned)
			return false
		}
	}
	return true
}

func (c *context) replay(r *rendering) {
	if r.after != nil {
		after := r.after.clone()
		after.Config, after.ConfigOrigins = c.Doubts.Config, c.Doubts.ConfigOrigins
		c.Doubts = after
	}
	for _, input := range r.inputs {
		c.addInput(input.Input, input.version, input.Relation)
	}
	c.settings, _ = copySettings(r.settings)
	c.Consulted.add(&r.consulted)
}

func (r *rendering) size() int {
	const each, overhead = 64, 1024
	size := overhead + 3*len(r.text) + each*(len(r.spans)+len(r.settings))
	for _, read := range r.readings {
		size += each + len(read.answer)
	}
	for _, query := range r.queries {
		size += each + len(query.sql) + len(query.answer)
	}
	return size
}

// forStatements gives the text tidied and marked, and the lines of the model that it comes from.
func (r *rendering) forStatements(m *Model) (string, scenario.SourceMap) {
	if r.marked == "" {
		if r.marked = r.mark(m.Tidy(r.text)); r.lines == nil {
			r.lines = mapLines(m.Scenario.Model, r.text, r.spansIn(m.project.source))
		}
	}
	return r.marked, r.lines
}

// mark marks tidy SQL as the model's SELECT.
func (r *rendering) mark(tidy string) string {
	// A filter may reach the text through a macro's strings, so it is found again by its spelling.
	for _, filter := range slices.Sorted(maps.Keys(r.filters)) {
		tidy = strings.ReplaceAll(tidy, filter, sqltext.Mark(scenario.SpanFilter, r.filters[filter].name, filter, "batch_size", "lookback", "begin"))
	}
	return sqltext.Mark(scenario.SpanModel, "", tidy)
}

// unfiltered is the text with its inputs read whole. It has the same columns, and most batches share it.
func (r *rendering) unfiltered() string {
	text := r.text
	for _, filter := range slices.Sorted(maps.Keys(r.filters)) {
		text = strings.ReplaceAll(text, filter, r.filters[filter].relation)
	}
	return text
}
