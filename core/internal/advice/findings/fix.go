package findings

import (
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Texts tells which of the user's config values their Jinja works out.
func (u *User) Texts() *edit.Texts {
	if u.texts == nil {
		u.texts = edit.Read(u.Scenario, u.Model.Config)
	}
	return u.texts
}

// removal is offered only under the model's own strategy, which may well need a key that another ignores.
func (s *Subject) removal(key string) *Fix {
	if !s.Own || s.User.mayRunOtherwise() {
		return nil
	}
	return s.User.removal(key)
}

// mayRunOtherwise reports whether another target may run the model under another strategy. Jinja may pick that or ask for the
// target, and a model with a path is a project's, which may be a package or have warehouses whose defaults differ.
func (u *User) mayRunOtherwise() bool {
	asksTarget := func(text string) bool {
		tokens := lex.Code(text)
		for i := range tokens {
			if tokens.Is(i, "target") && (tokens.Is(i+2, "type") || tokens.Is(i+2, "name") || tokens.Is(i+1, "[")) {
				return true
			}
		}
		return false
	}
	return u.Scenario.Path != "" || u.Texts().Computed("incremental_strategy") || asksTarget(u.Scenario.Model) || asksTarget(u.Scenario.Config)
}

func (u *User) removal(key string) *Fix {
	return u.setting(messages.New("finding.fix_remove", "key", key), scenario.Object{{Key: key}})
}

// setting is the fix that writes config keys, where nil unsets one. It is nil when no edit of the texts can.
// Each try parses the model, so the panes share the result.
func (u *User) setting(title messages.Text, wanted scenario.Object) *Fix {
	return u.once(title.String(), func() []Finding {
		if slices.ContainsFunc(wanted, func(m scenario.Member) bool {
			// A key that goes while another is set is being moved, and only today's value would arrive.
			moved := m.Value == nil && len(wanted) > 1
			return u.Texts().Replaces(m.Key, m.Value) || moved && u.Texts().Computed(m.Key)
		}) {
			return []Finding{{Fix: &Fix{Title: title}}}
		}
		result, err := edit.Set(u.Scenario, wanted)
		same := len(u.Scenario.Override)+len(result.Scenario.Override) == 0 || reflect.DeepEqual(u.Scenario.Override, result.Scenario.Override)
		if err != nil || !same || len(result.Edits) == 0 {
			return []Finding{{}}
		}
		return []Finding{{Fix: &Fix{Title: title, Edits: result.Edits}}}
	})[0].Fix
}

// edited parses the user's model as some edits would leave it. It is nil when dbt would refuse that.
func (u *User) edited(edits []edit.Edit) *dbt.Model {
	s, applies := edit.Apply(u.Scenario, edits...)
	if !applies {
		return nil
	}
	s.Placeholders = true
	project, err := dbt.Load(s, u.Model.Memory())
	if err != nil {
		return nil
	}
	model, err := project.Parse(s, u.Model.Adapter)
	if err != nil {
		return nil
	}
	return model
}
