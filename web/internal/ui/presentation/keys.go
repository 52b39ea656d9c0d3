package presentation

import (
	"math"
	"slices"
	"strings"

	"github.com/increlab/increlab/web/internal/slides"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const (
	// scroller is the one element that scrolls down, and wide are the tables in it that may scroll across.
	scroller = "#slide"
	wide     = ".rows-table, .probe-grid, .cost-table"
	// A press scrolls by these shares of the room, so that some of what was seen stays. A wide table's first column is pinned.
	downShare, acrossShare = 0.85, 0.6
	// sliver is the most pixels of a table that may show without counting as in view.
	sliver = 40
)

func (t talk) keys(_ app.Context, e app.Event) {
	if slices.ContainsFunc([]string{"altKey", "ctrlKey", "metaKey", "shiftKey"}, func(key string) bool { return e.Get(key).Truthy() }) {
		return
	}
	key := e.Get("key").String()
	within := func(selector string) bool { return e.Get("target").Call("closest", selector).Truthy() }
	switch _, moves := (slides.Deck{}).Distance(key); {
	case key == " " && within(".present-top"), !strings.HasPrefix(key, "Page") && within(`input[type="text"]`):
	case moves:
		e.PreventDefault()
		t.Host.Focus(scroller)
		t.Host.Send(t.press(key))
	case (key == "ArrowDown" || key == "ArrowUp") && !within(scroller):
		// The browser scrolls what has the focus, and a click leaves that on a button.
		t.Host.Focus(scroller)
	}
}

// press is the intent of a key. A single step leaves a slide only when there is no more of it that way.
func (t talk) press(key string) kit.Intent {
	return func(s *state.State) {
		if s.Talk.Turning { // The slide that would be measured is the one before.
			t.Host.AfterDraw(func() { t.Host.Send(t.press(key)) })
			return
		}
		deck := deckOf(t.chapters())
		distance, _ := deck.Distance(key)
		if key == "Home" || key == "End" {
			t.turn(deck.Move(s.Slide(), distance))
		} else if to := deck.Move(s.Slide(), distance); !t.scroll(float64(distance)) && to != deck.Move(s.Slide(), 0) {
			t.turn(to)
		}
	}
}

func (t talk) turn(to slides.Slide) {
	t.s.ShowSlide(to)
	t.s.Talk.Turning = true
	t.Host.AfterDraw(func() {
		t.s.Talk.Turning = false
		if slide := t.Host.Find(scroller); slide.Truthy() {
			slide.Set("scrollTop", 0)
			rewind(slide)
		}
	})
}

// scroll goes across the wide tables in view, and then down or up. It reports whether anything moved.
func (t talk) scroll(direction float64) bool {
	slide := t.Host.Find(scroller)
	if !slide.Truthy() {
		return false
	}
	room := slide.Call("getBoundingClientRect")
	for _, table := range tables(slide) {
		box := table.Call("getBoundingClientRect")
		inView := min(box.Get("bottom").Float(), room.Get("bottom").Float())-max(box.Get("top").Float(), room.Get("top").Float()) > sliver
		if inView && nudge(table, "scrollLeft", direction*acrossShare*table.Get("clientWidth").Float()) {
			return true
		}
	}
	moved := nudge(slide, "scrollTop", direction*downShare*slide.Get("clientHeight").Float())
	if moved {
		rewind(slide)
	}
	return moved
}

// nudge reports whether an element moved by more than rounding does.
func nudge(element app.Value, offset string, pixels float64) bool {
	from := element.Get(offset).Float()
	element.Set(offset, from+pixels)
	return math.Abs(element.Get(offset).Float()-from) > 2
}

func rewind(slide app.Value) {
	for _, table := range tables(slide) {
		table.Set("scrollLeft", 0)
	}
}

func tables(slide app.Value) (all []app.Value) {
	found := slide.Call("querySelectorAll", wide)
	for i := range found.Length() {
		all = append(all, found.Index(i))
	}
	return all
}
