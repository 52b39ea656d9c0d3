// Package sheet is the logic of the Data tab: the grids over a scenario's sample rows, and every edit to them.
// The scenario's CSV is the truth; the generator's Worker reads it, so the page and the command agree.
package sheet

import (
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/cells"
)

// Book holds a document's tables. The zero value is empty, and ready to use.
type Book struct {
	// Status says what the last action did, or with Failed, why it did nothing.
	Status func(messages.Language) string
	Failed bool

	tables map[identity]*Table
	undo   []step
	// waiting are the actions that were clicked and not yet done. asking says that the Worker has a request.
	waiting []worker.Action
	asking  bool
}

type identity struct{ ref, source, table, relation string }

func identify(input scenario.Input) identity {
	return identity{input.Ref, input.Source, input.Table, input.Relation}
}

// Name is how the page calls an input.
func Name(input scenario.Input) string { return input.Name() }

// Listed gives an input as the scenario has it, or with no rows if it does not list it.
func Listed(s scenario.Scenario, input scenario.Input) scenario.Input {
	if at := indexOf(s, input); at >= 0 {
		return s.Inputs[at]
	}
	return input.Identity()
}

func indexOf(s scenario.Scenario, input scenario.Input) int {
	return slices.IndexFunc(s.Inputs, func(listed scenario.Input) bool { return identify(listed) == identify(input) })
}

// put leaves the old list alone, as undo and the document's opened copy share it.
func put(s *scenario.Scenario, input scenario.Input) {
	inputs := slices.Clone(s.Inputs)
	if at := indexOf(*s, input); at >= 0 {
		inputs[at] = input
	} else {
		inputs = append(inputs, input)
	}
	s.Inputs = inputs
}

func sameRows(a, b scenario.Input) bool { return a.CSV == b.CSV && slices.Equal(a.Columns, b.Columns) }

// Table gives an input's table, which is empty until the Worker has read it.
func (b *Book) Table(input scenario.Input) *Table {
	id := identify(input)
	if b.tables[id] == nil {
		if b.tables == nil {
			b.tables = map[identity]*Table{}
		}
		b.tables[id] = &Table{}
	}
	return b.tables[id]
}

// Edit changes an input's grid, and writes it to the scenario. It leaves alone rows that the grid does not show yet.
func (b *Book) Edit(s *scenario.Scenario, input scenario.Input, edit func(*Grid)) {
	input = Listed(*s, input)
	table := b.Table(input)
	if !table.Shows(input) {
		return
	}
	edit(&table.Grid)
	input.Columns, input.CSV = table.write()
	table.shown, table.declared = input, nil
	put(s, input)
}

// SetText replaces an input's CSV. The columns that it still names keep their types.
func (b *Book) SetText(s *scenario.Scenario, input scenario.Input, text string) {
	input = Listed(*s, input)
	table := b.Table(input)
	// Types outlive a header that is half typed.
	if table.declared == nil || !sameRows(table.typed, input) {
		table.declared = input.Columns
	}
	input.CSV = text
	input.Columns, _ = cells.Header(text, table.declared)
	table.typed = input
	put(s, input)
}

// SetRun changes one run of the timeline, counted from 0.
func SetRun(s *scenario.Scenario, run int, edit func(*scenario.Moment)) {
	if run < len(s.Timeline) {
		s.Timeline = slices.Clone(s.Timeline)
		edit(&s.Timeline[run])
	}
}

// data is all that the tab changes in a scenario.
type data struct {
	inputs   []scenario.Input
	timeline []scenario.Moment
}

func dataOf(s scenario.Scenario) data { return data{s.Inputs, s.Timeline} }

func (d data) equal(other data) bool {
	return slices.EqualFunc(d.timeline, other.timeline, func(a, b scenario.Moment) bool { return reflect.DeepEqual(a, b) }) && slices.EqualFunc(d.inputs, other.inputs, func(a, b scenario.Input) bool {
		return identify(a) == identify(b) && a.EventTime == b.EventTime && a.LoadedAt == b.LoadedAt && a.Model == b.Model &&
			reflect.DeepEqual(a.Config, b.Config) && slices.Equal(a.Key, b.Key) && sameRows(a, b)
	})
}

type step struct{ before, after data }

// Undoably makes a change that Undo can take back, and says what it did.
func (b *Book) Undoably(s *scenario.Scenario, account messages.Text, change func()) {
	before := dataOf(*s)
	change()
	b.record(before, *s, account.In)
}

func (b *Book) record(before data, s scenario.Scenario, account func(messages.Language) string) {
	const mostSteps = 30
	b.Status, b.Failed = account, false
	if after := dataOf(s); !after.equal(before) {
		b.undo = append(b.undo[max(0, len(b.undo)-mostSteps):], step{before, after})
	}
}

// CanUndo is false once something was typed after the last change, as Undo would lose it.
func (b *Book) CanUndo(s scenario.Scenario) bool {
	return len(b.undo) > 0 && b.undo[len(b.undo)-1].after.equal(dataOf(s))
}

// Undo takes the last change back.
func (b *Book) Undo(s *scenario.Scenario) {
	if b.CanUndo(*s) {
		before := b.undo[len(b.undo)-1].before
		s.Inputs, s.Timeline, b.undo = before.inputs, before.timeline, b.undo[:len(b.undo)-1]
		b.Status, b.Failed = messages.New("data.undone").In, false
	}
}
