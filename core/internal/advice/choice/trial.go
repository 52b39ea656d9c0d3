package choice

import (
	"cmp"
	"math"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Trial ranks a model and its rewrites by what was found on rows.
type Trial struct {
	Question
	// Before is the probe of the model as it is. Comparison is made for the Question's needs, and has a Choice.
	Before     []scenario.EventResult
	Comparison scenario.Comparison
	// Switched has the rewrites so far, by pane.
	Switched map[string]scenario.Switched
}

// entry is a model that meets the needs.
type entry struct {
	pane scenario.Pane
	// switched is nil for the model as it is.
	switched *scenario.Switched
	cost     *scenario.Cost
	caveats  []scenario.Reason
	losses   int
	atomic   bool
}

// A rewrite must save both this share of the bill and so many dollars a month, to be worth the change.
const (
	worthShare = 0.1
	worthUSD   = 1
)

// Result is the ranking so far. It has a verdict once no pane is pending.
func (t *Trial) Result() scenario.Chosen {
	chosen := scenario.Chosen{Needs: t.Needs, Choice: scenario.Choice{Ranking: []scenario.Ranked{}, RuledOut: []scenario.RuledOut{}}}
	chosen.Table = slices.Clone(t.Comparison.Choice.Table)
	if ordinary := ResultOf(t.Before, scenario.Ordinary); ordinary.Verdict != scenario.Holds && ordinary.Verdict != scenario.Breaks {
		chosen.Verdict, chosen.Message, chosen.Advice = scenario.Unproved, messages.New("choice.unproved").In(t.Language), ordinary.Message
		return chosen
	}
	var fitting []entry
	for i, pane := range t.Comparison.Panes {
		e, against, tried := t.judge(pane)
		chosen.Table[i].Cost = nil
		switch {
		case !tried:
			chosen.Pending = append(chosen.Pending, pane.ID)
		case len(against) > 0:
			chosen.RuledOut = append(chosen.RuledOut, scenario.RuledOut{ID: pane.ID, Reasons: against})
		default:
			if e.atomic = chosen.Table[i].Atomic == scenario.Yes; e.cost != nil {
				chosen.Table[i].Cost, chosen.ByCost = &e.cost.Range, true
			}
			fitting = append(fitting, e)
		}
	}
	slices.SortStableFunc(fitting, func(a, b entry) int { return slices.Compare(t.weigh(a), t.weigh(b)) })
	for i, e := range fitting {
		chosen.Ranking = append(chosen.Ranking, scenario.Ranked{ID: e.pane.ID, Rank: i + 1, Reason: t.proof(e), Caveats: e.caveats})
	}
	if len(chosen.Pending) == 0 {
		t.conclude(&chosen, fitting)
	}
	return chosen
}

func (t *Trial) judge(pane scenario.Pane) (e entry, against []scenario.Reason, tried bool) {
	e.pane = pane
	objections, caveats := t.foreseen(pane.ID)
	if pane.Own {
		for _, r := range unmet(t.Before) {
			against = append(against, t.reason("unmet", "event", r.Event.Title(t.Language), "verdict", r.Label))
		}
		if len(against) == 0 {
			e.cost, e.caveats = t.costAsItIs(pane), slices.Concat(caveats, t.faults(Candidate{Pane: pane}))
			return e, nil, true
		}
	}
	if len(objections) > 0 {
		return e, append(against, objections...), true
	}
	switched, tried := t.Switched[pane.ID]
	if switched.Error != nil {
		return e, append(against, scenario.Reason{Code: switched.Error.Code, Message: switched.Error.Message}), true
	}
	if e.switched = &switched; switched.Cost != nil {
		e.cost = &switched.Cost.After
	}
	e.caveats, e.losses = t.losses(switched.Proof)
	for _, change := range switched.Changes {
		if change.Code == scenario.WrongOnSamples {
			e.caveats = append(e.caveats, scenario.Reason{Code: change.Code, Message: change.Reason})
		}
	}
	e.caveats = append(e.caveats, caveats...)
	return e, nil, tried
}

// foreseen is what is known of a strategy without rows, less whatever is about the model's text, which a rewrite changes.
func (t *Trial) foreseen(id string) (objections, caveats []scenario.Reason) {
	for _, out := range t.Comparison.Choice.RuledOut {
		if out.ID == id {
			if caveats = out.Reasons; !slices.ContainsFunc(caveats, hasCode("pane_fails", "pane_warns")) {
				return out.Reasons, nil
			}
		}
	}
	for _, ranked := range t.Comparison.Choice.Ranking {
		if ranked.ID == id {
			caveats = ranked.Caveats
		}
	}
	lasts := hasCode("misses_emptied", "moves_past_batches", "backfill_by_hand", "not_atomic")
	return nil, slices.DeleteFunc(slices.Clone(caveats), func(r scenario.Reason) bool { return !lasts(r) })
}

func hasCode(codes ...string) func(scenario.Reason) bool {
	return func(r scenario.Reason) bool { return slices.Contains(codes, r.Code) }
}

// costAsItIs prefers the figure that a rewrite was set against.
func (t *Trial) costAsItIs(own scenario.Pane) *scenario.Cost {
	for _, pane := range t.Comparison.Panes {
		if cost := t.Switched[pane.ID].Cost; cost != nil {
			return &cost.Before
		}
	}
	return own.Cost
}

// bill is the dollars a month by which an entry is ranked. Without an estimate, no saving can be shown.
func (e entry) bill() float64 {
	switch {
	case e.cost == nil && e.switched == nil:
		return math.Inf(-1)
	case e.cost == nil:
		return math.Inf(1)
	}
	usd := e.cost.USDPerMonth.High
	return usd - oneIf(e.switched == nil)*max(worthShare*usd, worthUSD) + oneIf(!e.atomic)*atomicityUSD
}

// weigh gives demerits, which are compared in order.
func (t *Trial) weigh(e entry) []float64 {
	doubted := slices.ContainsFunc(e.caveats, hasCode("misses_emptied", "moves_past_batches", "pane_fails", "pane_warns", scenario.WrongOnSamples))
	return []float64{
		float64(e.losses), oneIf(doubted), oneIf(t.Backfills && e.pane.Batches == 0), e.bill(),
		oneIf(e.switched != nil), oneIf(!e.pane.Own), oneIf(!e.atomic),
	}
}

func (t *Trial) proof(e entry) scenario.Reason {
	var bill messages.Text
	if e.cost != nil {
		bill = messages.New("choice.bill", "usd", e.cost.USDPerMonth.USD())
	}
	if e.switched == nil {
		return t.reason("as_it_is", "bill", bill)
	}
	return t.reason("rewritten", "bill", bill)
}

func (t *Trial) conclude(chosen *scenario.Chosen, fitting []entry) {
	if len(fitting) == 0 {
		chosen.Verdict, chosen.Message = scenario.BuildTable, messages.New("choice.nothing_fits").In(t.Language)
		chosen.Advice = cmp.Or(t.adviceOnDeletes(), messages.New("choice.advice_table").In(t.Language))
		return
	}
	best := fitting[0]
	name := best.pane.Title
	if best.pane.Variant != "" {
		name += " · " + best.pane.Variant
	}
	message := messages.New("choice.answer", "pane", name)
	switch chosen.Verdict, chosen.Best = scenario.Rewrite, best.switched; {
	case best.switched == nil && slices.ContainsFunc(fitting, func(e entry) bool { return e.losses > 0 && e.bill() < best.bill() }):
		chosen.Verdict, message = scenario.Keep, messages.New("choice.answer_keep_rows", "pane", name)
	case best.switched == nil:
		chosen.Verdict, message = scenario.Keep, messages.New("choice.answer_keep", "pane", name)
	case best.pane.Own:
		message = messages.New("choice.answer_own", "pane", name)
	}
	chosen.Message = message.In(t.Language)
}

// adviceOnDeletes is the comparison's advice, where no strategy could meet the needs however it was written.
func (t *Trial) adviceOnDeletes() string {
	if t.Moves && t.Deletes {
		return t.Comparison.Choice.Advice
	}
	return ""
}
