package tools

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

func reviewOf(checked scenario.Checked, language messages.Language) worker.Reviewed {
	review := worker.Reviewed{Partial: checked.Partial, Error: checked.Error}
	for _, finding := range checked.Findings {
		if finding.Severity == scenario.Warning {
			review.Lines = append(review.Lines, messages.New("glance.warning", "message", finding.Message, "code", finding.Code).In(language))
		}
	}
	label := messages.New("glance.no_warnings")
	switch review.Warnings = len(review.Lines); {
	case review.Warnings > 0:
		label = messages.New("glance.warnings_count", "count", review.Warnings)
	case review.Partial:
		label = messages.New("glance.partly_checked")
	}
	if review.Partial {
		review.Lines = append(review.Lines, messages.New("glance.partly_checked_why").In(language))
	}
	review.Label = label.In(language)
	return review
}

// tally makes the next stretch of the search.
func (s *search) tally(_ struct{}, language messages.Language) worker.Tallied {
	soFar := s.resume(struct{}{}, language)
	switch {
	case soFar.Interrupted:
		return worker.Tallied{Error: &scenario.Error{Code: worker.Failed, Message: messages.New("wasm.rows_crash").In(language)}}
	case soFar.Error != nil:
		return worker.Tallied{Error: soFar.Error}
	case !soFar.Done:
		return worker.Tallied{}
	}
	return tallyOf(soFar.Probed, language)
}

func tallyOf(probed scenario.Probed, language messages.Language) worker.Tallied {
	var tally worker.Tallied
	var held, untried int
	for _, result := range probed.Events {
		switch {
		case result.Verdict == scenario.Breaks:
			tally.Broken++
		case result.Verdict == scenario.Holds:
			held++
		case result.Reason != "no_such_input":
			untried++
		}
	}
	label := messages.New("glance.held", "count", held)
	switch tally.Outcome, tally.Lines = worker.Held, verdictLines(probed.Events, language); {
	case tally.Broken > 0 && probed.Events[0].Verdict == scenario.Breaks:
		tally.Outcome, label = worker.Fails, messages.New("glance.wrong")
	case probed.Fails():
		tally.Outcome, label = worker.Fails, messages.New("glance.fails")
	case tally.Broken > 0:
		tally.Outcome, label = worker.Breaks, messages.New("glance.breaks", "count", tally.Broken, "tried", tally.Broken+held)
	case held == 0:
		tally.Outcome, label = worker.NotTried, whyNotTried(probed.Events)
	case untried > 0:
		tally.Outcome, label = worker.PartlyHeld, messages.New("glance.partly_held", "count", held, "untried", untried)
	}
	tally.Label = label.In(language)
	return tally
}

func whyNotTried(results []scenario.EventResult) messages.Text {
	worded := []string{"needs_values", "needs_rows", "unsupported_sql", "keeps_history", "not_incremental", "first_run_fails", "limit_exceeded"}
	if len(results) > 0 && slices.Contains(worded, results[0].Reason) {
		return messages.New("glance.untried_" + results[0].Reason)
	}
	return messages.New("glance.no_verdict")
}

// verdictLines has what breaks first, then what was not tried and why, and then what held. Events that say the same share a line.
func verdictLines(results []scenario.EventResult, language messages.Language) (lines []string) {
	for _, verdict := range []string{scenario.Breaks, scenario.NotTried, scenario.Holds} {
		var accounts []string
		events := map[string][]string{}
		for _, result := range results {
			if result.Verdict != verdict {
				continue
			}
			account := result.Message
			if verdict == scenario.Holds {
				account = messages.New("probecommand.no_proof").In(language)
			}
			if events[account] == nil {
				accounts = append(accounts, account)
			}
			events[account] = append(events[account], result.Event.Title(language))
		}
		for _, account := range accounts {
			lines = append(lines, messages.New("glance.line_"+verdict, "events", strings.Join(events[account], " / "), "account", account).In(language))
		}
	}
	return lines
}
