package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const fixedAtParse = "config_fixed_at_parse"

// sqlKeys have values that dbt copies into a statement without rendering them. rowKeys are all that decide which rows are written.
var (
	sqlKeys = strings.Fields("incremental_predicates predicates partitions unique_key sql_header merge_update_columns merge_exclude_columns")
	rowKeys = append(strings.Fields("pre_hook post_hook pre-hook post-hook incremental_strategy partition_by on_schema_change full_refresh lookback begin"), sqlKeys...)
)

// configFixedAtParse renders the model once more, and so only where Jinja has a hand in a key that matters.
func configFixedAtParse(s *Subject) []Finding {
	u := s.User
	all := u.once(fixedAtParse, func() (all []Finding) {
		computed := func(key string) bool { return u.Texts().Computed(key) }
		if !slices.ContainsFunc(rowKeys, computed) && !strings.Contains(u.Scenario.Macros, "config(") {
			return nil
		}
		later := analysis.Of(u.Model).LaterRun()
		if u.Scenario.Run.FullRefresh {
			// Parsing sees the flag too, so both renderings must do without it.
			var err error
			if later, err = later.At(later.Now); err != nil {
				return nil
			}
		}
		for _, stale := range later.StaleConfig(standin.New(later)) {
			if _, overridden := u.Scenario.Override.Get(stale.Key); !overridden && slices.Contains(rowKeys, stale.Key) {
				all = append(all, warning(fixedAtParse, stale.Place, u.staleMessage(stale)))
			}
		}
		return all
	})
	return slices.Concat(all, s.unrendered())
}

func (u *User) staleMessage(stale dbt.Stale) messages.Text {
	m := u.Model
	early := dbt.Relation{Database: m.Target.Database, Schema: m.Target.Schema, Identifier: m.Name}
	switch {
	case stale.Parsed == "":
		return messages.New("key.config_never_set", "key", stale.Key)
	case stale.AtRun == "":
		return messages.New("key.config_always_set", "key", stale.Key)
	case early != m.This && strings.Contains(stale.Parsed, m.Render(early)):
		return messages.New("key.config_early_this", "key", stale.Key, "early", m.Render(early), "table", m.Render(m.This))
	}
	return messages.New("key.config_stale", "key", stale.Key)
}

// unrendered finds Jinja that reaches the warehouse as it is written.
func (s *Subject) unrendered() (all []Finding) {
	for _, key := range sqlKeys {
		hasJinja := func(text string) bool {
			return lex.HasCode(text) && (strings.Contains(text, "}}") || strings.Contains(text, "%}"))
		}
		if !slices.ContainsFunc(s.Model.Config.Setting(key).Texts(), hasJinja) {
			continue
		}
		for _, job := range s.laterJobs() {
			if slices.ContainsFunc(job.Spans, func(span scenario.Span) bool { return isOf(span, key) && hasJinja(job.SQL[span.Start:span.End]) }) {
				all = append(all, warning(fixedAtParse, s.keyPlace(key), messages.New("key.config_unrendered", "key", key)))
				break
			}
		}
	}
	return all
}
