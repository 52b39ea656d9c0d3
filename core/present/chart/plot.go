package chart

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// FullRefreshLook is the first look, and the panes have those after it.
const FullRefreshLook = 0

// Plot is the cost view of a comparison that has a Costing, with curves.
type Plot struct {
	Comparison scenario.Comparison
	// Picked lists the panes that have a line, and Chosen is the one whose crossovers are wanted.
	Picked   []string
	Chosen   string
	InBytes  bool
	Language messages.Language
}

// Look goes by the warehouse's order, so that a line keeps its look when the model's strategy changes.
func (p Plot) Look(id string) int {
	return 1 + slices.IndexFunc(p.Comparison.Panes, func(pane scenario.Pane) bool { return pane.ID == id })
}

// Panes are those that have a line.
func (p Plot) Panes() []scenario.Pane {
	return slices.DeleteFunc(present.InOrder(p.Comparison.Panes), func(pane scenario.Pane) bool { return pane.Cost == nil || !slices.Contains(p.Picked, pane.ID) })
}

// Focus is the chosen pane if it has a line, and else the first that has.
func (p Plot) Focus() string {
	plotted := p.Panes()
	if len(plotted) == 0 {
		return ""
	}
	return plotted[max(0, slices.IndexFunc(plotted, func(pane scenario.Pane) bool { return pane.ID == p.Chosen }))].ID
}

// Chart has a line for a full refresh and for each of Panes. It comes with the days kept at each of its sizes.
func (p Plot) Chart() (Chart, []float64) {
	costing, unit := *p.Comparison.Costing, Dollars
	if p.InBytes {
		unit = Bytes
	}
	c, days := Costs(costing, unit)
	c.Summary, c.SizeAxis = p.say(messages.New("costview.summary")), p.say(messages.New("costview.size_axis"))
	c.OwnLabel, c.CostAxis = p.say(messages.New("costview.own_size", "bytes", Size(c.OwnSize))), p.say(messages.New("costview.bytes_axis"))
	if c.Unit == Dollars {
		c.CostAxis = p.say(messages.New("costview.dollars_axis"))
	}
	c.Add(Series{ID: "full_refresh", Name: p.say(messages.New("costview.full_refresh")), Look: FullRefreshLook}, costing.FullRefresh, costing)
	focus := p.Focus()
	for _, pane := range p.Panes() {
		c.Add(Series{ID: pane.ID, Name: pane.Title, Note: pane.Variant, Look: p.Look(pane.ID), Focus: pane.ID == focus}, *pane.Cost, costing)
	}
	return c, days
}

func (p Plot) say(text messages.Text) string { return text.In(p.Language) }

// Cautions keep a cheap line from being taken for a right one. They name the lines whose panes warn about rows.
func (p Plot) Cautions() (cautions []string) {
	plotted := p.Panes()
	if slices.ContainsFunc(plotted, func(pane scenario.Pane) bool { return !pane.Own }) {
		cautions = append(cautions, p.say(messages.New("costview.config_only")))
	}
	var faulted []string
	for _, pane := range plotted {
		if pane.WarnsOfRows() {
			faulted = append(faulted, present.Title(pane))
		}
	}
	if faulted != nil {
		cautions = append(cautions, p.say(messages.New("costview.at_risk", "panes", strings.Join(faulted, ", "))))
	}
	return cautions
}

// Summary sets the model's month against a full refresh's, and gives the table's size.
// Which strategy to take is for the Choose view, which knows the rows' needs.
func (p Plot) Summary() (gist, size messages.Text) {
	costing := p.Comparison.Costing
	full := costing.FullRefresh.USDPerMonth.USD()
	gist = messages.New("costview.answer_full", "full", full)
	if own := present.ChosenPane(p.Comparison.Panes, ""); own != nil && own.Cost != nil {
		gist = messages.New("costview.answer", "usd", own.Cost.USDPerMonth.USD(), "full", full)
	}
	return gist, Size(*costing.Scale.BytesPerDay * *costing.Scale.DaysKept)
}
