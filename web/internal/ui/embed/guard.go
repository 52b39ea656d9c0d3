package embed

import (
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

// Guard wraps an intent, so that a locked embed keeps its document and its pin, and a bare one its view too.
// The run switch of one that is not bare still works. address is the link last opened: only a new one brings another document.
func Guard(intent kit.Intent, address func() string) kit.Intent {
	return func(s *state.State) {
		document, shelf, view, from := s.Document, s.Shelf, s.View, address()
		if intent(s); !view.Locked() || address() != from {
			return
		}
		kind, replaced := s.RunKind(), s.ID != document.ID
		s.Document, s.Shelf = document, shelf
		s.View.ReadOnly, s.View.Bare, s.View.Diff.Pin = view.ReadOnly, view.Bare, view.Diff.Pin
		switch {
		case replaced:
			s.View = view
		case view.Bare:
			s.View.Mode = view.Mode
		case s.RunKind() != kind:
			s.SetRunKind(kind)
		}
	}
}
