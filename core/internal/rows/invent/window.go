package invent

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Study infers what the scenario leaves unsaid of a model's inputs and vars.
// A project often has defaults for the window that its scheduler passes to each run. Held fixed, they would lose every new row,
// so a start and an end that bound only incremental runs move with the runs, as they do when they are not set.
func Study(cache *analysis.Cache, s scenario.Scenario) (*World, error) {
	window := pastWindows(s)
	if len(window) == 0 {
		return studyAsGiven(cache, s)
	}
	freed := s
	for _, name := range window {
		freed.Vars = freed.Vars.Without(name)
	}
	if w, err := studyAsGiven(cache, freed); err == nil && !w.Windowed && !slices.ContainsFunc(window, w.isFixed) {
		w.free(window, s.Vars)
		return w, nil
	}
	return studyAsGiven(cache, s)
}

// free says which values were set aside. A model that appends, and whose defaults have a time of day, gets windows that do not overlap.
func (w *World) free(window []string, given scenario.Object) {
	w.Freed = window
	for i, v := range w.vars {
		if !slices.Contains(window, v.name) {
			continue
		}
		value, _ := given.Get(v.name)
		text, _ := value.(string)
		w.vars[i].instant = w.appends && len(text) > len(time.DateOnly)
		at := slices.IndexFunc(w.Assumed, func(a dbt.Assumption) bool { return a.Name == v.name })
		w.Assumed[at].Message = messages.New("known.window_moves", "name", v.name, "value", text)
	}
}

// pastWindows names the vars that are the start and the end of a period that is over.
func pastWindows(s scenario.Scenario) (names []string) {
	now, given := isotime.Parse(s.Run.Now)
	if !given {
		now, _ = isotime.Parse(scenario.DefaultNow)
	}
	isPast := func(v scenario.Member) bool {
		text, _ := v.Value.(string)
		at, ok := isotime.Parse(text)
		return ok && at.Before(now)
	}
	for _, end := range s.Vars {
		for _, start := range s.Vars {
			if naming.IsEnd(end.Key) && naming.IsStart(start.Key) && periodOf(start.Key) == periodOf(end.Key) && isPast(start) && isPast(end) {
				names = append(names, start.Key, end.Key)
			}
		}
	}
	return names
}

func (w *World) isFixed(name string) bool {
	return !slices.ContainsFunc(w.vars, func(v inferredVar) bool { return v.name == name && v.fixed == nil })
}
