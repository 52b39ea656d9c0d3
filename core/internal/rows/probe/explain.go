package probe

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// The ways in which a run goes wrong.
const (
	loses    = "loses"
	repeats  = "repeats"
	stale    = "stale"
	runFails = "run_fails"
)

// explain tells a witness in one sentence: what happens to which row, what the run leaves, and which line does that.
func (s *search) explain(t trial) (kind, cause string, sentence messages.Text, place diag.Place) {
	run := t.Runs[t.wrong-1]
	culprit := t.culprit()
	kind, wording, wrong := harmOf(run)
	harm := messages.New("probe.harm_run_fails", "run", t.wrong)
	if kind != runFails {
		row := messages.New("probe.table_row", "key", label(run.Columns, wrong, s.naming(run.Columns, culprit.Input)))
		if hasKeyOf(culprit.Row, run.Columns, wrong) && t.event != scenario.LookupChange && !culprit.Input.Flattens() {
			row = messages.New("probe.that_row")
		}
		harm = messages.New("probe.harm_"+wording, "run", t.wrong, "row", row)
	}
	cause = s.cause(t, kind)
	why, place := s.because(t, cause, culprit.Row)
	return kind, cause, messages.New("probe.witness", "story", s.story(t, culprit), "harm", harm, "why", why), place
}

// suspectRow is a fact, with its row as it was last seen.
type suspectRow struct {
	fact
	invent.Row
}

// culprit is the row that the event befalls, or else one that went wrong, or else the last to arrive.
func (t trial) culprit() suspectRow {
	at := slices.IndexFunc(t.facts, func(f fact) bool { return f.mishap != "" })
	if suspect := t.suspect(t.facts); at < 0 || suspect >= 0 && t.facts[suspect].mishap != "" {
		at = suspect
	}
	f := slices.MaxFunc(t.facts, func(a, b fact) int { return a.at.Compare(b.at) })
	if at >= 0 {
		f = t.facts[at]
	}
	if partner, changes := f.changedPartner(); changes {
		return suspectRow{f, partner}
	}
	return suspectRow{f, f.versions()[0].Row}
}

func (s *search) story(t trial, culprit suspectRow) messages.Text {
	input := culprit.Input
	naming := input.Keys
	if len(naming) == 0 {
		naming = []int{0}
	}
	delay := int((culprit.when.Sub(culprit.at) + time.Hour) / day)
	if t.event == scenario.MissedRun {
		delay = int((t.runs[1].Sub(t.runs[0]) - s.aim.period) / day)
	}
	row := messages.New("probe.input_row", "input", input.Name, "key", label(input.Columns, culprit.Cells, naming))
	return messages.New("probe.story_"+string(t.event), "row", row, "days", Days(delay), "time", spellTime(culprit.at), "when", spellTime(culprit.when))
}

// Days words a number of days.
func Days(count int) messages.Text {
	if count == 1 {
		return messages.New("probe.one_day")
	}
	return messages.New("probe.days", "count", count)
}

func spellTime(t time.Time) string { return t.Format("2006-01-02 15:04") }

// harmOf is how a run went wrong, the wording that fits, and a row that shows it.
func harmOf(run rows.Run) (kind, wording string, row scenario.Row) {
	switch {
	case run.Err != nil:
		return runFails, runFails, nil
	case run.Verdict.Lost > 0 && run.Verdict.Stale == 0:
		return loses, loses, run.Missing[0]
	case run.Verdict.Repeated > 0:
		return repeats, repeats, run.Rows[slices.IndexFunc(run.Marks, func(mark scenario.RowMark) bool { return mark.Fault == "repeated" })]
	case shows(run, "predicate_hides_rows", "key_ignored", "moved_between_batches", "append_window_overlaps"):
		// The key is there twice, in two versions.
		return repeats, repeats, run.Extra[0]
	case wroteWrong(run):
		return stale, "miscomputes", run.Extra[0]
	case len(run.Missing) == 0:
		return stale, "keeps", run.Extra[0]
	}
	return stale, stale, run.Extra[0]
}

// shows reports whether the simulation saw any of these causes.
func shows(run rows.Run, codes ...string) bool {
	return slices.ContainsFunc(run.Causes(), func(c scenario.Cause) bool { return slices.Contains(codes, c.Code) })
}

// wroteWrong reports whether the run itself wrote a row that is wrong.
func wroteWrong(run rows.Run) bool {
	return slices.ContainsFunc(run.Marks, func(mark scenario.RowMark) bool { return mark.Fault != "" && mark.Change != "" })
}

// naming picks the columns by which to call a row of the model's table.
func (s *search) naming(columns []scenario.Column, input *invent.Input) []int {
	if key := s.uniqueKey(columns); len(key) > 0 {
		return key
	}
	for _, key := range input.Keys {
		if at := samples.ColumnAt(columns, input.Columns[key].Name); at >= 0 {
			return []int{at}
		}
	}
	return []int{0}
}

func label(columns []scenario.Column, cells scenario.Row, positions []int) string {
	parts := make([]string, len(positions))
	for i, at := range positions {
		parts[i] = columns[at].Name + " = " + spell(cells[at])
	}
	return strings.Join(parts, ", ")
}

func spell(cell *string) string {
	if cell == nil {
		return "NULL"
	}
	return samples.Excerpt(*cell)
}
