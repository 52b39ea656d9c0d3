package emulate

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// checkPlan refuses valid GoogleSQL that BigQuery's planner does not take. A view is not planned when it is created.
func (j *job) checkPlan(statement syntax.Statement) error {
	if create, ok := statement.(*syntax.CreateTable); ok && create.Kind != "TABLE" || !j.isGoogleSQL() {
		return nil
	}
	return cmp.Or(j.checkJoinConditions(statement), j.checkFilters(statement))
}

// checkJoinConditions refuses a subquery that reads a table, in the ON of a join or of a MERGE.
func (j *job) checkJoinConditions(statement syntax.Statement) (err error) {
	// ctes says of each CTE met so far whether it reads a table.
	ctes := map[string]bool{}
	syntax.Walk(statement, func(syntax.Node) bool { return err == nil }, func(n syntax.Node) {
		var on syntax.Expr
		switch n := n.(type) {
		case *syntax.CTE:
			ctes[strings.ToUpper(n.Name.Text)] = j.firstTable(n.Query, ctes) != nil
		case *syntax.Join:
			on = n.On
		case *syntax.Merge:
			on = n.On
		}
		if on == nil || err != nil {
			return
		}
		if path := j.firstTable(on, ctes); path != nil {
			err = j.reject(path, messages.New("emulate.subquery_in_on"))
		}
	})
	return err
}

func (j *job) firstTable(root syntax.Node, ctes map[string]bool) (found *syntax.Path) {
	syntax.Inspect(root, func(n syntax.Node) bool {
		if source, ok := n.(*syntax.Source); ok && found == nil {
			if path, ok := source.Of.(*syntax.Path); ok && (ctes[bareName(path)] || j.find(path.Names()) != nil) {
				found = path
			}
		}
		return found == nil
	})
	return found
}

// checkUncorrelated refuses a subquery in a MERGE's WHEN that names the source or the target.
// The clause has been translated, so one that fails by itself lacks only those.
func (j *job) checkUncorrelated(clause *syntax.MergeClause) (err error) {
	syntax.Inspect(clause, func(n syntax.Node) bool {
		query, ok := n.(*syntax.Query)
		if !ok || err != nil {
			return err == nil
		}
		if _, values := query.Body.(*syntax.Values); values {
			return true
		}
		if _, alone := j.translate(query); alone != nil {
			err = j.reject(query, messages.New("emulate.correlated_when"))
		}
		return false
	})
	return err
}

// finalOrder is the ORDER BY that a query, which may be nil, ends in.
func finalOrder(query *syntax.Query) *syntax.Order {
	for query != nil && query.Limit == nil {
		if query.OrderBy != nil {
			return query.OrderBy[0]
		}
		query, _ = query.Body.(*syntax.Query)
	}
	return nil
}
