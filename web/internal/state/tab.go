package state

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const (
	// preferencesKey is in the storage that tabs share.
	preferencesKey = "increlab.preferences"
	// A tab's own storage holds its document's record and its place, so that a reload shows what it showed.
	tabDraftKey = "increlab.tab.draft"
	tabPlaceKey = "increlab.tab.place"
)

// preferences are what the user chose in the menus. What a link asks for lasts only as long as the tab.
type preferences struct {
	Language messages.Language `json:"lang,omitempty"`
	Theme    string            `json:"theme,omitempty"`
}

// place is where a tab stands.
type place struct {
	ID string `json:"id"`
	// Seen is the checksum of the shared record as the tab last saw it.
	Seen     uint32        `json:"seen"`
	Address  string        `json:"address,omitempty"`
	SetAside []string      `json:"set_aside,omitempty"`
	View     scenario.View `json:"view"`
	Hidden   []string      `json:"hidden,omitempty"`
	Mode     Mode          `json:"mode,omitempty"`
	Diff     DiffChoice    `json:"diff,omitzero"`
}

func checksum(record string) uint32 { return crc32.ChecksumIEEE([]byte(record)) }

func (d *Drafts) storedPreferences() (stored preferences) {
	text, _ := d.shared.Get(preferencesKey)
	_ = json.Unmarshal([]byte(text), &stored) // Without them, the page follows the browser.
	return stored
}

func (d *Drafts) loadPreferences() {
	stored, view := d.storedPreferences(), &d.state.View
	view.show(scenario.View{Lang: string(stored.Language), Theme: stored.Theme})
	d.usual = preferences{view.Language, view.Theme}
}

// RememberLanguage makes the present language that of later visits.
func (d *Drafts) RememberLanguage() {
	stored := d.storedPreferences()
	stored.Language, d.usual.Language = d.state.View.Language, d.state.View.Language
	d.shared.Set(preferencesKey, spellJSON(stored, ""))
}

// RememberTheme makes the present theme that of later visits.
func (d *Drafts) RememberTheme() {
	stored := d.storedPreferences()
	stored.Theme, d.usual.Theme = d.state.View.Theme, d.state.View.Theme
	d.shared.Set(preferencesKey, spellJSON(stored, ""))
}

func (d *Drafts) saveTab(record string) {
	s := d.state
	view := s.spot()
	view.Panes, view.Unfolded, view.Maximised, view.Verdicts = s.View.Panes, s.View.Unfolded, s.View.Maximised, s.linkedVerdicts()
	view.Strategy = s.View.Strategy
	if s.View.Language != d.usual.Language {
		view.Lang = string(s.View.Language)
	}
	if s.View.Theme != d.usual.Theme {
		view.Theme = s.View.Theme
	}
	at := place{ID: s.ID, Seen: checksum(d.seen[s.ID]), Address: d.Address, SetAside: s.setAside, View: view, Hidden: s.View.Hidden}
	at.Mode, at.Diff = s.View.Mode, s.View.Diff
	// An old record must not outlive a refused one, or a reload would prefer it to the shared draft.
	if !d.tab.Set(tabDraftKey, record) || !d.tab.Set(tabPlaceKey, spellJSON(at, "")) {
		d.tab.Remove(tabDraftKey)
		d.tab.Remove(tabPlaceKey)
	}
}

// restoreTab reports whether the tab had a document before it was reloaded.
func (d *Drafts) restoreTab() bool {
	record, found := d.tab.Get(tabDraftKey)
	if !found {
		return false
	}
	var at place
	if text, _ := d.tab.Get(tabPlaceKey); json.Unmarshal([]byte(text), &at) != nil || at.ID == "" {
		at = place{ID: newID()}
	}
	document, err := readRecord(at.ID, record)
	if err != nil {
		d.rescue(record)
		return false
	}
	s := d.state
	s.Document, d.Address = document, at.Address
	s.View.show(at.View)
	s.takeVerdicts(at.View)
	s.View.Hidden, s.View.Mode, s.View.Diff = at.Hidden, cmp.Or(at.Mode, s.View.Mode), at.Diff
	if stored, found := d.seen[at.ID]; found && checksum(stored) != at.Seen {
		d.part()
	} else {
		s.dropKept(at.ID)
	}
	s.takeSpot(at.View)
	s.setAside = slices.DeleteFunc(at.SetAside, func(id string) bool { return s.keptIndex(id) < 0 })
	return true
}

// rescue moves a tab's unreadable record to where it is reported and left alone.
func (d *Drafts) rescue(record string) {
	if slices.Contains(slices.Collect(maps.Values(d.seen)), record) {
		return
	}
	id := newID()
	stored := d.shared.Set(draftPrefix+id, record)
	if d.take(id, record); !stored {
		delete(d.seen, id)
	}
}
