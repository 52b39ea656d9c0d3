package usage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// piece is the part of a date that some text holds from a position on. A negative position counts from the end.
type piece struct {
	at     int
	layout string
}

// cut is what LEFT, RIGHT or SUBSTR takes of a column.
func cut(function string, args []value) value {
	result := value{dataType: typed.String, cutOf: args[0].held, cutAt: 1}
	if function != "left" && args[1].literal != nil {
		if result.cutAt, _ = strconv.Atoi(*args[1].literal); function == "right" {
			result.cutAt = -result.cutAt
		}
	}
	return result
}

// assemblesDate takes the operands of a concatenation, between its literals, for the year, the month and the day.
func (v value) assemblesDate() bool {
	operands := slices.DeleteFunc(slices.Clone(v.joined), func(operand value) bool { return operand.literal != nil })
	if len(operands) < 2 || slices.ContainsFunc(operands[0].held, func(c *Column) bool { return naming.IsTime(c.Name) }) {
		return false
	}
	for i, layout := range []string{"2006", "01", "02"}[:min(3, len(operands))] {
		operands[i].isSpelled(typed.Unknown, layout)
		for _, c := range operands[i].cutOf {
			c.pieces = merged(c.pieces, []piece{{operands[i].cutAt, layout}})
		}
	}
	return true
}

// piecedFormat is the layout in which each piece is at its place.
func (c *Column) piecedFormat() string {
	var head, tail string
	pieces := slices.SortedFunc(slices.Values(c.pieces), func(a, b piece) int { return cmp.Compare(max(a.at, -a.at), max(b.at, -b.at)) })
	gap := func(n int) string { return strings.Repeat("-", min(max(n, 0), maxSearchDepth)) }
	for _, p := range pieces {
		if p.at > 0 {
			head += gap(p.at-1-len(head)) + p.layout
		} else {
			tail = p.layout + gap(-p.at-len(tail)-len(p.layout)) + tail
		}
	}
	return head + tail
}
