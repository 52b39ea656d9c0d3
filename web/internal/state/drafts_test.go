package state

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"pgregory.net/rapid"
)

type memory struct {
	items map[string]string
	full  bool
}

func newMemory() *memory { return &memory{items: map[string]string{}} }

func (m *memory) Keys() []string    { return slices.Collect(maps.Keys(m.items)) }
func (m *memory) Remove(key string) { delete(m.items, key) }

func (m *memory) Get(key string) (string, bool) {
	value, found := m.items[key]
	return value, found
}

func (m *memory) Set(key, value string) bool {
	if !m.full {
		m.items[key] = value
	}
	return !m.full
}

// tab is a browser tab: its state, and the storage that outlives a reload.
type tab struct {
	*State
	drafts      *Drafts
	shared, own *memory
}

func openTab(shared, own *memory) *tab {
	s, _ := New(messages.English)
	loaded := &tab{s, LoadDrafts(s, shared, own, time.Now), shared, own}
	loaded.drafts.Save()
	return loaded
}

func (b *tab) reloaded() *tab { return openTab(b.shared, b.own) }

func (b *tab) write(model string) {
	b.SetModel(model)
	b.drafts.Save()
}

func (b *tab) keptModels() (models []string) {
	for _, draft := range b.Kept {
		models = append(models, draft.Scenario.Model)
	}
	return models
}

func TestFormatOneStaysReadable(t *testing.T) {
	frozen, err := os.ReadFile("testdata/draft-1.json")
	if err != nil {
		t.Fatal(err)
	}
	d, err := readRecord("id", string(frozen))
	if err != nil {
		t.Fatal(err)
	}
	if d.Scenario.Name != "売上" || d.Scenario.Run.Now != "2025-0" || d.Vars.Text != `{"days": 3,` || d.Vars.Problem.IsZero() || len(d.Scenario.Vars) != 1 {
		t.Errorf("read %+v", d)
	}
	if got := d.record(); got != strings.TrimSpace(string(frozen)) {
		t.Errorf("written back as %s", got)
	}
}

func TestFormatOneKeepsWhatTheScenarioHasNoRoomFor(t *testing.T) {
	frozen, err := os.ReadFile("testdata/draft-1-typed.json")
	if err != nil {
		t.Fatal(err)
	}
	d, err := readRecord("id", string(frozen))
	if err != nil || len(d.typed) != 3 || d.parked.Table == nil || d.scaleTexts["days_kept"] != "1 ye" {
		t.Fatalf("read %+v, %v", d, err)
	}
	if got := d.record(); got != strings.TrimSpace(string(frozen)) {
		t.Errorf("written back as %s", got)
	}
}

func TestResetCanBeUndoneAfterAReloadAndANewTabStartsAfresh(t *testing.T) {
	b := openTab(newMemory(), newMemory())
	b.write("mine")
	if err := b.Reset(); err != nil {
		t.Fatal(err)
	}
	b.drafts.Save()
	if other := openTab(b.shared, newMemory()); other.Edited() || !slices.Equal(other.keptModels(), []string{"mine"}) {
		t.Errorf("a new tab has %q and keeps %q", other.Scenario.Model, other.keptModels())
	}
	b = b.reloaded()
	if b.GoBack(); b.Scenario.Model != "mine" || len(b.Kept) != 0 {
		t.Errorf("went back to %q", b.Scenario.Model)
	}
}

func TestALinkLeavesTheDraftAndTheLanguageOfOtherTabs(t *testing.T) {
	shared := newMemory()
	openTab(shared, newMemory()).write("mine")
	b := openTab(shared, newMemory())
	b.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: "theirs"}, View: scenario.View{Lang: "ja"}})
	b.drafts.Settle("#link")
	b.drafts.Save()
	if b = b.reloaded(); b.View.Language != messages.Japanese || b.drafts.Address != "#link" || !b.CanGoBack() {
		t.Errorf("reloaded as %+v at %q", b.View, b.drafts.Address)
	}
	if other := openTab(shared, newMemory()); other.Scenario.Model != "mine" || other.View.Language != messages.English {
		t.Errorf("a new tab has %q in %s", other.Scenario.Model, other.View.Language)
	}
}

func TestFullStorageIsReportedAndCaughtUpWith(t *testing.T) {
	b := openTab(newMemory(), newMemory())
	b.write("old")
	b.shared.full = true
	b.write("new")
	if b = b.reloaded(); !b.drafts.Unsaved || b.Scenario.Model != "new" || b.drafts.HasRival() {
		t.Errorf("got %q, %+v", b.Scenario.Model, b.drafts)
	}
	b.Open(scenario.Scenario{})
	b.shared.full = false
	b.drafts.Save()
	if got := openTab(b.shared, newMemory()).Scenario.Model; b.drafts.Unsaved || got != "new" {
		t.Errorf("storage has %q", got)
	}
}

