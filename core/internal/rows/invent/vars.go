package invent

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// inferredVar is a var that the scenario lacks. Without a fixed value it is a date that moves with the runs.
type inferredVar struct {
	name  string
	fixed any
	// sinceLastRun makes it the day of the run before. Otherwise it is days after the day of the run.
	sinceLastRun bool
	days         int
	// instant makes it the very time of that run.
	instant bool
}

func (v inferredVar) at(previous, now time.Time) any {
	layout, days := time.DateOnly, v.days
	if v.instant {
		layout, days = "2006-01-02T15:04:05", 0
	}
	switch {
	case v.fixed != nil:
		return v.fixed
	case !v.sinceLastRun:
		return now.UTC().AddDate(0, 0, days).Format(layout)
	case previous.IsZero():
		previous = now.Add(-day)
	}
	return previous.UTC().Format(layout)
}

// Vars are those of a run at now, for its place in the timeline. previous is the time of the run before, or zero for the first.
// They are nil unless the model takes its window from vars that the scenario does not set.
func (w *World) Vars(previous, now time.Time) (vars scenario.Object) {
	for _, v := range w.vars {
		if v.fixed == nil {
			vars = vars.With(v.name, v.at(previous, now))
		}
	}
	return vars
}

func (w *World) runDates(now time.Time) (dates []string) {
	for _, member := range w.Vars(time.Time{}, now) {
		if date, ok := member.Value.(string); ok {
			dates = append(dates, date)
		}
	}
	return dates
}

// supply stands in for each missing var or macro whose use or name shows what it is, and reports whether there was one.
func (w *World) supply(model *dbt.Model, u *usage.Usage) (supplied bool) {
	for _, missing := range u.Missing {
		switch missing.Kind {
		case scenario.MissingVar, scenario.MissingEnv:
			supplied = w.supplyVar(model, u, missing) || supplied
		case scenario.MissingMacro:
			supplied = w.supplyMacro(model, u, missing) || supplied
		}
	}
	return supplied
}

func (w *World) supplyVar(model *dbt.Model, u *usage.Usage, missing dbt.Missing) bool {
	v, ok := w.inferVar(model, u, u.Setting(missing.Name))
	_, taken := w.Scenario.Vars.Get(v.name)
	if !ok || taken || missing.Kind == scenario.MissingEnv && v.fixed == nil {
		return false
	}
	w.assume(string(missing.Kind)+"_value", v.name, v.account())
	if value := v.at(time.Time{}, model.Now); missing.Kind == scenario.MissingEnv {
		w.Scenario.Env = w.Scenario.Env.With(v.name, value)
	} else {
		w.Scenario.Vars, w.vars = w.Scenario.Vars.With(v.name, value), append(w.vars, v)
	}
	return true
}

func (v inferredVar) account() messages.Text {
	switch {
	case v.fixed != nil:
		value, _ := json.Marshal(v.fixed) // It is a text, a number or a truth.
		return messages.New("samples.assumed_var", "name", v.name, "value", string(value))
	case v.sinceLastRun:
		return messages.New("samples.assumed_var_last_run", "name", v.name)
	case v.days < 0:
		return messages.New("samples.assumed_var_day_before", "name", v.name)
	case v.days > 0:
		return messages.New("samples.assumed_var_day_after", "name", v.name)
	}
	return messages.New("samples.assumed_var_run", "name", v.name)
}

func (w *World) inferVar(model *dbt.Model, u *usage.Usage, s *usage.Setting) (inferredVar, bool) {
	const usualCount, tenYears, longAgo = "3", "3650", 14 * day
	v, kind := inferredVar{name: s.Name}, s.Kind()
	past, bare := model.Now.Add(-longAgo).Format(time.DateOnly), s.Printed && !s.Quoted
	switch key := configKeyOf(model, s.Name); {
	case key == "begin":
		v.fixed = past
	case key == "enabled":
		v.fixed = true
	case strings.Contains(key, "expiration"):
		v.fixed = json.Number(tenYears)
	case s.LacksUnit:
		v.fixed = usualCount + " day"
	case s.Interval:
		v.fixed = json.Number(usualCount)
	case bare && kind.HasDate():
		// It is SQL of its own.
	case !s.Quoted && (kind.IsNumber() || naming.IsCount(s.Name)):
		v.fixed = json.Number(usualCount)
	case kind.HasDate() || s.Quoted && (s.Floor || s.Ceiling) || kind == typed.Unknown && !bare && (naming.IsStart(s.Name) || naming.IsEnd(s.Name)):
		return w.inferDate(u, s, past), true
	case s.Quoted:
		v.fixed = strings.ToLower(s.Name)
	case !bare && (kind == typed.Bool || naming.IsSwitch(s.Name)):
		v.fixed = false
	case !bare && guardsModel(model.Scenario.Model, s.Name):
		v.fixed = true
	}
	return v, v.fixed != nil
}

// configKeyOf is the config key whose whole value is a missing var or macro, or "".
func configKeyOf(model *dbt.Model, name string) string {
	for _, member := range model.Doubts.Config {
		if member.Value == diag.Placeholder(name) || member.Value == diag.Placeholder(name+"()") {
			return member.Key
		}
	}
	return ""
}

var openingCondition = lazy.Regexp(`^\s*\{%-?\s*if\s+var\(\s*["'](\w+)["']\s*\)\s*-?%\}`)

// guardsModel reports whether a model opens by asking whether a var is set.
func guardsModel(text, name string) bool {
	found := openingCondition().FindStringSubmatch(text)
	return found != nil && found[1] == name
}

// periodOf is a var's name without the word that makes it a start or an end.
func periodOf(name string) string {
	return strings.Join(slices.DeleteFunc(naming.Words(name), func(word string) bool { return naming.IsStart(word) || naming.IsEnd(word) }), "_")
}

// inferDate makes a window reach from the day of the last run to the newest row that a full refresh would see.
func (w *World) inferDate(u *usage.Usage, s *usage.Setting, past string) inferredVar {
	v := inferredVar{name: s.Name}
	hasEnd := func(name string) bool {
		return slices.ContainsFunc(u.Missing, func(m dbt.Missing) bool { return naming.IsEnd(m.Name) && periodOf(m.Name) == periodOf(name) })
	}
	// Beside a window, another floor is a fixed one, such as the day on which a rule came in.
	alone := !slices.ContainsFunc(u.Missing, func(m dbt.Missing) bool { return naming.IsStart(m.Name) && hasEnd(m.Name) })
	switch {
	case naming.IsEnd(s.Name):
		if s.Ceiling && !s.OnFirstRun {
			v.days++
		}
		if s.IncludesItsDay() {
			v.days--
		}
	case naming.IsStart(s.Name) && hasEnd(s.Name), s.Floor && alone && !s.OnFirstRun && (naming.IsStart(s.Name) || !naming.IsRunDate(s.Name)):
		v.sinceLastRun, w.Windowed = true, w.Windowed || s.OnFirstRun
	case s.Divides() && !s.Filters():
		w.Windowed, w.byDay = true, true
	case s.Equal || naming.IsRunDate(s.Name) && (s.Floor || s.Ceiling):
		w.byDay = w.byDay || s.OnFirstRun && (s.Equal || s.Floor)
		w.Windowed = w.Windowed || w.byDay
	case s.Ceiling && !s.Floor:
		v.fixed = farFuture.Format(time.DateOnly)
	default:
		v.fixed = past
	}
	return v
}
