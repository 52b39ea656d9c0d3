package findings

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// A note depends on the data. Where the scenario's needs say that the data is like that, it is a warning.

func (f Finding) because(reason messages.Text) Finding {
	f.Severity, f.Message = scenario.Warning, messages.New("finding.needed", "message", f.Message, "reason", reason)
	return f
}

// lateness is how long after its own time a row can arrive.
func (s *Subject) lateness() time.Duration {
	return time.Duration(s.User.Scenario.Needs.LateDays) * 24 * time.Hour
}

// ifLate is for a finding about the rows that arrive later than a filter reaches back.
func (s *Subject) ifLate(found Finding, reach time.Duration) Finding {
	if max(reach, 0) < s.lateness() {
		return found.because(messages.New("finding.needs_late", "days", s.User.Scenario.Needs.LateDays))
	}
	return found
}

// ifMissesLate is ifLate for a condition, which a late row passes if an OR lets it or if it goes by the time of arrival.
func (f *filter) ifMissesLate(found Finding, c *selection.Condition, on selection.Value, reach time.Duration) Finding {
	if marksArrival(on) || !slices.ContainsFunc(f.Branches, func(b selection.Branch) bool { return slices.Contains(b.Conditions, c) }) {
		return found
	}
	return f.ifLate(found, reach)
}

func (s *Subject) ifRerun(found Finding) Finding {
	if s.User.Scenario.Needs.Reruns {
		return found.because(messages.New("finding.needs_reruns"))
	}
	return found
}

func (s *Subject) ifChanged(found Finding) Finding {
	if needs := s.User.Scenario.Needs; needs.Updates || needs.Moves {
		return found.because(messages.New("finding.needs_updates"))
	}
	return found
}

func (s *Subject) ifMoved(found Finding) Finding {
	if s.User.Scenario.Needs.Moves {
		return found.because(messages.New("key.needs_moves"))
	}
	return found
}

// ifLeaves is for a test on a state, which a row fails once it changes or, if that is what the column marks, is deleted.
func (s *Subject) ifLeaves(found Finding, column string) Finding {
	if naming.IsDeletion(column) && s.User.Scenario.Needs.Deletes {
		return found.because(messages.New("key.needs_deletes"))
	}
	return s.ifChanged(found)
}

// ifReachesOldRows is for a filter that selects a few rows of an old partition whenever one arrives late or changes.
func (s *Subject) ifReachesOldRows(found Finding, c *selection.Condition, partition selection.Value) Finding {
	if !marksArrival(c.Subject) || partition.Origin != selection.FromColumn || partition.Aggregated || marksArrival(partition) {
		return found
	}
	if s.lateness() > 0 {
		return s.ifLate(found, 0)
	}
	return s.ifChanged(found)
}

// marksChange is marksArrival for a time that is new whenever its row changes.
func marksChange(v selection.Value) bool {
	return v.Column != nil && naming.IsChangeTime(v.Column.Name)
}

// marksArrival reports whether a value's column is, by its input's word or by its name, the time at which a row was loaded or last changed.
func marksArrival(v selection.Value) bool {
	return v.Column != nil && (naming.IsLoadTime(v.Column.Name) || strings.EqualFold(loadTimeOf(v.Column), v.Column.Name))
}
