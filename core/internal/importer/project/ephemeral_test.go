package project

import (
	"fmt"
	"testing"
)

func TestEphemeralModelsComeAlongWithWhatTheyNeed(t *testing.T) {
	p := open(t, inMemory(
		projectFile, "name: p\nvars: {floor: 7, unused: 1}\nmodels:\n  p:\n    staging: {+materialized: ephemeral, +meta: {unit: 100}}\n  tools:\n    +materialized: ephemeral\n",
		"models/top.sql", "{{ config(materialized='incremental') }} select id from {{ ref('near') }} join {{ ref('packaged') }} using (id)",
		"models/staging/near.sql", "select id from {{ ref('far') }} where {{ above(var('floor')) }} * {{ config.get('meta').unit }}",
		"models/staging/far.sql", "select id from {{ source('shop', 'orders') }}",
		"models/staging/other.sql", "select 1",
		"models/schema.yml", "sources: [{name: shop, schema: landing, tables: [{name: orders}]}]\nmodels: [{name: far, config: {alias: distant}}]",
		"macros/above.sql", "{% macro above(n) %}id > {{ n }}{% endmacro %}",
		"dbt_packages/tools/dbt_project.yml", "name: tools\nvars: {tools: {step: 3}}",
		"dbt_packages/tools/models/packaged.sql", "{{ config(materialized='view') }}select {{ stepped() }} as id\n",
		"dbt_packages/tools/macros/m.sql", "{% macro stepped() %}{{ var('step') }}{% endmacro %}",
	), ".")
	s, _ := imported(t, p, "top")
	expect(t, sent(t, p, s), "with __dbt__cte__distant as (\n", "`landing`.`orders`", "from __dbt__cte__distant where id > 7 * 100", "select 3 as id", "!ephemeral_input")
	expect(t, fmt.Sprint(s), "models/staging/far.sql", "!other", "!unused")
}

func TestACycleOfEphemeralModelsImportsAndIsRefused(t *testing.T) {
	const config = "{{ config(materialized='ephemeral') }}"
	p := open(t, inMemory("models/top.sql", "from {{ ref('a') }}", "models/a.sql", config+"{{ ref('b') }}", "models/b.sql", config+"{{ ref('a') }}"), ".")
	s, _ := imported(t, p, "top")
	_, _, err := p.parse(s)
	expect(t, fmt.Sprint(err), "a → b → a")
}
