package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// simplify respells what dbt's statements say in a way that the translator does not read.
func simplify(statement syntax.Statement) {
	syntax.Inspect(statement, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Source:
			// FROM (table)
			if inner, ok := n.Of.(*syntax.Source); ok && n.Alias == nil {
				*n = *inner
			}
		case *syntax.Query:
			// ORDER BY (a, b), where it cannot decide which rows there are
			if n.Limit == nil && len(n.OrderBy) == 1 {
				n.OrderBy = eachKey(n.OrderBy[0])
			}
		}
		return true
	})
	shortenColumns(statement)
}

func eachKey(order *syntax.Order) (keys []*syntax.Order) {
	parts, _ := tupleOf(order.X)
	for _, part := range parts {
		key := *order
		key.X = part
		keys = append(keys, &key)
	}
	return keys
}

// shortenColumns turns database.schema.table.column into table.column, where the statement reads that table without an alias.
func shortenColumns(statement syntax.Statement) {
	var tables, columns []*syntax.Path
	syntax.Inspect(statement, func(n syntax.Node) bool {
		if source, ok := n.(*syntax.Source); ok && source.Alias == nil {
			if path, ok := source.Of.(*syntax.Path); ok && len(path.Parts) > 1 {
				tables = append(tables, path)
			}
		}
		if path, ok := n.(*syntax.Path); ok && len(path.Parts) > 2 && !slices.Contains(tables, path) {
			columns = append(columns, path)
		}
		return true
	})
	for _, column := range columns {
		for _, table := range tables {
			for skipped := range len(table.Parts) - 1 {
				prefix := table.Names()[skipped:]
				if len(column.Parts) > len(prefix) && slices.EqualFunc(column.Names()[:len(prefix)], prefix, strings.EqualFold) {
					column.Parts = column.Parts[len(prefix)-1:]
				}
			}
		}
	}
}
