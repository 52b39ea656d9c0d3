package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// perSelect makes a rule that is worked out once for all the panes whose SELECTs are the same.
func perSelect(id string, find rule) rule {
	return func(s *Subject) []Finding {
		return s.User.onceFor(topic{id, s.Model.Traits.Name, s.Model.First().SQL, s.Model.Incremental().SQL}, func() []Finding { return find(s) })
	}
}

// firstFault is that of the first run's SELECT, or else of the incremental one.
func firstFault(m *analysis.Model) (syntax.Fault, *analysis.Select) {
	if fault := syntax.Malformed(m.First().SQL, m.Traits.Dialect); fault.Kind != syntax.NoFault || m.First().SQL == m.Incremental().SQL {
		return fault, m.First()
	}
	return syntax.Malformed(m.Incremental().SQL, m.Traits.Dialect), m.Incremental()
}

func sqlMalformed(s *Subject) []Finding {
	fault, compiled := firstFault(s.Model)
	if fault.Kind == syntax.NoFault || s.guessed() {
		return nil
	}
	var reason messages.Text
	switch word := strings.ToUpper(fault.At.Text); fault.Kind {
	case syntax.SecondWhere:
		reason = messages.New("fails.second_where")
	case syntax.LateWhere:
		reason = messages.New("fails.late_where")
	case syntax.LoneConjunction:
		reason = messages.New("fails.lone_conjunction", "word", word)
	case syntax.Dangling:
		reason = messages.New("fails.dangling", "word", word)
	case syntax.Unmatched:
		reason = messages.New("fails.unmatched")
	default:
		if !slices.ContainsFunc(s.bothRuns(), bracketsModel) {
			return nil
		}
		reason = messages.New("fails.semicolon")
	}
	found := warning("sql_malformed", compiled.Origins.Place(fault.At.Start, fault.At.End), messages.New("fails.malformed_first", "reason", reason))
	if compiled != s.Model.First() {
		found.Message = messages.New("fails.malformed_later", "reason", reason)
	}
	if !fault.Remediable || !compiled.Origins.Verbatim(fault.At.Start, fault.At.End) {
		return []Finding{found}
	}
	// The word may be right in the other run.
	edits := []edit.Edit{{Place: found.Place, Text: fault.Remedy}}
	if mended := s.User.edited(edits); mended != nil {
		if left, _ := firstFault(analysis.Of(mended)); left.Kind == syntax.NoFault || left.Kind == syntax.Semicolon {
			found.Fix = newFix(messages.New("fails.fix_word", "old", fault.At.Text, "new", fault.Remedy), edits)
			if fault.Remedy == "" {
				found.Fix.Title = messages.New("fails.fix_semicolon")
			}
		}
	}
	return []Finding{found}
}

// bothRuns lists the jobs of a first and of a later run. It plans again, so it is for confirming a fault.
func (s *Subject) bothRuns() []dbt.Job {
	return slices.Concat(analysis.Outline(s.Model.FirstRun()).Jobs, s.laterRun().Jobs)
}

func bracketsModel(job dbt.Job) bool {
	return slices.ContainsFunc(job.Spans, func(span scenario.Span) bool {
		return span.Kind == scenario.SpanModel && strings.HasSuffix(strings.TrimSpace(job.SQL[:span.Start]), "(")
	})
}

// microbatchInputAlias goes by the jobs, as only some adapters name the subquery through which a batch reads an input.
func microbatchInputAlias(s *Subject) (all []Finding) {
	if !s.Model.Config.IsMicrobatch() {
		return nil
	}
	aliases := s.wordsAfterAliasedFilters()
	f := s.filtered()
	if len(aliases) == 0 || f.compiled.Script() == nil {
		return nil
	}
	syntax.Inspect(f.compiled.Script(), func(n syntax.Node) bool {
		source, ok := n.(*syntax.Source)
		if !ok || source.Alias == nil || !slices.Contains(aliases, f.Text(source.Alias)) {
			return true
		}
		if path, ok := source.Of.(*syntax.Path); ok && !strings.Contains(textAt(f.place(path)), "render") {
			if input := s.Model.InputAt(path.Names()); input != nil && input.Batched() {
				found := warning("microbatch_input_alias", f.place(source.Alias), messages.New("fails.input_alias", "alias", f.Text(source.Alias)))
				all = append(all, found.fixedBy(subqueryFix(f.place(path))))
			}
		}
		return true
	})
	return all
}

// subqueryFix is for a table that one tag prints.
func subqueryFix(table diag.Place) *Fix {
	if text := textAt(table); !strings.HasPrefix(text, "{{") || strings.Index(text, "}}") != len(text)-2 || !strings.Contains(text, "ref(") && !strings.Contains(text, "source(") {
		return nil
	}
	return newFix(messages.New("fails.fix_subquery"), []edit.Edit{insertion(table.Source, table.Start, "(select * from "), insertion(table.Source, table.End, ")")})
}

// wordsAfterAliasedFilters lists what follows each input to which dbt has given an alias, past any AS.
func (s *Subject) wordsAfterAliasedFilters() (after []string) {
	for _, job := range s.laterRun().Jobs {
		for _, span := range job.Spans {
			if span.Kind != scenario.SpanFilter || job.SQL[span.End-1] == ')' {
				continue
			}
			z := syntax.Tokenize(job.SQL[span.End:], s.Model.Traits.Dialect)
			next := z.NextCode()
			if next.Is("AS") {
				next = z.NextCode()
			}
			after = append(after, next.Text)
		}
	}
	return after
}
