package overwrite

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/scenario"
)

const (
	dynamic, static = "insert_overwrite", "insert_overwrite_static"
	daily           = "partition_by={'field': 'day'}"
	tokyo           = "date(sold_at, 'Asia/Tokyo')"
	threeDays       = "sold_at >= timestamp_sub(current_timestamp(), interval 3 day)"
	newLoads        = "loaded_at > (select max(loaded_at) from {{ this }})"
)

// sale is a merge whose column "day" is an expression.
type sale struct {
	adapter, to, config, day, filter string
	needs                            scenario.Needs
}

// proposed is the model after each candidate, with its white space collapsed.
func (c sale) proposed(t *testing.T) (models []string, err error) {
	t.Helper()
	s := scenario.Scenario{
		Version: 1, Adapter: c.adapter,
		Model: "{{ config(materialized='incremental', unique_key='id', " + c.config + ") }}\n" +
			"select id, " + c.day + " as day, loaded_at from {{ ref('sales') }}\n{% if is_incremental() %}\nwhere " + c.filter + " -- recent\n{% endif %}\n",
		Inputs: []scenario.Input{{Ref: "sales", Key: scenario.Names{"id"}, EventTime: "sold_at", LoadedAt: "loaded_at", Columns: []scenario.Column{
			{Name: "id", Type: "INT64"}, {Name: "sold_on", Type: "DATE"}, {Name: "sold_at", Type: "TIMESTAMP"}, {Name: "loaded_at", Type: "TIMESTAMP"},
		}}},
	}
	cache := new(analysis.Cache)
	all := panes.New(cache, s)
	at := slices.IndexFunc(all.Panes, func(pane *panes.Pane) bool { return pane.Strategy.ID == c.to })
	if at < 0 {
		t.Fatalf("no pane %s: %v", c.to, all.Err)
	}
	pane := all.Panes[at]
	candidates, err := Write(&draft.Subject{
		Cache: cache, Scenario: s, Model: analysis.Of(all.Model), Pane: pane.Scenario, To: pane.Model, Strategy: pane.Strategy, Inputs: s.Inputs, Needs: c.needs,
	})
	for _, candidate := range candidates {
		edited, ok := edit.Apply(s, candidate.Edits...)
		if !ok || !strings.Contains(edited.Model, "-- recent") {
			t.Fatalf("%v does not apply, or loses the comment:\n%s", candidate.Changes, edited.Model)
		}
		models = append(models, strings.Join(strings.Fields(edited.Model), " "))
	}
	return models, err
}

