package tools

import (
	"iter"
	"slices"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// historiesPerStretch bounds how long a search that is no longer wanted keeps the engine.
const historiesPerStretch = 8

// search is a probe that is suspended between requests.
type search struct {
	engine core.Engine
	// next and stop are nil unless one has begun.
	next  func() (worker.Searched, bool)
	stop  func()
	soFar worker.Searched
}

func (s *search) begin(request worker.SearchRequest, language messages.Language) struct{} {
	s.end()
	s.next, s.stop = iter.Pull(func(yield func(worker.Searched) bool) {
		var soFar worker.Searched
		wanted, histories := true, 0
		options := core.ProbeOptions{
			Options: core.Options{Language: language},
			Progress: func(probed scenario.Probed) {
				soFar.Probed = forPage(probed)
				wanted = wanted && yield(soFar)
			},
			Stop: func() bool {
				if histories++; histories%historiesPerStretch == 0 {
					wanted = wanted && yield(soFar)
				}
				return !wanted
			},
		}
		if request.AllPanes {
			options.Panes = []string{"all"}
		}
		if probed := core.Probe(request.Scenario, s.engine, options); wanted {
			yield(worker.Searched{Probed: forPage(probed), Done: true})
		}
	})
	return struct{}{}
}

func (s *search) resume(struct{}, messages.Language) worker.Searched {
	if s.next == nil {
		return worker.Searched{Interrupted: true}
	}
	if found, more := s.next(); more {
		s.soFar = found
	}
	return s.soFar
}

// end frees the engine.
func (s *search) end() {
	stop := s.stop
	if *s = (search{engine: s.engine}); stop != nil {
		stop()
	}
}

// forPage copies what the search may yet change, and leaves out what the page does not show.
func forPage(probed scenario.Probed) scenario.Probed {
	probed.Events, probed.Assumptions, probed.Panes = withoutControls(probed.Events), slices.Clone(probed.Assumptions), slices.Clone(probed.Panes)
	for i, pane := range probed.Panes {
		if probed.Panes[i].Events = nil; !pane.Own {
			probed.Panes[i].Events = withoutControls(pane.Events)
		}
	}
	return probed
}

func withoutControls(events []scenario.EventResult) []scenario.EventResult {
	events = slices.Clone(events)
	for i := range events {
		events[i].Control = nil
	}
	return events
}
