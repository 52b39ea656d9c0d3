package screen

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

func respondEdit(request worker.EditRequest, language messages.Language) worker.EditAnswer {
	s := request.Scenario
	failure := s.Validate(language)
	if failure == nil {
		failure = scenario.Scenario{Override: request.Set}.Validate(language)
	}
	if failure == nil && request.Pane != "" {
		s, request.Set, failure = adopt(s, request, language)
	}
	if failure != nil {
		return worker.EditAnswer{Error: failure}
	}
	result, err := edit.Set(s, request.Set)
	answer := worker.EditAnswer{Scenario: result.Scenario, Error: report.Error(err, language)}
	for _, member := range request.Set {
		if _, stays := result.Scenario.Override.Get(member.Key); stays {
			answer.Overridden = append(answer.Overridden, member.Key)
		}
	}
	return answer
}

func misused(problem messages.Text, language messages.Language) *scenario.Error {
	return &scenario.Error{Code: diag.Usage, Message: problem.In(language)}
}

// adopt takes a pane's assumption into s if it lies outside the config, and else gives the config key to write.
func adopt(s scenario.Scenario, request worker.EditRequest, language messages.Language) (scenario.Scenario, scenario.Object, *scenario.Error) {
	comparison := report.Compare(new(analysis.Cache), s, language)
	at := slices.IndexFunc(comparison.Panes, func(pane scenario.Pane) bool { return pane.ID == request.Pane })
	switch {
	case at < 0 && comparison.Error != nil:
		return s, nil, comparison.Error
	case at < 0 || request.Assumption == nil:
		return s, nil, misused(messages.New("supply.bad_request"), language)
	}
	pane, only := comparison.Panes[at], request.Assumption
	set, failure := settingsOf(s, pane, request, language)
	if failure != nil {
		return s, nil, failure
	}
	for i := range set {
		set[i].Value = withoutCopying(set[i].Value, comparison.Config)
	}
	if only.Code == "input_event_time" {
		s.Inputs = panes.WithEventTimes(s.Inputs, pane.Scenario.Inputs)
	}
	if only.Code == "partitions_found" {
		s.Answers = report.Compare(new(analysis.Cache), pane.Scenario, language).Bind(pane.Scenario.Answers)
	}
	return s, set, nil
}

// settingsOf lists the config keys that a request takes from a pane. A begin is the user's, and never the pane's guess.
func settingsOf(s scenario.Scenario, pane scenario.Pane, request worker.EditRequest, language messages.Language) (scenario.Object, *scenario.Error) {
	key := request.Assumption.Key
	set := slices.DeleteFunc(panes.Settings(s, pane.Scenario), func(member scenario.Member) bool { return member.Key != key })
	if pane.ByHand != nil && slices.Contains(pane.ByHand.Keys, key) {
		return nil, &scenario.Error{Code: diag.Unsupported, Message: pane.ByHand.Message}
	}
	if _, guessed := set.Get("begin"); guessed {
		begin := strings.TrimSpace(request.Begin)
		if _, valid := isotime.Parse(begin); !valid {
			return nil, misused(messages.New("supply.needs_begin"), language)
		}
		set = set.With("begin", begin)
	}
	return set, nil
}

// withoutCopying leaves copy_partitions as the model has it: that is a pane's strategy, and not part of an assumption.
func withoutCopying(value any, config scenario.Object) any {
	partitioning, ok := value.(scenario.Object)
	if !ok {
		return value
	}
	own, _ := config.Get("partition_by")
	ownPartitioning, _ := own.(scenario.Object)
	if copies, written := ownPartitioning.Get("copy_partitions"); written {
		return partitioning.With("copy_partitions", copies)
	}
	return partitioning.Without("copy_partitions")
}
