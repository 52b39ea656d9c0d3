package tools

import (
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

func respondSamples(request worker.SamplesRequest, language messages.Language) worker.SamplesAnswer {
	s := request.Scenario
	if failure := s.Validate(language); failure != nil {
		return worker.SamplesAnswer{Error: failure}
	}
	change, failure := changeSamples(request.Action, s, language)
	if failure != nil {
		return worker.SamplesAnswer{Error: failure}
	}
	// A change must not leave a scenario that is too large, or has a clock past the calendar's end.
	s.Inputs, s.Timeline = change.Inputs, change.Timeline
	if failure := s.Validate(language); failure != nil {
		return worker.SamplesAnswer{Error: failure}
	}
	return worker.SamplesAnswer{Inputs: change.Inputs, Timeline: change.Timeline, Account: change.Account.In(language)}
}

func changeSamples(request worker.Action, s scenario.Scenario, language messages.Language) (change invent.Change, failure *scenario.Error) {
	var err error
	switch mishap := invent.Mishap(request.Kind); mishap {
	case "add_run":
		change = invent.AddRun(s)
	case "rerun":
		change, err = invent.Rerun(s)
	case "remove_run":
		change, err = invent.RemoveRun(s, request.Run)
	case "invent", invent.LateRow, invent.Update, invent.DuplicateKey, invent.NullKey, invent.DeletedRow:
		if mishap == "invent" {
			change, err = invent.SampleRows(s)
		} else {
			change, err = invent.Cause(mishap, s, request.Input)
		}
	default:
		return change, &scenario.Error{Code: diag.Usage, Message: messages.New("samples.bad_request").In(language)}
	}
	return change, report.Error(err, language)
}
