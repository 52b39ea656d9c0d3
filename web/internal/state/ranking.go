package state

import (
	"github.com/increlab/increlab/core/scenario"
)

// Ranking is the choice of a strategy on rows, which a click or a link begins.
type Ranking struct {
	// Due says that a link asks for one.
	Due bool
	// Asked is the one under way. Its address tells it from an earlier one that asked the same.
	Asked *RankQuestion
	// chosen is the latest answer, to answered.
	chosen   *scenario.Chosen
	answered RankQuestion
}

// RankQuestion is what a ranking is about.
type RankQuestion struct {
	Question
	Document string
}

func (s *State) asks(q *RankQuestion) bool {
	return q.Document == s.ID && s.isAbout(&q.Question)
}

// BeginRanking gives the question to ask.
func (s *State) BeginRanking() *RankQuestion {
	s.Ranking.Due, s.Ranking.Asked = false, &RankQuestion{Question{s.Scenario, s.View.Language}, s.ID}
	return s.Ranking.Asked
}

// IsRanking reports whether a ranking of the document as it stands is under way.
func (s *State) IsRanking() bool { return s.Ranking.Asked != nil && s.asks(s.Ranking.Asked) }

// AcceptRanking takes what has been ranked so far, and reports whether to ask for more.
func (s *State) AcceptRanking(asked *RankQuestion, chosen scenario.Chosen) bool {
	r := &s.Ranking
	if r.Asked != asked {
		return false
	}
	if r.chosen, r.answered = &chosen, *asked; len(chosen.Pending) == 0 || !s.IsRanking() {
		r.Asked = nil
	}
	return r.Asked != nil
}

// Chosen gives the document's last ranking, if any, and whether it was made from the document as it stands.
func (s *State) Chosen() (chosen *scenario.Chosen, current bool) {
	if r := &s.Ranking; r.chosen != nil && r.answered.Document == s.ID {
		return r.chosen, s.asks(&r.answered)
	}
	return nil, false
}

// Ranked is the finished ranking of the document as it stands, or nil.
func (s *State) Ranked() *scenario.Chosen {
	if chosen, current := s.Chosen(); current && chosen.Verdict != "" {
		return chosen
	}
	return nil
}

// Answers are the needs that the questions show: the document's, with the defaults of a current ranking.
func (s *State) Answers() scenario.Needs {
	needs := s.Scenario.Needs
	if s.hasDefaults() {
		needs = s.Ranking.chosen.Needs
	}
	needs.Updates = needs.Updates || needs.Moves
	return needs
}

func (s *State) hasDefaults() bool {
	chosen, current := s.Chosen()
	return current && chosen.Error == nil && chosen.Verdict != scenario.Unproved
}

// Answer changes or confirms an answer. The defaults on show become the user's own, so that a "no" holds.
func (s *State) Answer(change func(*scenario.Needs)) {
	shown := s.Answers()
	next := shown
	change(&next)
	next.Stated = next.Stated || s.hasDefaults()
	s.Scenario.Needs = shown
	s.SetNeeds(next)
}
