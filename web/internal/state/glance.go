package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// Glance is one reading of a project: its models, with their results so far.
type Glance struct {
	// Serial tells it from an earlier reading.
	Serial   int
	Language messages.Language
	Opening  worker.Opening
	// Read says that the Worker has answered.
	Read   bool
	Models []*Glanced
	// Shown is what Arrange last gave. Results do not change it, so that rows move only when the view lets them.
	Shown  []*Glanced
	Filter Filter
	// Paused stops the work, and Halt is why if the user did not ask for that.
	Paused bool
	Halt   messages.Text
}

// Filter narrows the list. Query is the box's text, and Folded the same as Glanced.Text spells it.
type Filter struct {
	Query, Folded string
	Group         Group
}

// Group is the models that have one kind of result.
type Group int

// The groups.
const (
	AllModels Group = iota
	Breaking
	WithErrors
	WithWarnings
	Untried
)

// Glanced is a model and its results.
type Glanced struct {
	scenario.ProjectModel
	// Text is what a query is looked for in.
	Text string
	// Faults are the listing's errors in its file.
	Faults []string
	// Review has neither a Label nor an Error until it has been made, and Tally no Outcome.
	Review worker.Reviewed
	Tally  worker.Tallied
}

// Surveyed reports whether the model is to be checked and probed.
func (m *Glanced) Surveyed() bool { return m.Incremental || m.MeantIncremental }

// Unchecked reports whether its check is still to come.
func (m *Glanced) Unchecked() bool {
	return m.Surveyed() && m.Review.Label == "" && m.Review.Error == nil
}

// Unprobed reports whether its probe is still to come.
func (m *Glanced) Unprobed() bool { return m.Surveyed() && m.Tally.Outcome == worker.Unfinished }

// Selector names the model to the Worker.
func (m *Glanced) Selector() string {
	if m.Package != "" {
		return m.Package + "." + m.Name
	}
	if m.Broken { // Another model may have its name.
		return cmp.Or(m.Path, m.Name)
	}
	return m.Name
}

// In reports whether the model is one of a group.
func (m *Glanced) In(group Group) bool {
	return [...]bool{
		AllModels: true, Breaking: m.Tally.Broken > 0, WithErrors: m.Broken || m.Review.Error != nil,
		WithWarnings: m.Review.Warnings > 0, Untried: m.Tally.Outcome == worker.NotTried,
	}[group]
}

// rank is lowest for the worst. What is not known comes before what held.
func (m *Glanced) rank() int {
	return slices.Index([]bool{
		m.Tally.Outcome == worker.Fails, m.In(WithErrors), m.In(WithWarnings), m.In(Breaking), m.In(Untried),
		m.Unprobed(), m.Review.Partial || m.Tally.Outcome == worker.PartlyHeld, m.Surveyed(), true,
	}, true)
}

// Fill takes a listing's models. fold spells a text as it is searched.
func (g *Glance) Fill(listing *scenario.Listing, fold func(string) string) {
	faults := map[string][]string{}
	for _, fault := range listing.Errors {
		faults[fault.Path] = append(faults[fault.Path], fault.Message)
	}
	for _, model := range listing.Models {
		row := &Glanced{ProjectModel: model, Text: fold(strings.Join([]string{model.Name, model.Path, model.Package, model.Strategy}, " "))}
		if model.Broken {
			row.Faults = faults[model.Path]
		}
		g.Models = append(g.Models, row)
	}
	g.Arrange()
}

// Arrange shows the models that pass the filter: one whose name is the query, and then the worst first.
func (g *Glance) Arrange() { g.Shown = g.arranged() }

// IsArranged reports whether Arrange would change nothing.
func (g *Glance) IsArranged() bool { return slices.Equal(g.Shown, g.arranged()) }

func (g *Glance) arranged() (shown []*Glanced) {
	words := strings.Fields(g.Filter.Folded)
	for _, m := range g.Models {
		if m.In(g.Filter.Group) && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.Text, word) }) {
			shown = append(shown, m)
		}
	}
	name := strings.Join(words, " ") + " "
	rank := func(m *Glanced) int {
		if strings.HasPrefix(m.Text, name) {
			return -1
		}
		return m.rank()
	}
	slices.SortStableFunc(shown, func(a, b *Glanced) int {
		return cmp.Or(rank(a)-rank(b), b.Review.Warnings-a.Review.Warnings, b.Tally.Broken-a.Tally.Broken)
	})
	return shown
}

// Next is the first model that waits, among those on show and then the rest, or nil.
func (g *Glance) Next(waits func(*Glanced) bool) *Glanced {
	for _, models := range [][]*Glanced{g.Shown, g.Models} {
		if at := slices.IndexFunc(models, waits); at >= 0 {
			return models[at]
		}
	}
	return nil
}

// Count is how many models are so.
func (g *Glance) Count(is func(*Glanced) bool) (count int) {
	for _, m := range g.Models {
		if is(m) {
			count++
		}
	}
	return count
}
