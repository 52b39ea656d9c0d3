//go:build cgo

package main

import (
	"strings"
	"testing"
)

func TestAnExportedProbeIsOfTheModelsOwnStrategyUnlessPanesAreNamed(t *testing.T) {
	inProject(t)
	writeFile(t, "visits.sql", `{{ config(materialized='incremental', unique_key='id') }}
select id, seen_at from {{ ref('raw_visits') }}
{% if is_incremental() %} where seen_at > (select max(seen_at) from {{ this }}) {% endif %}`)
	if own := output(t, "export visits.sql --show probe", ""); !strings.Contains(own, "Rows of raw_visits") || strings.Contains(own, "microbatch") {
		t.Errorf("with no panes:\n%s", own)
	}
	if other := output(t, "export visits.sql --show probe --panes append --bare", ""); !strings.Contains(other, "| append") || strings.Contains(other, "merge") {
		t.Errorf("with another pane:\n%s", other)
	}
}

func TestAnExportThatFailsTellsOfNoLink(t *testing.T) {
	inProject(t)
	for line, tells := range map[string]bool{"export sound.json": true, "export sound.json --statement upsert": false} {
		if _, _, errors := invoke(line, ""); strings.Contains(errors, "has the link") != tells {
			t.Errorf("%s says %q", line, errors)
		}
	}
}
