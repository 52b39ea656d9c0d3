package dbt

import (
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// Stale is a key to which config() gives another value in a run than while dbt parses, which is the one that counts.
type Stale struct {
	Key   string
	Place diag.Place
	// Parsed and AtRun spell the values, and are "" where no call sets the key.
	Parsed, AtRun string
}

// StaleConfig renders the model for its run, and lists the keys whose config() calls would have set something else.
func (m *Model) StaleConfig(connection Connection) (stale []Stale) {
	c := m.newContext(&Build{run: m.newRun(connection)})
	c.collects = true
	if _, err := c.renderAfresh(); err != nil {
		return nil
	}
	var seen []string
	for _, s := range slices.Concat(c.settings, m.called) {
		key := m.calledKey(s)
		if slices.Contains(seen, key) {
			continue
		}
		seen = append(seen, key)
		if parsed, atRun := m.spellCalls(m.called, key), m.spellCalls(c.settings, key); parsed != atRun {
			// Of several calls, the later one is the likelier to be in a branch.
			for _, later := range slices.Concat(m.called, c.settings) {
				if m.calledKey(later) == key {
					s = later
				}
			}
			stale = append(stale, Stale{key, s.place, parsed, atRun})
		}
	}
	return stale
}

func (m *Model) calledKey(s setting) string {
	switch s.key {
	case "pre-hook":
		return PreHook
	case "post-hook":
		return PostHook
	}
	return m.configKey(s.key)
}

// spellCalls spells what some calls leave a key with.
func (m *Model) spellCalls(calls []setting, key string) (spelled string) {
	for _, s := range calls {
		if m.calledKey(s) != key {
			continue
		}
		if !hasWord(listKeys, key) {
			spelled = ""
		}
		if text, err := jinja.Str(new(jinja.Thread), s.value); err == nil && (jinja.Truth(s.value) || s.value == jinja.False) {
			spelled += text
		}
	}
	return spelled
}
