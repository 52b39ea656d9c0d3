package draft

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// usualDays is how late rows are taken to be where nothing says so.
const usualDays = 3

// WithinDays is the subject for a strategy that can only look so far back.
// No window keeps up with a model that stands any delay, and one as wide as the probe tries would only cost, so it gets a usual one.
func (s *Subject) WithinDays() *Subject {
	standsAny := slices.ContainsFunc(s.Before, func(r scenario.EventResult) bool { return r.Event == scenario.LateRow && r.Verdict == scenario.Holds })
	if !standsAny || s.Scenario.Needs != (scenario.Needs{}) || s.Witness.Verdict == scenario.Breaks || s.Needs.LateDays <= usualDays || s.Model.Config.IsMicrobatch() {
		return s
	}
	usual := *s
	usual.Needs.LateDays, usual.assumesDays = usualDays, true
	return &usual
}

// Assumed says so if WithinDays has chosen the days.
func (s *Subject) Assumed() []Change {
	if !s.assumesDays {
		return nil
	}
	return []Change{{Code: "late_days_assumed", Reason: messages.New("locate.days_assumed", "days", usualDays)}}
}
