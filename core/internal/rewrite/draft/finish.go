package draft

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/template/python"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// VariableRemoved is the code of the change that takes out the Jinja which only the old filter read.
const VariableRemoved = "variable_removed"

// WindowKeys are the config keys that can spell a window.
func WindowKeys() []string { return []string{"partitions", "incremental_predicates", "predicates"} }

// Propose gives a writer's candidates finished, with those for a filter that must be written anew.
func (s *Subject) Propose(write Writer) ([]Candidate, error) {
	candidates, instead := write(s)
	if bare := s.toWriteAnew(); bare != nil {
		var more []Candidate
		more, instead = write(bare)
		candidates = append(candidates, s.takenFrom(bare, more)...)
	}
	return s.Finish(candidates, instead)
}

// Finish does what every rewrite needs: it takes out the Jinja that has become dead, and puts partition columns where they must be.
func (s *Subject) Finish(candidates []Candidate, instead error) ([]Candidate, error) {
	for i, c := range candidates {
		edited, ok := edit.Apply(s.Scenario, c.Edits...)
		if !ok {
			continue
		}
		c = s.withoutList(c)
		text, changes := s.tidied(edited, c)
		text, moves, err := s.partitionsLast(text)
		if err != nil {
			return nil, err
		}
		candidates[i] = s.keepingKeysRead(c, text)
		if text != edited.Model {
			candidates[i].Edits, candidates[i].Changes = s.Becomes(text), slices.Concat(candidates[i].Changes, changes, moves)
		}
	}
	return candidates, instead
}

// withoutList unsets a static list that the strategy does not read.
func (s *Subject) withoutList(c Candidate) Candidate {
	const key = "partitions"
	if s.Model.Behaviour().Effect != strategy.ReplacesListed || s.To.Behaviour().Effect == strategy.ReplacesListed || explains(c, key) {
		return c
	}
	c.Config = c.Config.With(key, nil)
	return c.With(Candidate{Changes: []Change{s.unsetting(key)}})
}

func (s *Subject) unsetting(key string) Change {
	return Change{Code: key, Key: key, Reason: messages.New("switch.unset", "key", key, "id", s.Strategy.ID)}
}

// keepingKeysRead holds on to a key that the strategy has no use for, but that the SELECT is made from.
func (s *Subject) keepingKeysRead(c Candidate, text string) Candidate {
	code := lex.Code(text)
	for i := range code {
		if !code.Is(i, "config") || !code.Is(i+1, ".") || !code.Is(i+3, "(") || len(code.StringArguments(i+3)) == 0 {
			continue
		}
		key := code.StringArguments(i + 3)[0]
		_, decided := c.Config.Get(key)
		if given := s.Model.Config.Setting(key); !decided && given.Has() && slices.Contains([]string{"unique_key", "merge_update_columns", "merge_exclude_columns"}, key) {
			c.Config = c.Config.With(key, python.ToJSON(given.Value))
		}
	}
	return c
}

// tidied first unsets the keys that spell the old window, so that their variables can go too.
func (s *Subject) tidied(edited scenario.Scenario, c Candidate) (text string, changes []Change) {
	bare := edited
	for _, key := range WindowKeys() {
		if !s.unsets(c, key) {
			continue
		}
		// What stays is unset with the rest of the config, or refused there.
		if unset, err := edit.Set(bare, scenario.Object{{Key: key}}); err == nil && unset.Scenario.Model != bare.Model {
			bare.Model = unset.Scenario.Model
			if !explains(c, key) {
				changes = append(changes, s.unsetting(key))
			}
		}
	}
	text, names := withoutDead(bare.Model, s.Scenario.Model)
	if text == bare.Model {
		return edited.Model, nil
	}
	if len(names) > 0 {
		changes = append(changes, Change{Code: VariableRemoved, Reason: messages.New("locate.dead", "names", strings.Join(names, ", "))})
	}
	return text, changes
}

func explains(c Candidate, key string) bool {
	return slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Key == key })
}

func (s *Subject) unsets(c Candidate, key string) bool {
	if value, set := c.Config.Get(key); set || explains(c, key) || !s.Model.Config.Setting(key).Has() {
		return set && value == nil
	}
	return key != "partitions" && s.Model.Behaviour().ReadsPredicates && !s.To.Behaviour().ReadsPredicates
}
