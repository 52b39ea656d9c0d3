package probe

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// mostWays bounds the histories that go to the ways in which a row can change.
const mostWays = 6

// plan is a family of histories, one for each delay up to deepest days. An event that has no delay has one history, and deepest is 0.
type plan struct {
	write   func(days int) history
	deepest int
	// likely is the longest delay that the filters seem to stand.
	likely int
	// sweep is the stage of a plan that is tried only to shorten a delay that the filters did not foretell.
	sweep time.Time
}

// drivers lists the inputs whose rows the event can befall.
func (s *search) drivers(event scenario.Event) []*invent.Input {
	return slices.DeleteFunc(slices.Clone(s.world.Inputs), func(input *invent.Input) bool {
		switch {
		case input.Lookup:
			return true
		case event == scenario.LateRow || event == scenario.MovedRow:
			return input.EventAt < 0 || input.EventAt == input.LoadAt
		case event == scenario.DuplicateKey:
			return len(input.Keys) == 0
		case event == scenario.NullKey:
			return len(input.Keys)+len(s.tableKeys(input)) == 0
		case event == scenario.Update:
			return s.ways(s.sample(input)) == 0
		case event == scenario.LookupChange:
			return !slices.ContainsFunc(s.sample(input).Partners(), func(partner invent.Row) bool { return s.ways(partner) > 0 })
		}
		return event == scenario.Tie && input.EventAt < 0 && input.LoadAt < 0
	})
}

func (s *search) sample(input *invent.Input) invent.Row { return input.Row(0, s.aim.base, s.aim.base) }

func (s *search) ways(row invent.Row) int { return min(len(row.Changes(s.aim.base)), mostWays) }

// planner collects the plans of one event.
type planner struct {
	*search
	event scenario.Event
	plans []plan
}

func (p *planner) add(stage time.Time, crowded bool, write func(s *script, days int)) *plan {
	p.plans = append(p.plans, plan{write: func(days int) history {
		s := &script{
			aim: p.aim, history: history{event: p.event}, drivers: p.drivers(scenario.Ordinary), stage: stage, crowded: crowded, taken: map[int64]bool{},
		}
		write(s, days)
		h, open := s.written(), p.drivers(p.event)
		for i, f := range h.facts {
			if !slices.Contains(open, f.input) {
				h.facts[i].mishap = ""
			}
		}
		return h
	}})
	return &p.plans[len(p.plans)-1]
}

// both adds a crowded history on each stage that matters, and a sparse one.
func (p *planner) both(write func(s *script, days int)) {
	p.add(p.aim.usualStage(), true, write)
	p.add(p.aim.yearEnd(), false, write)
	for _, stage := range p.aim.turns() {
		p.add(stage, true, write)
	}
}

func (s *search) plans(event scenario.Event) []plan {
	p := &planner{search: s, event: event}
	usual := s.aim.usualStage()
	switch event {
	case scenario.Ordinary:
		p.ordinary()
	case scenario.Rerun:
		p.both(func(s *script, _ int) { s.rerun() })
	case scenario.DuplicateKey:
		p.both(func(s *script, _ int) { s.duplicateKey() })
	case scenario.NullKey:
		p.nullKeys()
	case scenario.Tie:
		for _, input := range s.drivers(event) {
			p.add(usual, false, func(s *script, _ int) { s.tie(input, 1) })
			p.add(s.aim.yearEnd(), true, func(s *script, _ int) { s.tie(input, 0) })
			for _, stage := range append(s.aim.turns(), usual) {
				p.add(stage, false, func(s *script, _ int) { s.staleTie(input) })
			}
		}
	case scenario.EmptyStart:
		p.add(usual, true, func(s *script, _ int) { s.emptyStart() })
		p.add(s.aim.yearEnd(), true, func(s *script, _ int) { s.emptyStart() })
	case scenario.LookupChange:
		p.lookups()
	default:
		p.delays()
	}
	return p.plans
}

