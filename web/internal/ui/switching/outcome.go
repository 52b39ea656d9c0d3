package switching

import (
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Outcome is what the dialog says of a rewrite, with no way to apply it. evidence is nil unless it is proved.
func Outcome(env kit.Env, w state.Switch, load state.EngineLoad) (words string, evidence app.UI) {
	d := &dialog{Env: env, Switch: w, Engine: load}
	if _, words = d.status(); w.Offered() {
		evidence = app.Elem("div").Class("switch-evidence").Body(d.evidence(w.Answer, true)...)
	}
	return words, evidence
}
