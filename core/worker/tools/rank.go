package tools

import (
	"iter"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// ranking is a core.Choose that is suspended between strategies. It holds nothing in the engine then, so other requests may come between.
type ranking struct {
	probing *search
	// next and stop are nil unless one has begun.
	next func() (scenario.Chosen, bool)
	stop func()
}

func (r *ranking) step(request worker.RankRequest, language messages.Language) scenario.Chosen {
	r.probing.end()
	if !request.Resume || r.next == nil {
		r.end()
		r.next, r.stop = iter.Pull(func(yield func(scenario.Chosen) bool) {
			wanted := true
			chosen := core.Choose(request.Scenario, r.probing.engine, core.ChooseOptions{
				Options:  core.Options{Language: language},
				Progress: func(soFar scenario.Chosen) { wanted = yield(soFar) },
				Stop:     func() bool { return !wanted },
			})
			if chosen.Best = nil; wanted {
				yield(chosen)
			}
		})
	}
	chosen, _ := r.next()
	if len(chosen.Pending) == 0 {
		r.end()
	}
	return chosen
}

func (r *ranking) end() {
	if r.stop != nil {
		r.stop()
	}
	r.next, r.stop = nil, nil
}
