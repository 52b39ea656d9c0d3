package probe

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// These tell a difference that the model's author means, or that our guesses cause, from a fault. They can only withhold a verdict.

func goesWrong(run rows.Run) bool { return run.Err != nil || len(run.Missing)+len(run.Extra) > 0 }

// keepsHistory reports whether the table only has more than a full refresh, and that because each run stores a day of its own.
func (s *search) keepsHistory(t trial) bool {
	run := t.Runs[t.wrong-1]
	if run.Err != nil || t.wrong == 1 {
		return false
	}
	return s.world.Windowed && !s.world.Spans() || len(run.Missing) == 0 && slices.ContainsFunc(s.model.Selection().Branches, s.isSnapshot)
}

// isSnapshot reports whether rows are filed under the run's date. Beside a filter, a mere time of loading does not do that.
func (s *search) isSnapshot(b selection.Branch) bool {
	ofRun := func(v selection.Value) bool {
		return v.OfRun() || v.Origin == selection.FromLiteral && v.Node != nil && s.model.PrintsClock(v.Node.Range())
	}
	filedBy := s.model.Config.UniqueKey.Texts()
	if effect := s.model.Behaviour().Effect; effect == strategy.ReplacesPartitions || effect == strategy.ReplacesListed {
		filedBy = []string{s.model.Selection().Partition.Field}
	}
	if slices.ContainsFunc(filedBy, func(name string) bool { return ofRun(b.Output(name)) }) {
		return true
	}
	filtered := slices.ContainsFunc(b.Moving(), func(c *selection.Condition) bool { return !c.Always })
	return !filtered && slices.ContainsFunc(b.Outputs(), func(v selection.Value) bool {
		return ofRun(v) && (v.Grain() >= moment.ByDay || v.Origin == selection.FromLiteral || len(b.Moving()) == 0)
	})
}

// repeatsUniqueKey reports whether a full refresh of the witness has one unique_key twice.
func (s *search) repeatsUniqueKey(t trial) bool {
	run := t.Runs[t.wrong-1]
	key := s.uniqueKey(run.Columns)
	if len(key) == 0 || !s.model.Behaviour().ReadsKey {
		return false
	}
	counts := map[string]int{}
	for _, row := range run.Extra {
		counts[label(run.Columns, row, key)]--
	}
	for _, row := range slices.Concat(run.Rows, run.Missing) {
		id := label(run.Columns, row, key)
		if counts[id]++; counts[id] > 1 {
			return true
		}
	}
	return false
}

// isOneList reports whether the history is one row that the model flattens. No guess at an input's key can be why its key repeats.
func (h history) isOneList() bool { return len(h.facts) == 1 && h.facts[0].input.Flattens() }

// uniqueKey gives the positions of its columns, or none if it is not made of columns.
func (s *search) uniqueKey(columns []scenario.Column) (key []int) {
	for _, name := range s.model.Config.UniqueKey.Texts() {
		at := samples.ColumnAt(columns, strings.Trim(name, "`\" "))
		if at < 0 {
			return nil
		}
		key = append(key, at)
	}
	return key
}

// hasKeyOf reports whether a row of the model's table has an input row's key, in columns of the same names.
func hasKeyOf(row invent.Row, columns []scenario.Column, cells scenario.Row) bool {
	return len(row.Input.Keys) > 0 && !slices.ContainsFunc(row.Input.Keys, func(key int) bool {
		at := samples.ColumnAt(columns, row.Input.Columns[key].Name)
		return at < 0 || spell(cells[at]) != spell(row.Cells[key])
	})
}