func TestTheFirstCandidate(t *testing.T) {
	late := func(days int) scenario.Needs { return scenario.Needs{LateDays: days} }
	none, updates := scenario.Needs{}, scenario.Needs{Updates: true}
	for name, c := range map[string]struct {
		sale
		want []string
	}{
		"whole partitions stay": {sale{"", dynamic, daily, "sold_on", "sold_on >= current_date - 3", late(2)}, []string{"where sold_on >= current_date - 3 --"}},
		"too few are widened":   {sale{"", dynamic, daily, "sold_on", "sold_on >= current_date - 3", late(4)}, []string{"sold_on >= date_sub(current_date(), interval 5 day)"}},
		"the partition's zone": {
			sale{"", dynamic, daily, tokyo, threeDays, none},
			[]string{tokyo + " >= date(timestamp_sub(current_timestamp(), interval 3 day), 'Asia/Tokyo')"},
		},
		"whole months": {
			sale{"", dynamic, "partition_by={'field': 'day', 'granularity': 'month'}", "sold_on", "sold_on >= current_date - 3", none},
			[]string{"sold_on >= date_trunc(current_date - 3, month)"},
		},
		"a watermark that prunes": {
			sale{"", dynamic, daily, "sold_on", "sold_on > (select max(day) from {{ this }})", late(2)},
			[]string{"sold_on >= date_sub(coalesce(_dbt_max_partition, date '1900-01-01'), interval 2 day)"},
		},
		"a filter on loads picks partitions": {
			sale{"", dynamic, daily, "sold_on", newLoads, none},
			[]string{"sold_on in ( select sold_on from {{ ref('sales') }} where " + newLoads + " )"},
		},
		"updates go by the load time": {
			sale{"spark", dynamic, "partition_by=['day']", "sold_on", "sold_on >= date_sub(current_date(), 1)", scenario.Needs{Updates: true, LateDays: 5}},
			[]string{"sold_on in ( select sold_on from {{ ref('sales') }} where loaded_at >= (select coalesce(max(loaded_at), timestamp '1900-01-01') from {{ this }}) )"},
		},
		"an event time shows no late row": {
			sale{"", dynamic, daily, "sold_on", threeDays, late(2)},
			[]string{"where loaded_at >= (select coalesce(max(loaded_at), timestamp '1900-01-01') from {{ this }}) or ( " + threeDays + " )"},
		},
		"NULLs are still selected": {sale{"", dynamic, daily, "sold_on", "(sold_on >= current_date - 1 or sold_on is null)", late(3)}, []string{"interval 4 day) or sold_on is null)"}},
		"updates of any age":       {sale{"", dynamic, daily, "sold_on", "sold_on >= current_date - 3", updates}, []string{"sold_on in ( select"}},
		"a short list": {
			sale{"", static, daily, tokyo, tokyo + " >= current_date('Asia/Tokyo') - 1", none},
			[]string{
				`{% set partitions_to_replace = [ "current_date('Asia/Tokyo')", "date_sub(current_date('Asia/Tokyo'), interval 1 day)" ] %} {{ config(`,
				"partitions=partitions_to_replace)", tokyo + " in ({{ partitions_to_replace | join(', ') }})",
			},
		},
		"a list is no narrower": {sale{"", static, daily, "sold_on", "sold_on >= current_date - 30", late(2)}, []string{"range(31)"}},
		"a list keeps a var":    {sale{"", static, daily, "sold_on", "sold_on >= current_date - {{ var('back', 7) }}", none}, []string{"range(var('back', 7) | int + 1)"}},
		"a list of timestamps": {
			sale{"", static, "partition_by={'field': 'day', 'data_type': 'timestamp'}", "sold_at", threeDays, none},
			[]string{`"timestamp(date_sub(current_date(), interval 3 day))" ]`, "timestamp_trunc(sold_at, day) in ("},
		},
		"a predicate": {
			sale{"databricks", "replace_where", "partition_by=['day']", "sold_on", newLoads, late(3)},
			[]string{`{% set replace_from = "date_sub(current_date(), 4)" %}`, `incremental_predicates=["day >= " ~ replace_from]`, "sold_on >= {{ replace_from }}"},
		},
		"the whole table": {sale{"snowflake", dynamic, "tags=[]", "sold_on", newLoads, none}, []string{"from {{ ref('sales') }} -- recent"}},
	} {
		models, err := c.proposed(t)
		for _, want := range c.want {
			if len(models) == 0 || !strings.Contains(models[0], want) {
				t.Errorf("%s: want %s first, got %q, %v", name, want, models, err)
			}
		}
	}
}

func TestWhatNoFilterMendsIsRefused(t *testing.T) {
	for name, c := range map[string]sale{
		"rows that move":   {"", dynamic, daily, "sold_on", newLoads, scenario.Needs{Moves: true}},
		"NULLs and a list": {"", static, daily, "coalesce(sold_on, date '2099-12-31')", "(sold_on >= current_date - 1 or sold_on is null)", scenario.Needs{}},
		"a list of ranges": {"", static, "partition_by={'field': 'day', 'data_type': 'int64', 'range': {'start': 0, 'end': 90, 'interval': 10}}", "id", newLoads, scenario.Needs{}},
	} {
		if models, err := c.proposed(t); len(models) > 0 || diag.CodeOf(err) != draft.CannotRewrite {
			t.Errorf("%s: got %q, %v", name, models, err)
		}
	}
}
