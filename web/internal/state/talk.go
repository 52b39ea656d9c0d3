package state

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/query"
	"github.com/increlab/increlab/web/internal/slides"
)

// TalkDialog is the presentation's ID in View.Dialog.
const TalkDialog = "presentation"

// Talk is the presentation: of the view on show, or of the model's story.
type Talk struct {
	// Turning says that the slide to show has not been drawn yet.
	Turning bool

	story bool
	// reached holds where each deck was left.
	reached map[deckKey]slides.Slide
	fix     query.Query[fixQuestion, Switch]
}

// deckKey has no mode for a story, which is the same from every view.
type deckKey struct {
	document string
	mode     Mode
}

type fixQuestion struct {
	Question
	event scenario.Event
}

// PresentView opens the slides of the view on show.
func (s *State) PresentView() { s.View.Dialog, s.Talk.story = TalkDialog, false }

// PresentStory opens the story, and tries again whatever part of it failed or was cancelled.
func (s *State) PresentStory() {
	s.View.Dialog, s.Talk.story = TalkDialog, true
	s.Search.Retry()
	if fix := &s.Talk.fix; fix.Stale() || fix.Answer != nil && !fix.Answer.Failure.IsZero() {
		*fix = query.Query[fixQuestion, Switch]{}
	}
}

// TellsStory reports whether the story is on show.
func (s *State) TellsStory() bool { return s.View.Dialog == TalkDialog && s.Talk.story }

// ViewIsOnSlides reports whether the presentation draws the view, which the page under it then must not.
func (s *State) ViewIsOnSlides() bool { return s.View.Dialog == TalkDialog && s.View.Mode != ModeSQL }

func (s *State) deckKey() deckKey {
	if s.Talk.story {
		return deckKey{document: s.ID}
	}
	return deckKey{s.ID, s.View.Mode}
}

// Slide is the one that the presentation has reached.
func (s *State) Slide() slides.Slide { return s.Talk.reached[s.deckKey()] }

// ShowSlide moves the presentation.
func (s *State) ShowSlide(slide slides.Slide) {
	if s.Talk.reached == nil {
		s.Talk.reached = map[deckKey]slides.Slide{}
	}
	s.Talk.reached[s.deckKey()] = slide
}

// StoryFound is the search that the story tells of, or nil until the model's own strategy has all its verdicts.
func (s *State) StoryFound() *Found {
	if found, current := s.Found(); current && found.OwnIsDone() {
		return found
	}
	return nil
}

// StoryBreak is the late row if that breaks the model, or else the open event, or else the first that does, or nil.
func (s *State) StoryBreak() *scenario.EventResult {
	found := s.StoryFound()
	if found == nil {
		return nil
	}
	for _, event := range append([]scenario.Event{scenario.LateRow, s.ChosenCell().Event}, scenario.Events()...) {
		if at := slices.IndexFunc(found.Events, func(r scenario.EventResult) bool { return r.Event == event && r.Verdict == scenario.Breaks }); at >= 0 {
			return &found.Events[at]
		}
	}
	return nil
}

func (s *State) fixQuestion() (question fixQuestion, due bool) {
	if broken := s.StoryBreak(); broken != nil {
		return fixQuestion{Question{s.Scenario, s.View.Language}, broken.Event}, true
	}
	return question, false
}

// AskStoryFix asks for the mend of the story's event, once, and hands deliver the edit that shows it. It is never applied.
func (s *State) AskStoryFix(workers *worker.Client, deliver func(accept func())) {
	question, due := s.fixQuestion()
	if !due || !s.TellsStory() || !s.Talk.fix.Ask(question) {
		return
	}
	request := worker.SwitchRequest{Scenario: question.Scenario, Fix: question.event}
	worker.Switch.Ask(workers, "", request, question.Language, func(answer scenario.Switched, failure messages.Text) {
		deliver(func() {
			if s.Talk.fix.IsLast(question) {
				s.Talk.fix.Accept(question, Switch{Request: request, Answer: &answer, Failure: failure})
			}
		})
	})
}

// StoryFix has no Answer while that is awaited.
func (s *State) StoryFix() Switch {
	if question, due := s.fixQuestion(); due && s.Talk.fix.Answers(question) {
		return *s.Talk.fix.Answer
	}
	return Switch{}
}
