package presentation_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
)

func verdicts(rest string, breaking ...scenario.Event) (probed scenario.Probed) {
	for _, event := range scenario.Events() {
		result := scenario.EventResult{Event: event, Verdict: rest, Message: "Why " + rest}
		for _, broken := range breaking {
			if event == broken {
				result.Verdict, result.Label, result.Message = scenario.Breaks, "loses", "Lost by "+string(event)
			}
		}
		probed.Events = append(probed.Events, result)
	}
	return probed
}

// tell opens the story over a pretended prover, which has a fix only for a late row.
func tell(t *testing.T) *kittest.Page {
	t.Helper()
	page := present(t)
	screen, duck := page.Serve, worker.Server{}
	worker.Switch.Handle(duck, func(request worker.SwitchRequest, _ messages.Language) scenario.Switched {
		if request.Fix != scenario.LateRow {
			return scenario.Switched{Error: &scenario.Error{Message: "Write it by hand"}}
		}
		return scenario.Switched{
			Scenario: &scenario.Scenario{Model: "mended"}, Patch: "+mended\n", Changes: []scenario.Change{{Reason: "It looks back"}},
			Proof: []scenario.EventResult{{Event: scenario.LateRow, Verdict: scenario.Holds, Label: "held"}},
		}
	})
	page.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		if place == worker.Rows {
			done(duck.Respond(verb, message), "")
		} else {
			screen(place, verb, message, done)
		}
	}
	page.Change((*state.State).PresentStory)
	return page
}

func TestTheStoryTellsWhatWasFoundOnTheSameSlides(t *testing.T) {
	for name, c := range map[string]struct {
		found               scenario.Probed
		open                scenario.Event
		event, outcome, fix string
	}{
		"a late row":      {verdicts(scenario.Holds, scenario.Rerun, scenario.LateRow), scenario.Rerun, "A row arrives late", "Lost by late_row", "After: held"},
		"the open event":  {verdicts(scenario.Holds, scenario.Rerun, scenario.Tie), scenario.Tie, "Lost by tie", "Lost by tie", "Write it by hand"},
		"the first event": {verdicts(scenario.Holds, scenario.Rerun, scenario.Tie), scenario.Update, "Lost by rerun", "Lost by rerun", "no rewrite"},
		"nothing breaks":  {verdicts(scenario.Holds), "", "Nothing that was tried broke it", "is no proof", "no fix to show"},
		"nothing tried":   {verdicts(scenario.NotTried), "", "Why " + scenario.NotTried, "is not known", "Nothing was tried"},
		"refused":         {scenario.Probed{Error: &scenario.Error{Message: "No such input"}}, "", "No such input", "is not known", "Nothing was tried"},
	} {
		t.Run(name, func(t *testing.T) {
			page := tell(t)
			page.Press("#slide", "End")
			position := page.Text("#present-position")
			if text := page.Text("#slide"); !strings.Contains(text, "waits for the rows") {
				t.Errorf("before the search, it says %q", text)
			}
			page.Change(func(s *state.State) {
				s.ChooseCell(state.Cell{Event: c.open})
				asked, _ := s.FollowSearch()
				s.AcceptSearch(asked, worker.Searched{Probed: c.found, Done: true})
			})
			if now := page.Text("#present-position"); now != position {
				t.Errorf("slide %s became %s", position, now)
			}
			for chapter, want := range map[string]string{"event": c.event, "outcome": c.outcome, "fix": c.fix} {
				if page.Click(`[data-chapter="` + chapter + `"]`); !strings.Contains(page.Text("#slide"), want) {
					t.Errorf("%s says %q, want %q", chapter, page.Text("#slide"), want)
				}
			}
			if s := page.State; s.Scenario.Model != model || s.View.Mode != state.ModeSQL || s.ChosenCell().Event != c.open {
				t.Errorf("it left %q in the view %s, open on %s", s.Scenario.Model, s.View.Mode, s.ChosenCell().Event)
			}
		})
	}
}

func TestAHaltedSearchCanBeTriedAgainFromItsSlide(t *testing.T) {
	page := tell(t)
	page.Press("#slide", "End")
	page.Change(func(s *state.State) {
		s.FollowSearch()
		s.CancelSearch()
	})
	if page.Click("#present-retry"); !page.State.SearchIsDue() {
		t.Errorf("it says %q", page.Text("#slide"))
	}
}
