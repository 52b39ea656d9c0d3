package state

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/form"
	"pgregory.net/rapid"
)

// user works at a tab, and signs all that goes into a model's document with that model's mark.
type user struct {
	*tab
	models, edits int
	// histories stand in for the editors': the steps that undo, by the document's History and the editor.
	histories map[[2]string][]string
	// left is the record, but for its time, with which each draft was last on show, by its ID.
	left map[string]string
}

var modelMark = regexp.MustCompile(`mark_\d+`)

func marksIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(modelMark.FindAllString(text, -1))))
}

func contents(d Document) string {
	return spellJSON([]any{d.Scenario, d.Vars.Text, d.cleared, d.typed, d.wiped}, "")
}

func (u *user) newModel() (name, text string) {
	u.models++
	name = fmt.Sprint("mark_", u.models)
	return name, "select id\nfrom {{ ref('" + name + "') }}\n"
}

// note is a text that has not been used before, with the mark of the model on show, or the example's.
func (u *user) note() string {
	u.edits++
	return fmt.Sprint("edit_", u.edits, " ", append(marksIn(u.Scenario.Model+u.wiped), "mark_0")[0])
}

func (u *user) text(editor string) string {
	return map[string]string{"model": u.Scenario.Model, "config": u.Scenario.Config, "macros": u.Scenario.Macros}[editor]
}

func (u *user) set(editor, text string, replaced bool) {
	switch editor {
	case "model":
		u.WriteModel(text, replaced)
	case "config":
		u.SetYAML(text)
	default:
		u.Scenario.Macros = text
	}
}

func (u *user) edit(editor, text string, replaced bool) {
	key, before := [2]string{u.History, editor}, u.text(editor)
	if u.set(editor, text, replaced); u.History == key[0] {
		u.histories[key] = append(u.histories[key], before)
	}
}

func (u *user) undo(editor string) {
	key := [2]string{u.History, editor}
	if steps := u.histories[key]; len(steps) > 0 {
		u.histories[key] = steps[:len(steps)-1]
		u.set(editor, steps[len(steps)-1], false)
	}
}

func (u *user) actions() map[string]func(*rapid.T) {
	editors := rapid.SampledFrom([]string{"model", "config", "macros"})
	return map[string]func(*rapid.T){
		"type": func(t *rapid.T) {
			editor := editors.Draw(t, "editor")
			u.edit(editor, u.text(editor)+"\n-- "+u.note(), false)
		},
		"undo": func(t *rapid.T) { u.undo(editors.Draw(t, "editor")) },
		"supply": func(*rapid.T) {
			u.SetField(form.Field{Key: "cluster_by"}, u.note())
			u.SetVars(`{"note": "` + u.note())
			u.Type(Slot{Kind: ModelColumns}, u.note())
			u.supply(Slot{Kind: QueryResult}, scenario.Answer{Columns: []scenario.Column{{Name: u.note()}}}, nil)
		},
		"wipe": func(*rapid.T) { u.edit("model", "", true) },
		"paste another": func(t *rapid.T) {
			id, before := u.ID, u.Document
			_, text := u.newModel()
			if u.edit("model", text, true); u.ID == id || !u.CanGoBack() {
				t.Fatal("the paste has no document of its own, or no way back")
			}
			if before.wiped != "" {
				before.Scenario.Model, before.wiped = before.wiped, ""
			}
			u.remember(before)
		},
		"paste a version": func(t *rapid.T) {
			if id := u.ID; u.wiped == "" {
				if u.edit("model", u.Scenario.Model+"\n-- "+u.note(), true); u.ID != id {
					t.Fatal("a version started a document")
				}
			}
		},
		"example": func(t *rapid.T) { _ = u.OpenExample(rapid.SampledFrom(examples.All()).Draw(t, "example").ID) },
		"link": func(*rapid.T) {
			name, text := u.newModel()
			u.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: text, Macros: name}})
		},
		"file": func(*rapid.T) {
			name, text := u.newModel()
			u.OpenFiles([]File{fileOf(name+".sql", text)})
		},
		"project": func(*rapid.T) {
			name, text := u.newModel()
			u.OpenImport(scenario.Import{Scenario: scenario.Scenario{Model: text, Config: name}})
		},
		"back": func(*rapid.T) { u.GoBack() },
		"draft": func(t *rapid.T) {
			// Storage lists them by their random IDs.
			drafts := slices.SortedFunc(slices.Values(u.Kept), func(a, b Document) int { return strings.Compare(contents(a), contents(b)) })
			if len(drafts) > 0 {
				u.Reopen(drafts[rapid.IntRange(0, len(drafts)-1).Draw(t, "draft")].ID)
			}
		},
		"reload": func(t *rapid.T) {
			before := contents(u.Document)
			if u.tab, u.histories = u.reloaded(), map[[2]string][]string{}; contents(u.Document) != before {
				t.Fatalf("reloaded as %s, not %s", contents(u.Document), before)
			}
		},
		"": u.check,
	}
}

func (u *user) remember(d Document) {
	if delete(u.left, d.ID); d.Edited() {
		u.left[d.ID] = contents(d)
	}
}

func (u *user) check(t *rapid.T) {
	u.drafts.Save()
	u.remember(u.Document)
	marks, ownRows := marksIn(contents(u.Document)), len(u.Scenario.Inputs) > 0 == (u.Example != "")
	if len(marks) > 1 || !ownRows || u.Example != "" && len(marks) == 1 && marks[0] != "mark_0" {
		t.Fatalf("the document is mixed: %s", contents(u.Document))
	}
	stored := map[string]string{}
	for key, text := range u.shared.items {
		if id, isDraft := strings.CutPrefix(key, draftPrefix); isDraft {
			draft, err := readRecord(id, text)
			if err != nil {
				t.Fatal(err)
			}
			stored[id] = contents(draft)
		}
	}
	if !maps.Equal(stored, u.left) {
		t.Fatalf("storage has\n%v\nand the drafts were left as\n%v", stored, u.left)
	}
}

func TestEveryDraftStaysWholeAndUnmixed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u := &user{tab: openTab(newMemory(), newMemory()), histories: map[[2]string][]string{}, left: map[string]string{}}
		t.Repeat(u.actions())
	})
}
