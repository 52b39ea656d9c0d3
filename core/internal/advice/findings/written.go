package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// These rules go by the statement that writes the rows, as each warehouse spells it.

// laterJobs are those of an incremental run, even where the scenario's own stopped for want of columns.
func (s *Subject) laterJobs() []dbt.Job {
	if outcome := s.laterRun(); outcome.Err == nil {
		return outcome.Jobs
	}
	return analysis.Outline(s.Model.LaterRun()).Jobs
}

// isOf reports whether a span is text that a config key's value put there.
func isOf(span scenario.Span, key string) bool {
	return span.Kind == scenario.SpanConfig && span.Name == key || span.Kind == scenario.SpanClause && slices.Equal(span.Keys, []string{key})
}

func predicateOrUnbracketed(s *Subject) []Finding {
	given, dialect := s.Model.Config.PredicatesInForce(), s.Model.Traits.Dialect
	isOr := func(text string) bool {
		x, _ := syntax.ParseExpr(text, dialect)
		chain, ok := x.(*syntax.Chain)
		return ok && chain.Op == "OR"
	}
	matches := slices.Contains([]strategy.Effect{strategy.Merges, strategy.DeletesByKey, strategy.ReplacesWindow}, s.Behaviour.Effect)
	if !matches || !given.IsList() || !slices.ContainsFunc(given.Texts(), isOr) || !slices.ContainsFunc(s.laterJobs(), func(job dbt.Job) bool {
		return slices.ContainsFunc(job.Spans, func(span scenario.Span) bool {
			return isOf(span, given.Key) && isOr(job.SQL[span.Start:span.End]) && !inBrackets(job, span, given.Key, dialect)
		})
	}) {
		return nil
	}
	message := messages.New("key.or_deletes")
	if s.Behaviour.Effect == strategy.Merges {
		message = messages.New("key.or_matches")
	}
	var bracketed []any
	for _, text := range given.Texts() {
		if isOr(text) {
			text = "(" + text + ")"
		}
		bracketed = append(bracketed, text)
	}
	found := warning("predicate_or_unbracketed", s.keyPlace(given.Key), message)
	if f := s.filtered(); f.does(strategy.DeletesByKey) && !s.Model.Config.IsMicrobatch() && len(f.Branches) > 0 &&
		!slices.ContainsFunc(f.Branches, func(b selection.Branch) bool { return !f.unfiltered(b) || len(b.Side) > 0 || f.givenRange(b) != nil }) {
		// Each run puts back every row that the input still has.
		found.Severity = scenario.Note
	}
	if s.Own && !s.Unknown(given.Key) && !strings.Contains(strings.Join(given.Texts(), ""), "--") {
		found.Fix = s.User.setting(messages.New("key.fix_brackets"), scenario.Object{{Key: given.Key, Value: bracketed}})
	}
	return []Finding{found}
}

// inBrackets reports whether a predicate is in brackets that hold nothing but predicates.
func inBrackets(job dbt.Job, predicate scenario.Span, key string, dialect syntax.Dialect) bool {
	var before, after syntax.Token
	for _, word := range syntax.Words(job.SQL, dialect) {
		if word.Is("AND") || slices.ContainsFunc(job.Spans, func(span scenario.Span) bool {
			return isOf(span, key) && span.Start <= word.Start && word.Start < span.End
		}) {
			continue
		}
		if after = word; word.Start > predicate.Start {
			break
		}
		before = word
	}
	return before.Is("(") && after.Is(")")
}

func columnsByPosition(s *Subject) []Finding {
	key := s.Behaviour.ByPositionWithout
	if key == "" || s.Unknown(key, schemaKey) {
		return nil
	}
	table, selected := s.columnLists()
	order, added := table.names, among(selected.names, table.names, false)
	switch mode := s.Model.Config.OnSchemaChange; {
	case !table.complete || !selected.complete:
		return nil
	case mode == "sync_all_columns":
		order = append(among(order, selected.names, true), added...)
	case mode == "append_new_columns":
		order = slices.Concat(order, added)
	}
	// Columns that differ in more than their order are schema_change_ignored's to report.
	if len(order) != len(selected.names) || len(among(order, selected.names, false)) > 0 {
		return nil
	}
	for i, name := range selected.names {
		if strings.EqualFold(name, order[i]) {
			continue
		}
		found := warning("columns_by_position", editable(s.User.wordPlace(name), s.User.wordPlace(strings.ToLower(name))), messages.New("key.by_position", "selected", name, "stored", order[i], "key", key))
		if s.guessed() {
			found.Severity = scenario.Note
		}
		names := make([]any, len(selected.names))
		for i, name := range selected.names {
			names[i] = name
		}
		// dbt prints the list unquoted, which would not name a column that is quoted.
		if s.Own && !strings.Contains(s.Model.Incremental().SQL, `"`) {
			found.Fix = s.User.setting(messages.New("key.fix_name_columns", "key", key), scenario.Object{{Key: key, Value: names}})
		}
		return []Finding{found}
	}
	return nil
}
