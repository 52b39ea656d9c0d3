package rewrite

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/advice/cost"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// write puts a candidate, and the pane's config, into the user's texts.
func (p *prover) write(candidate draft.Candidate) (scenario.Switched, error) {
	s, ok := edit.Apply(p.Scenario, candidate.Edits...)
	if !ok || p.KeepConfig && (s.Config != p.Scenario.Config || s.Macros != p.Scenario.Macros) {
		return scenario.Switched{}, draft.Cannot(messages.New("switch.outside_model"))
	}
	if s.Inputs = candidate.Inputs; s.Inputs == nil {
		s.Inputs = panes.WithEventTimes(p.Scenario.Inputs, p.pane.Scenario.Inputs)
	}
	wanted, changes := p.settings(s, candidate)
	if byHand := p.shown.ByHand; byHand != nil && slices.ContainsFunc(wanted, func(member scenario.Member) bool { return slices.Contains(byHand.Keys, member.Key) }) {
		return scenario.Switched{}, draft.Cannot(messages.New("probe.verbatim", "text", byHand.Message))
	}
	wanted, changes = append(wanted, candidate.Config...), append(changes, candidate.Changes...)
	set := edit.Set
	if p.KeepConfig {
		set = edit.SetInCalls
	}
	result, err := set(s, wanted)
	if err != nil {
		return scenario.Switched{}, err
	}
	for _, member := range wanted {
		if _, unwritten := result.Scenario.Override.Get(member.Key); unwritten {
			return scenario.Switched{}, draft.Cannot(messages.New("switch.unwritten", "key", member.Key))
		}
	}
	switched := scenario.Switched{Scenario: &result.Scenario, Patch: patchOf(p.Scenario, result.Scenario), Changes: []scenario.Change{}}
	if begin, written := wanted.Get("begin"); written && p.guessedBegin {
		switched.Begin, _ = begin.(string)
	}
	for _, change := range changes {
		switched.Changes = append(switched.Changes, scenario.Change{Code: change.Code, Reason: change.Reason.In(p.Language)})
	}
	return switched, nil
}

// settings are the keys of the pane's config that the candidate has left alone, and the reasons for those that it does not explain.
func (p *prover) settings(edited scenario.Scenario, candidate draft.Candidate) (wanted scenario.Object, changes []draft.Change) {
	for _, member := range p.paneConfig() {
		_, beaten := candidate.Config.Get(member.Key)
		if beaten || edit.ChangesInModel(p.Scenario.Model, edited.Model, member.Key) || edit.ChangesInYAML(p.Scenario.Config, edited.Config, member.Key) {
			continue
		}
		wanted = append(wanted, member)
		if !slices.ContainsFunc(candidate.Changes, func(change draft.Change) bool { return change.Key == member.Key }) {
			changes = append(changes, draft.Change{Code: member.Key, Reason: p.reasonFor(member)})
		}
	}
	return wanted, changes
}

// paneConfig is what makes the pane the model's own, less the keys that its strategy does not read.
func (p *prover) paneConfig() (set scenario.Object) {
	if p.Fix != "" {
		return nil
	}
	config := p.subject.Model.Config
	if set = panes.Settings(p.Scenario, p.pane.Scenario); p.pane.Own && config.Strategy == p.pane.Model.Config.Strategy {
		set = set.Without("incremental_strategy")
	}
	if p.pane.Strategy.Needs.Has(strategy.Batches) && (p.Begin != "" || p.guessedBegin) {
		set = set.With("begin", p.subject.Begin)
	}
	if p.pane.Own {
		return set
	}
	texts := edit.Read(p.Scenario, config)
	for _, key := range p.unread() {
		if _, decided := set.Get(key); !decided && config.Setting(key).IsSet && config.Setting(key).Has() && !texts.Replaces(key, nil) {
			set = set.With(key, nil)
		}
	}
	return set
}

// unread lists the keys that mean nothing under the pane's strategy. event_time is not one, as models downstream go by it.
func (p *prover) unread() (keys []string) {
	behaviour := p.pane.Model.Behaviour()
	if !p.pane.Strategy.Needs.Has(strategy.Batches) {
		keys = append(keys, "batch_size", "begin", "lookback", "concurrent_batches")
	}
	if !behaviour.ReadsKey && !p.pane.Strategy.Needs.Has(strategy.Key) {
		keys = append(keys, "unique_key")
	}
	if !behaviour.ReadsPredicates {
		keys = append(keys, "incremental_predicates", "predicates")
	}
	if behaviour.Effect != strategy.Merges {
		keys = append(keys, "merge_update_columns", "merge_exclude_columns")
	}
	return keys
}

func (p *prover) reasonFor(member scenario.Member) messages.Text {
	switch {
	case member.Value == nil:
		return messages.New("switch.unset", "key", member.Key, "id", p.To)
	case member.Key == "incremental_strategy" && !p.pane.Strategy.Refusal.IsZero():
		return messages.New("switch.strategy_as", "id", p.To, "name", member.Value)
	case member.Key == "incremental_strategy":
		return messages.New("switch.strategy", "name", member.Value)
	case member.Key == "begin" && p.guessedBegin:
		return messages.New("switch.begin_guessed", "begin", member.Value, "days", p.daysKept())
	case member.Key == "begin":
		return messages.New("switch.begin", "begin", member.Value)
	}
	return messages.New("switch.set", "key", member.Key, "value", spelled(member.Value), "id", p.To)
}

func (p *prover) daysKept() int {
	if days := p.Scenario.Scale.DaysKept; days != nil {
		return int(math.Ceil(*days))
	}
	return cost.DefaultDaysKept
}

// settleBegin takes the request's begin, or the model's, or else one that covers the days kept and the sample rows.
func (p *prover) settleBegin() {
	config := p.pane.Model.Config
	settings, _ := config.Object()
	value, _ := settings.Get("begin")
	planned, _ := value.(string)
	p.subject.Begin = cmp.Or(p.Begin, planned)
	if p.guessedBegin = p.Begin == "" && (planned == "" || p.pane.Assumes("begin")); !p.guessedBegin {
		return
	}
	begin := cmp.Or(config.BatchSize, moment.Day).Floor(moment.Day.Floor(p.subject.Model.Now.AddDate(0, 0, -p.daysKept())))
	if first, ok := isotime.Parse(planned); ok && first.Before(begin) {
		begin = first
	}
	p.subject.Begin = begin.Format(time.DateOnly)
}

func same(a, b scenario.Scenario) bool {
	return a.Model == b.Model && a.Config == b.Config && a.Macros == b.Macros && reflect.DeepEqual(a.Inputs, b.Inputs)
}

func spelled(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := plainjson.Marshal(value) // It is a value of a valid config.
	return strings.Join(strings.Fields(string(encoded)), " ")
}

func listed[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, ", ")
}
