package costview

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// typedField is a field's text, and why the scenario cannot take it, if so.
type typedField struct{ text, problem string }

// scaleForm is the size of the user's data. A blank field shows the figure in force as its placeholder.
func (v *view) scaleForm(costing scenario.Costing) app.UI {
	var fields []app.UI
	for i, field := range state.ScaleFields() {
		fields = append(fields, v.scaleField(field, v.Typed[i], costing))
	}
	return app.Elem("div").Class("cost-scale").Role("group").Aria("label", v.Say(messages.New("costview.scale"))).Body(fields...)
}

func (v *view) scaleField(field state.ScaleField, typed typedField, costing scenario.Costing) app.UI {
	id := "scale-" + field.Key
	text, problem := typed.text, typed.problem
	inForce, isSet := field.Spell(costing.Scale), field.Spell(v.Given) != ""
	hint := scaleHint(field, costing, isSet)
	if problem != "" {
		hint = messages.New("costview.unread", "problem", problem, "figure", inForce)
	}
	unset := func(s *state.State) {
		s.TypeScale(field, "")
		v.FocusSoon("#" + id)
	}
	return app.Elem("div").Body(
		app.Elem("label").Attr("for", id).Text(v.Say(field.Label)),
		v.TextBox(id, text, func(s *state.State, typed string) { s.TypeScale(field, typed) }).
			Placeholder(inForce).ReadOnly(v.ReadOnly).Aria("describedby", id+"-status").Aria("invalid", problem != ""),
		app.Elem("p").ID(id+"-status").Class(kit.When(problem != "", "failed")).Text(v.Say(hint)),
		app.If(field.Key == "days_selected" && isSet && !v.ReadOnly, kit.Button("link").ID(id+"-unset").Text(v.Say(messages.New("costview.use_filter"))).OnClick(v.On(unset))),
	)
}

func scaleHint(field state.ScaleField, costing scenario.Costing, isSet bool) messages.Text {
	switch {
	case field.Key == "bytes_per_day" && isSet:
		return messages.New("costview.read_as", "bytes", chart.Size(*costing.Scale.BytesPerDay))
	case field.Key == "days_kept":
		return messages.New("costview.table_size", "bytes", chart.Size(*costing.Scale.BytesPerDay**costing.Scale.DaysKept))
	case isSet:
		return messages.Text{}
	case field.Key == "bytes_per_day":
		return messages.New("costview.size_example")
	case field.Key != "days_selected":
		return messages.New("costview.default")
	case costing.DaysRead:
		return messages.New("costview.days_read")
	}
	return messages.New("costview.days_assumed")
}
