package scenario

// Switched is a model rewritten for another strategy, or mended within its own, and what was proved of it on rows.
type Switched struct {
	// Scenario has the rewritten texts. It is nil with an Error.
	Scenario *Scenario `json:"scenario"`
	// Patch is a unified diff of the user's files. It is empty where the model is right as it is.
	Patch   string   `json:"patch"`
	Changes []Change `json:"changes"`
	// Proof is the probe of the rewritten model, and Before that of the model as it was.
	Proof  []EventResult `json:"proof"`
	Before []EventResult `json:"before,omitempty"`
	// GivesUp lists the events that the model stands less well than it did, but as well as its needs ask. Each has a Change too.
	GivesUp []Event `json:"gives_up,omitempty"`
	// Begin is a microbatch's first day, where it was worked out from the days kept. The user must confirm it.
	Begin string `json:"begin,omitempty"`
	// Assumptions are what the proof went by, such as an input's key.
	Assumptions []Assumption `json:"assumptions,omitempty"`
	// Cost is nil where the warehouse has no cost model.
	Cost *CostChange `json:"cost,omitempty"`
	// Error has the code "cannot_rewrite" where no rewrite was proved, and then says what to write.
	Error *Error `json:"error"`
}

// Change is one thing that a rewrite does. Code is stable; Reason is for people.
type Change struct {
	Code   string `json:"code"`
	Reason string `json:"reason"`
}

// The codes of the changes that tell of a loss: an event that is given up, and sample rows that go wrong for that reason.
const (
	GivenUp        = "gives_up"
	WrongOnSamples = "wrong_on_samples"
)

// CostChange is the estimate for a run of the model as it was, and as it is rewritten.
type CostChange struct {
	Before Cost `json:"before"`
	After  Cost `json:"after"`
}
