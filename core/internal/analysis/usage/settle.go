package usage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// settle draws the conclusions that need the whole model to have been read.
func (u *Usage) settle() {
	for _, s := range u.sourcesOf(u.output) {
		s.whole = true
	}
	for _, s := range u.Sources {
		s.complete()
		for _, c := range withParts(s.Columns) {
			if u.DatesWiden && c.exact == typed.Date {
				c.exact, c.likely = "", typed.Date
			}
		}
	}
	for _, s := range u.Sources {
		for _, c := range withParts(s.Columns) {
			c.Format = cmp.Or(c.piecedFormat(), c.Format, c.impliedFormat())
			c.leaveAntiJoin()
		}
	}
	u.findDrivers()
}

// complete gives a source that is read by * enough columns to show something, and its twins the same ones.
func (s *Source) complete() {
	if (s.whole || len(s.Columns) == 0) && !slices.ContainsFunc(s.Columns, func(c *Column) bool { return c.Declared != "" }) {
		if len(s.Keys()) == 0 && s.find("id") == nil {
			s.Columns = slices.Insert(s.Columns, 0, &Column{Name: "id", Source: s, filler: true})
		}
		if !slices.ContainsFunc(s.Columns, (*Column).HoldsTime) {
			s.claim("created_at").filler = true
		}
		if len(s.Columns) < 3 && s.find("amount") == nil {
			s.claim("amount").filler = true
		}
	}
	for _, twin := range s.twins {
		for _, c := range twin.Columns {
			s.claim(c.Name)
		}
	}
	for _, twin := range s.twins {
		columns := make([]*Column, len(s.Columns))
		for i, c := range s.Columns {
			columns[i] = twin.claim(c.Name)
			shareType(valueOf(c), valueOf(columns[i]))
		}
		twin.Columns, twin.whole, twin.paired = columns, false, true
	}
}

// impliedFormat is that of text or a number which the model treats as a time, without saying how it is spelled.
func (c *Column) impliedFormat() string {
	kind, input := c.Kind(), c.Source.Input
	declared := strings.EqualFold(c.Name, input.EventTime) || strings.EqualFold(c.Name, input.LoadedAt)
	rises := declared || c.Rising && !c.feedsKey && !naming.IsKey(c.Name)
	switch {
	case strings.EqualFold(c.Name, "_table_suffix") && len(c.Wanted) == 0:
		return "20060102"
	case kind == typed.String && c.Spells == typed.Date:
		return time.DateOnly
	case kind == typed.String && (c.Spells.HasDate() || c.likely.HasDate() || rises && !c.Spells.IsNumber()):
		return time.DateTime
	case !rises || kind.HasDate():
		return ""
	}
	return cmp.Or(map[string]string{"year": dateParts[0], "ms": "millis", "millis": "millis", "micros": "micros"}[naming.LastWord(c.Name)], "seconds")
}

// leaveAntiJoin parts a column from its partners if the model keeps only the rows that find none.
func (c *Column) leaveAntiJoin() {
	if !c.Null || len(c.partners) == 0 {
		return
	}
	for _, partner := range c.partners {
		partner.partners = slices.DeleteFunc(slices.Clone(partner.partners), func(other *Column) bool { return other == c })
	}
	c.partners, c.Null = nil, false
}

// findDrivers takes the first table of each FROM, unless the model goes by the time of one that is joined to it.
func (u *Usage) findDrivers() {
	var drivers []*Source
	if u.output != nil {
		drivers = slices.Clone(u.output.spine)
	}
	// A table that only a full refresh reads is an archive, and gains no rows.
	if slices.ContainsFunc(drivers, func(s *Source) bool { return s.readAgain }) {
		drivers = slices.DeleteFunc(drivers, func(s *Source) bool { return !s.readAgain })
	}
	if len(drivers) == 0 {
		drivers = slices.Clone(u.Sources[:min(1, len(u.Sources))])
	}
	for i, s := range drivers {
		if at := slices.IndexFunc(u.Sources, func(other *Source) bool { return other.isTimed() && s.joins(other) }); at >= 0 && !s.isTimed() {
			drivers[i] = u.Sources[at]
		}
	}
	for _, s := range u.Sources {
		s.Lookup = !slices.Contains(drivers, s)
	}
}

// Accompanies reports whether a lookup is filtered by the time of its events, so that its rows happen along with those that refer to them.
func (s *Source) Accompanies() bool {
	return s.Lookup && slices.ContainsFunc(s.Columns, func(c *Column) bool {
		return c.bounded && c.HoldsTime() && !c.OpenEnded && !naming.IsLoadTime(c.Name) && !strings.EqualFold(c.Name, s.Input.LoadedAt)
	})
}

func (s *Source) isTimed() bool {
	return slices.ContainsFunc(withParts(s.Columns), func(c *Column) bool { return c.bounded || c.event && s.Input.EventTime == "" })
}

func (s *Source) joins(other *Source) bool {
	return slices.ContainsFunc(withParts(s.Columns), func(c *Column) bool {
		return slices.ContainsFunc(c.Joined(), func(partner *Column) bool { return partner.Source == other })
	})
}
