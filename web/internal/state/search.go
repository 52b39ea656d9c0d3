package state

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/examples"
)

// Search is the looking for histories that break the model. It starts when a user asks for it, and from then on
// follows the document: under its own strategy while the SQL is on show, and under every one in its own view.
type Search struct {
	// Built holds the examples' results, by their IDs.
	Built BuiltSearches
	// Asked is the search that is due or under way. Its address tells it from an earlier one that asked the same.
	Asked *SearchQuestion
	// chosen is the cell whose verdict is open in the document chosenIn.
	chosen   Cell
	chosenIn string
	// sought is the warning whose witness was asked for, which takes the chosen cell's place.
	sought *sought

	wanted, engineWorked bool
	found                *Found
	// halt is why the search for haltedOn came to nothing.
	halt     messages.Text
	haltedOn Question
	// seen is the document as FollowSearch last saw it.
	seen SearchQuestion
	// example is the scenario of the example exampleID.
	example   scenario.Scenario
	exampleID string
}

// BuiltSearches are the results that were worked out when the site was built.
type BuiltSearches map[string]map[messages.Language]BuiltSearch

// BuiltSearch is an example's summary, and the name of the asset that has the rest.
type BuiltSearch struct {
	Summary string `json:"summary"`
	File    string `json:"file"`
}

// SearchQuestion is what a search is about.
type SearchQuestion struct {
	Question
	Document string
	AllPanes bool
}

// Found is what a search has found so far. It is replaced and never changed, so it suits a view's props.
type Found struct {
	SearchQuestion
	worker.Searched
}

// Cell is an event under a pane's strategy. Pane is empty for the model's own.
type Cell struct {
	Event scenario.Event
	Pane  string
}

func (s *State) isAbout(q *Question) bool {
	return q.Language == s.View.Language && sameScenario(&q.Scenario, &s.Scenario)
}

// Found gives the document's last result, if any, and whether it was made from the document as it stands.
func (s *State) Found() (found *Found, current bool) {
	if found = s.Search.found; found == nil {
		return nil, false
	}
	if current = s.isAbout(&found.Question); !current && found.Document != s.ID {
		return nil, false
	}
	return found, current
}

// OwnIsDone reports whether the model's own strategy has all its verdicts.
func (f *Found) OwnIsDone() bool {
	return f.Done || len(f.Events) == len(scenario.Events()) && f.Summary != ""
}

// BuiltSearch gives the result that came with the site, if the document is an example as it was written.
func (s *State) BuiltSearch() (BuiltSearch, bool) {
	c, id := &s.Search, cmp.Or(s.Example, examples.Opening)
	built, has := c.Built[id][s.View.Language]
	if has && c.exampleID != id {
		c.example, _ = examples.Load(id) // The build has loaded it.
		c.exampleID = id
	}
	return built, has && sameScenario(&c.example, &s.Scenario)
}

// DropBuiltSearch leaves the example on show to the engine, as its file could not be had.
func (s *State) DropBuiltSearch() {
	delete(s.Search.Built, s.Search.exampleID)
	s.Search.Asked = nil
}

// SearchHalt is why the search stopped, if it did. Until the engine has worked, an edit does not restart its download.
func (s *State) SearchHalt() messages.Text {
	if c := &s.Search; !c.engineWorked || s.isAbout(&c.haltedOn) {
		return c.halt
	}
	return messages.Text{}
}

// SearchIsDue reports whether what is on show waits for a search.
func (s *State) SearchIsDue() bool {
	inView := s.View.Mode == ModeProbe
	if !inView && s.View.Mode != ModeSQL && !s.TellsStory() {
		return false
	}
	if found, current := s.Found(); current && (found.Done && (found.AllPanes || found.Error != nil) || !inView && found.OwnIsDone()) {
		return false
	}
	if _, built := s.BuiltSearch(); built {
		return inView || s.TellsStory()
	}
	return s.Search.wanted && s.SearchHalt().IsZero()
}

// FollowSearch gives the search to begin, if there is a new one, and whether an edit called for it. Call it after every change.
func (s *State) FollowSearch() (begin *SearchQuestion, edited bool) {
	c := &s.Search
	now := SearchQuestion{Question{s.Scenario, s.View.Language}, s.ID, s.View.Mode == ModeProbe}
	edited = c.seen.Document == s.ID && c.seen.Language == now.Language && !s.isAbout(&c.seen.Question)
	switch c.seen = now; {
	case !s.SearchIsDue():
		c.Asked = nil
	case c.Asked == nil || !s.isAbout(&c.Asked.Question) || now.AllPanes && !c.Asked.AllPanes:
		c.Asked = &now
		return c.Asked, edited
	}
	return nil, false
}

