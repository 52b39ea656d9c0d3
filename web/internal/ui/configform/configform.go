// Package configform is the form on the Config tab: the config's keys, the inputs' event times and models, column lists and queries' results.
package configform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/fields"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type view struct {
	app.Compo
	kit.Env
	Adapter          string
	Config, Override scenario.Object
	Origins          map[string]string
	Columns          []scenario.Column
	Inputs           []input
	ModelColumns     fields.Slot
	Results          []fields.Slot
	Upstream         upstream
}

// input is one of the model's, with what was typed for it.
type input struct {
	scenario.Input
	typedTime string
	columns   fields.Slot
	inlined   bool
}

// New draws the form.
func New(env kit.Env, s *state.State) app.UI {
	answer := &s.Result.Comparison
	v := &view{
		Env: env, Adapter: s.Scenario.Adapter, Config: s.Config(), Override: s.Scenario.Override, Origins: answer.ConfigOrigins,
		Columns: answer.Columns, ModelColumns: fields.SlotOf(s, state.Slot{Kind: state.ModelColumns}),
	}
	v.Upstream = upstreamOf(env, s)
	for i, read := range slices.Concat(answer.Inputs, answer.Inlined) {
		v.Inputs = append(v.Inputs, input{read, s.EventTime(read), fields.SlotOf(s, state.InputSlot(read)), i >= len(answer.Inputs)})
	}
	for _, slot := range s.ResultSlots() {
		v.Results = append(v.Results, fields.SlotOf(s, slot))
	}
	return v
}

func (v *view) Render() app.UI {
	var groups, suggestions, times, results []app.UI
	for _, group := range form.WarehouseOf(scenario.Scenario{Adapter: v.Adapter}).Groups(v.Config) {
		groups = append(groups, v.Fieldset(group.Title, kit.Each(group.Fields, v.field)...))
	}
	for _, column := range v.Columns {
		suggestions = append(suggestions, app.Elem("option").Attr("value", column.Name))
	}
	columns := []app.UI{v.slot("columns-model", v.Say(messages.New("supply.model_columns")), v.ModelColumns)}
	for i, read := range v.Inputs {
		// dbt filters only a ref or a source.
		if read.Relation == "" {
			times = append(times, v.eventTime(read))
		}
		if !read.inlined {
			columns = append(columns, v.slot("columns-input-"+strconv.Itoa(i), read.columns.Name(), read.columns))
		}
	}
	for i, slot := range v.Results {
		results = append(results, v.slot("answer-"+strconv.Itoa(i), v.Say(messages.New("supply.result", "number", i+1)), slot))
	}
	return app.Elem("div").Class("config-form").Body(
		app.Elem("div").Body(groups...),
		app.Elem("datalist").ID("columns").Body(suggestions...),
		v.Fieldset(messages.New("form.group_inputs"), times...).Hidden(len(times) == 0),
		v.upstream(),
		v.Fieldset(messages.New("supply.group_columns"), columns...),
		v.Fieldset(messages.New("supply.group_answers"), results...).Hidden(len(results) == 0),
	)
}

func (v *view) field(field form.Field) app.UI {
	id, value := "field-"+strings.ReplaceAll(field.ID(), ".", "-"), field.Read(v.Config)
	from := map[string]messages.Text{"model": messages.New("form.origin_model"), "config": messages.New("form.origin_yaml")}[v.Origins[field.Key]]
	var origin app.UI = app.Elem("span").Class("origin").Text(kit.When(value != "", v.Say(from)))
	_, overridden := v.Override.Get(field.Key)
	if overridden {
		origin = resetButton(v.Env, field.Key, "#"+id)
	}
	name := field.ID()[strings.IndexByte(field.ID(), '.')+1:]
	return app.Elem("div").Class("config-field", kit.When(overridden, "overridden")).Body(
		app.Elem("label").Attr("for", id).Body(app.Elem("span").Text(v.Say(field.Label)), app.Elem("code").Text(name)),
		fields.Control(v.Env, id, field, value, func(s *state.State, text string) { s.SetField(field, text) }),
		origin,
	)
}

func (v *view) eventTime(read input) app.UI {
	name := read.columns.Name()
	id := "input-" + strings.ReplaceAll(name, " ", "_")
	return app.Elem("div").Class("config-field").Body(
		app.Elem("label").Attr("for", id).Body(app.Elem("span").Text(name), app.Elem("code").Text("event_time")),
		v.TextBox(id, read.typedTime, func(s *state.State, column string) { s.SetEventTime(read.Input, column) }).
			List("columns").Placeholder(read.EventTime),
	)
}

func (v *view) slot(id, label string, slot fields.Slot) app.UI {
	return app.Elem("div").Class("slot-field").Body(app.Elem("label").Attr("for", id).Text(label),
		app.Elem("pre").Class("need-sql").Hidden(slot.SQL == "").TabIndex(0).Text(slot.SQL), slot.Box(v.Env, id, slot.Type))
}
