package main

import (
	"strings"
	"testing"
)

func TestSwitchEditsAnUpstreamsYAMLInPlace(t *testing.T) {
	const (
		models = "# Staging\nversion: 2\n\nmodels:\n  - name: raw_pages # not this one\n    config:\n      tags: [a]\n\n" +
			"  - name: raw_visits\n    description: 訪問\n    config:\n<>      # hourly\n      tags: [b]\n    columns:\n      - name: visit_id\n"
		sources = "version: 2\r\nsources:\r\n  - name: app\r\n    tables:\r\n      - name: visits\r\n  - name: web # the site\r\n    tables:\r\n" +
			"      - name: pages\r\n      - name: visits\r\n<>        description: One row a visit\r\n"
	)
	for name, c := range map[string]struct{ input, yaml, added string }{
		"a model among others": {"ref('raw_visits')", models, "      event_time: visited_at\n"},
		"a source's table":     {"source('web', 'visits')", sources, "        config:\r\n          event_time: visited_at\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			const other = "version: 2\nmodels:\n  - name: visits\n"
			saveAll(t, map[string]string{
				"dbt_project.yml":           "name: site\n",
				"models/a.yml":              other,
				"models/visits.sql":         strings.Replace(visitsModel, "ref('raw_visits')", c.input, 1),
				"models/staging/schema.yml": strings.Replace(c.yaml, "<>", "", 1),
				"models/raw_visits.sql":     "select 1 as visit_id, current_timestamp() as visited_at, 2 as pages\n",
			})
			status, out, errors := invoke("switch --to microbatch --adapter bigquery --project . visits", "")
			if status != exitOK {
				t.Fatalf("status %d: %s%s", status, out, errors)
			}
			gitApply(t, out)
			if got := savedText("models/staging/schema.yml"); got != strings.Replace(c.yaml, "<>", c.added, 1) || savedText("models/a.yml") != other || exists("models/raw_visits.yml") {
				t.Errorf("patched to %q by\n%s", got, out)
			}
		})
	}
}
