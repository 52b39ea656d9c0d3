package state

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"strconv"
	"time"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
)

// Document is one model and all that the user has given for it. One that is Edited is a draft.
// It is opened, set aside and stored whole, and nothing in it passes to another.
type Document struct {
	Scenario scenario.Scenario
	// Vars and Env keep their text even when it is not yet valid; Scenario has the last valid value.
	Vars, Env ObjectText
	// Example is the ID of the example that the document began as, if any.
	Example string
	// ID tells drafts apart, across tabs too. Saved is when the draft was last stored.
	ID    string
	Saved time.Time
	// History names the editors' undo histories. Unlike ID, it stays when two tabs part, and is not stored.
	// It is empty for the example that the editors hold while the page loads.
	History string
	// Supplying is the missing thing whose box is open. It is a copy, so the box stays when the typing in it ends the need.
	Supplying scenario.Missing

	opened scenario.Scenario
	// own marks a document that counts as edited from the start, as the page could not open it again by itself.
	own bool
	// wiped is the model that was cleared from the editor, until it is known whether what follows is a version of it.
	wiped string
	// cleared remembers keys that the form unset, so that retyping a partition's column keeps its type.
	cleared scenario.Object
	// typed and parked hold what the user gave that the scenario has no room for.
	typed  []typedText
	parked parkedTables
	// scaleTexts holds the scale's fields as they were typed, by key.
	scaleTexts map[string]string
	// supplied and pieces are what was typed in the list of what is missing.
	supplied []scenario.Missing
	pieces   []macroPiece
	adopted  adopted
}

func newID() string { return strconv.FormatUint(rand.Uint64(), 36) }

func newDocument(opened scenario.Scenario) Document {
	return Document{ID: newID(), History: newID(), Scenario: opened, opened: opened, Vars: spellObject(opened.Vars), Env: spellObject(opened.Env)}
}

// openingDocument is the example that the editors hold while the page loads.
func openingDocument() (Document, error) {
	opening, err := exampleDocument(examples.Opening)
	opening.History = ""
	return opening, err
}

func exampleDocument(id string) (Document, error) {
	example, err := examples.Load(id)
	document := newDocument(example)
	document.Example = id
	return document, err
}

// Name is the model's.
func (d *Document) Name() string { return cmp.Or(d.Scenario.Name, scenario.DefaultName) }

// Edited reports whether the document differs from what was opened.
func (d *Document) Edited() bool {
	return d.own || !reflect.DeepEqual(d.Scenario, d.opened) || !d.Vars.Problem.IsZero() || !d.Env.Problem.IsZero() || d.hasUnreadText() || d.hasUnreadScale()
}

func (d *Document) saysTheSame(other *Document) bool {
	return reflect.DeepEqual(d.Scenario, other.Scenario) && d.Vars.Text == other.Vars.Text && d.Env.Text == other.Env.Text
}
