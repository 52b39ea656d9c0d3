// Package choice ranks a warehouse's strategies for the way in which a model's rows behave, and tabulates what each can do.
// It goes by what a strategy does and needs, and never by its name.
package choice

import (
	"math"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Candidate is one pane of a comparison.
type Candidate struct {
	// Reshaped says that a macro of the project's makes its statements.
	Reshaped bool
	Strategy strategy.Strategy
	strategy.Behaviour
	BatchSize moment.Period
	// Abroad is the pane's model, on any warehouse but the default.
	Abroad *dbt.Model
	Pane   scenario.Pane
}

// Question is what to choose for.
type Question struct {
	scenario.Needs
	// Incremental says that the panes show an incremental run. The cost of any other tells nothing about a strategy.
	Incremental bool
	Language    messages.Language
}

// Choose ranks the candidates that fit, and says why the others do not.
func (q Question) Choose(candidates []Candidate) *scenario.Choice {
	q.Updates = q.Updates || q.Moves
	choice := &scenario.Choice{Ranking: []scenario.Ranked{}, RuledOut: []scenario.RuledOut{}}
	fitting := make([]Candidate, 0, len(candidates))
	for _, c := range candidates {
		// Each batch would empty the list that the one before it filled, which is none of the effects.
		if c.batched() && c.Effect == strategy.ReplacesListed {
			c.Effect = strategy.Unknown
		}
		// Steps that cannot be shown, such as those of a project's own macro, may do anything.
		if c.Pane.Error != nil && c.Pane.Error.Code == diag.Unsupported {
			c.Effect = strategy.Unknown
		}
		choice.Table = append(choice.Table, c.capabilities())
		if reasons := q.objections(c); len(reasons) > 0 {
			choice.RuledOut = append(choice.RuledOut, scenario.RuledOut{ID: c.Strategy.ID, Reasons: reasons})
		} else {
			fitting = append(fitting, c)
		}
	}
	choice.ByCost = q.Incremental && slices.ContainsFunc(fitting, func(c Candidate) bool { return c.Pane.Cost != nil })
	slices.SortStableFunc(fitting, func(a, b Candidate) int {
		return slices.Compare(q.demerits(a, choice.ByCost), q.demerits(b, choice.ByCost))
	})
	if len(fitting) > 0 && len(q.faults(fitting[0])) > 0 {
		// The faulty come last, so all are, and none may stand first.
		for _, c := range fitting {
			choice.RuledOut = append(choice.RuledOut, scenario.RuledOut{ID: c.Strategy.ID, Reasons: q.caveats(c)})
		}
		choice.Advice = messages.New("choice.advice_rewrite", "table", messages.New("choice.advice_table")).In(q.Language)
		return choice
	}
	for i, c := range fitting {
		choice.Ranking = append(choice.Ranking, scenario.Ranked{ID: c.Strategy.ID, Rank: i + 1, Reason: q.merit(c), Caveats: q.caveats(c)})
	}
	if len(fitting) == 0 {
		choice.Advice = q.advice(candidates).In(q.Language)
	}
	return choice
}

// atomicityUSD is what a strategy that is not atomic must save in a month, to go ahead of one that is.
const atomicityUSD = 10

// demerits are compared in order, and the lowest wins: right rows come first, then backfills, then the bill.
func (q Question) demerits(c Candidate, byCost bool) []float64 {
	bill := 0.0
	if byCost {
		if bill = math.Inf(1); c.Pane.Cost != nil {
			bill = c.Pane.Cost.USDPerMonth.High + atomicityUSD*oneIf(!c.Atomic)
		}
	}
	return []float64{
		oneIf(len(q.faults(c)) > 0), oneIf(q.missesEmptied(c) || q.missesMoved(c)), oneIf(q.Backfills && !c.batched()), bill,
		oneIf(!c.Atomic), float64(slices.Index(byWork, c.Effect)),
	}
}

// byWork orders the effects by how much they must read to find the rows that go.
var byWork = []strategy.Effect{
	strategy.Appends, strategy.ReplacesListed, strategy.ReplacesWindow, strategy.ReplacesMatching,
	strategy.ReplacesPartitions, strategy.Merges, strategy.DeletesByKey,
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (q Question) advice(candidates []Candidate) messages.Text {
	keyed := slices.ContainsFunc(candidates, func(c Candidate) bool { return c.keyed() && c.Strategy.Elsewhere == "" })
	if q.Deletes && keyed {
		return messages.New("choice.advice_deletes", "table", messages.New("choice.advice_table"))
	}
	return messages.New("choice.advice_table")
}

func (c Candidate) batched() bool { return c.Strategy.Needs.Has(strategy.Batches) }

func (c Candidate) keyed() bool {
	return c.Effect == strategy.Merges || c.Effect == strategy.DeletesByKey
}
