package keyed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

const (
	this         = "{{ this }}"
	maxPartition = "_dbt_max_partition"
)

// A comment is matched so that it is passed over.
var commentOrMaxPartition = lazy.Regexp(`(?i)--.*|(?s:/\*.*?\*/|\{#.*?#\})|\b` + maxPartition + `\b`)

func isOnClock(c *selection.Condition) bool {
	return c.Kind == selection.Compares && c.Bound.Origin == selection.FromClock
}

// asItIs keeps the filter, with a subquery in place of a variable that only an overwrite is sure to declare.
func (w *writer) asItIs() []option {
	compiled, f := w.Model.Incremental(), w.filter
	if w.Model.Config.IsMicrobatch() && (f == nil || f.Text == "") {
		// Without its batches, the model would read everything on every run.
		return nil
	}
	if _, uses := syntax.Undeclared(compiled.SQL, w.Model.Traits.Dialect, maxPartition); uses {
		return w.withoutMaxPartition()
	}
	o := option{kept: true}
	if f == nil {
		return []option{o}
	}
	for _, c := range f.Conditions {
		// A bound that Jinja prints may be another under other vars.
		if isOnClock(c) && c.Lower() && !c.Bound.Subquery() && compiled.Origins.Verbatim(c.Node.Range().Start, c.Node.Range().End) {
			o.on, o.from = c.Subject, draft.Term{SQL: w.Model.Selection().Text(c.Bound.Node), Type: c.Bound.Type()}
			o.dayBefore = w.dialect.Back(o.from.SQL, o.from.Type, "1", "day")
		}
	}
	return []option{o}
}

func (w *writer) withoutMaxPartition() []option {
	partition := w.Model.Selection().Partition
	if w.filter == nil || !partition.Type.HasDate() {
		return nil
	}
	o := edited("max_partition", messages.New("keyed.max_partition", "column", partition.Field), nil)
	for _, f := range append([]*draft.Filter{w.filter}, w.filter.Others...) {
		sql := commentOrMaxPartition().ReplaceAllStringFunc(f.Text, func(found string) string {
			if found[0] != '_' {
				return found
			}
			return f.Cased(w.dialect.Watermark(partition.Field, partition.Type, this))
		})
		if sql != f.Text {
			o.Edits = append(o.Edits, f.Rephrase(sql)...)
		}
	}
	o.kept = true
	return []option{o}
}

// watermark is the newest stored value of a time, less some days.
func (w *writer) watermark(t draft.Term, days int) string {
	kind := w.kindOf(t)
	return w.dialect.Back(w.dialect.Watermark(t.Stored, kind, this), kind, strconv.Itoa(days), "day")
}

// byChangeTime selects what was loaded or changed since the last run, or the groups that have such a row.
func (w *writer) byChangeTime() []option {
	f := w.filter
	changed := f.LoadTime
	if changed.SQL == "" {
		return nil
	}
	changed.Stored = cmp.Or(changed.Stored, w.greatestOf(changed))
	bound, reason := w.watermark(changed, 0), messages.New("keyed.change_time", "column", changed.SQL)
	if changed.Stored == "" {
		// No event is later than the run that loaded it. A day more allows for the zones of the two columns.
		event := w.storedTime()
		if event.Stored == "" {
			return nil
		}
		bound = w.dialect.Cast(w.watermark(event, 1), w.kindOf(event), w.kindOf(changed))
		reason = messages.New("keyed.change_time_unstored", "column", changed.SQL, "event", event.Stored)
	}
	sql := changed.SQL + " >= " + bound
	if len(w.groups) == 0 {
		return []option{edited("change_time", reason, f.Replace(sql))}
	}
	by := w.groupedBy()
	if by.SQL == "" || f.From == "" {
		return nil
	}
	o := edited("change_time", reason, f.Replace(fmt.Sprintf("%s in (\n    select %[1]s from %s\n    where %s\n)", by.SQL, f.From, sql)))
	o.Changes = append(o.Changes, draft.Change{Code: "whole_groups", Reason: messages.New("keyed.whole_groups", "group", by.SQL)})
	return []option{o}
}

