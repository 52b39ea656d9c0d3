package analysis

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// SourceOf follows a column's aliases back to the input's column that it is made from.
func (s *Shape) SourceOf(name string) string { return s.sourceOf(name, true) }

// DirectSourceOf is SourceOf, but stops at an ephemeral model.
func (s *Shape) DirectSourceOf(name string) string { return s.sourceOf(name, false) }

func (s *Shape) sourceOf(name string, throughInlined bool) string {
	script := standin.Parse(s.model, s.sql)
	if script == nil {
		return name
	}
	madeFrom := map[string]string{}
	syntax.Inspect(script, func(node syntax.Node) bool {
		if item, ok := node.(*syntax.Item); ok && item.Alias != nil {
			alias := strings.ToLower(item.Alias.Text)
			if from := firstColumn(item.X); from != "" && !strings.EqualFold(from, alias) {
				madeFrom[alias] = from
			}
		}
		cte, ok := node.(*syntax.CTE)
		return throughInlined || !ok || !strings.HasPrefix(cte.Name.Text, dbt.CTEPrefix)
	})
	for key := strings.ToLower(name); madeFrom[key] != ""; key = strings.ToLower(name) {
		name = madeFrom[key]
		delete(madeFrom, key)
	}
	return name
}

func firstColumn(expression syntax.Expr) string {
	switch x := expression.(type) {
	case *syntax.Path:
		if name := x.Parts[len(x.Parts)-1].Text; !strings.HasPrefix(strings.ToLower(name), "current_") {
			return name
		}
	case *syntax.Paren:
		return firstColumn(x.X)
	case *syntax.Cast:
		return firstColumn(x.X)
	case *syntax.Extract:
		return firstColumn(x.X)
	case *syntax.Binary:
		return firstColumn(x.Left)
	case *syntax.Call:
		for i, argument := range x.Args {
			if name := firstColumn(argument); name != "" && (i == 0 || !isDatePart(name)) {
				return name
			}
		}
	}
	return ""
}

// isDatePart tells the day of date_trunc(x, day) from a column.
func isDatePart(word string) bool {
	return slices.Contains(strings.Fields("second minute hour day week isoweek month quarter year isoyear"), strings.ToLower(word))
}
