// Package answer is what the views beside the SQL share: asking the Worker for a comparison, and the line that sums it up.
package answer

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Line is the sentence that a view opens with. Its mark has its room from the start, so that nothing moves as a user types.
func Line(env kit.Env, outOfDate bool, words ...app.UI) app.UI {
	return LineWith(env, outOfDate, nil, words...)
}

// LineWith is Line, with controls at its end.
func LineWith(env kit.Env, outOfDate bool, controls app.UI, words ...app.UI) app.UI {
	return app.Elem("div").Class("answer").Body(
		app.Elem("p").Role("status").Body(words...),
		controls,
		app.Elem("span").Class("mark", "mark-outdated", kit.When(outOfDate, "due")).Text(env.Say(messages.New("rowsview.out_of_date"))),
	)
}

// Words are parts of a Line, of which the first is the gist.
func Words(env kit.Env, gist, rest messages.Text) []app.UI {
	return []app.UI{app.Elem("b").Text(env.Say(gist)), app.Elem("span").Text(env.Say(rest))}
}
