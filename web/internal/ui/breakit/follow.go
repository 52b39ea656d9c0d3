package breakit

import (
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// typingPause is how long after an edit a search begins.
const typingPause = 500 * time.Millisecond

// Follow begins whatever search the state calls for. The page calls it after every change.
func Follow(env kit.Env, s *state.State) {
	// An embed spares its reader the download, unless its link opens on the result.
	if s.View.Mode == state.ModeProbe && Offered(env, s) {
		s.Search.Want()
	}
	asked, edited := s.FollowSearch()
	if asked == nil {
		return
	}
	j := &job{host: env.Host, state: s, asked: asked}
	if built, has := s.BuiltSearch(); has {
		j.fetch(built.File)
	} else if edited {
		env.Host.After(typingPause, j.begin)
	} else {
		j.begin()
	}
}

// job is one search. It ends, with no word to the Worker, as soon as the state has moved on.
type job struct {
	host  kit.Host
	state *state.State
	asked *state.SearchQuestion
	// verdicts counts those that have been shown.
	verdicts int
}

func (j *job) fetch(file string) {
	j.host.Glue("readAsset", file, kit.Once(func(args []app.Value) {
		var searched worker.Searched
		whole := kit.Attempt(func() {
			packed := make([]byte, args[0].Length())
			app.CopyBytesToGo(packed, args[0])
			searched.Unpack(packed)
		})
		j.host.Send(func(s *state.State) {
			if whole && searched.Done {
				s.AcceptSearch(j.asked, searched)
			} else if s.StillSearching(j.asked) {
				s.DropBuiltSearch()
			}
		})
	}))
}

func (j *job) begin() {
	if j.goesOn(messages.Text{}) {
		request := worker.SearchRequest{Scenario: j.asked.Scenario, AllPanes: j.asked.AllPanes}
		worker.Search.Ask(j.host.Workers(), "", request, j.asked.Language, func(_ struct{}, failure messages.Text) {
			if j.goesOn(failure) {
				j.state.Search.EngineWorked()
				j.resume()
			}
		})
	}
}

func (j *job) resume() {
	worker.Resume.Ask(j.host.Workers(), "", struct{}{}, j.asked.Language, func(searched worker.Searched, failure messages.Text) {
		switch {
		case !j.goesOn(failure):
		case searched.Interrupted:
			j.begin()
		default:
			if searched.Done = searched.Done || searched.Error != nil; !searched.Done {
				j.resume()
			}
			j.show(searched)
		}
	})
}

func (j *job) goesOn(failure messages.Text) bool {
	search := &j.state.Search
	switch {
	case search.Asked != j.asked:
	case !j.state.StillSearching(j.asked):
		search.Asked = nil // An undo may bring the same question back before the page has followed the edit.
	case failure.IsZero():
		return true
	default:
		j.host.Send(func(*state.State) {
			if search.Asked == j.asked {
				search.Halt(failure)
			}
		})
	}
	return false
}

// show redraws the page only for what can be seen: the line waits for the last verdict.
func (j *job) show(searched worker.Searched) {
	verdicts := len(searched.Events)
	for _, pane := range searched.Panes {
		verdicts += len(pane.Events)
	}
	if searched.Done || j.asked.AllPanes && verdicts > j.verdicts {
		j.verdicts = verdicts
		j.host.Send(func(s *state.State) { s.AcceptSearch(j.asked, searched) })
	}
}
