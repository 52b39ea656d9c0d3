package project

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// envCall matches each use of env_var, with the variable's name if that is a literal. In YAML, quotes may be escaped or doubled.
var envCall = lazy.Regexp(`\benv_var\b(?:\s*\(\s*[\\'"]+([^\\'"]+)[\\'"]+\s*[,)])?`)

// addSurroundings gives a finished scenario what it may read of the profile and the environment, and nothing else of them.
func (p *Project) addSurroundings(s *scenario.Scenario) (notes []messages.Text) {
	if len(p.profile)+len(p.unknownKeys)+len(p.env) == 0 {
		return nil
	}
	var whole scenario.Object
	_ = json.Unmarshal([]byte(spellJSON(s)), &whole) // It is the encoder's own output.
	texts := stringsIn(whole)
	used := scan(texts...)
	readsTarget, inStatements := slices.Contains(used.macros, qualified{name: "target"}), strings.Fields(p.warehouse().Traits().StatementSettings)
	s.Profile = only(p.profile, func(key string) bool {
		isAttribute := func(q qualified) bool { return q.owner != "" && q.name == key }
		return slices.Contains(inStatements, key) || readsTarget && (slices.Contains(used.literals, key) || slices.ContainsFunc(used.macros, isAttribute))
	})
	for _, key := range slices.Compact(slices.Sorted(slices.Values(p.unknownKeys))) {
		if _, held := s.Profile.Get(key); held || slices.Contains(used.macros, qualified{"target", key}) {
			notes = append(notes, messages.New("profile.attribute", "key", key))
		}
	}
	if len(p.env) > 0 {
		s.Env = p.envRead(*s, texts, used.literals)
	}
	return notes
}

// envNames has "" for a name that is computed.
func envNames(texts []string) (names []string) {
	for _, text := range texts {
		for _, call := range envCall().FindAllStringSubmatch(text, -1) {
			names = append(names, call[1])
		}
	}
	return names
}

// Environment names the variables that are set, and that one of the project's scenarios may rest on.
func (p *Project) Environment(s scenario.Scenario) []string {
	return keysOf(only(p.env, func(name string) bool { _, held := s.Env.Get(name); return held || slices.Contains(p.envNamed, name) }))
}

func (p *Project) envRead(s scenario.Scenario, texts, literals []string) scenario.Object {
	named := envNames(texts)
	if !slices.Contains(named, "") {
		return only(p.env, func(name string) bool { return slices.Contains(named, name) })
	}
	// Some name is computed, which only rendering can follow.
	reads := p.readsOf(s)
	return only(p.env, func(name string) bool {
		return slices.Contains(named, name) || slices.Contains(literals, name) || reads.Env.Key(name).Taken
	})
}

// readsOf renders a first run and an incremental one, as far as each goes.
func (p *Project) readsOf(s scenario.Scenario) dbt.Reads {
	reads := dbt.NewReads()
	s.Env, s.Placeholders = p.env, true
	loaded, err := dbt.Load(s, new(analysis.Cache))
	if err != nil {
		return reads
	}
	loaded.Reads, loaded.AssumesOwnMacros = reads, true
	if model, err := loaded.Parse(s, p.warehouse()); err == nil {
		_, _ = standin.FirstRun(model)
		_, _ = model.CompileWhole(standin.New(model))
	}
	return reads
}

func only(o scenario.Object, wanted func(key string) bool) (kept scenario.Object) {
	for _, member := range o {
		if wanted(member.Key) {
			kept = append(kept, member)
		}
	}
	return kept
}
