package worker

import "github.com/increlab/increlab/core/scenario"

// The verbs of an open dbt project, whose files the glue has lent to the Project Worker.
var (
	List   = Verb[Opening, scenario.Listing]{route{"list", Project, false}}
	Import = Verb[ModelRequest, scenario.Import]{route{"import", Project, false}}
	Review = Verb[ModelRequest, Reviewed]{route{"review", Project, false}}

	// SearchAside and Tally are Search and Resume on an engine that the open model does not use.
	SearchAside = Verb[SearchRequest, struct{}]{route{Search.name, Survey, false}}
	Tally       = Verb[struct{}, Tallied]{route{"tally", Survey, false}}
)

// Opening is what the user chose for the project. Every request has it, so that a new Worker can read the project again.
type Opening struct {
	Target, Adapter string
	// Profiles is the text of a profiles.yml, and Env that of a .env file. The page never stores either.
	Profiles, Env string
}

// ModelRequest is about one model, by a name or a path.
type ModelRequest struct {
	Opening
	Model string
}

// Reviewed is a model's check, cut down for a list.
type Reviewed struct {
	// Label is the result in a few words, and Lines are the whole of it.
	Label    string
	Lines    []string
	Warnings int
	// Partial says that a part of the model could not be checked.
	Partial bool
	Error   *scenario.Error
}

// Outcome is what a probe came to.
type Outcome int

// The outcomes. Fails is Breaks on an event that will happen, and PartlyHeld leaves events that could not be tried.
const (
	Unfinished Outcome = iota
	Fails
	Breaks
	NotTried
	PartlyHeld
	Held
)

// Tallied is a probe, cut down for a list. It is empty until the probe has ended.
type Tallied struct {
	Outcome Outcome
	Label   string
	Lines   []string
	// Broken counts the events that break the model.
	Broken int
	Error  *scenario.Error
}