func span(days int) messages.Text {
	if days == 1 {
		return messages.New("filter.one_day")
	}
	return messages.New("filter.days", "count", days)
}

// daysBack reaches the start of the period that holds a row so many days old.
func daysBack(t draft.Term, days int) int {
	if days == 0 {
		return 0
	}
	return days + t.Value.Grain().DaysInto()
}

// behindWatermark is a window that starts before the newest row, and so catches up on missed runs.
func (w *writer) behindWatermark() []option {
	t := w.windowTime()
	if t.SQL == "" || t.Stored == "" {
		return nil
	}
	days := daysBack(t, w.Needs.LateDays)
	reason := messages.New("keyed.from_newest", "column", t.Stored)
	if days > 0 {
		reason = messages.New("keyed.behind_newest", "column", t.Stored, "span", span(days))
	}
	o := edited("window", reason, w.filter.Replace(t.SQL+" >= "+w.watermark(t, days)))
	// A side that has a watermark of its own may be any time behind the others.
	if !w.MarksSides() {
		o.form = "newest"
	}
	return []option{o}
}

// onClock is a window of whole days, with one more than the needs ask for the time since the last run.
func (w *writer) onClock() []option {
	t := w.windowTime()
	if len(w.groups) == 0 && t.SQL == "" {
		t = w.filter.EventTime
	}
	if t.SQL == "" {
		return nil
	}
	kind, zone, days := w.kindOf(t), t.Value.Zone(), daysBack(t, w.Needs.LateDays+1)
	if kind != spell.Date && zone != "" {
		zone, days = "", days+1
	}
	bound := w.dialect.Since(strconv.Itoa(days), "day", kind, zone)
	o := edited("window", messages.New("keyed.window", "column", t.SQL, "span", span(days)), w.filter.Replace(t.SQL+" >= "+bound))
	o.on, o.from = t.Value, draft.Term{SQL: bound, Type: kind}
	o.form, o.dayBefore = "clock", w.dialect.Since(strconv.Itoa(days+1), "day", kind, zone)
	return []option{o}
}

// after is a strict watermark. On a date or a period it would lose the rest of the newest one.
func (w *writer) after(t draft.Term) []option {
	if t.SQL == "" || t.Stored == "" || w.isPeriod(t) {
		return nil
	}
	return []option{edited("watermark", messages.New("keyed.strict", "column", t.Stored), w.filter.Replace(t.SQL+" > "+w.watermark(t, 0)))}
}

// unseen is a window, less the keys that the table has.
func (w *writer) unseen() []option {
	f, t, days := w.filter, w.filter.LoadTime, 0
	if t.SQL == "" || t.Stored == "" || t.Value.Same(f.EventTime.Value) {
		t = w.storedTime()
		days = daysBack(t, w.Needs.LateDays)
	}
	if t.SQL == "" || len(f.Key) != 1 || f.Key[0].Stored == "" || w.multipliesRows() {
		return nil
	}
	key := f.Key[0]
	sql := fmt.Sprintf("%s >= %s\nand %s not in (select %s from %s where %[4]s is not null)", t.SQL, w.watermark(t, days), key.SQL, key.Stored, this)
	return []option{edited("unseen_keys", messages.New("keyed.unseen", "column", t.Stored, "key", key.Stored), f.Replace(sql))}
}

// greatestOf names the result's column that is the max() of a value, or is "".
func (w *writer) greatestOf(t draft.Term) string {
	for _, v := range w.filter.Branch.Outputs() {
		groups := selection.GroupsIn(v)
		if v.Aggregated && v.Plain() && v.Column == t.Value.Column && len(groups) > 0 &&
			!slices.ContainsFunc(groups, func(g *selection.Group) bool { return g.Function != "max" }) {
			return w.filter.Spell(v).Stored
		}
	}
	return ""
}
