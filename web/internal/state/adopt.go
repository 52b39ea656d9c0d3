package state

import (
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// adopted is the last adoption's outcome. It is shown, and can be undone, until the scenario changes again.
type adopted struct {
	before, after scenario.Scenario
	account       []messages.Text
}

// Adoptable reports whether an assumption is a value that can be written into the scenario.
func Adoptable(pane scenario.Pane, a scenario.Assumption) bool {
	if pane.ByHand != nil && slices.Contains(pane.ByHand.Keys, a.Key) {
		return false
	}
	if value, set := pane.Scenario.Override.Get(a.Key); set {
		return !strings.Contains(spellJSON(value, ""), "?›")
	}
	// A pane leaves out the batches between its first and last.
	return a.Code == "input_event_time" && !strings.Contains(a.Message, "?›") ||
		a.Code == "partitions_found" && (pane.Batches == 0 || pane.Own && pane.OmittedBatches() == 0)
}

// NeedBehind finds what, once supplied, would make an assumption needless.
func (s *State) NeedBehind(a scenario.Assumption) (scenario.Missing, bool) {
	// A config value that a pane derives is a placeholder only for want of columns.
	ofColumns := a.Key != "" || a.Code == "columns" || a.Code == "input_event_time"
	unknown := a.Name
	if value, set := s.Result.Comparison.Config.Get(a.Name); set && a.Code == "unknown_config" {
		unknown = spellJSON(value, "")
	}
	for _, m := range s.Result.Comparison.Missing {
		switch {
		case ofColumns && m.Kind == scenario.MissingColumns, a.Code == "missing_"+string(m.Kind) && a.Name == m.Name,
			(a.Code == "branch" || a.Code == "unknown_config") && mentions(unknown, m.Name):
			return m, true
		}
	}
	return scenario.Missing{Kind: scenario.MissingColumns}, ofColumns || a.Code == "column_types" || a.Code == "columns_contradicted"
}

// mentions reports whether text has a name as whole words.
func mentions(text, name string) bool {
	words := func(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }
	return strings.Contains(words(text), words(name))
}

// Adopt takes the Worker's edit of asked. It is false, and does nothing, if the scenario has changed since.
func (s *State) Adopt(asked scenario.Scenario, answer worker.EditAnswer) bool {
	before := s.Scenario
	if !reflect.DeepEqual(before, asked) {
		return false
	}
	if problem := answer.Error; problem != nil {
		s.adopted = adopted{before, before, []messages.Text{messages.New("supply.not_written", "problem", problem.Message)}}
		return true
	}
	s.take(answer.Scenario, describeEdit(before, answer.Scenario, answer.Overridden))
	return true
}

// take makes the Worker's edit the document's, as one step, and shows the tab that has it.
func (s *State) take(next scenario.Scenario, account []messages.Text) {
	before, now := s.Scenario, &s.Scenario
	now.Model, now.Config, now.Macros, now.Override = next.Model, next.Config, next.Macros, next.Override
	now.Inputs, now.Answers = next.Inputs, next.Answers
	s.adopted = adopted{before, *now, account}
	if before.Model != now.Model {
		s.View.Tab = TabModel
	} else if !reflect.DeepEqual(before, *now) {
		s.View.Tab = TabConfig
	}
}

func describeEdit(before, after scenario.Scenario, overridden []string) (account []messages.Text) {
	say := func(happened bool, text messages.Text) {
		if happened {
			account = append(account, text)
		}
	}
	say(before.Model != after.Model, messages.New("supply.wrote_model"))
	say(before.Config != after.Config, messages.New("supply.wrote_yaml"))
	say(len(overridden) > 0, messages.New("supply.wrote_override", "keys", strings.Join(overridden, ", ")))
	say(spellJSON(before.Inputs, "") != spellJSON(after.Inputs, ""), messages.New("supply.wrote_input"))
	say(spellJSON(before.Answers, "") != spellJSON(after.Answers, ""), messages.New("supply.wrote_answers"))
	say(len(account) == 0 && len(before.Override) != len(after.Override), messages.New("supply.ended_override"))
	return account
}

// Adopted says what the last adoption did, for as long as nothing else has changed, and whether it changed anything.
func (d *Document) Adopted() (account []messages.Text, undoable bool) {
	if len(d.adopted.account) == 0 || !reflect.DeepEqual(d.adopted.after, d.Scenario) {
		return nil, false
	}
	return d.adopted.account, !reflect.DeepEqual(d.adopted.before, d.Scenario)
}

// UndoAdoption restores what the last adoption changed.
func (d *Document) UndoAdoption() {
	if _, undoable := d.Adopted(); undoable {
		d.Scenario = d.adopted.before
	}
	d.ForgetAdoption()
}

// ForgetAdoption takes the account away.
func (d *Document) ForgetAdoption() { d.adopted = adopted{} }
