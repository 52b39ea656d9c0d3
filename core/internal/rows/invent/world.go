// Package invent makes rows that get through a model, from what its SQL and config reveal of its inputs.
// Histories for probe are built from them, and so are the page's sample rows and the mishaps that happen to those.
package invent

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const day = 24 * time.Hour

// World is a model's inputs, known well enough to make rows for them. It is never changed, so any number of searches may share it.
type World struct {
	// Scenario is the user's, without rows or runs, and with all that was inferred written into it.
	Scenario scenario.Scenario
	// Inputs are those that the model reads. Scenario.Inputs has the same, in the same order, and then the ephemeral models.
	Inputs []*Input
	// Start is a midnight in UTC, from which on rows pass the model's fixed bounds on time.
	Start time.Time
	// Windowed says that even a full refresh reads only the days that the run's vars name, so the table is meant to differ from it.
	Windowed bool
	// Freed names the vars that move with the runs although the scenario gives them a value.
	Freed []string
	// Assumed is what was inferred and not declared.
	Assumed []dbt.Assumption

	vars []inferredVar
	// types are the warehouse's names, or nil where they are GoogleSQL's.
	types *spelling
	// appends says that a row which is selected twice is stored twice.
	appends bool
	// byDay says that the model is Windowed by one day, which no full refresh can be given more of.
	byDay bool
}

func studyAsGiven(cache *analysis.Cache, s scenario.Scenario) (*World, error) {
	w := &World{Scenario: s}
	w.Scenario.Timeline = nil
	// A var's value can open a branch that wants another.
	const mostRounds = 5
	for round := 1; ; round++ {
		model, u, err := w.read(cache)
		if err != nil {
			return nil, err
		}
		if round == mostRounds || !w.supply(model, u) {
			w.addInputs(model, u)
			return w, nil
		}
	}
}

// read renders the model with placeholders for what is missing so far.
func (w *World) read(cache *analysis.Cache) (*dbt.Model, *usage.Usage, error) {
	lenient := dbt.WithoutLocations(w.Scenario)
	lenient.Placeholders = true
	model, err := cache.ParseWithTables(lenient)
	if err != nil {
		return nil, nil, err
	}
	u, err := usage.Study(model, w.given(model))
	return model, u, err
}

func (w *World) addInputs(model *dbt.Model, u *usage.Usage) {
	listed := w.Scenario.Inputs
	w.types = spellingOf(model)
	w.Scenario.Inputs = nil
	isMicrobatch := model.Config.Setting("incremental_strategy").Text() == "microbatch"
	w.appends = len(model.Config.UniqueKey.Texts()) == 0 && slices.Contains([]string{"", "merge", "append"}, model.Config.Setting("incremental_strategy").Text())
	for _, source := range u.Sources {
		at := slices.IndexFunc(listed, func(input scenario.Input) bool { return dbt.SameInput(input, source.Input) })
		described := at >= 0
		if described {
			source.Input.Location = listed[at].Location
		}
		in := w.newInput(source)
		// Microbatch filters an input that has an event time, so the lack of one is a fact about an input that is described.
		w.assumeRoles(in, !in.Lookup && (!isMicrobatch || !described))
		w.Inputs, w.Scenario.Inputs = append(w.Inputs, in), append(w.Scenario.Inputs, in.Input)
	}
	for _, input := range listed {
		if input.Model != "" && !slices.ContainsFunc(w.Scenario.Inputs, func(kept scenario.Input) bool { return dbt.SameInput(kept, input) }) {
			input.CSV = ""
			w.Scenario.Inputs = append(w.Scenario.Inputs, input)
		}
	}
	w.Start = w.firstDay(model)
}

func (w *World) assume(code, name string, message messages.Text) {
	w.Assumed = append(w.Assumed, dbt.Assumption{Code: code, Name: name, Message: message})
}

// assumeRoles writes the key and the times into an input that does not declare them.
func (w *World) assumeRoles(in *Input, withEventTime bool) {
	var guessed []string
	for at, c := range in.columns {
		if c.daily && naming.IsDailyKey(c.Name) {
			w.assume("input_daily_key", c.Name, messages.New("samples.assumed_daily_key", "column", c.Name))
		}
		if c.Declared == "" {
			guessed = append(guessed, c.Name+" "+in.Columns[at].Type)
		}
	}
	if len(guessed) > 0 {
		w.assume("input_columns", in.Name, messages.New("samples.assumed_columns", "input", in.Name, "columns", strings.Join(guessed, ", ")))
	}
	if len(in.Key) == 0 && len(in.Keys) > 0 {
		for _, at := range in.Keys {
			in.Key = append(slices.Clip(in.Key), in.Columns[at].Name)
		}
		w.assume("input_key", in.Name, messages.New("samples.assumed_key", "input", in.Name, "columns", strings.Join(in.Key, ", ")))
	}
	if in.EventTime == "" && in.EventAt >= 0 && withEventTime {
		in.EventTime = in.Columns[in.EventAt].Name
		w.assume("input_event_time", in.Name, messages.New("samples.assumed_event_time", "input", in.Name, "column", in.EventTime))
	}
	if in.LoadedAt == "" && in.LoadAt >= 0 {
		in.LoadedAt = in.Columns[in.LoadAt].Name
		w.assume("input_loaded_at", in.Name, messages.New("samples.assumed_loaded_at", "input", in.Name, "column", in.LoadedAt))
	}
}

// firstDay is shortly before the scenario's day, unless the model looks at other days.
func (w *World) firstDay(model *dbt.Model) time.Time {
	// A first run of microbatch has a batch for each day since begin, so it is best soon after.
	settings, _ := model.Config.Object()
	begin, _ := settings.Get("begin")
	text, _ := begin.(string)
	first, hasBegin := isotime.ParseWallClock(text)
	if !hasBegin {
		first = model.Now.Add(-sampleRuns * day)
	} else if first.After(moment.Day.Floor(first)) {
		first = first.Add(day)
	}
	var starts, ends []string
	for _, in := range w.Inputs {
		for _, c := range in.leaves {
			if c.isTime {
				starts, ends = append(starts, c.Above...), append(ends, c.Below...)
			}
		}
	}
	for _, text := range ends {
		if end, ok := parseBound(text); ok && !hasBegin && end.Before(first.Add(sampleRuns*day)) {
			first = end.Add(-sampleRuns * day)
		}
	}
	for _, text := range starts {
		// A start is not always inclusive, and one in the far future is a sentinel.
		if start, ok := parseBound(text); ok && !start.Before(moment.Day.Floor(first)) && start.Before(farFuture) {
			first = start.Add(day)
		}
	}
	return moment.Day.Floor(first)
}

var farFuture = time.Date(2099, time.December, 31, 0, 0, 0, 0, time.UTC)

func parseBound(text string) (time.Time, bool) {
	if at, err := time.Parse("20060102", text); err == nil {
		return at, true
	}
	return isotime.Parse(text)
}
