// Package slides is the order of a presentation, and how keys move through it.
package slides

import "slices"

// Slide is a place in a chapter, from 0. It stays the same slide when other chapters grow or go.
type Slide struct {
	Chapter string
	Step    int
}

// Deck is the slides in order.
type Deck []Slide

// With adds a chapter. One with nothing in it still has a slide, to say why.
func (d Deck) With(chapter string, count int) Deck {
	for step := range max(1, count) {
		d = append(d, Slide{chapter, step})
	}
	return d
}

// Position finds a slide. If the deck has changed and the slide is gone, it gives the last of the same chapter, or else 0.
func (d Deck) Position(slide Slide) int {
	for at, candidate := range slices.Backward(d) {
		if candidate.Chapter == slide.Chapter && candidate.Step <= slide.Step {
			return at
		}
	}
	return 0
}

// Move gives the slide at a distance from another, stopping at either end.
func (d Deck) Move(from Slide, distance int) Slide {
	if len(d) == 0 {
		return from
	}
	return d[min(max(d.Position(from)+distance, 0), len(d)-1)]
}

// Distance says how far a key moves. Presenters' remotes send PageUp and PageDown; up and down are left to scroll.
func (d Deck) Distance(key string) (distance int, moves bool) {
	switch key {
	case "ArrowRight", "PageDown", " ":
		return 1, true
	case "ArrowLeft", "PageUp":
		return -1, true
	case "Home":
		return -len(d), true
	case "End":
		return len(d), true
	}
	return 0, false
}
