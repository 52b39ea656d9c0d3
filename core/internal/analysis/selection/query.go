package selection

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// A CTE is read again wherever it is used, and a join multiplies branches, so all three have limits.
const (
	maxDepth    = 300
	maxVisits   = 20_000
	maxBranches = 32
	// Rules hold comparisons against one another.
	maxComparisons = 400
)

type reader struct {
	model       *dbt.Model
	sql, first  string
	firstTables map[string]bool
	firstWords  []syntax.Token
	partition   Partition
	// target is set while predicates are read: their columns are all the model's own.
	target *Scan

	comparisons   []*Condition
	stages        []Stage
	fresh         map[syntax.Node]*Fresh
	computed      map[string]*Column
	depth, visits int
	exhausted     bool
	lastSought    syntax.Node
	lastFound     bool
	// met and calls are stacks: the operands of the expressions being read, and the groups of the SELECTs.
	met   []*Value
	calls []*Group
}

// scope is the names that an expression or a table can see. Each holds one CTE, or the tables of one SELECT.
type scope struct {
	outer  *scope
	cte    *syntax.CTE
	tables []table
	// aliases are the SELECT's own columns, which HAVING and QUALIFY can name.
	aliases []output
	windows []*syntax.NamedWindow
}

type table struct {
	alias string
	Branch
}

// enter counts a visit, which leave must end. It reports whether the limits allow it.
func (r *reader) enter() bool {
	r.depth++
	r.visits++
	r.exhausted = r.exhausted || r.depth > maxDepth || r.visits > maxVisits || len(r.comparisons) > maxComparisons
	return !r.exhausted
}

func (r *reader) leave() { r.depth-- }

// always reports whether the first run's SELECT has a node too.
func (r *reader) always(n syntax.Node) bool {
	// Each item of a long IN list asks about the whole of it.
	if n != r.lastSought {
		r.lastSought, r.lastFound = n, r.inFirstRun(n)
	}
	return r.lastFound
}

// inFirstRun looks where the node lies if it comes before or after all that differs, and only then everywhere.
func (r *reader) inFirstRun(n syntax.Node) bool {
	text := textOf(r.sql, n)
	for _, at := range []int{n.Range().Start, n.Range().Start + len(r.first) - len(r.sql)} {
		if at >= 0 && at <= len(r.first) && strings.HasPrefix(r.first[at:], text) {
			return true
		}
	}
	if !strings.Contains(r.first, text) {
		return false
	}
	// The same text in a comment or a string starts at no word.
	if r.firstWords == nil {
		r.firstWords = syntax.Words(r.first, r.model.Traits.Dialect)
	}
	return slices.ContainsFunc(r.firstWords, func(w syntax.Token) bool { return strings.HasPrefix(r.first[w.Start:], text) })
}

func unreadable() []Branch {
	return []Branch{{Conditions: []*Condition{{Kind: Opaque, uses: usesUnknown}}, starred: []*Scan{{}}}}
}

func (r *reader) query(q *syntax.Query, s *scope) []Branch {
	if q == nil || q.Recursive || q.Rest != nil {
		return unreadable()
	}
	for _, cte := range q.With {
		s = &scope{outer: s, cte: cte}
	}
	met := len(r.met)
	branches := r.body(q.Body, s)
	r.met = r.met[:met]
	orderPicks(q, branches)
	if len(branches) == 1 && takesGreatest(r.sql, q) && len(branches[0].outputs) == 1 {
		if o := branches[0].outputs[0]; o.value.Origin == fromOwnColumn {
			// With no row it gives no row, which no COALESCE inside it can mend.
			o.value = new(watermarkOf(*o.value, q))
			return []Branch{{outputs: r.narrowed(branches[0], []output{o})}}
		}
	}
	return branches
}

// takesGreatest recognises SELECT x … ORDER BY x DESC LIMIT 1.
func takesGreatest(sql string, q *syntax.Query) bool {
	body, ok := q.Body.(*syntax.Select)
	return ok && len(body.Items) == 1 && len(q.OrderBy) == 1 && q.OrderBy[0].Descending && q.Limit != nil && q.Offset == nil &&
		textOf(sql, q.Limit) == "1" && slices.Contains([]string{"1", textOf(sql, body.Items[0].X)}, textOf(sql, q.OrderBy[0].X))
}

func (r *reader) body(n syntax.Node, s *scope) []Branch {
	defer r.leave()
	if !r.enter() {
		return unreadable()
	}
	switch n := n.(type) {
	case *syntax.Query:
		return r.query(n, s)
	case *syntax.SetOperation:
		return r.setOperation(n, s)
	case *syntax.Values:
		return []Branch{{starred: []*Scan{{}}}}
	case *syntax.Select:
		var branches []Branch
		for _, from := range r.from(n.From, s) {
			branches = append(branches, r.selectFrom(n, from, s))
		}
		return branches
	}
	return unreadable()
}

func (r *reader) setOperation(n *syntax.SetOperation, s *scope) []Branch {
	branches := r.body(n.Operands[0], s)
	for _, operand := range n.Operands[1:] {
		others := r.body(operand, s)
		if n.Op == "UNION" {
			if first := branches[0]; !n.ByName && len(first.starred) == 0 {
				others = renamed(others, first.names())
			}
			branches = append(branches, others...)
			continue
		}
		c := undecided(operand, usesOf(others))
		if n.Op == "EXCEPT" && ownScan(others) != nil {
			c.Kind = AntiJoin
		}
		for i := range branches {
			branches[i].Conditions = append(slices.Clip(branches[i].Conditions), c)
		}
	}
	if len(branches) > maxBranches {
		return unreadable()
	}
	return branches
}

func (b Branch) names() []string {
	names := make([]string, len(b.outputs))
	for i, o := range b.outputs {
		names[i] = o.name
	}
	return names
}

// renamed names columns by their position, where that is known.
func renamed(branches []Branch, names []string) []Branch {
	for _, b := range branches {
		if len(b.starred) == 0 {
			for i := range min(len(names), len(b.outputs)) {
				b.outputs[i].name = names[i]
			}
		}
	}
	return branches
}

func lastName(path *syntax.Path) string {
	return strings.ToLower(path.Parts[len(path.Parts)-1].Text)
}

// ownScan returns the scan of a query that reads the model's own table and no other, or nil.
func ownScan(branches []Branch) *Scan {
	if len(branches) == 1 && len(branches[0].Scans) == 1 && branches[0].Scans[0].This {
		return branches[0].Scans[0]
	}
	return nil
}

func usesOf(branches []Branch) (all uses) {
	for _, b := range branches {
		for _, c := range slices.Concat(b.Conditions, b.Side) {
			all |= c.uses
		}
		for _, o := range b.outputs {
			all |= o.value.uses
		}
		for _, scan := range b.Scans {
			if scan.This {
				all |= usesThis
			} else {
				all |= usesRow
			}
		}
	}
	return all
}
