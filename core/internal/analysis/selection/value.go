package selection

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/pruning"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Origin is what a Value starts from.
type Origin int

// The origins. A watermark is the greatest value of a column of the model's own table.
const (
	FromUnknown Origin = iota
	FromColumn
	FromClock
	FromLiteral
	FromWatermark
	fromOwnColumn
	// fromConstant is no time, but a number, an interval or a text that a function on times may take.
	fromConstant
)

// uses is a set of things that a value depends on.
type uses uint8

const (
	usesRow uses = 1 << iota
	usesThis
	usesClock
	usesSubquery
	usesUnknown
)

// Value is an expression, as its origin and the steps from there. No step puts a later time before an earlier one.
type Value struct {
	Origin Origin
	// Node is the expression where it was last named, Made is where it took its last step, and Source is where its origin is written.
	Node, Made, Source syntax.Node
	// Column is that of a value from a column, and the model's own column for a watermark.
	Column *Column
	// Declared says that a watermark is _dbt_max_partition, and Guarded that it has a value even if the table is empty.
	Declared, Guarded bool
	// Aggregated says that it is the least or the greatest of a group.
	Aggregated bool
	// Fresh is set where a row that is selected again gets another value.
	Fresh *Fresh
	// Among spells the tests that pick the rows of which a watermark is the greatest. PerRow says that they name the row being filtered.
	Among  string
	PerRow bool

	term moment.Term
	uses uses
	// verdict is that of the worst step on the way for a filter's pruning, and unprunable is that step.
	verdict    pruning.Verdict
	unprunable syntax.Node
	// operand is the type before the step that is being taken.
	operand typed.Kind
	// count is set for a number that is made from a time.
	count   *count
	lineage *lineage
}

// Type is the value's type, as far as it is known.
func (v Value) Type() typed.Kind {
	if v.term.Kind == typed.Unknown && v.Column != nil {
		return v.Column.Type
	}
	return v.term.Kind
}

// OfRun reports whether the value is one for all of a run's rows and may differ in the next run, as a snapshot's date does.
func (v Value) OfRun() bool { return v.uses&usesClock != 0 && v.uses&usesRow == 0 }

// Ages reports whether the value is made from both its row and the clock, as a row's age is.
func (v Value) Ages() bool { return v.uses&usesClock != 0 && v.uses&usesRow != 0 }

// Unreadable reports whether a part of the value could not be parsed, such as an unknown macro.
func (v Value) Unreadable() bool { return v.uses&usesUnknown != 0 }

// Subquery reports whether the value has to be worked out by a query, and so is no constant.
func (v Value) Subquery() bool { return v.uses&usesSubquery != 0 }

// Plain reports whether the value is its origin unchanged.
func (v Value) Plain() bool { return len(v.term.Steps) == 0 }

func (v Value) isBound() bool {
	return v.Origin == FromClock || v.Origin == FromLiteral || v.Origin == FromWatermark
}

// marked is the term of a value that is the operand at a position.
func (v *Value) marked(position int) moment.Term {
	t := v.term
	if v.Origin == FromColumn || v.Origin == fromOwnColumn || v.Origin == FromWatermark {
		t.Form = moment.Variable
	}
	t.Mark, t.Moved, t.Start = int32(position+1), false, v.Type()
	return t
}

func termsOf(operands []Value) []moment.Term {
	terms := make([]moment.Term, len(operands))
	for i := range operands {
		terms[i] = operands[i].marked(i)
	}
	return terms
}

// valueOf is the value of a term that was made from the marked terms of some operands.
func valueOf(t moment.Term, operands []Value) Value {
	switch {
	case t.Mark > 0:
		v := operands[t.Mark-1]
		if v.term = t; t.Moved {
			v.Made, v.count = nil, nil
		}
		return v
	case t.Form == moment.Opaque:
		return Value{uses: usesIn(operands)}
	case t.Form == moment.Clock:
		return Value{Origin: FromClock, term: t, uses: usesClock}
	case t.Form == moment.Literal:
		return Value{Origin: FromLiteral, term: t}
	}
	return Value{Origin: fromConstant, term: t}
}

func usesIn(values []Value) (all uses) {
	for i := range values {
		all |= values[i].uses
	}
	return all
}

func (v Value) truncated(grain moment.Grain) Value {
	return valueOf(v.marked(0).Then(typed.Unknown, moment.Step{Grain: grain}), []Value{v})
}

var toDay = [...]moment.Step{{Grain: moment.ByDay}}

// path is the steps from an instant. A date column is taken for the day of some instant, so that no value lies between two days.
func (v Value) path() []moment.Step {
	if v.Origin == FromColumn && v.Column.Type == typed.Date {
		return append(toDay[:], v.term.Steps...)
	}
	return v.term.Steps
}

// At is the value when its origin is t. A literal ignores t.
func (v Value) At(t time.Time) time.Time {
	v.term.Steps = v.path()
	return v.term.At(t)
}

// Reaches is the earliest origin at which the value is t or later.
func (v Value) Reaches(t time.Time) time.Time {
	for _, s := range slices.Backward(v.path()) {
		t = s.Undo(t)
	}
	return t
}

// Grain is the coarsest unit that the value is truncated to.
func (v Value) Grain() moment.Grain {
	grain := moment.Exact
	for _, s := range v.path() {
		grain = max(grain, s.Grain)
	}
	return grain
}

// Offset is how far time zones put the value ahead of its origin, around t.
func (v Value) Offset(t time.Time) time.Duration {
	return v.moved(t, func(s moment.Step) bool { return s.Zone != nil })
}

// Shift is how far arithmetic puts the value ahead of its origin, around t.
func (v Value) Shift(t time.Time) time.Duration {
	return v.moved(t, func(s moment.Step) bool { return s.Zone == nil && s.Grain == moment.Exact })
}

func (v Value) moved(t time.Time, counts func(moment.Step) bool) (total time.Duration) {
	for _, s := range v.term.Steps {
		if counts(s) {
			total += s.Apply(t).Sub(t)
		}
	}
	return total
}

// Zone names the time zone that the value was last read in, or is "".
func (v Value) Zone() string {
	for _, s := range slices.Backward(v.term.Steps) {
		if s.Zone != nil {
			return s.Zone.String()
		}
	}
	return ""
}
