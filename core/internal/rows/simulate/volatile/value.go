package volatile

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	runFunctions = "current_date current_time current_timestamp current_datetime now today get_current_time get_current_timestamp " +
		"transaction_timestamp current_localtime current_localtimestamp localtime localtimestamp ago txid_current timeofday"
	chanceFunctions = "rand random generate_uuid uuid uuidv4 uuidv7 gen_random_uuid uuid_string uuid_generate_v4 randn randstr"
	// rowFunctions give each row, or each group, a value of its own, whatever their arguments are.
	rowFunctions = "unnest generate_subscripts nextval count countif count_if sum array_agg string_agg list listagg collect_list collect_set " +
		"explode explode_outer posexplode generate_series seq1 seq2 seq4 seq8 monotonically_increasing_id"
)

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// value says what an expression is made from.
func (r *reader) value(root syntax.Expr, s *scope) (made makeup) {
	// words are the paths that name no column: functions, types and parts of a date.
	words := map[syntax.Node]bool{}
	syntax.Inspect(root, func(n syntax.Node) bool {
		if words[n] {
			return false
		}
		switch n := n.(type) {
		case *syntax.Literal:
			if r.stamps[n] {
				made |= fromRun
			}
		case *syntax.Path:
			made |= s.column(n)
		case *syntax.Call:
			made |= r.call(n, words)
		case *syntax.Extract:
			words[n.Part] = true
		case *syntax.Query:
			made |= r.subquery(n, s)
			return false
		case *syntax.Star, *syntax.Unknown, *syntax.Parameter:
			made |= fromRow
		}
		return true
	})
	return made
}

// call says what a function adds to its arguments, and puts those that are no values in words.
func (r *reader) call(n *syntax.Call, words map[syntax.Node]bool) makeup {
	words[n.Name] = true
	name := key(n.Name.Parts[len(n.Name.Parts)-1])
	f := typed.Guess(n, r.model.Traits.Dialect)
	if f.UnitAt >= 0 {
		words[n.Args[f.UnitAt]] = true
	}
	switch {
	case f.Clock, among(name, runFunctions):
		return fromRun
	case among(name, chanceFunctions):
		return fromChance
	case n.Over != nil, among(name, rowFunctions):
		return fromRow
	}
	return 0
}

// subquery is made from the row unless it is one plain column.
func (r *reader) subquery(n *syntax.Query, s *scope) (made makeup) {
	result := r.query(n, s)
	if body, ok := n.Body.(*syntax.Select); !ok || body.Where != nil || result.open {
		made = fromRow
	}
	for _, c := range result.columns {
		made |= c.makeup
	}
	return made
}

// column says what a name is made from. One that may be a table's is made from the row.
func (s *scope) column(path *syntax.Path) makeup {
	first := key(path.Parts[0])
	if len(path.Parts) == 1 && !path.Parts[0].Quoted && among(first, "localtime localtimestamp sysdate") {
		return fromRun
	}
	for ; s != nil; s = s.outer {
		if at := slices.IndexFunc(s.sources, func(r relation) bool { return r.name == first }); at >= 0 && len(path.Parts) > 1 {
			made, _ := s.sources[at].find(key(path.Parts[1]))
			return made
		}
		for _, source := range s.sources {
			if made, found := source.find(first); found {
				return made
			}
		}
		if len(path.Parts) == 1 && slices.ContainsFunc(s.sources, func(r relation) bool { return r.open }) {
			break
		}
	}
	return fromRow
}
