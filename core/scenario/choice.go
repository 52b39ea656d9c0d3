package scenario

import "github.com/increlab/increlab/core/messages"

// Needs says how the model's rows behave, for the choice of a strategy. The zero value is the mildest case.
type Needs struct {
	// Updates says that rows change after they are loaded. Moves says that their partition value can, and implies Updates.
	Updates bool `json:"updates,omitempty"`
	Moves   bool `json:"moves,omitempty"`
	// Deletes says that rows are deleted upstream, and must leave the table too.
	Deletes bool `json:"deletes,omitempty"`
	// LateDays is the longest that a new row arrives after its own time. On rows, it does not bound a change or a deletion.
	LateDays int `json:"late_days,omitempty"`
	// Reruns says that selecting the same rows again must do no harm.
	Reruns bool `json:"reruns,omitempty"`
	// Backfills says that long stretches of history are loaded, and retried, a period at a time.
	Backfills bool `json:"backfills,omitempty"`
	// Stated says that these are all the user's answers, so that a "no" holds. Otherwise a switch seeks to keep what the model survives.
	Stated bool `json:"stated,omitempty"`
}

func (n Needs) check() *problem {
	const mostLateDays = 3650
	if n.LateDays < 0 || n.LateDays > mostLateDays {
		at := path{"needs", "late_days"}
		return invalid(at, messages.New("choice.bad_late_days", "path", at.control(messages.New("scenario.late_days")), "most", mostLateDays, "found", n.LateDays))
	}
	return nil
}

// Choice is which strategies fit the scenario's Needs. Each pane is in Ranking or in RuledOut, and in Table.
type Choice struct {
	// Ranking has the best first. When it is empty, Advice says what to do instead.
	Ranking  []Ranked   `json:"ranking"`
	RuledOut []RuledOut `json:"ruled_out"`
	Advice   string     `json:"advice,omitempty"`
	// ByCost says that the panes' costs had a part in the order.
	ByCost bool           `json:"by_cost"`
	Table  []Capabilities `json:"table"`
}

// Ranked is a strategy that fits.
type Ranked struct {
	// ID is the pane's. Rank counts from 1.
	ID     string `json:"id"`
	Rank   int    `json:"rank"`
	Reason Reason `json:"reason"`
	// Caveats are what it takes, or where it still falls short.
	Caveats []Reason `json:"caveats,omitempty"`
}

// RuledOut is a strategy that does not fit, with every reason why.
type RuledOut struct {
	ID      string   `json:"id"`
	Reasons []Reason `json:"reasons"`
}

// Reason is a point for or against a strategy. Code is stable; Message is for people.
type Reason struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Failure is set where the point can be shown on rows.
	Failure *Failure `json:"failure,omitempty"`
}

// Failure is a small scenario whose own pane, Pane, gets its rows wrong.
type Failure struct {
	Scenario Scenario `json:"scenario"`
	Pane     string   `json:"pane"`
	// StandIn says that the warehouse lacks the strategy, so the pane runs another's statements.
	StandIn bool `json:"stand_in,omitempty"`
}
