package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// cteKind is that of what ref returns for an ephemeral model.
const cteKind Kind = "cte"

// cte is an ephemeral model's SELECT, on its way into the model's.
type cte struct {
	name, text string
	spans      []jinja.Span
	// call is the tag of the model that led to it.
	call diag.Place
}

// renderModel renders the model, with the ephemeral models that it refers to as CTEs. Its result is never nil.
func (c *context) renderModel() (*rendering, error) {
	own, err := c.renderOwn()
	if err != nil || len(own.inlines) == 0 {
		return own, err
	}
	var ctes []cte
	seen := map[string]bool{}
	// Each comes once, after those that it reads.
	var gather func(name string, call diag.Place) error
	gather = func(name string, call diag.Place) error {
		if seen[name] {
			return nil
		}
		seen[name] = true
		input := c.inlined(name)
		rendered, err := c.renderUpstream(input.upstream)
		for i := 0; err == nil && i < len(rendered.inlines); i++ {
			err = gather(rendered.inlines[i], call)
		}
		ctes = append(ctes, cte{input.Relation.Identifier, rendered.text, rendered.spansIn(input.upstream.project.source), call})
		return err
	}
	for _, name := range own.inlines {
		call := own.tagOf(c.inlined(name).Relation.Identifier, c.Traits.Dialect)
		if err := gather(name, call); err != nil {
			return own, calledFrom(err, call)
		}
	}
	return c.inject(own, ctes), nil
}

func (m *Model) inlined(name string) Input {
	return m.Inlined[slices.IndexFunc(m.Inlined, func(input Input) bool { return input.listedName() == name })]
}

// cteValue is what ref returns for an ephemeral model. The call alone brings its CTE in, whether or not the name is printed.
func (c *context) cteValue(input Input) *relationValue {
	if name := input.listedName(); !slices.Contains(c.inlines, name) {
		c.inlines = append(c.inlines, name)
	}
	value := c.relation(input.Relation, cteKind)
	value.bare[2] = true
	return value
}

// cteName is Relation.add_ephemeral_prefix.
func cteName() jinja.Value {
	return jinja.NewFunction("add_ephemeral_prefix", func(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var name string
		err := args.Unpack("add_ephemeral_prefix", "name", &name)
		return jinja.String(CTEPrefix + name), err
	})
}

// renderUpstream renders an ephemeral model once in a run. It is no part of any batch, so its own inputs are not filtered.
func (c *context) renderUpstream(parsed *Model) (*rendering, error) {
	r := c.build.run
	if rendered := r.upstreams[parsed]; rendered != nil {
		return rendered, nil
	}
	upstream := parsed.Copy()
	upstream.Scenario, upstream.Now, upstream.Consulted = c.Scenario, c.Now, new(Consulted)
	upstream.Scenario.Path, upstream.Scenario.Node = parsed.Scenario.Path, parsed.Scenario.Node
	within := upstream.newContext(c.build)
	within.batch = nil
	var rendered *rendering
	err := c.sharingDoubts(upstream, func() (err error) {
		rendered, err = within.renderOwn()
		return err
	})
	if err != nil {
		return rendered, err
	}
	if r.upstreams == nil {
		r.upstreams = map[*Model]*rendering{}
	}
	r.upstreams[parsed] = rendered
	return rendered, nil
}

// tagOf is the part of the model that printed a name, or else its start.
func (r *rendering) tagOf(name string, dialect syntax.Dialect) diag.Place {
	at := 0
	z := syntax.Tokenize(r.text, dialect)
	for t := z.Next(); t.Kind != syntax.EndToken; t = z.Next() {
		if t.Is(name) {
			at = t.Start
			break
		}
	}
	return Origins{r.text, r.spans}.Place(at, at+1)
}

