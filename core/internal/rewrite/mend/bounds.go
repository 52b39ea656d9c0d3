package mend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

const day = 24 * time.Hour

// stands is the longest delay that the model stands today, in days.
func (m *mender) stands() int { return *cmp.Or(m.Witness.HoldsDays, new(0)) }

// reach is the delay that a wider window is to stand: what the needs say or, where the model meets those, a week or twice today's.
func (m *mender) reach() int {
	const week = 7
	if m.Needs.LateDays > m.stands() {
		return m.Needs.LateDays
	}
	return max(week, 2*m.stands())
}

// everyBound makes an edit to each comparison at which an incremental run starts. It gives none if one of them cannot be made.
func (m *mender) everyBound(applies func(*selection.Condition) bool, change func(*selection.Condition) []edit.Edit) (all []edit.Edit) {
	for _, c := range m.editor.Comparisons {
		if !c.Moves() || c.Always || !c.Lower() && c.Op != "=" || !applies(c) {
			continue
		}
		edits := change(c)
		if len(edits) == 0 {
			return nil
		}
		// A loop, or a CTE that is read twice, leads to one text many times.
		if !slices.Contains(all, edits[0]) {
			all = append(all, edits...)
		}
	}
	return all
}

func onClock(c *selection.Condition) bool { return c.Bound.Origin == selection.FromClock }

func onWatermark(c *selection.Condition) bool { return c.Bound.Origin == selection.FromWatermark }

// inclusive reads the newest rows again, which only a key makes harmless.
func (m *mender) inclusive() []draft.Candidate {
	if !m.keyed() {
		return nil
	}
	strict := func(c *selection.Condition) bool { return onWatermark(c) && c.Op == ">" }
	return proposal("bound_inclusive", messages.New("mend.inclusive"), m.everyBound(strict, m.editor.Include))
}

// graceDay mends a window that leaves out what came between the last run and midnight.
func (m *mender) graceDay() []draft.Candidate {
	if m.Witness.Cause != "passes_by" && m.Witness.Cause != "not_read_again" || m.does(strategy.Appends) {
		return nil
	}
	return proposal("window_widened", messages.New("mend.grace_day"), m.everyBound(onClock, func(c *selection.Condition) []edit.Edit { return m.earlier(c, 1) }))
}

// widened starts each run earlier, by the days that it falls short.
func (m *mender) widened() []draft.Candidate {
	more := m.reach() - m.stands()
	switch {
	case m.does(strategy.Appends):
		return nil
	case m.Model.Config.IsMicrobatch():
		return m.longerLookback(more)
	}
	moves := func(c *selection.Condition) bool { return onClock(c) || onWatermark(c) }
	edits := m.everyBound(moves, func(c *selection.Condition) []edit.Edit { return m.earlier(c, more) })
	return proposal("window_widened", messages.New("mend.widened", "more", probe.Days(more), "days", probe.Days(m.reach())), edits)
}

func (m *mender) longerLookback(moreDays int) []draft.Candidate {
	config := m.Model.Config
	if !config.BatchSize.Valid() {
		return nil
	}
	lookback := 1
	if given, ok := config.Lookback.Value.(jinja.Int); ok {
		lookback = int(given)
	}
	// February is the shortest month.
	start := time.Date(2025, time.February, 1, 0, 0, 0, 0, time.UTC)
	lookback += config.BatchSize.Between(start, config.BatchSize.Ceiling(start.AddDate(0, 0, moreDays)))
	return setting("lookback", messages.New("mend.lookback", "lookback", lookback, "days", probe.Days(m.reach())), "lookback", lookback)
}

// earlier moves a bound back by some days. It does so inside any truncation, so that a whole partition stays whole.
func (m *mender) earlier(c *selection.Condition, days int) []edit.Edit {
	edits := m.recounted(c.Bound, days)
	if edits == nil {
		edits = m.around(c.Bound.Source, func(x string) string { return m.dialect.Back(x, m.sourceKind(c), strconv.Itoa(days), "day") })
	}
	return m.asLowerBound(c, edits)
}

// asLowerBound adds to the edits of a bound the one that makes an equality take in later rows too.
func (m *mender) asLowerBound(c *selection.Condition, edits []edit.Edit) []edit.Edit {
	if c.Op != "=" || edits == nil {
		return edits
	}
	if operator := m.editor.Include(c); operator != nil {
		return append(edits, operator...)
	}
	return nil
}

var digits = lazy.Regexp(`\d+`)

// recounted raises the one number in a bound that says how many days or hours it looks back.
func (m *mender) recounted(bound selection.Value, days int) []edit.Edit {
	back := -bound.Shift(m.Model.Now)
	var found [][]edit.Edit
	syntax.Inspect(bound.Node, func(n syntax.Node) bool {
		literal, ok := n.(*syntax.Literal)
		if !ok {
			return true
		}
		text := m.editor.Text(literal)
		at := digits().FindAllStringIndex(text, -1)
		if len(at) != 1 {
			return true
		}
		count, _ := strconv.Atoi(text[at[0][0]:at[0][1]])
		for _, unit := range []time.Duration{day, time.Hour} {
			if count > 0 && time.Duration(count)*unit == back {
				span := syntax.Span{Start: literal.Start + at[0][0], End: literal.Start + at[0][1]}
				found = append(found, m.editor.Replace(span, strconv.Itoa(count+days*int(day/unit))))
			}
		}
		return true
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// around makes a node the operand of what is spelt.
func (m *mender) around(n syntax.Node, spelt func(operand string) string) []edit.Edit {
	const operand = "operand"
	before, after, _ := strings.Cut(spelt(operand), operand)
	return m.editor.Wrap(n, before, after)
}

// sourceKind is the type of the clock or the watermark that a bound starts from.
func (m *mender) sourceKind(c *selection.Condition) spell.Kind {
	if onWatermark(c) {
		return cmp.Or(c.Bound.Column.Type, m.storedKind(c.Bound.Column.Name))
	}
	switch name, _, _ := strings.Cut(strings.ToLower(m.editor.Text(c.Bound.Source)), "("); name {
	case "current_date", "today", "curdate":
		return spell.Date
	case "current_datetime", "localtimestamp", "getdate", "sysdate":
		return spell.Datetime
	}
	return spell.Timestamp
}
