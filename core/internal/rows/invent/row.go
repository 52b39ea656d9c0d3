package invent

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/scenario"
)

// Row is one version of a row of an input. Its methods give changed copies.
type Row struct {
	Input *Input
	// Cells are canonical, as in a samples.Row.
	Cells scenario.Row
	// Event is when it happened, and Load when it arrived or last changed.
	Event, Load time.Time

	n int
	// edits and regroupings count the changes to its own values, and to those that it shares with other rows.
	edits, regroupings int
	// element numbers the element of its lists whose values are being made, and shortened says that each list has lost its last.
	element   int
	shortened bool
	// inSpare says that it is an element which no filter picks.
	inSpare bool
	// failing is a column whose value fails the model's filter, and blank one that is NULL.
	failing, blank *column
	// given are the values that it has from the row that it is joined to, by the first of the joined columns.
	given map[*usage.Column]link
}

// link is a row's value in a joined column, and the number of a row that has it as its own.
type link struct {
	cell *string
	n    int
}

// Row gives row number n, from 0, which passes the model's literal filters.
// Keys and amounts differ from row to row. Rows whose numbers are both even, or both odd, share their groups and customers.
func (in *Input) Row(n int, event, load time.Time) Row {
	return Row{Input: in, n: n}.Moved(event, load)
}

// ID is the same for two rows exactly when they are one input's and have one key. An ordinary history has no ID twice.
// Rows of different numbers can share it, as when the key is a date.
func (r Row) ID() string {
	id := r.Input.Name
	if len(r.Input.Keys) == 0 {
		return id + "#" + strconv.Itoa(r.n)
	}
	for _, at := range r.Input.Keys {
		if id += "|"; r.Cells[at] != nil {
			id += strconv.Quote(*r.Cells[at])
		}
	}
	return id
}

// Moved is the row with other times. Where one column is both, it holds the load time.
func (r Row) Moved(event, load time.Time) Row {
	r.Cells, r.Event, r.Load = make(scenario.Row, len(r.Input.columns)), event, load
	for at, c := range r.Input.columns {
		r.Cells[at] = r.cell(c)
	}
	return r
}

// Changes are the row, loaded anew, with its other values changed in each way that may matter: its amounts and texts; its groups;
// a list with an element less; a value that fails the model's own filter. Each has the row's key and event time. It may need other Partners.
// There are none if the row has nothing to change, not even a load time.
func (r Row) Changes(load time.Time) (changes []Row) {
	const mostFailing = 2
	reloaded := r.Moved(r.Event, load)
	add := func(changed Row) {
		if changed = changed.Moved(r.Event, load); !sameCells(changed.Cells, reloaded.Cells) {
			changes = append(changes, changed)
		}
	}
	edited, regrouped := r, r
	edited.edits++
	regrouped.regroupings++
	add(edited)
	add(regrouped)
	if shortened := r; len(r.Input.lists) > 0 {
		shortened.shortened = true
		add(shortened)
	}
	most := len(changes) + mostFailing
	for _, c := range r.Input.leaves {
		if failing := r; len(changes) < most && c.canFail() {
			failing.failing = c
			add(failing)
		}
	}
	if len(changes) == 0 && !sameCells(reloaded.Cells, r.Cells) {
		return []Row{reloaded}
	}
	return changes
}

func sameCells(a, b scenario.Row) bool {
	return slices.EqualFunc(a, b, func(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b })
}

// WithoutKey is the row with NULL in its key. It is false if the input has no key.
func (r Row) WithoutKey() (Row, bool) {
	if len(r.Input.Keys) == 0 {
		return r, false
	}
	return r.Without(r.Input.mainKey()), true
}

// Without is the row with NULL in the column at a position.
func (r Row) Without(at int) Row {
	r.blank = r.Input.columns[at]
	return r.Moved(r.Event, r.Load)
}

// mainKey is the position of the key's column that differs from row to row.
func (in *Input) mainKey() int {
	return in.Keys[max(0, slices.IndexFunc(in.Keys, func(at int) bool { return in.columns[at].counts }))]
}

// Partners are the rows of lookups that the row joins with, directly or not, with its times.
// A history adds each with the row, unless it has one with that ID already.
func (r Row) Partners() []Row {
	partners, elements := r.elementPartners(), 0
	for _, c := range r.Input.leaves {
		if c.isLinked() {
			elements = max(elements, c.among)
		}
	}
	for r.element = 1; r.element < elements; r.element++ {
		for _, partner := range r.elementPartners() {
			if !slices.ContainsFunc(partners, func(other Row) bool { return other.ID() == partner.ID() }) {
				partners = append(partners, partner)
			}
		}
	}
	return partners
}

// elementPartners are those of the row with one element of its lists.
func (r Row) elementPartners() (partners []Row) {
	known := map[*usage.Column]link{}
	r.share(known)
	waiting := slices.DeleteFunc(slices.Clone(r.Input.world.Inputs), func(in *Input) bool { return !in.Lookup || in == r.Input })
	isKnown := func(c *column) bool { _, has := known[c.joined[0]]; return has }
	for len(waiting) > 0 {
		// A lookup that nothing is joined to, as in a CROSS JOIN, has one row for all.
		at := max(0, slices.IndexFunc(waiting, func(in *Input) bool { return slices.ContainsFunc(in.leaves, isKnown) }))
		partner := Row{Input: waiting[at], given: maps.Clone(known)}
		for _, c := range partner.Input.leaves {
			partner.n = max(partner.n, known[c.joined[0]].n)
		}
		partner = partner.Moved(r.Event, r.Load)
		partner.share(known)
		partners, waiting = append(partners, partner), slices.Delete(waiting, at, at+1)
	}
	return partners
}

// share adds the row's values in joined columns to those that are known.
func (r Row) share(known map[*usage.Column]link) {
	for _, c := range r.Input.leaves {
		if _, has := known[c.joined[0]]; has || !c.isLinked() {
			continue
		}
		n := r.group(c)
		switch {
		case c.counts:
			n = r.ownNumber(c)
		case c.isTime:
			n = r.ofItsDay(r.n % 2)
		case c.daily:
			n = r.ofItsDay(n)
		}
		whole := r
		whole.blank = nil
		known[c.joined[0]] = link{whole.cell(c), n}
	}
}

// ofItsDay numbers the two groups of each day apart from those of other days.
func (r Row) ofItsDay(group int) int {
	// The days before the start are numbered from one that no history reaches.
	const past, perElement = 50_000, 200_000
	days := int(moment.Day.Floor(r.Event).Sub(r.Input.world.Start) / day)
	if days < 0 {
		days = past - days
	}
	return group%2 + 2*days + group/2*perElement
}

// group is which of two shared values the row has in a column. Each element of a list has another two.
func (r Row) group(c *column) int {
	changes := r.edits
	switch {
	case c.isKey:
		changes = 0
	case c.shared:
		changes = r.regroupings
	}
	return (r.n+changes)%2 + 2*r.place(c)
}
