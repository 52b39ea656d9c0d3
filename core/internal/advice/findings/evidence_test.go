package findings_test

import (
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

const (
	appends   = "{{ config(materialized='incremental') }}\n"
	threeDays = "day >= current_date - 3"
)

// gives holds a rule to a severity in each case, or with "", to silence.
func gives(t *testing.T, code string, want scenario.Severity, cases ...ruleCase) {
	t.Helper()
	for _, c := range cases {
		checked, got := core.Check(c.scenario(t), core.Options{}), scenario.Severity("")
		for _, found := range withCode(checked.Findings, code) {
			got += found.Severity
		}
		if got != want || checked.Error != nil {
			t.Errorf("%s is %q, want %q, with the error %v, for %+v", code, got, want, checked.Error, c)
		}
	}
}

func each(texts []string, build func(string) ruleCase) (cases []ruleCase) {
	for _, text := range texts {
		cases = append(cases, build(text))
	}
	return cases
}

func TestOnlyARealReadExcusesAKey(t *testing.T) {
	for key, code := range map[string]string{"unique_key": "key_ignored", "unique_keys": "config_key_unknown"} {
		after := func(text string) ruleCase {
			return ruleCase{config: overwriting + ", " + key + "='id'", body: plainBody + text, with: `"needs": {"moves": true}`}
		}
		gives(t, code, scenario.Warning, each([]string{
			" -- config." + key, "{# config.get('" + key + "') #}", " where status in ('" + key + "')", "{{ log('" + key + "') }}",
			"{% if false %}{{ config.get('" + key + "') }}{% endif %}", "{{ config(post_hook=\"select f('" + key + "')\") }}", " -- {{ model.name }}",
		}, after)...)
		gives(t, code, "", each([]string{
			" order by {{ config.get('uni' ~ '" + key[3:] + "') }}", " order by {{ model.config." + key + " }}",
			"{% if not is_incremental() %} order by {{ model.config.get('" + key + "') }}{% endif %}",
			"{{ config(post_hook=\"select {{ config.require('" + key + "') }}\") }}",
		}, after)...)
	}
}

func TestOnlyTheSelectFiltersABatch(t *testing.T) {
	after := func(text string) ruleCase {
		return ruleCase{config: batching, body: plainBody + text, with: `"inputs": [{"ref": "orders"}]`}
	}
	gives(t, "microbatch_unfiltered_input", scenario.Warning, each([]string{
		" -- event_time_start", " where status = 'event_time_end'", "{% if model.batch %} -- {{ model.batch.event_time_start }}{% endif %}",
		`{{ config(post_hook="select '{{ model.batch.event_time_end if model.batch }}'") }}`,
	}, after)...)
	gives(t, "microbatch_unfiltered_input", "", each([]string{
		"{% if model.batch %} where shard = '{{ model.batch.id }}'{% endif %}",
		" where day >= '{{ config.get('__dbt_internal_microbatch_event_time_start') }}'",
	}, after)...)
}

func TestOnlyAStatementDeletes(t *testing.T) {
	hooked := func(hook string) ruleCase { return ruleCase{config: hook, body: filteredBy(threeDays)} }
	gives(t, "append_window_overlaps", scenario.Warning, each([]string{
		`post_hook="grant delete on {{ this }} to deleted_rows_reader"`, `pre_hook="select 1 -- delete from {{ this }}"`,
		`pre_hook="insert into log values ('truncate table {{ this }}')"`, `post_hook="delete from {{ this.schema }}.my_model_log where true"`,
		`post_hook="update {{ this }} set deleted = false where true"`, `pre_hook=before_begin("delete from {{ this }} where true")`,
	}, hooked)...)
	gives(t, "append_window_overlaps", scenario.Note, each([]string{
		`pre_hook="select 1; DELETE {{ this }} where true"`, `pre_hook="truncate table my-project.analytics.my_model"`, `pre_hook="{{ tidy(this) }}"`,
		`post_hook="merge into {{ this }} using x on true when matched then delete"`, `post_hook="create or replace table {{ this }} as select 1"`,
	}, hooked)...)
}

func TestOnlyARenderingReadsTheClock(t *testing.T) {
	given := ruleCase{body: "{% set from = '2025-06-20' %}-- not run_started_at\n" + filteredBy("day >= '{{ from }}'")}
	gives(t, "append_window_overlaps", scenario.Note, given)
	gives(t, "window_can_skip", "", given)
	gives(t, "window_can_skip", scenario.Note, ruleCase{
		body: filteredBy("day >= '{{ var('from') }}'"), with: `"vars": {"from": "{{ (run_started_at - modules.datetime.timedelta(3)).date() }}"}`,
	})
}

func TestAFilterInACommentIsNotTheFirstRuns(t *testing.T) {
	gives(t, "append_window_overlaps", scenario.Warning, ruleCase{body: "-- " + threeDays + "\n" + filteredBy(threeDays)})
	gives(t, "overwrite_drops_history", scenario.Warning, ruleCase{
		config: "incremental_strategy='insert_overwrite'", body: "-- " + threeDays + "\n" + filteredBy(threeDays), with: `"adapter": "spark"`,
	})
	gives(t, "append_window_overlaps", scenario.Warning, ruleCase{body: "{% if var('x') %}{{ log('see config()') }}{% endif %}" + filteredBy(threeDays)})
}

func TestAnUnknownMacroAboveTheSelectLeavesANote(t *testing.T) {
	query := filteredBy(threeDays) + "\n"
	gives(t, "append_window_overlaps", scenario.Note, each([]string{
		"{{ m() }}\n" + query, "{{ m() }}; {{ p.m('select') }} {{ n() }}\n" + query, "{{ m() }} with a as (" + query + ") select * from a",
		"{{ m() }}, a as (" + query + ") select * from a", "with {{ m() }}, a as (" + query + ") select * from a", "with {{ m() }} " + query,
		"with a as (" + query + "), {{ m() }} select * from a", "with a as (" + query + ") {{ m() }} b as (select * from a) select * from b",
		"with a as ({{ m() }} " + query + ") select * from a",
	}, func(body string) ruleCase { return ruleCase{model: appends + body} })...)
}

func TestNeedsTurnANoteIntoAWarning(t *testing.T) {
	const (
		late3, late9 = `{"late_days": 3}`, `{"late_days": 9}`
		predicated   = keyedByID + `, incremental_predicates=["DBT_INTERNAL_DEST.day >= current_date - 7"]`
	)
	for _, c := range []struct {
		code, config, filter, needs string
		want                        scenario.Severity
	}{
		{"watermark_late_rows", keyedByID, "ts > " + newestTime, `{"updates": true}`, scenario.Note},
		{"watermark_late_rows", keyedByID, "ts > " + newestTime, late3, scenario.Warning},
		{"watermark_late_rows", keyedByID, "updated_at > (select max(updated_at) from {{ this }})", late3, ""},
		{"watermark_late_rows", keyedByID, "day >= " + newestDay + " - 3", late3, ""},
		{"watermark_late_rows", keyedByID, "day >= " + newestDay + " - 3", late9, scenario.Warning},
		{"watermark_skips_ties", keyedByID, "day > " + newestDay, late3, scenario.Warning},
		{"window_can_skip", keyedByID, threeDays, late3, scenario.Note},
		{"window_can_skip", keyedByID, threeDays, late9, scenario.Warning},
		{"window_can_skip", batching + ", lookback=3", "true", late3, scenario.Note},
		{"window_can_skip", batching + ", lookback=3", "true", late9, scenario.Warning},
		{"append_window_overlaps", "", "day = current_date - 1", `{}`, scenario.Note},
		{"append_window_overlaps", "", "day = current_date - 1", `{"reruns": true}`, scenario.Warning},
		{"predicate_hides_rows", predicated, threeDays, `{"updates": true, "late_days": 3}`, scenario.Note},
		{"predicate_hides_rows", predicated, threeDays, `{"updates": true, "late_days": 9}`, scenario.Warning},
		{"partial_partition", overwriting, "day >= current_date - 9 and date(updated_at) >= current_date - 3", `{}`, scenario.Note},
		{"partial_partition", overwriting, "day >= current_date - 9 and date(updated_at) >= current_date - 3", `{"updates": true}`, scenario.Warning},
	} {
		gives(t, c.code, c.want, ruleCase{config: c.config, body: filteredBy(c.filter), with: withEvents + `, "needs": ` + c.needs})
	}
}
