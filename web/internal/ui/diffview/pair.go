package diffview

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/diff"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
)

// pair is the diff on show. It changes only once both sides have caught up, or every keystroke would be a difference.
type pair struct {
	sides    [2]side
	choice   state.DiffChoice
	document string
	language messages.Language
	// lines is nil unless both sides have steps.
	lines *diff.View
	// expanded marks the unchanged runs that are spelled out, counting from 0.
	expanded map[int]bool
}

// side is one pane of a variation on the document. It is empty but for its choice if it wants a pin and there is none.
type side struct {
	choice     scenario.DiffSide
	scenario   scenario.Scenario
	comparison scenario.Comparison
	// pane is nil if the comparison lacks it.
	pane *scenario.Pane
}

// follow asks for what the sides lack, and reports whether the pair on show is up to date.
func (v *view) follow() bool {
	left, hasLeft := v.side(0)
	right, hasRight := v.side(1)
	if !hasLeft || !hasRight {
		return false
	}
	next := &pair{sides: [2]side{left, right}, choice: v.Choice, document: v.Document, language: v.Language, expanded: map[int]bool{}}
	if last := v.shown; last != nil && last.choice == next.choice && last.document == next.document {
		if last.language == next.language && reflect.DeepEqual(&last.sides, &next.sides) {
			return true
		}
		next.expanded = last.expanded
	}
	if left.pane != nil && right.pane != nil && len(left.pane.Steps) > 0 && len(right.pane.Steps) > 0 {
		from, to := *left.pane, *right.pane
		from.Steps, to.Steps = present.StepsWithAction(from.Steps, v.Statement), present.StepsWithAction(to.Steps, v.Statement)
		if len(from.Steps)+len(to.Steps) > 0 {
			next.lines = new(diff.Between(from, to, form.DialectOf, v.Language))
		}
	}
	v.shown = next
	return true
}

// side gives a side, and reports whether its panes have arrived.
func (v *view) side(index int) (side, bool) {
	choice, varied := v.Choice.Sides[index], v.Varied[index]
	if varied == nil {
		return side{choice: choice}, true
	}
	found := side{choice: choice, scenario: *varied, comparison: v.Result.Comparison}
	if choice.Warehouse != "" || len(found.comparison.Panes) == 0 || !reflect.DeepEqual(varied, &v.Result.Asked) {
		asked := &v.asked[index]
		question := answer.Question{Request: worker.CompareRequest{Scenario: *varied, Warehouse: choice.Warehouse}, Language: v.Language}
		if asked.Follow(v.Host, worker.Compare, "diff-"+strconv.Itoa(index), question, v.Update); !asked.Answers(question) {
			return found, false
		}
		found.comparison, found.scenario.Adapter = *asked.Answer, cmp.Or(choice.Warehouse, varied.Adapter)
	}
	found.pane = present.ChosenPane(found.comparison.Panes, choice.Pane)
	return found, true
}