func (p *planner) ordinary() {
	for i, stage := range p.aim.ordinaryStages() {
		runs := 3
		if i == 0 || p.aim.calendar {
			runs = 4
		}
		p.add(stage, true, func(s *script, _ int) { s.ordinary(runs) })
	}
	p.add(p.aim.usualStage(), false, func(s *script, _ int) { s.ordinary(4) })
	if p.aim.calendar {
		// This meets every day of the week, and the first days of a month.
		p.add(p.aim.firstOf(time.March).Add(12*time.Hour), true, func(s *script, _ int) { s.ordinary(11) })
		tightest, _ := p.aim.tightestStage()
		p.add(tightest, true, func(s *script, _ int) { s.ordinary(3) })
	}
}

func (p *planner) nullKeys() {
	blanks := []string{""}
	for _, input := range p.drivers(p.event) {
		blanks = append(blanks, p.tableKeys(input)...)
	}
	slices.Sort(blanks)
	for _, blank := range slices.Compact(blanks) {
		p.add(p.aim.usualStage(), true, func(s *script, _ int) { s.nullKey(0, blank) })
		p.add(p.aim.yearEnd(), true, func(s *script, _ int) { s.nullKey(1, blank) })
	}
}

// tableKeys names the input's columns by which the model's table finds a row again, where the input's own key is only a guess:
// those of unique_key, and an overwritten partition's time. A time counts only if the model itself expects it to be NULL.
func (s *search) tableKeys(input *invent.Input) (names []string) {
	if slices.ContainsFunc(s.given, func(given scenario.Input) bool { return given.Name() == input.Name && keyOf(given, input) }) {
		return nil
	}
	behaviour := s.model.Behaviour()
	for at, column := range input.Columns {
		isTime := at == input.EventAt || at == input.LoadAt
		keyed := behaviour.ReadsKey && slices.ContainsFunc(s.model.Config.UniqueKey.Texts(), func(key string) bool { return strings.EqualFold(key, column.Name) })
		overwritten := at == input.EventAt && (behaviour.Effect == strategy.ReplacesPartitions || behaviour.Effect == strategy.ReplacesListed)
		if keyed && !isTime && !slices.Equal(input.Keys, []int{at}) || (keyed || overwritten) && isTime && s.aim.expectsNull(column.Name) {
			names = append(names, column.Name)
		}
	}
	return names
}

func (p *planner) lookups() {
	var ways []int
	for _, input := range p.drivers(p.event) {
		for i, partner := range p.sample(input).Partners() {
			if i == len(ways) {
				ways = append(ways, 0)
			}
			ways[i] = max(ways[i], p.ways(partner))
		}
	}
	for partner, count := range ways {
		for way := range count {
			p.add(p.aim.usualStage(), false, func(s *script, _ int) { s.lookupChange(partner, way) })
		}
		p.add(p.aim.yearEnd(), true, func(s *script, _ int) { s.lookupChange(partner, 0) })
	}
}

func (p *planner) delays() {
	ways := 1
	for _, input := range p.drivers(p.event) {
		if p.event == scenario.Update {
			ways = max(ways, p.ways(p.sample(input)))
		}
	}
	tightest, reach := p.aim.tightestStage()
	add := func(stage time.Time, crowded bool, way int) *plan {
		added := p.add(stage, crowded, func(s *script, days int) {
			if p.event == scenario.MissedRun {
				s.missedRun(days)
			} else {
				s.delayed(days, way, ways)
			}
		})
		added.deepest, added.likely = p.aim.depthAt(stage), reach
		return added
	}
	add(tightest, true, 0)
	add(p.aim.yearEnd(), false, 0)
	for way := 1; way < ways; way++ {
		add(tightest, false, way)
	}
	if p.event == scenario.Update {
		for way := range min(ways, 2) {
			lone := p.add(tightest, false, func(s *script, days int) { s.loneUpdate(days, way) })
			lone.deepest, lone.likely = p.aim.depthAt(tightest), reach
		}
	}
	for _, stage := range p.aim.turns() {
		add(stage, true, 0)
	}
	if p.aim.calendar && p.event != scenario.MissedRun {
		// Here a row that is one day old is alone in its month.
		add(p.aim.firstOf(time.March).Add(3*time.Hour+p.aim.period), false, 0)
	}
	for _, stage := range p.sweeps {
		add(stage, false, 0).sweep = stage
	}
}
