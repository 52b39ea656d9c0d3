package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// overrideClause marks what a project's macro gave. Until the job is sent, the mark's key is the macro's label.
const overrideClause = "project_macro"

// noteOverride tells the user that a macro has run in place of dbt's. Its label is its name, after its package's if it has one,
// and before its file if that is known.
func (b *Build) noteOverride(owner, name string) (label string) {
	var file string
	if macro := b.project.packages[owner][name]; macro != nil && b.project.fileOf(macro) != "" {
		file = " (" + b.project.fileOf(macro) + ")"
	}
	label, message := name, messages.New("dbt.macro_overridden", "name", name+file)
	if owner != b.project.name {
		label, message = owner+"."+name, messages.New("dbt.macro_overridden_by_package", "name", name+file, "package", owner)
	}
	b.Assume(Assumption{Code: "macro_overridden", Name: label, Message: message})
	return label + file
}

func (r *run) reshapedBy(label string) {
	if !slices.Contains(r.reshapers, label) {
		r.reshapers = append(r.reshapers, label)
	}
}

// credit makes a job's account name the project's macros that spelled it, as the adapter's may be untrue of their SQL.
func credit(job *Job) {
	var labels []string
	for i, span := range job.Spans {
		if isOverride(span) {
			labels, job.Spans[i].Keys = append(labels, span.Keys...), nil
		}
	}
	if slices.Sort(labels); len(labels) > 0 {
		job.Account = messages.New("step.project_macro", "macro", strings.Join(slices.Compact(labels), ", "))
	}
}

func isOverride(span scenario.Span) bool {
	return span.Kind == scenario.SpanClause && span.Name == overrideClause
}

// mapTexts changes a string, or the strings of a copy of a list.
func mapTexts(value jinja.Value, change func(string) string) jinja.Value {
	switch value := value.(type) {
	case jinja.String:
		return jinja.String(change(string(value)))
	case *jinja.List:
		items := slices.Clone(value.Items)
		for i, item := range items {
			if text, ok := item.(jinja.String); ok {
				items[i] = jinja.String(change(string(text)))
			}
		}
		return jinja.NewList(items...)
	}
	return value
}

// unmarked is a value as Jinja may see it. The model's SELECT gets back the white space around it.
func (b *Build) unmarked(value jinja.Value) jinja.Value {
	return mapTexts(value, func(text string) string {
		if text == b.Select {
			before, after, _ := strings.Cut(b.Compiled, strip(b.Compiled))
			return before + sqltext.Plain(text) + after
		}
		// The space brings out the newline that ends a last comment.
		return strings.TrimSuffix(sqltext.Plain(text+" "), " ")
	})
}

func (b *Build) markedAsFrom(label string, value jinja.Value) jinja.Value {
	if unknown, ok := value.(*jinja.Unknown); ok {
		value = jinja.String(b.Text(unknown))
	}
	return mapTexts(value, func(text string) string {
		return sqltext.Clause(overrideClause, b.markSelects(b.Tidy(text)), label)
	})
}

// markSelects marks the model's SELECT wherever tidy text has it whole, at whatever depth.
func (b *Build) markSelects(text string) string {
	if b.rendered == nil {
		return text
	}
	lines := sqltext.Lines(b.Tidy(b.Compiled))
	var marked strings.Builder
	for {
		start, end := sqltext.FindLines(text, lines)
		if start < 0 {
			return marked.String() + text
		}
		marked.WriteString(text[:start] + b.rendered.mark(text[start:end]))
		text = text[end:]
	}
}

// Spelled prints what Call gave, or what an Original was given. A string is fit for a statement as it is.
func (b *Build) Spelled(value jinja.Value) string {
	if text, ok := value.(jinja.String); ok {
		return string(text)
	}
	return b.Text(value)
}

// SpelledItems is Spelled for each item of a list. None has no items.
func (b *Build) SpelledItems(value jinja.Value) (texts []string) {
	if text, ok := value.(jinja.String); ok {
		// A loop over a string gives its characters, which marks are not.
		if value = jinja.String(sqltext.Plain(string(text))); strings.HasPrefix(keyText(value), diag.PlaceholderStart) {
			return []string{string(text)}
		}
	}
	for _, item := range b.items(value) {
		texts = append(texts, b.Spelled(item))
	}
	return texts
}
