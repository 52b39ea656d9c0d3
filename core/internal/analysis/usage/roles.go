package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

func (s *Source) where(test func(*Column) bool) []*Column {
	return slices.DeleteFunc(slices.Clone(s.Columns), func(c *Column) bool { return !test(c) })
}

// Keys are the columns that tell a source's rows apart: those declared, those that a lookup is joined by,
// those behind unique_key, or else the likeliest one. What the model groups by is no key of its input.
func (s *Source) Keys() (keys []*Column) {
	for _, name := range s.Input.Key {
		keys = append(keys, s.claim(name))
	}
	if len(keys) > 0 {
		return keys
	}
	own := s.where(func(c *Column) bool { return c.isOwnKey() && !c.HoldsTime() })
	own = own[:min(1, len(own))]
	if joined := s.where(func(c *Column) bool { return s.Lookup && c.joinsEarlier() }); len(joined) > 0 {
		return joined
	}
	behind := s.where(func(c *Column) bool { return c.feedsKey && !c.Kind().HasParts() && !c.JSON && !c.document })
	foreign := func(c *Column) bool { return naming.IsForeignKey(s.table(), c.Name) }
	// Groups that differ by the instant are single events, which unique_key is then taken to tell apart.
	perEvent := slices.ContainsFunc(s.Columns, func(c *Column) bool {
		return c.groupedAsIs && !c.feedsKey && c.Kind().Is(typed.Timestamp, typed.Datetime)
	})
	reduced := !perEvent && slices.ContainsFunc(behind, func(c *Column) bool {
		// A key that is a window's partition and a time is that of a version, of which the partition has many.
		versioned := !c.ranked && slices.ContainsFunc(behind, (*Column).HoldsTime)
		return c.grouped || c.windowed && (len(own) > 0 || len(behind) == 1 && foreign(c) || versioned)
	})
	switch {
	case len(behind) > 0 && !reduced && slices.ContainsFunc(behind, (*Column).CanCount):
		return slices.DeleteFunc(behind, (*Column).HoldsTime)
	case len(behind) > 0 && !reduced:
		return behind
	case len(own) > 0:
		return own
	}
	if told := s.where(func(c *Column) bool { return (c.sought || c.ranked && !c.grouped) && c.CanCount() }); len(told) > 1 || len(told) == 1 && (told[0].sought || !foreign(told[0])) {
		return told
	}
	likely := s.where(func(c *Column) bool {
		return naming.IsKey(c.Name) && c.CanCount() && !c.grouped && !c.windowed && len(c.partners) == 0 && !foreign(c)
	})
	return likely[:min(1, len(likely))]
}

// joinsEarlier reports whether a lookup's column is one by which it is looked up, and not one by which it looks up another.
func (c *Column) joinsEarlier() bool {
	return slices.ContainsFunc(c.Joined(), func(other *Column) bool {
		return !other.Source.Lookup || other.Source.Index < c.Source.Index && !naming.IsOwnKey(other.Source.table(), other.Name)
	})
}

// Identifies reports whether a column must differ from row to row, although it is not the key and no join goes by it.
func (c *Column) Identifies() bool {
	if !c.Source.Lookup {
		return c.BesideKey() && c.CanCount() && !c.grouped && !c.windowed && !naming.IsForeignKey(c.Source.table(), c.Name) &&
			slices.ContainsFunc(c.Source.Input.Key, func(name string) bool { return !c.Source.claim(name).feedsKey })
	}
	return c.CanCount() && len(c.partners) == 0 && (c.feedsKey && !c.grouped || c.isOwnKey())
}

// isOwnKey also takes a column named just key for a surrogate key, unless the table is one of keys and values.
func (c *Column) isOwnKey() bool {
	return naming.IsOwnKey(c.Source.table(), c.Name) || strings.EqualFold(c.Name, "key") && c.CanCount() && c.Source.find("value") == nil
}

// BesideKey reports whether unique_key goes by a column that is no part of the stated key. A table can have two keys.
func (c *Column) BesideKey() bool {
	return c.feedsKey && !slices.ContainsFunc(c.Source.Input.Key, func(name string) bool { return strings.EqualFold(name, c.Name) })
}

// CanCount reports whether every row can have a value of its own and still pass the filters.
func (c *Column) CanCount() bool {
	kind := c.Kind()
	return !c.HoldsTime() && len(c.Wanted) == 0 && !c.JSON && (kind.IsNumber() || kind.Is(typed.String, typed.Bytes))
}

func (s *Source) table() string {
	return cmp.Or(s.Input.Ref, s.Input.Table, strings.Trim(s.Input.Relation[strings.LastIndex(s.Input.Relation, ".")+1:], "`\"*"))
}

// Times are the columns of a row's event time and its load time. Those declared win, and then those that the model goes by.
// Either may be nil, and one column may be both.
func (s *Source) Times() (event, load *Column) {
	times := s.where(func(c *Column) bool { return c.HoldsTime() && !c.Null && !c.OpenEnded })
	rank := func(c *Column) int { return slices.Index([]bool{c.event, c.bounded, true}, true) }
	slices.SortStableFunc(times, func(a, b *Column) int { return rank(a) - rank(b) })
	event, load = s.find(s.Input.EventTime), s.find(s.Input.LoadedAt)
	var columns []scenario.Column
	for _, c := range times {
		if c != event && c != load {
			columns = append(columns, scenario.Column{Name: c.Name, Type: string(typed.Timestamp)})
		}
	}
	guessed := analysis.GuessRoles(s.table(), columns)
	// Beside a stated load time, an updated_at still moves with every change, which an event's time does not.
	if load != nil && naming.IsLoadTime(guessed.EventTime) {
		guessed.EventTime = ""
	}
	load = cmp.Or(load, s.find(guessed.LoadTime))
	return cmp.Or(event, s.find(guessed.EventTime), load), load
}
