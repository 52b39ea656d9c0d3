package state

import (
	"slices"

	"github.com/increlab/increlab/core/scenario"
)

// Proof is a reason against a strategy, opened on its rows.
type Proof struct {
	scenario.Proof
	// LeadsBack says that the user's own document lies under it. One that came in a link has none.
	LeadsBack bool
	// from and shown are the IDs of the user's document and of the one that was opened over it.
	from, shown string
}

// SetNeeds takes the answers. A row cannot move without changing, so the one that was not just answered gives way.
func (d *Document) SetNeeds(needs scenario.Needs) {
	if d.StatedNeeds().Updates && !needs.Updates {
		needs.Moves = false
	}
	needs.Updates = needs.Updates || needs.Moves
	d.Scenario.Needs = needs
}

// StatedNeeds is the answers, with what they imply.
func (d *Document) StatedNeeds() scenario.Needs {
	needs := d.Scenario.Needs
	needs.Updates = needs.Updates || needs.Moves
	return needs
}

// ShowProof opens a reason's failing rows. The user's document is set aside even if it has no edits, to come back to.
func (s *State) ShowProof(reason scenario.Reason) {
	s.own = true
	s.proof = Proof{Proof: scenario.Proof{Pane: reason.Failure.Pane, Reason: reason.Code}, from: s.ID}
	s.Open(reason.Failure.Scenario)
	s.proof.shown, s.View.Maximised = s.ID, ""
	s.ShowRows()
	s.View.Choose(reason.Failure.Pane)
}

// Proof is the one that is open, if any.
func (s *State) Proof() (Proof, bool) {
	proof := s.proof
	if proof.shown != s.ID || proof.Pane == "" {
		return Proof{}, false
	}
	proof.LeadsBack = slices.Contains(s.setAside, proof.from)
	return proof, true
}

// CloseProof returns to the user's document, and to the choice.
func (s *State) CloseProof() {
	s.Reopen(s.proof.from)
	s.View.Mode = ModeChoose
}
