// Package probeview arranges what a probe found, for the page and the exports: the grid, and a witness.
package probeview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Column is a strategy. Its ID is empty for the model's own.
type Column struct {
	ID, Title, Variant string
	StandIn            bool
	Events             []scenario.EventResult
	Assumptions        []scenario.Assumption
}

// Result is the verdict on an event, or nil until there is one.
func (c Column) Result(event scenario.Event) *scenario.EventResult {
	if at := slices.IndexFunc(c.Events, func(r scenario.EventResult) bool { return r.Event == event }); at >= 0 {
		return &c.Events[at]
	}
	return nil
}

// Name is the strategy in prose.
func (c Column) Name() string { return present.Titled(c.Title, c.Variant) }

// Columns gives the strategies that were searched, or until that is known those that will be, in the order of the panes.
func Columns(comparison scenario.Comparison, probed scenario.Probed) []Column {
	columns, searched := []Column{{Events: probed.Events}}, map[string]*scenario.PaneProbed{}
	for i := range probed.Panes {
		searched[probed.Panes[i].ID] = &probed.Panes[i]
	}
	add := func(c Column, own bool) {
		if pane := searched[c.ID]; pane != nil {
			c.Events, c.Assumptions, own = pane.Events, pane.Assumptions, pane.Own
			searched[c.ID] = nil
		} else if len(searched) > 0 {
			return
		}
		if own {
			columns[0].Title, columns[0].Variant = c.Title, c.Variant
		} else {
			columns = append(columns, c)
		}
	}
	for _, pane := range present.InOrder(comparison.Panes) {
		add(Column{ID: pane.ID, Title: pane.Title, Variant: pane.Variant, StandIn: comparison.Refused(pane)}, pane.Own)
	}
	// A search makes up a var that is missing, so it may have panes where the SQL has none.
	for i := range probed.Panes {
		add(Column{ID: probed.Panes[i].ID, Title: probed.Panes[i].ID}, false)
	}
	return columns
}

// FirstBreak is the event whose verdict is open at first: the first that breaks the model, or else the ordinary one.
func FirstBreak(results []scenario.EventResult) scenario.Event {
	if at := slices.IndexFunc(results, func(r scenario.EventResult) bool { return r.Verdict == scenario.Breaks }); at >= 0 {
		return results[at].Event
	}
	return scenario.Ordinary
}

// Roles says an input's key and times, as the search took them.
func Roles(used scenario.Input, language messages.Language) (sentence, key, eventTime, loadedAt string) {
	none := messages.New("breakit.none").In(language)
	key, eventTime, loadedAt = cmp.Or(strings.Join(used.Key, ", "), none), cmp.Or(used.EventTime, none), cmp.Or(used.LoadedAt, none)
	return messages.New("breakit.roles", "name", used.Name(), "key", key, "event_time", eventTime, "loaded_at", loadedAt).In(language), key, eventTime, loadedAt
}
