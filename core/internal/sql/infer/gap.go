package infer

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// Gap stands for columns whose names cannot be known.
type Gap struct {
	// Table is the path of the unknown table that a * reads, and nil for any other gap. EXCEPT, REPLACE and
	// USING may apply to its columns, so infer again with them known, and do not splice them in.
	Table []string
	// Label is a placeholder that names the columns, such as ‹columns of orders?›.
	Label string
	// Index is where in Columns the missing columns would go.
	Index int
	// Start and End are byte offsets in the query.
	Start, End int
	Message    messages.Text
}

func (r row) hasGap() bool { return slices.ContainsFunc(r, func(f field) bool { return f.gap != nil }) }

func gapAt(n syntax.Node, message messages.Text) row {
	return row{{gap: &Gap{Label: diag.Placeholder("columns"), Start: n.Range().Start, End: n.Range().End, Message: message}}}
}

func unsettled(n syntax.Node) row { return gapAt(n, messages.New("sql.unsettled")) }

// unaligned is the gap for rows that cannot be matched by name. It names the first table whose columns would help.
func unaligned(n syntax.Node, fields row) row {
	whole := unsettled(n)
	if i := slices.IndexFunc(fields, func(f field) bool { return f.gap != nil }); i >= 0 {
		whole[0].gap.Table, whole[0].gap.Message = fields[i].gap.Table, fields[i].gap.Message
	}
	return whole
}

// columnsOf labels the columns of a table, whose name may itself be or hold a placeholder.
func columnsOf(table string) string {
	return diag.Placeholder("columns of " + diag.Unbracketed(table))
}

// markReduced relabels the gaps of a row that some columns were taken out of.
func markReduced(fields row) {
	for i, f := range fields {
		if f.gap == nil {
			continue
		}
		if table, whole := strings.CutPrefix(f.gap.Label, diag.PlaceholderStart+"columns of "); whole {
			gap := *f.gap
			gap.Label = diag.PlaceholderStart + "other columns of " + table
			fields[i].gap = &gap
		}
	}
}

// unwritten is the gap for a name that is or holds a placeholder.
func unwritten(n syntax.Node, name string) row {
	fields := gapAt(n, messages.New("sql.placeholder", "text", name))
	fields[0].gap.Label = name
	return fields
}

func anyPlaceholder(names []*syntax.Name) bool {
	return slices.ContainsFunc(names, func(name *syntax.Name) bool { return diag.HasPlaceholder(name.Text) })
}
