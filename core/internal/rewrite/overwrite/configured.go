package overwrite

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Here the config says what is replaced. It and the filter read one Jinja variable, so they cannot come to differ.

const (
	// mostListed is the partitions that one BigQuery job may modify, and mostSpelt those that are written one to a line.
	mostListed, mostSpelt = 4000, 4
	// slot stands for a count in SQL that becomes a Jinja string.
	slot = "{{n}}"
)

// lists replace the partitions of the last days.
func (w *writer) lists() (all []draft.Candidate) {
	name, unit := w.unusedName("partitions_to_replace"), w.by.period
	if w.by.unit == moment.ByHour {
		unit = moment.ByHour
	}
	add := func(statements string, days int) {
		candidate := w.replacing("whole_partitions", func(at place) string { return w.key(at) + " in ({{ " + name + " | join(', ') }})" }, messages.New("overwrite.list_filter", "name", name))
		candidate.Edits = append(w.setting("partitions", name, statements), candidate.Edits...)
		reason := messages.New("overwrite.list", "name", name, "field", w.by.field, "days", probe.Days(days))
		candidate.Changes = append(candidate.Changes, draft.Change{Code: "partitions", Key: "partitions", Reason: reason})
		candidate.Changes = append(candidate.Changes, w.Assumed()...)
		all = append(all, candidate)
	}
	for _, days := range w.widths(false) {
		if own := w.ownCount(days); own != "" && unit == moment.ByDay {
			add(w.loop(name, unit, own+" | int + 1"), days)
		}
		switch count := periodsIn(days, unit); {
		case count > mostListed:
		case count > mostSpelt || w.by.ahead:
			add(w.loop(name, unit, strconv.Itoa(count)), days)
		default:
			entries := make([]string, count)
			for n := range entries {
				entries[n] = "    " + quoted(w.entry(strconv.Itoa(n), unit), "")
			}
			add("{% set "+name+" = [\n"+strings.Join(entries, ",\n")+"\n] %}", days)
		}
	}
	return all
}

// periodsIn is the most periods that today and some days before it can lie in.
func periodsIn(days int, unit moment.Grain) int {
	if unit == moment.ByHour {
		return (days + 1) * 24
	}
	shortest := map[moment.Grain]int{moment.ByDay: 1, moment.ByMonth: 28, moment.ByYear: 365}[unit]
	return (days+shortest-1)/shortest + 1
}

func (w *writer) loop(name string, unit moment.Grain, count string) string {
	if w.by.ahead && unit == moment.ByHour {
		count = "-24, " + count
	} else if w.by.ahead {
		count = "-1, " + count
	}
	return fmt.Sprintf("{%% set %s = [] %%}\n{%% for n in range(%s) %%}\n    {%% do %[1]s.append(%[3]s) %%}\n{%% endfor %%}", name, count, quoted(w.entry(slot, unit), "n"))
}

// entry is the partition n before the current one.
func (w *writer) entry(n string, unit moment.Grain) string {
	now, kind := w.sql.Today(w.by.zone), spell.Date
	if unit == moment.ByHour {
		// Only GoogleSQL has lists.
		if now, kind = w.sql.Now(w.by.kind), w.by.kind; w.by.zone != "" {
			now, kind = "current_datetime('"+w.by.zone+"')", spell.Datetime
		}
	}
	return w.sql.Cast(w.sql.Back(w.sql.Start(now, kind, unit.String()), kind, n, unit.String()), kind, w.by.kind)
}

// predicates replace the rows of the last days.
func (w *writer) predicates() (all []draft.Candidate) {
	const key, older = "incremental_predicates", "predicates"
	name := w.unusedName("replace_from")
	add := func(bound string, days int) {
		candidate := w.replacing("whole_partitions", from("{{ "+name+" }}"), messages.New("overwrite.predicate_filter", "name", name))
		predicate := "[" + quoted(w.by.field+" >= "+slot, name) + "]"
		candidate.Edits = append(w.setting(key, predicate, "{% set "+name+" = "+bound+" %}"), candidate.Edits...)
		reason := messages.New("overwrite.predicate", "name", name, "field", w.by.field, "days", probe.Days(days))
		candidate.Changes = append(candidate.Changes, draft.Change{Code: key, Key: key, Reason: reason})
		candidate.Changes = append(candidate.Changes, w.Assumed()...)
		if w.Model.Config.Setting(older).Has() {
			candidate.Config = scenario.Object{{Key: older}}
		}
		all = append(all, candidate)
	}
	for _, days := range w.widths(false) {
		if own := w.ownCount(days); own != "" {
			add(quoted(w.sinceCount(slot), own), days)
		}
		add(quoted(w.since(days), ""), days)
	}
	return all
}

// setting makes a config key an expression, below the statements that it needs. A variable that they read moves up with them.
func (w *writer) setting(key, expression, statements string) []edit.Edit {
	moved, cuts := w.Hoisted(statements)
	return append(edit.SetToVariable(w.Scenario.Model, key, expression, moved+statements), cuts...)
}

var printed = lazy.Regexp(`\{\{-?\s*(.*?)\s*-?\}\}`)

// ownCount is the Jinja with which today's filter counts its days, if it prints that number and nothing else.
func (w *writer) ownCount(days int) string {
	tags := printed().FindAllStringSubmatch(strings.ReplaceAll(w.filter.Text, this, ""), -1)
	if len(tags) != 1 || len(w.filter.Conditions) != 1 || tags[0][0] == w.filter.Text {
		return ""
	}
	written := strings.Fields(strings.Replace(w.filter.Text, tags[0][0], strconv.Itoa(days), 1))
	if !strings.Contains(strings.Join(strings.Fields(w.Model.Incremental().SQL), " "), strings.Join(written, " ")) {
		return ""
	}
	if strings.ContainsAny(callArguments().ReplaceAllString(tags[0][1], ""), " +-*/|~") {
		return "(" + tags[0][1] + ")"
	}
	return tags[0][1]
}

var callArguments = lazy.Regexp(`\([^()]*\)`)

// quoted is SQL as a Jinja expression, with another expression in its slot.
func quoted(sql, filling string) string {
	text := strings.ReplaceAll(`"`+strings.ReplaceAll(sql, `"`, `\"`)+`"`, slot, `" ~ `+filling+` ~ "`)
	return strings.TrimSuffix(text, ` ~ ""`)
}

func (w *writer) unusedName(name string) string {
	unused := name
	for n := 2; strings.Contains(w.Scenario.Model, unused); n++ {
		unused = name + "_" + strconv.Itoa(n)
	}
	return unused
}
