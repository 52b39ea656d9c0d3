package findings_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

// warned lists a model's warnings, and the model after each fix.
func warned(adapter, model string) (codes, fixed string) {
	s := scenario.Scenario{Adapter: adapter, Model: model}
	checked := core.Check(s, core.Options{})
	if checked.Error != nil {
		return checked.Error.Code, ""
	}
	for _, f := range checked.Findings {
		if f.Severity == scenario.Warning {
			if codes += f.Code + " "; f.Fix != nil {
				fixed += afterFix(s, f.Fix).Model
			}
		}
	}
	return strings.TrimSpace(codes), fixed
}

func TestOtherWarehouses(t *testing.T) {
	const (
		overwrite = "incremental_strategy='insert_overwrite'"
		replace   = "incremental_strategy='replace_where', incremental_predicates=['day >= current_date - 3']"
		batches   = "incremental_strategy='microbatch', event_time='ts', batch_size='day', begin='2025-06-01'"
		hoursBack = "ts >= current_timestamp - interval '36' hour"
	)
	for _, c := range []struct{ adapter, config, filter, want, fixed string }{
		{"snowflake", overwrite, "ts >= dateadd(day, -3, current_timestamp())", "overwrite_drops_history", ""},
		{"snowflake", "unique_key='id'", "v:a.b::int = 1 and ts >= dateadd('day', -3, current_date) qualify row_number() over (partition by id order by ts) = 1", "", ""},
		{"snowflake", "", "ts::date >= current_date - 3 // again", "append_window_overlaps", ""},
		{"redshift", "", "ts >= dateadd(day, -3, getdate())", "append_window_overlaps", ""},
		{"duckdb", "", "ts >= now() - interval 3 days", "append_window_overlaps", ""},
		{"spark", overwrite, "ts >= date_sub(current_date(), 3)", "overwrite_drops_history", ""},
		{"spark", overwrite + ", partition_by=['day']", "ts >= date_sub(current_timestamp(), 3)", "", ""},
		{"spark", overwrite + ", partition_by=['day', 'region']", "ts >= current_timestamp() - interval 36 hours", "partial_partition", "date_trunc('day', current_timestamp() - "},
		{"spark", overwrite + ", partition_by=['day', 'hour']", "ts >= date_trunc('hour', current_timestamp())", "", ""},
		{"databricks", overwrite + ", partition_by='day'", hoursBack, "partial_partition", "date_trunc('day', "},
		{"databricks", replace, "cast(ts as date) >= current_date - 3", "", ""},
		{"databricks", replace, "cast(ts as date) >= current_date - 1", "static_list_mismatch", ""},
		{"athena", overwrite + ", partitioned_by=['day']", hoursBack, "partial_partition", "date_trunc('day', "},
		{"athena", overwrite + ", partitioned_by=['day']", "ts >= date_add('day', -3, current_date)", "", ""},
	} {
		got, fixed := warned(c.adapter, "{{ config(materialized='incremental', "+c.config+") }} select id, ts, region, hour, cast(ts as date) as day "+
			"from {{ ref('events') }} {% if is_incremental() %} where "+c.filter+"\n{% endif %}")
		if got != c.want || !strings.Contains(fixed, c.fixed) {
			t.Errorf("%+v: got %q, fixed as %s", c, got, fixed)
		}
	}
	for _, adapter := range []string{"snowflake", "redshift", "databricks", "duckdb"} {
		if got, _ := warned(adapter, "{{ config(materialized='incremental', "+batches+") }} select id, ts from {{ ref('events') }}"); got != "" {
			t.Errorf("batches on %s: %s", adapter, got)
		}
	}
}

func TestConfigInDoubt(t *testing.T) {
	const (
		config = "{{ config(materialized='incremental') }}"
		from   = " from {{ ref('e') }} {% if is_incremental() %} where day >= current_date - 3 {% endif %}"
		body   = " select id, day" + from
	)
	for model, warns := range map[string]bool{
		config + body: true,
		config + " select {{ cents('a') }} as a" + from:                                  true,
		config + body + " {% if var('x') %} and id > 0 {% endif %}":                      true,
		config + "{{ house_style() }}" + body:                                            false,
		config + "{# select #}{% do acme.defaults() %}" + body:                           false,
		config + body + "{{ my_config() }}":                                              false,
		config + "{% if var('x') == 1 %}{{ config(unique_key='id') }}{% endif %}" + body: false,
	} {
		if got, _ := warned("", model); (got != "") != warns {
			t.Errorf("%s: got %q", model, got)
		}
	}
}
