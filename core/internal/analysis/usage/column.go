package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Column is what is known of one column of a source, or of a part of one.
type Column struct {
	Name   string
	Source *Source
	// Declared beats the type of a partition, then exact, then the name. likely only settles whether it is a number, a time or text.
	Declared, partitioned, exact, likely typed.Kind
	// number beats text, as CONCAT takes a number too.
	number typed.Kind
	// Format is a time layout, or an epoch's unit, for a time that is held as text or as a number.
	Format string
	// Spells is the type that it is cast to.
	Spells typed.Kind
	// Cut says that only a part of its text is cast.
	Cut    bool
	pieces []piece
	// Fields are a struct's, and Element is an array's. With JSON, they are spelled in text.
	Fields  []*Column
	Element *Column
	JSON    bool
	// Flattened says that the model makes a row of each such element, and Sole that a scalar subquery must find at most one.
	Flattened, Sole bool
	// Zoned says that it is shown in a zone, as only an instant can be.
	Zoned bool
	// Wanted are literals that pass a filter, Unwanted ones that do not, and Mentioned those that it is compared with elsewhere.
	Wanted, Unwanted, Mentioned []string
	// Sampled are its first values in the input's sample rows.
	Sampled []string
	// Above and Below are the literals that bound it, and Null and NotNull what a filter wants it to be.
	Above, Below  []string
	Null, NotNull bool
	// Tombstone says that a post-hook deletes the rows in which it is set.
	Tombstone bool
	// Rising says that it must exceed what the table holds, and OpenEnded that it ends a period in which joined rows must fall.
	Rising, OpenEnded bool

	// peers have the same type, and partners the same values too.
	peers, partners []*Column
	// feedsKey and event say that it is behind the unique key, or the time by which the table is divided.
	feedsKey, event bool
	// bounded says that a filter compares it with the clock or the table; grouped and windowed, that it is in a GROUP BY or a PARTITION BY.
	bounded, grouped, windowed bool
	// ranked says that rows are ranked within its values, and sought that it is looked for in the table.
	ranked, sought bool
	// groupedAsIs says that it is in a GROUP BY without being truncated.
	groupedAsIs bool
	// document says that it is read as the warehouse's own type for JSON is.
	document bool
	// filler says that nothing names it.
	filler bool
}

func findColumn(columns []*Column, name string) *Column {
	if at := slices.IndexFunc(columns, func(c *Column) bool { return strings.EqualFold(c.Name, name) }); at >= 0 {
		return columns[at]
	}
	return nil
}

func claimAmong(columns *[]*Column, name string, source *Source) *Column {
	found := findColumn(*columns, name)
	if found == nil {
		found = &Column{Name: name, Source: source, exact: typed.PseudoColumn(name)}
		*columns = append(*columns, found)
	}
	return found
}

// Field finds a field, or adds it.
func (c *Column) Field(name string) *Column { return claimAmong(&c.Fields, name, c.Source) }

// Item finds the element, or adds it.
func (c *Column) Item() *Column {
	if c.Element == nil {
		c.Element = &Column{Name: c.Name, Source: c.Source}
	}
	return c.Element
}

// withParts lists columns, each followed by its fields or its element.
func withParts(columns []*Column) (all []*Column) {
	for _, c := range columns {
		if all = append(append(all, c), withParts(c.Fields)...); c.Element != nil {
			all = append(all, withParts([]*Column{c.Element})...)
		}
	}
	return all
}

// group lists the columns of sources that are linked to c, however indirectly, in the order of those sources.
func (c *Column) group(links func(*Column) []*Column) []*Column {
	group := []*Column{c}
	for i := 0; i < len(group); i++ {
		group = merged(group, links(group[i]))
	}
	group = slices.DeleteFunc(group, func(member *Column) bool { return member.Source == nil && member != c })
	if c.Source != nil {
		slices.SortStableFunc(group, func(a, b *Column) int { return cmp.Or(a.Source.Index-b.Source.Index, cmp.Compare(a.Name, b.Name)) })
	}
	return group
}

// Joined lists c and the columns that joins make equal to it.
func (c *Column) Joined() []*Column {
	return c.group(func(c *Column) []*Column { return c.partners })
}

// Kind is the likeliest type.
func (c *Column) Kind() typed.Kind {
	switch {
	case c.Declared != "":
		return c.Declared
	case c.JSON:
		return typed.String
	case c.document:
		return typed.JSON
	case c.Element != nil:
		return typed.Array
	case len(c.Fields) > 0:
		return typed.Struct
	}
	return cmp.Or(c.evidentKind(), typed.String)
}

// evidentKind is Unknown where neither use nor name says anything.
func (c *Column) evidentKind() typed.Kind {
	var declared, partitioned, number, exact, likely, named, last typed.Kind
	for _, peer := range c.group(func(c *Column) []*Column { return c.peers }) {
		declared, exact, likely = cmp.Or(declared, peer.Declared), cmp.Or(exact, peer.exact), cmp.Or(likely, peer.likely)
		partitioned, number = cmp.Or(partitioned, peer.partitioned), cmp.Or(number, peer.number)
		if named = cmp.Or(named, naming.Kind(peer.Name)); peer.Rising {
			last = typed.Timestamp
		}
	}
	if exact == typed.String && number != "" {
		exact, likely = "", number
	}
	if likely.HasDate() && named.HasDate() || likely.IsNumber() && named.IsNumber() {
		likely = named
	}
	if kind := cmp.Or(c.partitioned, declared, partitioned, exact, likely, named, last); !kind.HasParts() {
		return kind
	}
	return typed.Unknown
}

// HoldsTime also holds for a time that is kept as text or as a number.
func (c *Column) HoldsTime() bool { return c.Format != "" || c.Kind().HasDate() }

// Shared reports whether many rows are expected to have one value, as of a customer or a category.
func (c *Column) Shared() bool {
	return c.grouped || c.windowed || len(c.partners) > 0 || naming.IsKey(c.Name)
}
