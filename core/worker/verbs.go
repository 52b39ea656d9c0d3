// Package worker declares what the page asks of its Workers, and carries it there and back.
// It is no API: it lies outside internal only so that the page can import it. Programs use package core.
package worker

import "github.com/increlab/increlab/core/scenario"

// Place is a Worker.
type Place string

// The Workers. Screen runs the page's own module. The others run the one that loads on demand, Rows and Survey with DuckDB beside it.
// Project holds an open dbt project, and Survey probes its models.
const (
	Screen Place = "screen"
	Tools  Place = "tools"
	Rows   Place = "rows"

	Project Place = "project"
	Survey  Place = "survey"
)

// Verb is a kind of request, with its answer. If the answer has a field Error, every failure is there.
type Verb[Request, Answer any] struct{ route }

type route struct {
	name  string
	place Place
	// follows marks the verbs that are asked after every edit. Both ends keep the last request and answer of each
	// channel, and only differences cross. An answer shares its unchanged parts with the last, so it is read-only.
	follows bool
}

// The verbs.
var (
	// Compare gives the panes. Their scenarios hold only the adapter and the override, and the inputs have no rows.
	// Steps that did not change are the very slice of the last answer, so reflect.DeepEqual of two panes is cheap.
	Compare = Verb[CompareRequest, scenario.Comparison]{route{"compare", Screen, true}}
	// Chart and Choose give what only their views show: the costs' curves and assumptions, and the Choice. Their panes have no steps.
	Chart  = Verb[CompareRequest, scenario.Comparison]{route{"chart", Screen, true}}
	Choose = Verb[CompareRequest, scenario.Comparison]{route{"choose", Screen, true}}
	// Across gives a pane for each warehouse, cut down as Compare's are.
	Across     = Verb[AcrossRequest, scenario.Across]{route{"across", Screen, true}}
	Support    = Verb[struct{}, scenario.Support]{route{"support", Screen, false}}
	Vocabulary = Verb[VocabularyRequest, VocabularyAnswer]{route{"vocabulary", Screen, false}}
	Edit       = Verb[EditRequest, EditAnswer]{route{"edit", Screen, false}}
	Share      = Verb[ShareRequest, scenario.Shared]{route{"share", Screen, false}}
	Grids      = Verb[[]GridRequest, GridsAnswer]{route{"grids", Screen, false}}

	Samples = Verb[SamplesRequest, SamplesAnswer]{route{"samples", Tools, false}}
	Paste   = Verb[PasteRequest, PasteAnswer]{route{"paste", Tools, false}}

	Run = Verb[scenario.Scenario, scenario.Simulation]{route{"run", Rows, false}}
	Try = Verb[TryRequest, scenario.Trial]{route{"try", Rows, true}}
)

// CompareRequest asks for every strategy of the scenario's warehouse, or of another that it is taken to.
type CompareRequest struct {
	Scenario  scenario.Scenario
	Warehouse string
}

// AcrossRequest asks for one pane, by its ID, on every warehouse. With none, that is the model's own.
type AcrossRequest struct {
	Scenario scenario.Scenario
	Strategy string
}

// VocabularyRequest asks for an adapter's config keys and Jinja names.
type VocabularyRequest struct{ Adapter string }

// VocabularyAnswer holds JSON for the editors, which web/glue/completion/vocabulary.ts reads.
type VocabularyAnswer struct {
	JSON  string
	Error *scenario.Error
}

// EditRequest writes config keys, or what a pane assumed, into a scenario.
type EditRequest struct {
	Scenario scenario.Scenario
	// Set has the config keys to write; nil unsets one.
	Set scenario.Object
	// Assumption, instead, is to be taken from Pane.
	Pane       string
	Assumption *scenario.Assumption
	// Begin is the user's date for a begin that the pane took from the clock.
	Begin string
}

// EditAnswer is the edited scenario. Overridden are the keys that its texts could not take.
type EditAnswer struct {
	Scenario   scenario.Scenario
	Overridden []string
	Error      *scenario.Error
}

// ShareRequest cuts a link down to what its SQL needs.
type ShareRequest struct {
	scenario.Link
	WithoutRows bool
}

// GridRequest reads an input's rows. With CheckOnly no cells come back, as the page wrote them itself.
type GridRequest struct {
	Input     scenario.Input
	CheckOnly bool
}

// GridsAnswer has a grid for each request.
type GridsAnswer struct {
	Grids []Grid
	Error *scenario.Error
}

// Grid is an input's cells as they were typed, and how they read.
type Grid struct {
	Columns []scenario.Column
	Rows    [][]string
	Reading
}

// Reading is what the generator makes of an input's rows.
type Reading struct {
	// Types are those that the columns were read as.
	Types []string
	// Notes tell of columns whose values could be read another way.
	Notes   []string
	Problem string
	// Row and Column are the cell at fault, from 1. The row does not count empty ones.
	Row, Column int
}

// SamplesRequest changes a scenario's sample rows and timeline.
type SamplesRequest struct {
	Scenario scenario.Scenario
	Action
}

// Action is a button of the Data tab.
type Action struct {
	// Kind is "invent", "add_run", "rerun", "remove_run" or a invent.Mishap.
	Kind string
	// Input is where a mishap happens. Run is the run to remove, from 1.
	Input scenario.Input
	Run   int
}

// SamplesAnswer has the parts of the scenario that an action may change, and a sentence on what it did.
type SamplesAnswer struct {
	Inputs   []scenario.Input
	Timeline []scenario.Moment
	Account  string
	Error    *scenario.Error
}

// PasteRequest reads a column list or, with IsResult, a query's result.
type PasteRequest struct {
	Text     string
	IsResult bool
	// Name picks a table from a text that has several, and Adapter says how types are spelled.
	Name, Adapter string
}

// PasteAnswer is the columns, with rows if they are a query's result.
type PasteAnswer struct {
	scenario.Answer
	// Layout has the partitioning and the clustering, if the text is of a kind that would state them.
	Layout *scenario.Existing
	Error  *scenario.Error
}

// TryRequest runs the rows under every pane or, with the state after each statement, under the Traced alone.
type TryRequest struct {
	Scenario scenario.Scenario
	Traced   []string
	// VerdictsOnly leaves the tables out of the answer.
	VerdictsOnly bool
	// Across runs a Strategy, as an AcrossRequest names it, on every warehouse that has it. The panes' IDs are then adapters.
	Across   bool
	Strategy string
}
