package main

import (
	"strings"
	"testing"
)

func TestAPlaceInAnEphemeralModelNamesItsFile(t *testing.T) {
	const broken = "{{ config(materialized='ephemeral') }}\nselect {{ 1 / 0 if execute }} as id"
	const top = "{{ config(materialized='incremental', unique_key='id') }} select id from {{ ref('staged') }}"
	withProject(t, "models/staged.sql", broken, "models/top.sql", top,
		"s.json", "{\"model\": \"{{ ref('b') }}\", \"inputs\": [{\"ref\": \"a\"},\n{\"ref\": \"b\",\n\"model\": \"\\n{% if %}\"}]}")
	for line, want := range map[string]string{
		"plan --project . top":                "models/staged.sql:2:",
		"check --project . top":               "models/staged.sql:2:",
		"check --project .":                   "models/staged.sql:2:",
		"check --format json --project . top": `"errors":[{"path":"models/staged.sql"`,
		"plan s.json":                         "inputs.b:2:",
		"check s.json":                        "s.json:3:",
	} {
		if status, out, errors := invoke(line, ""); status == exitOK || strings.Count(out+errors, want) != 1 {
			t.Errorf("%s: status %d\n%s%s", line, status, out, errors)
		}
	}
}
