package rowsview

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// ErrorTitle heads the error of a run or a statement.
func ErrorTitle(problem scenario.Error) messages.Text {
	if problem.Code == UnsupportedSQL {
		return messages.New("rowsview.unsupported_title")
	}
	return messages.New("page.pane_error")
}

// TouchedWords is a line of the picture in words.
func TouchedWords(run scenario.RunResult) messages.Text {
	const named = 6
	switch partitions := Touched(run); {
	case len(partitions) > named:
		return messages.New("rowsview.touched_many", "count", len(partitions), "range", Range(partitions))
	case len(partitions) > 0:
		return messages.New("rowsview.touched_list", "partitions", strings.Join(partitions, ", "))
	}
	return messages.Text{}
}

// Clock names a run, numbered from 1, and says when it is made.
func Clock(run scenario.RunResult, number int) messages.Text {
	if run.FullRefresh {
		return messages.New("rowsview.full_refresh_at", "number", number, "now", run.Now)
	}
	return messages.New("rowsview.run_at", "number", number, "now", run.Now)
}

// TableTitle names a table that a statement left.
func TableTitle(table scenario.TableState) messages.Text {
	if table.Temporary {
		return messages.New("rowsview.temp_table", "name", table.Name)
	}
	return messages.New("rowsview.table", "name", table.Name)
}

// StandIn says what was run in place of a strategy that the warehouse lacks. One that is borrowed has another warehouse's statements.
func StandIn(warehouse string, borrowed bool) (title, instead messages.Text) {
	if instead = messages.New("rowsview.stand_in"); borrowed {
		instead = messages.New("rowsview.standard_statements")
	}
	return messages.New("rowsview.not_available", "warehouse", warehouse), instead
}

// Remark tells of a table that has no rows, or more lines than the most that are drawn.
func (t Table) Remark(most int) messages.Text {
	switch {
	case t.Size() > most:
		return messages.New("rowsview.cut", "shown", most, "count", t.Size())
	case len(t.Columns) == 0:
		return messages.New("rowsview.no_table")
	case len(t.Rows) == 0:
		return messages.New("rowsview.empty_table")
	}
	return messages.Text{}
}

// Tally counts the verdicts that were right after every run, out of those that judge anything.
func Tally(verdicts []Verdict) (right, judged int) {
	for _, verdict := range verdicts {
		if verdict.Kind != Unknown {
			judged++
		}
		if verdict.AlwaysMatched() {
			right++
		}
	}
	return right, judged
}

// TallyWords words a Tally of strategies.
func TallyWords(right, judged int) messages.Text {
	if judged == 0 {
		return messages.New("rowsview.answer_none")
	}
	return messages.New("rowsview.answer", "count", right, "total", judged)
}
