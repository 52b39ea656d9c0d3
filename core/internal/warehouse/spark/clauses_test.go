package spark_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

func TestAProjectPutsItsOwnCreateTogetherFromTheClauses(t *testing.T) {
	plan := core.Plan(scenario.Scenario{
		Adapter:  "spark",
		Existing: &scenario.Existing{Kind: "none"},
		Model:    "{{ config(materialized='incremental', file_format='delta', partition_by='day', location_root='/lake') }} select 1 as day",
		Macros: `{% macro spark__create_table_as(temporary, relation, code, language='sql') %}
			create table {{ relation }} /* {{ config.get('file_format', validator=validation.any[basestring]) }} */ {{ file_format_clause() }}
			{{ options_clause() }} {{ partition_cols(label='partitioned by') }} {{ clustered_cols(label='clustered by') }} {{ location_clause() }}
			{{ comment_clause() }} as {{ code }}{% endmacro %}`,
	}, core.Options{})
	if plan.Error != nil {
		t.Fatal(plan.Error)
	}
	const want = "create table analytics.my_model /* delta */ using delta partitioned by (day) location '/lake/my_model' as select 1 as day"
	if got := strings.Join(strings.Fields(plan.Steps[len(plan.Steps)-1].SQL), " "); got != want {
		t.Errorf("got %s", got)
	}
}
