package selection

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

func (r *reader) selectFrom(n *syntax.Select, from joined, outer *scope) Branch {
	s, calls := &scope{outer: outer, tables: from.tables, windows: n.Windows}, len(r.calls)
	b := Branch{Scans: from.Scans, Conditions: slices.Clip(from.Conditions), Side: from.Side, Groups: from.Groups}
	r.stages = append(r.stages, Stage{n, from.Scans, s})
	for _, item := range n.Items {
		r.addItem(&b, item, s)
	}
	b.Conditions = append(b.Conditions, r.tests(n.Where, Windows, s)...)
	b.countRows()
	rows := b
	late := &scope{outer: outer, tables: from.tables, aliases: b.outputs, windows: n.Windows}
	b.Conditions = slices.Concat(b.Conditions, r.tests(n.Having, Aggregates, late), r.tests(n.Qualify, Windows, late))
	b.Groups = r.groups(n, b, rows, r.calls[calls:], late)
	r.calls = r.calls[:calls]
	for _, unknown := range n.Unknown {
		b.Conditions = append(b.Conditions, undecided(unknown, usesUnknown))
	}
	if !slices.ContainsFunc(b.outputs, func(o output) bool { return o.value.Origin == FromWatermark }) || ownScan([]Branch{b}) == nil {
		return b
	}
	if len(n.GroupBy) == 0 && !n.GroupByAll {
		// One row of maxima brings no rows of the table into a join.
		return Branch{outputs: r.narrowed(b, b.outputs)}
	}
	for i, o := range b.outputs {
		if o.value.Origin == FromWatermark {
			b.outputs[i].value = &Value{uses: o.value.uses}
		}
	}
	return b
}

func (r *reader) addItem(b *Branch, item *syntax.Item, s *scope) {
	if r.exhausted {
		return
	}
	star, isStar := item.X.(*syntax.Star)
	if !isStar {
		b.outputs = append(b.outputs, output{itemName(item), new(r.value(item.X, s))})
		return
	}
	for _, replacement := range star.Replace {
		b.outputs = append(b.outputs, output{itemName(replacement), new(r.value(replacement.X, s))})
	}
	for _, rename := range star.Rename {
		b.outputs = append(b.outputs, output{itemName(rename), new(r.value(rename.X, s))})
	}
	of, _ := star.Of.(*syntax.Path)
	for _, t := range s.tables {
		if star.Of != nil && (of == nil || t.alias != lastName(of)) {
			continue
		}
		b.outputs = slices.Grow(b.outputs, len(t.outputs))
		for _, o := range t.outputs {
			if !slices.ContainsFunc(star.Except, func(name *syntax.Name) bool { return strings.EqualFold(name.Text, o.name) }) {
				b.outputs = append(b.outputs, o)
			}
		}
		b.starred = append(b.starred, t.starred...)
	}
	// Stars over joined stars can double the columns at each level.
	r.exhausted = r.exhausted || len(b.outputs)+len(b.starred) > maxVisits
}

func itemName(item *syntax.Item) string {
	if item.Alias != nil {
		return strings.ToLower(item.Alias.Text)
	}
	x := item.X
	if cast, ok := x.(*syntax.Cast); ok {
		// Postgres names x::date after x.
		x = cast.X
	}
	if path, ok := x.(*syntax.Path); ok {
		return lastName(path)
	}
	return ""
}
