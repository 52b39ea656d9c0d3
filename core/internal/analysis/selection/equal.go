package selection

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

func (c *Condition) equating(a, b Value) *Condition {
	if a.Origin == FromColumn && b.Origin == FromColumn {
		c.equated = []Value{a, b}
	}
	return c
}

// Equalities lists the pairs of values that some conditions hold equal, each both ways round.
func Equalities(conditions []*Condition) (pairs [][2]Value) {
	for _, c := range conditions {
		if e := c.equated; e != nil {
			pairs = append(pairs, [2]Value{e[0], e[1]}, [2]Value{e[1], e[0]})
		}
	}
	return pairs
}

// Alike lists a value, and then the same value as it is made from each column that the branch's joins hold equal to its own.
func (b Branch) Alike(v Value) []Value {
	all, pairs := []Value{v}, Equalities(b.Conditions)
	for i := 0; i < len(all); i++ {
		for _, pair := range pairs {
			known, other := all[i], pair[1]
			steps, taken := known.term.Steps, pair[0].term.Steps
			if pair[0].Column != known.Column || len(taken) > len(steps) || !slices.Equal(steps[:len(taken)], taken) ||
				slices.ContainsFunc(all, func(seen Value) bool { return seen.Column == other.Column }) {
				continue
			}
			// A date equals only a value that is a whole day too.
			other = other.truncated(pair[0].Grain())
			other.term = other.marked(0).Then(known.Type(), steps[len(taken):]...)
			all = append(all, other)
		}
	}
	return all
}

// markList notes whether a side of a join returns one column and, besides that, only the least or greatest of groups.
func (j joined) markList() {
	if len(j.tables) != 1 || len(j.tables[0].starred) > 0 {
		return
	}
	others := 0
	for _, o := range j.tables[0].outputs {
		if !o.value.Aggregated {
			others++
		}
	}
	for _, scan := range j.Scans {
		scan.List = scan.List || others <= 1
	}
}

// narrowed notes on each watermark among some outputs which rows of the model's own table it is taken from.
func (r *reader) narrowed(of Branch, outputs []output) []output {
	var among strings.Builder
	perRow := false
	spell := func(n syntax.Node) {
		if n != nil {
			among.WriteString(textOf(r.sql, n) + "\n")
		}
	}
	for _, c := range of.Conditions {
		spell(c.Node)
		perRow = perRow || c.uses&usesRow != 0
	}
	for _, scan := range of.Scans {
		// One name may stand for another constant on each side of a UNION.
		for _, sought := range scan.matched {
			spell(sought.Source)
		}
	}
	for i, o := range outputs {
		v := *o.value
		v.Among, v.PerRow = among.String(), perRow
		outputs[i].value = &v
	}
	return outputs
}

// listsTouched reports whether a subquery lists the values of x in the rows of x's own input that are recent by another column.
func listsTouched(branches []Branch, x Value) bool {
	b := branches[0]
	if len(branches) > 1 || len(b.outputs) != 1 || len(b.Scans) != 1 || x.Origin != FromColumn || x.Column.Scan == nil || x.Column.Scan.Input != b.Scans[0].Input {
		return false
	}
	listed := b.outputs[0].value
	return listed.Origin == FromColumn && listed.Column.Name == x.Column.Name && b.Find(Opaque) == nil && b.Find(AntiJoin) == nil &&
		slices.ContainsFunc(b.Moving(), func(c *Condition) bool { return c.Lower() && c.Subject.Column != listed.Column })
}
