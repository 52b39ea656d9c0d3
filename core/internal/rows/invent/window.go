package invent

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Study infers what the scenario leaves unsaid of a model's inputs and vars.
// A project often has defaults for the window or the day that its scheduler passes to each run. Held fixed, they would lose every new row,
// so those that bound only incremental runs move with the runs, as they do when they are not set.
func Study(cache *analysis.Cache, s scenario.Scenario) (*World, error) {
	past := pastVars(cache, s)
	window := windowsAmong(past)
	days := pickedDays(cache, s, past, window)
	choices := [][]string{slices.Concat(window, days)}
	if len(window) > 0 && len(days) > 0 {
		choices = append(choices, window, days)
	}
	for _, names := range choices {
		if w := studyFreed(cache, s, names); w != nil && !w.Windowed {
			return w, nil
		}
	}
	return studyAsGiven(cache, s)
}

// OtherWindows gives the other ways in which a scheduler may pass a window that has defaults: from one run's very time to the next's,
// and to a full refresh too. They are for a model on which w shows nothing.
func (w *World) OtherWindows(cache *analysis.Cache, s scenario.Scenario) iter.Seq[*World] {
	return func(yield func(*World) bool) {
		moved := w
		if len(w.Freed) == 0 {
			if moved = studyFreed(cache, s, windowsAmong(pastVars(cache, s))); moved == nil || !moved.Spans() || !yield(moved) {
				return
			}
		}
		if exact := moved.toTheInstant(s.Vars); !slices.Equal(exact.instants(), moved.instants()) {
			yield(exact)
		}
	}
}

// Spans reports whether a full refresh reads only its window too, and the windows of the runs join up.
// The table is then meant to equal a full refresh over all of them.
func (w *World) Spans() bool { return w.Windowed && len(w.Freed) > 0 && !w.byDay }

// Backfill gives the vars that make a window start on a day, or nil unless the world Spans.
func (w *World) Backfill(from time.Time) (vars scenario.Object) {
	for _, v := range w.vars {
		if w.Spans() && v.sinceLastRun {
			vars = vars.With(v.name, v.at(from, from))
		}
	}
	return vars
}

// studyFreed sets the named vars aside. It is nil unless all of them then move with the runs.
func studyFreed(cache *analysis.Cache, s scenario.Scenario, names []string) *World {
	if len(names) == 0 {
		return nil
	}
	w, err := studyAsGiven(cache, without(s, names))
	if err != nil || slices.ContainsFunc(names, w.isFixed) {
		return nil
	}
	w.Freed = names
	for at, a := range w.Assumed {
		if value, _ := s.Vars.Get(a.Name); slices.Contains(names, a.Name) {
			if w.Assumed[at].Message = messages.New("known.window_moves", "name", a.Name, "value", value); w.Spans() {
				w.Assumed[at].Message = messages.New("known.window_spans", "name", a.Name, "value", value)
			}
		}
	}
	if w.appends {
		// Windows that overlap would store rows twice.
		return w.toTheInstant(s.Vars)
	}
	return w
}

func without(s scenario.Scenario, names []string) scenario.Scenario {
	for _, name := range names {
		s.Vars = s.Vars.Without(name)
	}
	return s
}

// toTheInstant gives a time of day to each end of a window whose default has one.
func (w *World) toTheInstant(given scenario.Object) *World {
	exact := *w
	exact.vars = slices.Clone(w.vars)
	for i, v := range exact.vars {
		value, _ := given.Get(v.name)
		text, _ := value.(string)
		exact.vars[i].instant = len(text) > len(time.DateOnly) && (naming.IsStart(v.name) || naming.IsEnd(v.name))
	}
	return &exact
}

func (w *World) instants() (are []bool) {
	for _, v := range w.vars {
		are = append(are, v.instant)
	}
	return are
}

// pastVars names the vars that the model needs, and whose values are times that are past.
func pastVars(cache *analysis.Cache, s scenario.Scenario) (names []string) {
	now, given := isotime.Parse(s.Run.Now)
	if !given {
		now, _ = isotime.Parse(scenario.DefaultNow)
	}
	for _, v := range s.Vars {
		if at, ok := isotime.Parse(fixedText(cache, s, v.Key)); ok && at.Before(now) {
			names = append(names, v.Key)
		}
	}
	if len(names) == 0 {
		return nil
	}
	_, u, err := (&World{Scenario: without(s, names)}).read(cache)
	return slices.DeleteFunc(names, func(name string) bool {
		return err != nil || !slices.ContainsFunc(u.Missing, func(m dbt.Missing) bool { return m.Name == name })
	})
}

// fixedText is a var's text, with any Jinja in it rendered, such as the default of an env_var. It is "" if that follows the clock.
func fixedText(cache *analysis.Cache, s scenario.Scenario, name string) string {
	value, _ := s.Vars.Get(name)
	text, _ := value.(string)
	if !strings.Contains(text, "{{") {
		return text
	}
	at := func(now string) string {
		model, err := cache.Parse(scenario.Scenario{Adapter: s.Adapter, Model: text, Vars: s.Vars, Env: s.Env, Run: scenario.Run{Now: now}})
		if err != nil {
			return ""
		}
		rendered, _ := model.CompileWhole(standin.New(model)) // A failure leaves no date.
		return rendered
	}
	if first := at(scenario.DefaultNow); first == at("2031-01-02T04:05:06Z") {
		return first
	}
	return ""
}

// windowsAmong names the past vars that are the start and the end of a period.
func windowsAmong(past []string) (names []string) {
	for _, end := range past {
		for _, start := range past {
			if naming.IsEnd(end) && naming.IsStart(start) && periodOf(start) == periodOf(end) {
				names = append(names, start, end)
			}
		}
	}
	return names
}

// pickedDays names the past vars, outside a window, that pick the one day that an incremental run reads.
func pickedDays(cache *analysis.Cache, s scenario.Scenario, past, window []string) []string {
	past = slices.DeleteFunc(slices.Clone(past), func(name string) bool { return slices.Contains(window, name) })
	if len(past) == 0 {
		return nil
	}
	_, u, err := (&World{Scenario: without(s, past)}).read(cache)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(past, func(name string) bool { return !u.Setting(name).Picks || u.Setting(name).OnFirstRun })
}

func (w *World) isFixed(name string) bool {
	return !slices.ContainsFunc(w.vars, func(v inferredVar) bool { return v.name == name && v.fixed == nil })
}