// StillSearching reports whether a search is worth going on with.
func (s *State) StillSearching(asked *SearchQuestion) bool {
	return s.Search.Asked == asked && s.isAbout(&asked.Question)
}

// Want lets searches download the engine.
func (c *Search) Want() { c.wanted = true }

// Retry is Want, also after a halt.
func (c *Search) Retry() { c.wanted, c.halt = true, messages.Text{} }

// Halt ends the search that is under way.
func (c *Search) Halt(why messages.Text) {
	c.halt, c.haltedOn, c.Asked = why, c.seen.Question, nil
}

// CancelSearch halts the search at the user's wish.
func (s *State) CancelSearch() { s.Search.Halt(messages.New("breakit.cancelled")) }

// EngineWorked notes that the engine has arrived, so that searching again costs no download.
func (c *Search) EngineWorked() { c.engineWorked, c.halt = true, messages.Text{} }

// AcceptSearch takes what a search has found so far, unless another has been asked for.
func (s *State) AcceptSearch(asked *SearchQuestion, searched worker.Searched) {
	if s.Search.Asked != asked {
		return
	}
	if last, current := s.Found(); last != nil {
		// The fields that name an input's key and times stay, or a slip in one of them could not be mended.
		if len(searched.Inputs) == 0 {
			searched.Inputs = last.Inputs
		}
		// A search of every strategy begins by finding again what the line has shown.
		if current && s.isAbout(&asked.Question) && !searched.Done && len(searched.Events) <= len(last.Events) && last.OwnIsDone() {
			searched.Events, searched.Summary, searched.Assumptions = last.Events, last.Summary, last.Assumptions
		}
	}
	s.Search.found = &Found{*asked, searched}
}

// ShowSearch opens the view of events by strategies.
func (s *State) ShowSearch() {
	s.View.Mode, s.View.Maximised, s.Search.sought = ModeProbe, "", nil
	s.Search.Retry()
}

// ChooseCell opens a verdict.
func (s *State) ChooseCell(cell Cell) {
	s.Search.chosen, s.Search.chosenIn, s.Search.sought = cell, s.ID, nil
}

// ChosenCell is the one last chosen in this document, or else the first event that breaks the model.
func (s *State) ChosenCell() Cell {
	if shown, sought := s.SoughtWitness(); sought {
		return shown.Cell
	}
	if s.Search.chosenIn == s.ID {
		return s.Search.chosen
	}
	if found, _ := s.Found(); found != nil {
		return Cell{Event: probeview.FirstBreak(found.Events)}
	}
	return Cell{Event: scenario.Ordinary}
}

// OpenWitness shows the rows of a history that breaks the model, as a document of its own. GoBack returns.
func (s *State) OpenWitness(witness scenario.Scenario) {
	from := s.ID
	s.Open(witness)
	s.witnessed = paste{started: s.ID, over: from}
	s.View.Panes, s.View.Hidden = nil, nil
	s.ShowRows()
}

// WitnessOf is the document that the present one is a witness against, if it is.
func (s *State) WitnessOf() (Document, bool) {
	if s.witnessed.started != s.ID {
		return Document{}, false
	}
	return s.other(s.witnessed.over)
}

// Listing is what the scenario says of an input, which may be nothing.
func (d *Document) Listing(input scenario.Input) scenario.Input {
	if at := d.inputIndex(input); at >= 0 {
		return d.Scenario.Inputs[at]
	}
	return scenario.Input{}
}

// SetKey names the columns that identify an input's row, with commas between them.
func (d *Document) SetKey(input scenario.Input, columns string) {
	key := append(scenario.Names(nil), strings.FieldsFunc(columns, func(r rune) bool { return strings.ContainsRune(",、， \u3000", r) })...)
	d.editInput(input, func(listed *scenario.Input) { listed.Key = key })
}

// SetLoadedAt names the column that holds when an input's row arrived.
func (d *Document) SetLoadedAt(input scenario.Input, column string) {
	d.editInput(input, func(listed *scenario.Input) { listed.LoadedAt = strings.TrimSpace(column) })
}
