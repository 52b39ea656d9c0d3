package slides

import (
	"testing"
)

func TestKeysWalkThroughEverySlideAndStopAtTheEnds(t *testing.T) {
	deck := Deck{}.With("a", 2).With("failed", 0).With("b", 2)
	var at Slide
	for _, move := range []struct {
		key  string
		want Slide
	}{
		{"ArrowLeft", Slide{"a", 0}}, {"PageDown", Slide{"a", 1}}, {" ", Slide{"failed", 0}}, {"ArrowDown", Slide{"failed", 0}},
		{"End", Slide{"b", 1}}, {"ArrowRight", Slide{"b", 1}}, {"PageUp", Slide{"b", 0}}, {"Home", Slide{"a", 0}},
	} {
		distance, _ := deck.Distance(move.key)
		if at = deck.Move(at, distance); at != move.want {
			t.Fatalf("%s led to %v, want %v", move.key, at, move.want)
		}
	}
	for slide, want := range map[Slide]int{{"b", 9}: 4, {"gone", 1}: 0} {
		if got := deck.Position(slide); got != want {
			t.Errorf("%v is at %d, want %d", slide, got, want)
		}
	}
	if got := Deck(nil).Move(at, 1); got != at {
		t.Errorf("an empty deck moved to %v", got)
	}
}
