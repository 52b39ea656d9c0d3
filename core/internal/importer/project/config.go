package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

var (
	// addedKeys add up from one layer of config to the next, and mergedKeys are updated entry by entry.
	addedKeys  = []string{dbt.PreHook, dbt.PostHook, "tags", "packages"}
	mergedKeys = []string{"meta", "quoting", "column_types", "docs", "contract", "grants"}
)

func isHook(key string) bool { return key == dbt.PreHook || key == dbt.PostHook }

// configKey is a key's one spelling. An adapter's own words for database and schema count as those.
func (p *Project) configKey(key string) string {
	switch {
	case key == "pre-hook", key == "post-hook":
		return strings.ReplaceAll(key, "-", "_")
	case p.warehouse().Traits().RelationAliases[key] != "":
		return p.warehouse().Traits().RelationAliases[key]
	}
	return key
}

func (p *Project) warehouse() warehouse.Warehouse {
	found, _ := warehouse.Find(p.adapter) // setAdapter has checked it.
	return found
}

// merge lays one layer of config over another, as dbt does.
func (p *Project) merge(base, layer scenario.Object) scenario.Object {
	for _, member := range layer {
		key, value := p.configKey(member.Key), member.Value
		update, isObject := value.(scenario.Object)
		switch {
		case slices.Contains(addedKeys, key):
			value = append(listOf(get(base, key)), listOf(value)...)
		case slices.Contains(mergedKeys, key) && isObject:
			value = updated(object(base, key), update, key == "grants")
		}
		base = base.With(key, value)
	}
	return base
}

// updated sets entries. Among grants, a key with a plus extends the list that is there.
func updated(old, update scenario.Object, grants bool) scenario.Object {
	merged := append(scenario.Object{}, old...)
	for _, entry := range update {
		if name, extends := strings.CutPrefix(entry.Key, "+"); extends && grants {
			entry = scenario.Member{Key: name, Value: append(listOf(get(merged, name)), listOf(entry.Value)...)}
		}
		merged = merged.With(entry.Key, entry.Value)
	}
	return merged
}

// inherited walks a section of dbt_project.yml down a node's fully qualified name.
func (p *Project) inherited(owner, section string, fqn []string) scenario.Object {
	var config, vars scenario.Object
	level := object(p.packages[owner].file, section)
	// dbt renders a package's file with no vars at all.
	if owner == p.Name {
		vars = p.projectVars
	}
	for i := 0; level != nil; i++ {
		var layer scenario.Object
		for _, member := range level {
			key, marked := strings.CutPrefix(member.Key, "+")
			// Without a plus, a mapping is a folder. So is a key with nothing under it, for all that dbt makes of it.
			if _, isObject := member.Value.(scenario.Object); marked || !isObject && member.Value != nil {
				key = p.configKey(strings.TrimSpace(key))
				layer = append(layer, scenario.Member{Key: key, Value: p.withoutVars(key, member.Value, vars)})
			}
		}
		if config = p.merge(config, layer); i == len(fqn) {
			break
		}
		level = object(level, fqn[i])
	}
	return config
}

// withoutVars settles a value of dbt_project.yml that calls var(): that file cannot see its own vars, and a scenario's config can.
func (p *Project) withoutVars(key string, value any, vars scenario.Object) any {
	if isHook(key) || !hasJinja(value) || !strings.Contains(spellJSON(value), "var") {
		return value
	}
	if used := scan(stringsIn(value)...); len(used.vars) > 0 {
		value, _ = p.render(value, vars)
	}
	return value
}

// render evaluates the Jinja in a YAML value. If it cannot, as for want of an environment variable, it gives the value back.
func (p *Project) render(value any, vars scenario.Object) (any, bool) {
	if !hasJinja(value) {
		return value, true
	}
	model, done, err := p.parse(scenario.Scenario{Config: spellYAML(scenario.Object{{Key: "value", Value: value}}), Vars: vars, Target: p.target})
	defer done()
	if err != nil {
		return value, false
	}
	config, _ := model.Config.Object()
	return get(config, "value"), true
}

// parse lends the model one of the project's caches, each of which serves one caller at a time, until done is called.
func (p *Project) parse(s scenario.Scenario) (model *dbt.Model, done func(), err error) {
	cache, _ := p.caches.Get().(*analysis.Cache)
	if cache == nil {
		cache = new(analysis.Cache)
	}
	s.Adapter, s.Env, s.Profile = p.adapter, p.env, p.profile
	model, err = cache.Parse(s)
	return model, func() { p.caches.Put(cache) }, err
}

// parseLeniently carries on past what the project cannot tell, such as an environment variable.
func (p *Project) parseLeniently(s scenario.Scenario) (model *dbt.Model, done func(), err error) {
	s.Placeholders = true
	return p.parse(s)
}

// configOf is a node's config in force. If the node does not parse, that is without its own config() calls.
func (p *Project) configOf(n *node) scenario.Object {
	if p.fromManifest {
		return n.config
	}
	return n.examined().config
}

// impose overrides the keys that a package's model sets for itself and the root project sets too.
func (p *Project) impose(s *scenario.Scenario, n *node) {
	model, done, err := p.parseLeniently(*s)
	defer done()
	if err != nil {
		return
	}
	_, layers := model.Config.Object()
	for _, member := range n.imposed {
		if layers[member.Key] == "model" && !slices.Contains(addedKeys, member.Key) && !slices.Contains(mergedKeys, member.Key) {
			value, _ := p.render(member.Value, nil)
			s.Override = s.Override.With(member.Key, value)
		}
	}
}

func disabled(config scenario.Object) bool {
	enabled, isBool := get(config, "enabled").(bool)
	return isBool && !enabled
}

func isEphemeral(config scenario.Object) bool { return text(config, "materialized") == "ephemeral" }

func contracted(config scenario.Object) bool {
	enforced, _ := get(object(config, "contract"), "enforced").(bool)
	return enforced
}
