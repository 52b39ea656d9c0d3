package fields

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Slot is the props of the box for a state.Slot.
type Slot struct {
	state.Slot
	text     string
	problem  *scenario.Error
	value    scenario.Answer
	canStart bool
}

// SlotOf picks them from the state.
func SlotOf(s *state.State, slot state.Slot) Slot {
	text, problem := s.Text(slot)
	canStart := text == "" && len(s.Result.Comparison.Columns) > 0 && (slot.Kind == state.ModelColumns || slot.Kind == state.ExistingColumns)
	return Slot{slot, text, problem, s.Supplied(slot), canStart}
}

// Type is the usual edit of a Box.
func (s Slot) Type(now *state.State, text string) { now.Type(s.Slot, text) }

// Box takes a column list or a query's result, and says under it how that was read.
func (s Slot) Box(env kit.Env, id string, edit func(*state.State, string)) app.UI {
	example := "id INT64, created_at TIMESTAMP"
	if s.Kind == state.QueryResult {
		example = "latest,total\n2025-06-22,42"
	}
	start := func(now *state.State) {
		edit(now, state.SpellColumns(now.Result.Comparison.Columns))
		env.FocusSoon("#" + id)
	}
	return app.Elem("div").Class("slot").Body(
		TextArea(env, id, s.Slot, s.text, edit).Attr("rows", 3).Attr("placeholder", example).Aria("describedby", id+"-status").Aria("invalid", s.problem != nil),
		app.Elem("p").ID(id+"-status").Class("slot-status", kit.When(s.problem != nil, "failed")).Text(env.Say(s.status())),
		kit.Button("link").ID(id+"-start").Hidden(!s.canStart).Text(env.Say(messages.New("supply.start"))).OnClick(env.On(start), id, s.Slot),
	)
}

func (s Slot) status() messages.Text {
	switch columns := s.value.Columns; {
	case s.problem != nil && s.problem.Line > 0:
		return messages.New("supply.unread_at", "line", s.problem.Line, "problem", s.problem.Message)
	case s.problem != nil:
		return messages.New("supply.unread", "problem", s.problem.Message)
	case len(columns) > 0 && s.Kind == state.QueryResult:
		return messages.New("supply.read_answer", "columns", columnNames(columns), "rows", len(s.value.Rows))
	case len(columns) > 0:
		return messages.New("supply.read_columns", "count", len(columns), "columns", columnNames(columns))
	case s.Kind == state.QueryResult:
		return messages.New("supply.hint_answer")
	}
	return messages.New("supply.hint_columns")
}

func columnNames(columns []scenario.Column) (names string) {
	const most = 6
	for i, column := range columns[:min(len(columns), most)] {
		names += kit.When(i > 0, ", ") + column.Name
	}
	return names + kit.When(len(columns) > most, ", …")
}
