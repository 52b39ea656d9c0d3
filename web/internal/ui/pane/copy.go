package pane

import (
	"cmp"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const copyFeedback = 1500 * time.Millisecond

// copier is a button that copies steps, and shows for a moment how that went.
type copier struct {
	app.Compo
	kit.Env
	Label string
	Steps []scenario.Step
	// Script joins the steps into one text. Otherwise there is one step, which is copied as it is.
	Script bool

	icon, outcome string
}

// Copy is the button that copies a whole pane.
func Copy(env kit.Env, pane scenario.Pane) app.UI {
	label := messages.New("page.copy_pane")
	if pane.OmittedBatches() > 0 {
		label = messages.New("page.copy_shown")
	}
	return &copier{Env: env, Label: env.Say(label), Steps: present.StepsWithAction(pane.Steps, env.Statement), Script: true}
}

func (c *copier) Render() app.UI {
	return app.Elem("span").Class("copier").Body(
		kit.IconButton(cmp.Or(c.icon, "copy"), cmp.Or(c.outcome, c.Label)).Class("copy").Disabled(len(c.Steps) == 0).OnClick(c.copy),
		app.Elem("span").Class("visually-hidden").Role("status").Text(c.outcome),
	)
}

func (c *copier) copy(app.Context, app.Event) {
	text := state.Script(c.Steps)
	if !c.Script {
		text = c.Steps[0].SQL
	}
	c.Host.Copy(text, func(copied bool) {
		if copied {
			c.show("done", messages.New("page.copied"))
		} else {
			c.show("failed", messages.New("page.copy_failed"))
		}
		c.Host.After(copyFeedback, func() { c.show("", messages.Text{}) })
	})
}

func (c *copier) show(icon string, outcome messages.Text) {
	c.icon, c.outcome = icon, c.Say(outcome)
	c.Update()
}
