package project

import (
	"cmp"
	"strings"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

const (
	// rest is how long the open model's Workers must have been idle for the survey to go on.
	rest = time.Second
	// drawEvery gathers results, as each drawing is of the whole page.
	drawEvery = 300 * time.Millisecond
)

// survey checks every model of a Glance and then probes it, one short request at a time. It ends once another Glance has taken its place.
type survey struct {
	host   kit.Host
	state  *state.State
	glance *state.Glance
	// probing is the model whose search the Worker holds, if any.
	probing *state.Glanced
	drawDue bool
}

// read has the project read as the user has chosen, and then surveyed.
func read(host kit.Host, s *state.State) {
	s.Project.Reread(s.View.Language)
	g := s.Project.Glance
	worker.List.Ask(host.Workers(), "", g.Opening, g.Language, func(listing scenario.Listing, failure messages.Text) {
		host.Send(func(s *state.State) {
			if s.Project.Glance != g {
				return
			}
			if g.Read = true; listing.Error != nil {
				s.Project.Problem = listing.Error.Message
				return
			}
			if s.Project.Listing = &listing; asksWarehouse(&listing) {
				host.AfterDraw(func() { host.Focus("#project-warehouse") })
				return
			}
			g.Fill(&listing, folder(host))
			host.Workers().WasNeeded() // What came before the list is no reason to wait.
			(&survey{host: host, state: s, glance: g}).step()
		})
	})
}

// folder spells text so that case, width and composition do not matter. The browser has the tables for that.
func folder(host kit.Host) func(string) string {
	return func(text string) string {
		return strings.ToLower(cmp.Or(host.Glue("normalize", text).String(), text))
	}
}

func (j *survey) step() {
	g, workers := j.glance, j.host.Workers()
	if j.state.Project.Glance != g {
		return
	}
	if workers.WasNeeded() || g.Paused {
		j.host.After(rest, j.step)
	} else if j.probing != nil {
		worker.Tally.Ask(workers, "", struct{}{}, g.Language, j.tallied)
	} else if m := g.Next((*state.Glanced).Unchecked); m != nil {
		j.check(m)
	} else if m := g.Next((*state.Glanced).Unprobed); m != nil {
		j.probe(m)
	} else {
		j.host.Glue("endSurvey")
	}
}

func (j *survey) request(m *state.Glanced) worker.ModelRequest {
	return worker.ModelRequest{Opening: j.glance.Opening, Model: m.Selector()}
}

func (j *survey) check(m *state.Glanced) {
	worker.Review.Ask(j.host.Workers(), "", j.request(m), j.glance.Language, func(review worker.Reviewed, _ messages.Text) {
		m.Review = review
		j.proceed()
	})
}

func (j *survey) probe(m *state.Glanced) {
	workers, language := j.host.Workers(), j.glance.Language
	worker.Import.Ask(workers, "survey", j.request(m), language, func(imported scenario.Import, _ messages.Text) {
		switch {
		case j.state.Project.Glance != j.glance:
		case imported.Error != nil:
			j.giveUp(m, messages.New("glance.unread"), imported.Error.Message)
		default:
			worker.SearchAside.Ask(workers, "", worker.SearchRequest{Scenario: imported.Scenario}, language, func(_ struct{}, failure messages.Text) {
				// Beginning does no work, so a failure is the engine's, and would be that of every model.
				if j.glance.Halt = failure; failure.IsZero() {
					j.probing = m
				} else {
					j.glance.Paused = true
				}
				j.proceed()
			})
		}
	})
}

func (j *survey) tallied(tally worker.Tallied, failure messages.Text) {
	switch m := j.probing; {
	case !failure.IsZero():
		j.giveUp(m, messages.New("glance.no_verdict"), tally.Error.Message)
	case tally.Error != nil:
		j.giveUp(m, messages.New("glance.unread"), tally.Error.Message)
	case tally.Outcome == worker.Unfinished:
		j.step()
	default:
		m.Tally, j.probing = tally, nil
		j.proceed()
	}
}

func (j *survey) giveUp(m *state.Glanced, label messages.Text, why string) {
	m.Tally, j.probing = worker.Tallied{Outcome: worker.NotTried, Label: label.In(j.glance.Language), Lines: []string{why}}, nil
	j.proceed()
}

// proceed has a result shown soon, if the list is on show, and takes the next step.
func (j *survey) proceed() {
	if !j.drawDue && j.state.View.Dialog == ID {
		j.drawDue = true
		j.host.After(drawEvery, func() {
			j.drawDue = false
			j.host.Send(arrangeIfLeftAlone(j.host))
		})
	}
	j.step()
}