// inject puts the CTEs where dbt does: first in the model's own WITH, or else in a new one before everything.
func (c *context) inject(own *rendering, ctes []cte) *rendering {
	at, end, hasWith := injectionPoint(own.text, c.Traits.Dialect)
	if hasWith && isSelect(own.text, c.Traits.Dialect) {
		c.build.Assume(Assumption{Code: "ephemeral_misplaced", Message: messages.New("dbt.ephemeral_misplaced")})
	}
	var text strings.Builder
	// exact leads into the ephemeral models' files. A source map knows only the model's, so coarse stops at each ref.
	exact := cutSpans(own.spans, 0, at, 0)
	coarse := slices.Clone(exact)
	write := func(piece string, call diag.Place, within []jinja.Span) {
		whole := jinja.Span{Start: text.Len(), End: text.Len() + len(piece), Place: call}
		if coarse = append(coarse, whole); within == nil {
			exact = append(exact, whole)
		}
		exact = append(exact, cutSpans(within, 0, len(piece), text.Len())...)
		text.WriteString(piece)
	}
	text.WriteString(own.text[:at])
	before, after := "with", " "
	if hasWith {
		before, after = "", ", "
	}
	for _, e := range ctes {
		write(before+" "+e.name+" as (\n", e.call, nil)
		write(e.text, e.call, e.spans)
		write("\n)", e.call, nil)
		before = ", "
	}
	write(after, ctes[len(ctes)-1].call, nil)
	rest := cutSpans(own.spans, at, end, text.Len()-at)
	text.WriteString(own.text[at:end])
	whole := &rendering{text: text.String(), spans: append(exact, rest...), filters: own.filters}
	whole.lines = mapLines(c.Scenario.Model, whole.text, append(coarse, rest...))
	return whole
}

func isSelect(sql string, dialect syntax.Dialect) bool {
	z := syntax.Tokenize(sql, dialect)
	return z.NextCode().Is("SELECT")
}

// cutSpans gives the parts of spans that lie between two offsets, moved by shift.
func cutSpans(spans []jinja.Span, start, end, shift int) (cut []jinja.Span) {
	for _, span := range spans {
		from, to := max(span.Start, start), min(span.End, end)
		if from >= to {
			continue
		}
		if span.Literal {
			span.Place.Start, span.Place.End = span.Place.Start+from-span.Start, span.Place.Start+to-span.Start
		} else if from > span.Start || to < span.End {
			span.Place = narrowedCRLF(span, from-span.Start, to-span.Start)
		}
		span.Start, span.End = from+shift, to+shift
		cut = append(cut, span)
	}
	return cut
}

// narrowedCRLF is the place of a part of a span whose text is the model's own but for its line ends. A tag's place stays whole.
func narrowedCRLF(span jinja.Span, from, to int) diag.Place {
	place := span.Place
	if place.Source == nil {
		return place
	}
	written := place.Source.Text[place.Start:place.End]
	if !strings.Contains(written, "\r\n") || len(written)-strings.Count(written, "\r\n") != span.End-span.Start || hasJinja(written) {
		return place
	}
	place.Start, place.End = place.Start+pastCRLF(written, from), place.Start+pastCRLF(written, to)
	return place
}

// injectionPoint finds where the CTEs go, and where the first statement ends, as dbt keeps no other.
// dbt takes any WITH that is outside brackets, a WHERE and a CASE for the start of the model's CTEs, even that of WITH OFFSET.
func injectionPoint(sql string, dialect syntax.Dialect) (at, end int, hasWith bool) {
	z := syntax.Tokenize(sql, dialect)
	t := z.Next()
	at = t.Start
	depth, cases, inWhere := 0, 0, false
	for previous := (syntax.Token{}); t.Kind != syntax.EndToken; previous, t = t, z.Next() {
		switch {
		case t.Is("(", "["):
			depth++
		case t.Is(")", "]"):
			depth--
		case depth > 0:
		case t.Is(";"):
			return at, t.End, hasWith
		case hasWith, previous.Is("."):
		case t.Is("CASE"):
			cases++
		case t.Is("END"):
			cases = max(0, cases-1)
		case t.Is("WHERE", "ORDER", "GROUP", "LIMIT", "UNION", "EXCEPT", "HAVING", "RETURNING", "INTO"):
			inWhere = t.Is("WHERE")
		case t.Is("WITH") && cases == 0 && !inWhere:
			ahead := z
			next := ahead.Next()
			if next.Is("RECURSIVE") {
				next = ahead.Next()
			}
			at, hasWith = next.Start, true
		}
	}
	return at, len(sql), hasWith
}

// noteStrayCTE says that a hook or a query names an ephemeral model, whose CTE only the model's SELECT gets.
func (b *Build) noteStrayCTE(job Job) {
	if job.Action != PreHook && job.Action != PostHook && job.Action != "run_query" {
		return
	}
	for _, input := range b.Inlined {
		name := b.inCase(input.Relation.Identifier)
		if _, named := syntax.Undeclared(job.SQL, b.Traits.Dialect, name); named && !strings.Contains(job.SQL, name+" as (") {
			b.Assume(Assumption{Code: "ephemeral_outside_select", Name: input.Ref, Message: messages.New("dbt.ephemeral_outside", "name", input.Ref, "cte", name)})
		}
	}
}
