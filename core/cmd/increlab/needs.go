package main

import (
	"flag"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// needsFlag is --needs, for a model's file or a project, which have no other place for them.
type needsFlag struct{ list *string }

func (f *needsFlag) declare(flags *flag.FlagSet) {
	flags.Func("needs", "", func(value string) error { f.list = &value; return nil })
}

// apply puts the flag's needs in place of the scenario's, if it was given.
func (f *needsFlag) apply(call *invocation, s *scenario.Scenario) *scenario.Error {
	if f.list == nil {
		return nil
	}
	needs := scenario.Needs{Stated: true}
	answers := map[string]*bool{
		"updates": &needs.Updates, "moves": &needs.Moves, "deletes": &needs.Deletes, "reruns": &needs.Reruns, "backfills": &needs.Backfills, "none": new(bool),
	}
	for item := range strings.SplitSeq(*f.list, ",") {
		item = strings.TrimSpace(item)
		number, isLate := strings.CutPrefix(item, "late_days=")
		if days, err := strconv.Atoi(number); isLate && err == nil {
			needs.LateDays = days
		} else if answer := answers[item]; answer != nil {
			*answer = true
		} else {
			return call.usageError(messages.New("switchcommand.bad_needs", "names", "updates,moves,deletes,reruns,backfills,late_days=N", "text", strconv.Quote(item)))
		}
	}
	s.Needs = needs
	return nil
}
