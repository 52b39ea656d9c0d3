package main

import (
	"strings"
	"testing"
)

func TestProjectFlag(t *testing.T) {
	t.Chdir("../../internal/importer/project/testdata")
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"plan --project ferries crossings", exitOK, "merge into `harbour-data`.`marts`.`crossings`"},
		{"compile ferries/models/marts/crossings.sql --project ferries/", exitOK, "`tickets_2025`"},
		{"export --project ferries/dbt_project.yml berths.v2", exitOK, "berths_v2"},
		{"compile --project ferries berths.v1", exitOK, "with __dbt__cte__recent_sailings as ("},
		{"plan --project artifacts/manifest.json crossings", exitRefused, "models/marts/crossings.sql:8:"},
		{"plan --project ferries crosings", exitUsage, "The nearest: crossings"},
		{"plan --project ferries", exitUsage, "berths.v1, berths.v2, crossings, levels"},
		{"plan --format json --project ferries/models m", exitUsage, `"invalid_project"`},
		{"plan --project nowhere m", exitUsage, "nowhere"},
	} {
		if status, out, errors := invoke(c.line, ""); status != c.status || !strings.Contains(out+errors, c.says) {
			t.Errorf("%s: status %d\n%s%s", c.line, status, out, errors)
		}
	}
	if status, link, _ := invoke("link --project ferries crossings", ""); status != exitOK || len(link) > 2000 {
		t.Errorf("status %d, and a link of %d characters", status, len(link))
	}
}
