package scenario

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
)

// Event is something that can happen to a model's rows or runs.
type Event string

// The events. Each but Ordinary is an ordinary history and that one thing.
const (
	Ordinary     Event = "ordinary"
	Rerun        Event = "rerun"
	MissedRun    Event = "missed_run"
	LateRow      Event = "late_row"
	Update       Event = "update"
	MovedRow     Event = "moved_row"
	Delete       Event = "delete"
	DuplicateKey Event = "duplicate_key"
	NullKey      Event = "null_key"
	Tie          Event = "tie"
	EmptyStart   Event = "empty_start"
	LookupChange Event = "lookup_change"
)

// Events lists the events in the order of a probe's results.
func Events() []Event {
	return []Event{Ordinary, Rerun, MissedRun, LateRow, Update, MovedRow, Delete, DuplicateKey, NullKey, Tie, EmptyStart, LookupChange}
}

// Title words the event, as "A row arrives late".
func (e Event) Title(language messages.Language) string {
	return messages.New("probe.event_" + string(e)).In(language)
}

// The verdicts on an event. Holds means that no history which was tried went wrong, and is no proof.
const (
	Holds    = "holds"
	Breaks   = "breaks"
	NotTried = "not_tried"
)

// Probed is what a search for histories that break a model found.
type Probed struct {
	// Events are those of the model's own strategy. Summary says them in one line.
	Events  []EventResult `json:"events"`
	Summary string        `json:"summary,omitempty"`
	// Panes are those that were asked for, the model's own first.
	Panes []PaneProbed `json:"panes,omitempty"`
	// Inputs are the model's, with the columns, key and times that the search went by, given or inferred. They have no rows.
	Inputs      []Input      `json:"inputs,omitempty"`
	Assumptions []Assumption `json:"assumptions"`
	// Error is set when the model cannot be read, or the engine gives up.
	Error *Error `json:"error"`
}

// PaneProbed is the events under one pane's strategy.
type PaneProbed struct {
	ID     string        `json:"id"`
	Own    bool          `json:"own,omitempty"`
	Events []EventResult `json:"events"`
	// Assumptions are the config that the pane had to derive.
	Assumptions []Assumption `json:"assumptions,omitempty"`
}

// EventResult is the verdict on one event.
type EventResult struct {
	Event Event `json:"event"`
	// Verdict is Holds, Breaks or NotTried.
	Verdict string `json:"verdict"`
	// Label is the verdict in a word or two, for a grid: "held", "loses", "up to 3 days", "already wrong".
	Label string `json:"label"`
	// Message says which row goes wrong, why, and by which line; or what was tried; or what to supply.
	Message string `json:"message"`
	// Place is the text that Message points at, if any.
	Place
	// Needed says that the event is Ordinary, or one that the scenario's needs say will happen.
	// A late row that breaks the model is needed only if it does so within late_days.
	Needed bool `json:"needed,omitempty"`

	// Kind is how it breaks: "loses", "repeats", "stale" or "run_fails".
	Kind string `json:"kind,omitempty"`
	// Cause names the reason that Message gives, such as "partial_partition". A later release may tell causes apart more finely.
	Cause string `json:"cause,omitempty"`
	// Scenario is a smallest history on which Run goes wrong, and Control the same without the event, on which Run is right.
	// Ordinary has no Control.
	Scenario *Scenario `json:"scenario,omitempty"`
	Control  *Scenario `json:"control,omitempty"`
	// Run counts, from 1, the first run of Scenario that goes wrong, and Result is the table after it.
	Run    int        `json:"run,omitempty"`
	Result *RunResult `json:"result,omitempty"`
	// HoldsDays is the longest delay that the model stands, or for MissedRun the most days without a run.
	// It is 0 for a delay of less than a day, and nil if the model stands none.
	HoldsDays *int `json:"holds_days,omitempty"`

	// Tried counts the histories on which the model held.
	Tried int `json:"tried,omitempty"`

	// Reason is why it was not tried: "already_wrong", "no_such_input", "needs_values", "needs_rows", "unsupported_sql",
	// "keeps_history", "not_incremental", "first_run_fails", "no_verdict", "limit_exceeded" or "refused".
	Reason string `json:"reason,omitempty"`
}

// Fails reports whether the model breaks on an event that will happen.
func (r EventResult) Fails() bool { return r.Needed && r.Verdict == Breaks }

// Fails reports whether the model, under its own strategy, breaks on an event that will happen.
func (p Probed) Fails() bool { return slices.ContainsFunc(p.Events, EventResult.Fails) }
