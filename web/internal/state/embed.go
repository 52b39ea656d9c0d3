package state

// Locked reports whether an embed refuses every change to its document. A bare one has no editor in which to see or undo any.
func (v *View) Locked() bool { return v.ReadOnly || v.Bare }

// CellChosen reports whether the user or a link has opened a verdict of Break it.
func (s *State) CellChosen() bool { return s.Search.chosenIn == s.ID }

// AwaitsEngine reports whether the view has nothing to show of the document as it was opened until rows have been run.
func (s *State) AwaitsEngine() bool {
	switch {
	case s.Edited() || s.Result.Error != nil:
		return false
	case s.View.Mode == ModeProbe:
		found, _ := s.Found()
		return (found == nil || !found.Done) && s.SearchHalt().IsZero()
	}
	return s.View.ShowsRows() && !s.Check.Current() && s.Check.Problem() == nil && s.Check.Failure().IsZero()
}