func TestUnreadableDraftsAreLeftAlone(t *testing.T) {
	for text, newer := range map[string]bool{
		`{"format":2,"scenario":"x"}`:                      true,
		`{"format":1,"scenario":{"model":"","later":1}}`:   true,
		`{"format":1,"scenario":{"version":9,"model":""}}`: true,
		`{"format":1,"scenario":{"mod`:                     false,
		`{"format":1,"scenario":null}`:                     false,
		`{"format":1}`:                                     false,
		``:                                                 false,
	} {
		for _, key := range []string{draftPrefix + "a", tabDraftKey} {
			shared, own := newMemory(), newMemory()
			shared.items[latestKey] = "a"
			map[bool]*memory{true: own, false: shared}[key == tabDraftKey].items[key] = text
			openTab(shared, own).write("mine")
			b := openTab(shared, own)
			if found := b.drafts.Unreadable; len(found) != 1 || found[0].Text != text || found[0].Newer != newer || b.Scenario.Model != "mine" {
				t.Errorf("%s under %s: %+v", text, key, found)
			}
		}
	}
}

// Whatever tabs do, and whether or not they hear of each other, each shows its own work and storage has it.
func TestTabsNeverLoseEachOthersWork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shared := newMemory()
		tabs := []*tab{openTab(shared, newMemory())}
		for step := range rapid.IntRange(1, 25).Draw(t, "steps") {
			at := rapid.IntRange(0, len(tabs)-1).Draw(t, "tab")
			b := tabs[at]
			want := b.Scenario.Model
			switch rapid.SampledFrom([]string{"type", "type and leave", "reload", "new", "duplicate", "hear", "reset and undo"}).Draw(t, "action") {
			case "type":
				want = fmt.Sprint("edit ", step)
				b.SetModel(want)
			case "type and leave":
				late := fmt.Sprint("late edit ", step)
				b.SetModel(late)
				if b.Open(scenario.Scenario{Model: want}); rapid.Bool().Draw(t, "by a link") {
					b.drafts.Settle("#link")
				}
				b.drafts.Save()
				if fresh := openTab(shared, newMemory()); !slices.Contains(append(fresh.keptModels(), fresh.Scenario.Model), late) {
					t.Fatalf("storage lacks %q", late)
				}
			case "reload":
				b = b.reloaded()
			case "new":
				tabs = append(tabs, openTab(shared, newMemory()))
			case "duplicate":
				tabs = append(tabs, openTab(shared, &memory{items: maps.Clone(b.own.items)}))
			case "hear":
				b.drafts.Refresh()
			default:
				if b.Edited() && b.Reset() == nil {
					b.drafts.Save()
					b = b.reloaded()
					b.GoBack()
				}
			}
			b.drafts.Save()
			if tabs[at] = b; b.Scenario.Model != want {
				t.Fatalf("the tab shows %q, want %q", b.Scenario.Model, want)
			}
		}
		for _, b := range tabs {
			b.drafts.Refresh()
			b.drafts.Save()
		}
		fresh := openTab(shared, newMemory())
		for _, b := range tabs {
			if stored := append(fresh.keptModels(), fresh.Scenario.Model); b.Edited() && !slices.Contains(stored, b.Scenario.Model) {
				t.Fatalf("storage has %q but not %q", stored, b.Scenario.Model)
			}
		}
	})
}

func TestALinkKeepsItsPanesAndKeysWithoutControls(t *testing.T) {
	link := scenario.Link{
		Scenario: scenario.Scenario{Model: "a", Columns: []scenario.Column{{Name: "id"}}, Existing: &scenario.Existing{Kind: "view"}},
		View:     scenario.View{Lang: "ja", Theme: "dark", Panes: []string{"b"}, ReadOnly: true, Unfolded: []string{"b"}},
	}
	s := opened(t)
	s.OpenLink(link)
	s.Result.Accept(s.Scenario, scenario.Comparison{Panes: []scenario.Pane{{ID: "a", Own: true}, {ID: "b"}}})
	s.SetRunKind(FirstRun)
	s.SetRunKind(IncrementalRun)
	if link.View.Lang = ""; s.View.Language != messages.Japanese {
		t.Errorf("the page is in %s", s.View.Language)
	}
	if got := s.Link(); !reflect.DeepEqual(got, link) || s.Shown("a") || s.ActivePane() != "b" {
		t.Errorf("got %+v", got)
	}
	if s.TogglePane("a"); s.Link().View.Panes != nil {
		t.Errorf("with every pane picked, the link lists %q", s.Link().View.Panes)
	}
	if s.View.Panes = []string{"unknown"}; !s.Shown("a") {
		t.Error("a choice of unknown panes hid the others")
	}
}

func TestAnotherTabsVersionIsOfferedOnlyWhileItMatters(t *testing.T) {
	for name, end := range map[string]func(first, second *tab){
		"dismissed":        func(first, _ *tab) { first.drafts.DismissRival() },
		"opened":           func(first, _ *tab) { first.drafts.OpenRival() },
		"another document": func(first, _ *tab) { first.Open(scenario.Scenario{}) },
		"deleted":          func(first, second *tab) { first.drafts.Delete(second.ID) },
		"undone there":     func(_, second *tab) { second.write("mine") },
		"matched here":     func(first, _ *tab) { first.write("theirs") },
	} {
		first := openTab(newMemory(), newMemory())
		first.write("mine")
		second := openTab(first.shared, newMemory())
		second.write("theirs")
		if first.drafts.Refresh(); !first.drafts.HasRival() {
			t.Fatal("the other tab's edit goes unmentioned")
		}
		end(first, second)
		first.drafts.Save()
		if first.drafts.Refresh(); first.drafts.HasRival() {
			t.Errorf("%s: it is still offered", name)
		}
	}
}
