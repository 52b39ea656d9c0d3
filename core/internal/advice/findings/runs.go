package findings

import (
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// laterRun is a run that finds the model's table in place: the scenario's own, if that is one.
func (s *Subject) laterRun() dbt.Outcome {
	if !s.increments() || s.Model.FindsTable() && !s.Model.FullRefresh() {
		return s.Outcome
	}
	if s.later == nil {
		s.later = new(analysis.Outline(s.Model.LaterRun()))
	}
	return *s.later
}

// isRefusal tells what dbt refuses from what increlab cannot do or does not know.
func isRefusal(err error) bool {
	ours := []string{"", diag.Unsupported, diag.LimitExceeded, diag.InvalidScenario, dbt.NeedsColumns, dbt.NeedsAnswer}
	return !slices.Contains(ours, diag.CodeOf(err))
}

// SecondRun is the code of the finding that tells of a refusal.
const SecondRun = "fails_on_second_run"

func failsOnSecondRun(s *Subject) []Finding {
	err := s.laterRun().Err
	if code := diag.CodeOf(err); err == nil || code == dbt.NeedsColumns || code == dbt.NeedsAnswer {
		return writeFails(s)
	} else if !isRefusal(err) {
		return nil
	}
	switch code := diag.CodeOf(err); {
	case code == dbt.SchemaChanged && s.Model.Scenario.Existing != nil && len(s.Model.Scenario.Existing.Columns) > 0:
		// That table is older than this model, and the config asked for the failure.
		return nil
	case code == dbt.SchemaChanged && (s.guessed() || !s.columnChange().exists()),
		code == diag.TemplateError && (s.guessed() || s.Unknown("partition_by", "predicates", "incremental_predicates")),
		code == dbt.MissingPartitionBy && s.Unknown("partition_by"),
		code == dbt.MissingUniqueKey && s.Unknown("unique_key"),
		code == dbt.MergeColumnsConflict && s.Unknown("merge_update_columns"),
		s.Unknown("incremental_strategy"), analysis.Outline(s.Model.FirstRun()).Err != nil:
		return nil
	}
	refusal, _ := errors.AsType[*diag.Error](err)
	found := warning(SecondRun, editable(append([]diag.Place{refusal.Place}, refusal.Callers...)...),
		messages.New("finding.fails_on_second_run", "reason", refusal.Message))
	if refusal.Code == dbt.MergeColumnsConflict && !s.excludesAnUpdate() {
		found.Fix = s.removal("merge_exclude_columns")
	}
	if given := s.Model.Config.PredicatesInForce(); given.Text() != "" && refusal.Place == s.Model.Config.Place(given.Key) {
		found.Fix = s.listFor(given.Key, given.Text())
	}
	return []Finding{found}
}

// excludesAnUpdate reports whether the two lists disagree on a column, which only their author can settle.
func (s *Subject) excludesAnUpdate() bool {
	excluded := s.Model.Config.ExcludeColumns.Texts()
	return len(among(s.Model.Config.UpdateColumns.Texts(), excluded, true)) > 0
}

func emptyRunFails(s *Subject) []Finding {
	if !s.Behaviour.FailsWhenEmpty || s.rangeNeedsFilter() {
		return nil
	}
	return []Finding{note("empty_run_fails", s.keyPlace("require_partition_filter"), messages.New("finding.empty_run_fails"))}
}

func hasSpan(jobs []dbt.Job, kind scenario.SpanKind) bool {
	return slices.ContainsFunc(jobs, func(job dbt.Job) bool {
		return slices.ContainsFunc(job.Spans, func(span scenario.Span) bool { return span.Kind == kind })
	})
}

// microbatchUnfilteredInput is sure only where the scenario describes every input.
func microbatchUnfilteredInput(s *Subject) []Finding {
	m := s.Model
	if !m.Config.IsMicrobatch() {
		return nil
	}
	const code = "microbatch_unfiltered_input"
	if slices.ContainsFunc(m.Direct(), dbt.Input.Batched) {
		if jobs := s.laterRun().Jobs; !hasSpan(jobs, scenario.SpanModel) || hasSpan(jobs, scenario.SpanFilter) || s.Model.FollowsBatch() {
			return nil
		}
		found := warning(code, s.inputPlace(), messages.New("finding.microbatch_input_opted_out"))
		if !m.Doubts.Needed {
			return []Finding{found}
		}
		// An input that is not in the SELECT may have gone into a placeholder, with its filter.
		sql := syntax.BlankComments(s.Model.Incremental().SQL, m.Traits.Dialect)
		if slices.ContainsFunc(m.Direct(), func(input dbt.Input) bool {
			return input.Batched() && !strings.Contains(sql, m.Render(input.Relation))
		}) {
			return nil
		}
		return []Finding{note(code, found.Place, found.Message)}
	}
	if s.Model.FollowsBatch() {
		return nil
	}
	unlisted := func(input dbt.Input) bool {
		return !slices.ContainsFunc(s.User.Scenario.Inputs, func(listed scenario.Input) bool { return dbt.SameInput(listed, input.Input) })
	}
	hidesInputs := func(missing dbt.Missing) bool { return missing.Kind == scenario.MissingMacro }
	if len(s.User.Scenario.Inputs) == 0 || slices.ContainsFunc(m.Direct(), unlisted) || slices.ContainsFunc(m.Doubts.Missing, hidesInputs) {
		return []Finding{note(code, s.inputPlace(), messages.New("finding.microbatch_inputs_unknown"))}
	}
	if len(m.Inlined) > 0 {
		return []Finding{warning(code, s.inputPlace(), messages.New("finding.microbatch_ephemeral_input", "name", m.Inlined[0].Ref))}
	}
	return []Finding{warning(code, s.inputPlace(), messages.New("finding.microbatch_unfiltered_input"))}
}
