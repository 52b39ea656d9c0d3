package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// User is the user's own scenario and model, and whatever the panes of one comparison can share.
type User struct {
	Scenario scenario.Scenario
	// Model is parsed with placeholders.
	Model *dbt.Model

	ignored map[string]bool
	shared  []shared
	texts   *edit.Texts
}

// Subject is the model under one strategy.
type Subject struct {
	User *User
	// Own says that Model has the user's own config, and not a pane's variation of it.
	Own   bool
	Model *analysis.Model
	// Outcome is the scenario's run, which may be a first run or a full refresh.
	Outcome   dbt.Outcome
	Behaviour strategy.Behaviour

	warehouse warehouse.Warehouse
	filter    *filter
	later     *dbt.Outcome
}

// Subject describes a pane's model, which was parsed with a warehouse of the registry.
func (u *User) Subject(model *analysis.Model, outcome dbt.Outcome, own bool) *Subject {
	s := &Subject{User: u, Own: own, Model: model, Outcome: outcome, warehouse: model.Adapter.(warehouse.Warehouse)}
	if !s.Unknown("incremental_strategy") && s.increments() {
		s.Behaviour = model.Behaviour()
	}
	return s
}

// increments reports whether any run of the model is incremental.
func (s *Subject) increments() bool {
	config := s.Model.Config
	return config.Materialized == "incremental" && config.Enabled && !config.FullRefresh.True()
}

// Unknown reports whether any of the config keys holds a placeholder, was left out for holding one,
// or is unset and may be among the keys of a config(**unknown).
func (s *Subject) Unknown(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, unknown := s.Model.Doubts.Config.Get(key)
		return unknown || !s.Model.Config.Setting(key).IsSet && s.assumes(func(a dbt.Assumption) bool {
			return a.Code == "unknown_config" && diag.HasPlaceholder(a.Name)
		})
	})
}

// reads reports whether the user's Jinja read a config key, in the SELECT of either run or in anything that this run rendered.
func (s *Subject) reads(key string) bool {
	return s.Model.Consulted.Key(key) || s.Model.First().Consulted.Key(key) || s.Model.Incremental().Consulted.Key(key)
}

// guessed reports whether a rendering took a branch on a guess, so that dbt's SELECT may differ from ours.
func (s *Subject) guessed() bool {
	return s.assumes(isGuess)
}

func (s *Subject) assumes(matches func(dbt.Assumption) bool) bool {
	return slices.ContainsFunc(s.Model.Doubts.Assumed, matches) || slices.ContainsFunc(s.User.Model.Doubts.Assumed, matches)
}

// once works out findings that are the same on every pane.
func (u *User) once(id string, find func() []Finding) []Finding {
	return u.onceFor(topic{id: id}, find)
}

// onceFor is once for the panes that agree on a topic. A map would read both SELECTs to hash them, where most panes have the very same strings.
func (u *User) onceFor(asked topic, find func() []Finding) []Finding {
	for _, known := range u.shared {
		if known.topic == asked {
			return known.found
		}
	}
	found := find()
	u.shared = append(u.shared, shared{asked, found})
	return found
}

type topic struct{ id, warehouse, first, incremental string }

type shared struct {
	topic
	found []Finding
}
