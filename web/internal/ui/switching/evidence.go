package switching

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// evidence is what a rewrite gives up, what it changes, and beside that what it stands and costs.
// A slide has a fix, whose patch is short, and no room for the cost but under that.
func (d *dialog) evidence(switched *scenario.Switched, onSlide bool) []app.UI {
	var losses, edits []app.UI
	for _, change := range switched.Changes {
		if item := app.Elem("li").Text(change.Reason); change.Code == scenario.GivenUp || change.Code == scenario.WrongOnSamples {
			losses = append(losses, item)
		} else {
			edits = append(edits, item)
		}
	}
	return []app.UI{
		app.Elem("div").ID("switch-gives-up").Class("note", "note-assumption").Hidden(losses == nil).Body(
			app.Elem("b").Text(d.Say(messages.New("switching.gives_up"))), app.Elem("ul").Body(losses...)),
		app.Elem("div").Body(
			app.Elem("h3").Text(d.Say(messages.New("switching.changes"))),
			app.Elem("ul").ID("switch-changes").Body(edits...),
			app.Elem("div").ID("switch-patch").Attr("translate", "no").Body(patchLines(switched.Patch)...),
			app.If(onSlide, d.cost(switched.Cost)),
		),
		app.Elem("div").Body(
			d.table("switch-events", messages.New("breakit.when"), kit.Each(switched.Proof, func(after scenario.EventResult) app.UI {
				before := resultOf(switched.Before, after.Event)
				return row(after.Event.Title(d.Language), verdict(before), verdict(after)).
					DataSet("event", string(after.Event)).Class(kit.When(before.Label != after.Label, "differs"))
			})),
			app.Elem("p").Class("switch-aside").Text(d.Say(messages.New("breakit.no_proof"))),
			app.Elem("ul").Class("switch-aside").Body(kit.Each(switched.Assumptions, func(a scenario.Assumption) app.UI { return app.Elem("li").Text(a.Message) })...),
			app.If(!onSlide, d.cost(switched.Cost)),
		),
	}
}

// patchLines draws a unified diff. Each line keeps its sign, so that colour is not all that tells them apart.
func patchLines(patch string) (lines []app.UI) {
	for line := range strings.Lines(patch) {
		tag := "div"
		switch line[0] {
		case '\\': // That a file ends in no line end matters only to a program that applies the patch.
			continue
		case '+':
			tag = "ins"
		case '-':
			tag = "del"
		}
		// A removed SQL comment begins with three dashes too, but names no file.
		if strings.HasPrefix(line, "--- a/") || strings.HasPrefix(line, "+++ b/") || line[0] == '@' {
			tag = "small"
		}
		lines = append(lines, app.Elem(tag).Text(strings.TrimRight(line, "\r\n")))
	}
	return lines
}

func (d *dialog) cost(change *scenario.CostChange) app.UI {
	if change == nil {
		return app.Elem("p").Class("switch-aside").Text(d.Say(messages.New("switching.no_cost")))
	}
	line := func(label, before, after messages.Text) app.UI {
		return row(d.Say(label), app.Elem("td").Text(d.Say(before)), app.Elem("td").Text(d.Say(after)))
	}
	return d.table("switch-cost", messages.New("costview.estimate"), []app.UI{
		line(messages.New("costview.per_run"), change.Before.Bytes(), change.After.Bytes()),
		line(messages.New("costview.per_month"), change.Before.USDPerMonth.USD(), change.After.USDPerMonth.USD()),
	})
}

func (d *dialog) table(id string, title messages.Text, rows []app.UI) app.UI {
	heads := kit.Each([]messages.Text{title, messages.New("switching.before"), messages.New("switching.after")}, func(text messages.Text) app.UI {
		return app.Elem("th").Attr("scope", "col").Text(d.Say(text))
	})
	return app.Elem("table").ID(id).Body(app.Elem("thead").Body(app.Elem("tr").Body(heads...)), app.Elem("tbody").Body(rows...))
}

func row(title string, before, after app.UI) app.HTMLElem {
	return app.Elem("tr").Body(app.Elem("th").Attr("scope", "row").Text(title), before, after)
}

func resultOf(results []scenario.EventResult, event scenario.Event) (result scenario.EventResult) {
	if at := slices.IndexFunc(results, func(r scenario.EventResult) bool { return r.Event == event }); at >= 0 {
		result = results[at]
	}
	return result
}

func verdict(result scenario.EventResult) app.UI {
	return app.Elem("td").DataSet("verdict", result.Verdict).Class(kit.When(result.HoldsDays != nil && *result.HoldsDays > 0, "partly")).
		Title(result.Message).Text(result.Label)
}
