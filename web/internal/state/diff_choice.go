package state

import (
	"slices"

	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
)

// DiffKind is a preset for the two sides of the diff.
type DiffKind string

// The kinds of diff.
const (
	DiffStrategies DiffKind = "strategies"
	DiffWarehouses DiffKind = "warehouses"
	DiffRuns       DiffKind = "runs"
	DiffPinned     DiffKind = "pinned"
)

// DiffChoice is what the diff view compares. It outlasts edits, other views and other documents.
type DiffChoice struct {
	Sides [2]scenario.DiffSide `json:"sides"`
	// Pin is an earlier state, or nil. What it points to never changes.
	Pin *scenario.Scenario `json:"pin,omitempty"`
	// Chosen is false until the view is first shown.
	Chosen bool `json:"chosen,omitempty"`
}

// Kind is the preset that the sides fall under.
func (c *DiffChoice) Kind() DiffKind {
	switch left, right := c.Sides[0], c.Sides[1]; {
	case left.Pinned || right.Pinned:
		return DiffPinned
	case left.Warehouse != right.Warehouse:
		return DiffWarehouses
	case left.Run != right.Run:
		return DiffRuns
	}
	return DiffStrategies
}

// SetPane chooses a side's strategy. While the sides are one strategy in two states, they move together.
func (c *DiffChoice) SetPane(side int, id string) {
	if kind := c.Kind(); kind != DiffStrategies && kind != DiffWarehouses && c.Sides[0].Pane == c.Sides[1].Pane {
		c.Sides[1-side].Pane = id
	}
	c.Sides[side].Pane = id
}

// Swap exchanges the sides.
func (c *DiffChoice) Swap() { slices.Reverse(c.Sides[:]) }

// linked is the choice as a link has it. The pin goes along only if a side shows it.
func (c *DiffChoice) linked() *scenario.Diff {
	linked := &scenario.Diff{Left: c.Sides[0], Right: c.Sides[1]}
	if c.Kind() == DiffPinned {
		linked.Pinned = c.Pin
	}
	return linked
}

func (c *DiffChoice) open(linked scenario.Diff) {
	c.Sides, c.Chosen = [2]scenario.DiffSide{linked.Left, linked.Right}, true
	if linked.Pinned != nil || c.Kind() == DiffPinned {
		c.Pin = linked.Pinned
	}
}

// ShowDiff turns the results to the diff.
func (s *State) ShowDiff() {
	if s.View.Mode, s.View.Maximised = ModeDiff, ""; !s.View.Diff.Chosen {
		s.ChooseDiff(DiffStrategies)
	}
}

// ChooseDiff sets both sides to a preset, and keeps the left one's strategy.
func (s *State) ChooseDiff(kind DiffKind) {
	c := &s.View.Diff
	left := scenario.DiffSide{Pane: c.Sides[0].Pane}
	right := left
	switch kind {
	case DiffStrategies:
		right.Pane = present.Rival(s.Result.Comparison.Panes, left.Pane)
	case DiffWarehouses:
		left, right = s.rivalWarehouse(left.Pane)
	case DiffRuns:
		left.Run, right.Run = string(FirstRun), string(IncrementalRun)
	case DiffPinned:
		left.Pinned = true
	}
	c.Sides, c.Chosen = [2]scenario.DiffSide{left, right}, true
}

// rivalWarehouse sets a pane against its strategy on the first other warehouse that has it, or else merge against merge.
func (s *State) rivalWarehouse(id string) (left, right scenario.DiffSide) {
	name, home := "", form.WarehouseOf(s.Scenario).ID
	if pane := present.ChosenPane(s.Result.Comparison.Panes, id); pane != nil {
		name = pane.Title
	}
	for _, pair := range [][2]string{{id, name}, {"merge", "merge"}} {
		for _, warehouse := range form.Warehouses() {
			if warehouse.ID != home && slices.Contains(warehouse.Strategies, pair[1]) {
				return scenario.DiffSide{Pane: pair[0]}, scenario.DiffSide{Pane: pair[1], Warehouse: warehouse.ID}
			}
		}
	}
	return left, right
}

// Variation gives the scenario of a side, or nil if that wants a pin and there is none. A new kind of side starts here.
func (s *State) Variation(side scenario.DiffSide) *scenario.Scenario {
	varied := s.Document
	if varied.Scenario = s.LastGood(); side.Pinned {
		pin := s.View.Diff.Pin
		if pin == nil {
			return nil
		}
		varied = Document{Scenario: *pin, opened: *pin}
	}
	if side.Run != "" {
		varied.SetRunKind(RunKind(side.Run))
	}
	return &varied.Scenario
}

// CanPin reports whether the document as it stands has panes.
func (s *State) CanPin() bool { return !s.Result.Stale && len(s.Result.Comparison.Panes) > 0 }

// Pin keeps the state that the panes show, and compares the document with it.
func (s *State) Pin() {
	if !s.CanPin() {
		return
	}
	pinned := s.Result.Asked
	if s.View.Diff.Pin = &pinned; s.View.Diff.Kind() != DiffPinned {
		s.ChooseDiff(DiffPinned)
	}
}

// Source is a text of a scenario, under the name of its editor or as "override".
type Source struct{ Name, Text string }

// Sources lists the texts that a scenario has.
func Sources(s scenario.Scenario) []Source {
	all := []Source{{"model", s.Model}, {"config", s.Config}, {"macros", s.Macros}}
	for _, input := range s.Inputs {
		all = append(all, Source{input.File(), input.Model})
	}
	add := func(name string, object scenario.Object) {
		if len(object) > 0 {
			all = append(all, Source{name, spellObject(object).Text})
		}
	}
	add("override", s.Override)
	add("vars", s.Vars)
	add("env", s.Env)
	return slices.DeleteFunc(all, func(source Source) bool { return source.Text == "" })
}
