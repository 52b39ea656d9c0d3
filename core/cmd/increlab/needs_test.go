package main

import (
	"strings"
	"testing"
)

func TestNeedsCanBeGivenForAModelsFile(t *testing.T) {
	saveAll(t, map[string]string{"visits.sql": visitsModel})
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"switch --to insert_overwrite", exitOK, "This gives up “A row changes its day”"},
		{"switch --to append --needs updates", exitRefused, "cannot_rewrite"},
		{"probe --needs late_days=2,reruns", exitOK, ""},
		{"probe --needs late_days=9", exitRefused, ""},
		{"probe --needs late_days=-1", exitUsage, "late_days"},
		{"probe --needs update", exitUsage, `cannot read "update"`},
		{"switch --to merge --needs late_days=soon", exitUsage, "late_days=soon"},
	} {
		if status, _, errors := invoke(c.line+" visits.sql", ""); status != c.status || !strings.Contains(errors, c.says) {
			t.Errorf("%s: status %d: %s", c.line, status, errors)
		}
	}
}
