// Package samples reads an input's sample rows from CSV as people save it, and writes them back clean.
// What could be read two ways stays text, with a note, or is refused with the line, the value and the fix.
package samples

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// MaxRows is the most sample rows that a scenario may have.
const MaxRows = 100_000

// MaxRuns is the most runs that a timeline may have.
const MaxRuns = 1000

// The columns that say which runs see a row.
const (
	firstRunColumn = "_first_run"
	lastRunColumn  = "_last_run"
)

// Table is an input's rows over the whole timeline. Types have BigQuery's names.
type Table struct {
	Columns []scenario.Column
	Rows    []Row
	Notes   []Note
}

// Row is one version of a row, in canonical text. Runs count from 1, and 0 leaves that end open.
type Row struct {
	Cells             scenario.Row
	FirstRun, LastRun int
}

// SeenBy reports whether a run sees the row.
func (r Row) SeenBy(run int) bool { return r.FirstRun <= run && (r.LastRun == 0 || run <= r.LastRun) }

// At gives the rows that a run sees. The first run is 1.
func (t Table) At(run int) []scenario.Row {
	rows := []scenario.Row{}
	for _, row := range t.Rows {
		if row.SeenBy(run) {
			rows = append(rows, row.Cells)
		}
	}
	return rows
}

// Read reads an input's CSV. Its declared columns come first, in their own order, and the types of the rest are inferred.
// The error is a *diag.Error.
func Read(input scenario.Input) (Table, error) {
	table, _, p := read(input)
	if p != nil {
		return Table{}, p.about(input)
	}
	return table, nil
}

// ReadText is Read for rows that are no input's. line is that of the problem, or 0.
func ReadText(csv string) (table Table, line int, why messages.Text) {
	table, _, p := read(scenario.Input{CSV: csv})
	if p != nil {
		return Table{}, p.line, p.message
	}
	return table, 0, messages.Text{}
}

// ImpliedTimeline is that of a scenario with none: a run a day, ending at last, and enough for the runs that the rows name.
func ImpliedTimeline(last time.Time, tables []Table) []scenario.Moment {
	const fewest, most = 2, MaxRuns
	runs := fewest
	for _, table := range tables {
		for _, row := range table.Rows {
			runs = max(runs, row.FirstRun, row.LastRun)
		}
	}
	moments := make([]scenario.Moment, min(runs, most))
	for i := range moments {
		moments[i].Now = last.AddDate(0, 0, i+1-len(moments)).Format(time.RFC3339)
	}
	return moments
}

// Name is how messages call an input.
func Name(input scenario.Input) string { return input.Name() }

// problem is what is wrong with an input. Line, row and column count from 1, and are 0 where they do not apply.
type problem struct {
	message           messages.Text
	line, row, column int
	tooLarge          bool
}

func (p *problem) about(input scenario.Input) *diag.Error {
	code := diag.InvalidScenario
	if p.tooLarge {
		code = diag.LimitExceeded
	}
	if p.line == 0 {
		return diag.New(code, messages.New("samples.in_input", "input", Name(input), "problem", p.message))
	}
	return diag.New(code, messages.New("samples.at_line", "input", Name(input), "line", p.line, "problem", p.message))
}

// read also gives the cells as they were written, if it got as far as finding them.
func read(input scenario.Input) (Table, *layout, *problem) {
	found, p := lay(input)
	if p != nil {
		return Table{}, nil, p
	}
	table, p := found.table()
	return table, found, p
}

func (l *layout) table() (Table, *problem) {
	table := Table{Columns: slices.Clone(l.columns), Rows: make([]Row, len(l.rows))}
	for i := range table.Rows {
		table.Rows[i].Cells = make(scenario.Row, len(table.Columns))
	}
	for c, column := range l.columns {
		if pseudo := typed.PseudoColumn(column.Name); column.Type == "" && pseudo != typed.Unknown {
			table.Columns[c].Type = string(pseudo)
		} else if !typed.Tells(column.Type) && goesByCells(column.Type, l.column(c)) {
			inferred := infer(column.Name, l.column(c), l.separator == ';')
			if table.Columns[c].Type = string(inferred.dataType); !inferred.doubt.IsZero() {
				table.Notes = append(table.Notes, Note{c, inferred.doubt})
			}
		}
	}
	conventions := l.conventions(table.Columns)
	for c := range table.Columns {
		if p := table.fill(c, l, conventions); p != nil {
			return Table{}, p
		}
	}
	if p := table.fillRuns(l); p != nil {
		return Table{}, p
	}
	return table, nil
}

func (t Table) fill(c int, found *layout, file conventions) *problem {
	column, written := &t.Columns[c], found.column(c)
	habits := survey(written).or(file)
	var message messages.Text
	if column.Type, message = typeNamed(*column); !message.IsZero() {
		return &problem{message: message, column: c + 1}
	}
	habits.wholeNumbers = found.columns[c].Type != "" && typed.Kind(column.Type) == typed.Int64
	for r, text := range written {
		if text == "" || typed.Kind(column.Type) != typed.String && isNullWord(text) {
			continue
		}
		value, why := canonical(text, typed.Kind(column.Type), habits)
		if !why.IsZero() {
			message := messages.New("samples.in_column", "value", Excerpt(text), "column", column.Name, "why", why)
			return &problem{message: message, line: found.lines[r], row: r + 1, column: c + 1}
		}
		t.Rows[r].Cells[c] = &value
	}
	if found.columns[c].Type == "" && typed.Kind(column.Type) == typed.Float64 && allGrouped(written, habits) {
		column.Type = string(typed.Int64)
	}
	return nil
}

func (t Table) fillRuns(found *layout) *problem {
	for r := range t.Rows {
		row := &t.Rows[r]
		at := func(end int, message messages.Text) *problem {
			return &problem{message: message, line: found.lines[r], row: r + 1, column: len(t.Columns) + end + 1}
		}
		for end, run := range []*int{&row.FirstRun, &row.LastRun} {
			text := found.rows[r][len(t.Columns)+end]
			var ok bool
			if *run, ok = runNumber(text); !ok {
				return at(end, messages.New("samples.bad_run", "value", Excerpt(text), "column", []string{firstRunColumn, lastRunColumn}[end]))
			}
		}
		if row.LastRun != 0 && row.LastRun < row.FirstRun {
			return at(1, messages.New("samples.runs_reversed", "first", row.FirstRun, "last", row.LastRun))
		}
	}
	return nil
}

func runNumber(text string) (int, bool) {
	if text = narrow(text); text == "" || isNullWord(text) {
		return 0, true
	}
	// pandas writes a column of whole numbers with gaps as 1.0, 2.0.
	run, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSuffix(text, ".0"), ",0"), 10, 32)
	return int(run), err == nil && run >= 1
}

// Excerpt shortens a value for a message.
func Excerpt(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
