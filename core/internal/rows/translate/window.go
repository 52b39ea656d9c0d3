package translate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// window translates what is within a call's OVER. s.clause is the function's name.
func (t *translator) window(s scope, call *syntax.Call) string {
	n := t.inherit(s.namedWindows, *call.Over)
	if t.standard() {
		n = t.standardWindow(s.clause, call, n)
	} else {
		t.checkWindow(s.clause, call, n)
	}
	var clauses, partitions, keys []string
	for _, key := range n.PartitionBy {
		x := t.expr(s, key)
		if x.Type.Is(typed.Float64) && !t.standard() {
			panic(t.reject(key, messages.New("translate.bad_key_type", "clause", "PARTITION BY", "type", x.Type.String())))
		}
		partitions = append(partitions, t.unpadded(x).SQL)
	}
	measured := n.Unit == "RANGE" && (n.From.Offset != nil || n.To != nil && n.To.Offset != nil)
	numeric, timed, zeros := false, false, ""
	for _, order := range n.OrderBy {
		x := t.unpadded(t.expr(s, order.X))
		if timed = x.Type.Kind.IsTemporal() && t.standard(); measured {
			x, zeros = scalar.RangeKey(x)
		}
		keys, numeric = append(keys, t.sortKeys(order, x)...), x.Type.Is(typed.Int64, typed.Numeric, typed.Float64)
	}
	if measured {
		if len(n.OrderBy) != 1 || !numeric && !timed {
			panic(t.reject(call.Over, messages.New("translate.range_key")))
		}
		keys = keys[len(keys)-1:]
	}
	if partitions != nil {
		clauses = append(clauses, "PARTITION BY "+strings.Join(partitions, ", "))
	}
	if keys != nil {
		clauses = append(clauses, "ORDER BY "+strings.Join(keys, ", "))
	}
	if measured && timed {
		clauses = append(clauses, "RANGE BETWEEN "+t.timeBound(s, n.From)+" AND "+t.timeBound(s, n.To))
	} else if n.Unit != "" {
		clauses = append(clauses, t.frame(s, n, zeros))
	}
	return strings.Join(clauses, " ")
}

// inherit fills in a window from the named ones that it builds on, each of which is defined before its user.
func (t *translator) inherit(defined []*syntax.NamedWindow, n syntax.Window) syntax.Window {
	for n.Base != nil {
		name := n.Base
		i := slices.IndexFunc(defined, func(w *syntax.NamedWindow) bool { return strings.EqualFold(w.Name.Text, name.Text) })
		if i < 0 {
			panic(t.reject(name, messages.New("translate.unknown_name", "name", name.Text)))
		}
		base := defined[i].Window
		if n.PartitionBy != nil || n.OrderBy != nil && base.OrderBy != nil || (n.OrderBy != nil || n.Unit != "") && base.Unit != "" {
			panic(t.reject(name, messages.New("translate.window_override", "name", name.Text)))
		}
		if n.OrderBy == nil {
			n.OrderBy = base.OrderBy
		}
		if n.Unit == "" {
			n.Unit, n.From, n.To = base.Unit, base.From, base.To
		}
		n.Base, n.PartitionBy, defined = base.Base, base.PartitionBy, defined[:i]
	}
	return n
}

// rankings are the functions that read the order of a window and not its frame, apart from ROW_NUMBER.
var rankings = []string{"RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST", "NTILE", "LAG", "LEAD"}

// standardWindow checks a window by the dialect's rules, and spells out the frame that it implies.
func (t *translator) standardWindow(function string, call *syntax.Call, n syntax.Window) syntax.Window {
	q, ranks := t.Dialect.Queries, slices.Contains(rankings, function)
	switch numbers := function == "ROW_NUMBER"; {
	case n.OrderBy == nil && (ranks && !q.UnorderedRanks || numbers && q.OrderedRowNumbers):
		panic(t.reject(call, messages.New("translate.needs_clause", "function", function, "clause", "OVER (ORDER BY …)")))
	case n.Unit == "GROUPS":
		panic(t.unsupported(call.Over, n.Unit))
	case ranks || numbers || n.Unit != "" || n.OrderBy == nil:
	case q.FrameRequired:
		panic(t.reject(call, messages.New("translate.needs_clause", "function", function, "clause", "ROWS BETWEEN …")))
	case slices.Contains(strings.Fields(q.WholeFrames), strings.ToLower(function)):
		n.Unit, n.From, n.To = "ROWS", &syntax.Bound{Kind: "PRECEDING"}, &syntax.Bound{Kind: "FOLLOWING"}
	}
	return n
}

func (t *translator) checkWindow(function string, call *syntax.Call, n syntax.Window) {
	ordered := slices.Contains(rankings, function)
	percentile := strings.HasPrefix(function, "PERCENTILE_")
	switch {
	case ordered && n.OrderBy == nil:
		panic(t.reject(call, messages.New("translate.needs_clause", "function", function, "clause", "OVER (ORDER BY …)")))
	case n.Unit != "" && (ordered || percentile || function == "ROW_NUMBER"), n.Unit == "GROUPS":
		panic(t.reject(call, messages.New("translate.clause_not_taken", "function", function, "clause", n.Unit)))
	case n.OrderBy != nil && (percentile || call.Distinct):
		panic(t.reject(call, messages.New("translate.clause_not_taken", "function", function, "clause", "OVER (ORDER BY …)")))
	}
}

// frame spells a window's frame, with zeros after each offset.
func (t *translator) frame(s scope, n syntax.Window, zeros string) string {
	to := n.To
	if to == nil {
		to = &syntax.Bound{Kind: "CURRENT"}
	}
	sides := []string{"PRECEDING", "CURRENT", "FOLLOWING"}
	if n.From.Kind == "FOLLOWING" && n.From.Offset == nil || to.Kind == "PRECEDING" && to.Offset == nil ||
		slices.Index(sides, n.From.Kind) > slices.Index(sides, to.Kind) {
		panic(t.reject(n.From, messages.New("translate.backward_frame")))
	}
	first, start := t.bound(s, n.Unit, n.From, zeros)
	last, end := t.bound(s, n.Unit, to, zeros)
	if start > end {
		// DuckDB miscounts a frame that ends before it starts.
		return "ROWS BETWEEN CURRENT ROW AND CURRENT ROW EXCLUDE CURRENT ROW"
	}
	return n.Unit + " BETWEEN " + first + " AND " + last
}

// timeBound spells an end, which may be nil, of a frame that is measured in intervals.
func (t *translator) timeBound(s scope, n *syntax.Bound) string {
	switch {
	case n == nil || n.Kind == "CURRENT":
		return "CURRENT ROW"
	case n.Offset == nil:
		return "UNBOUNDED " + n.Kind
	}
	x := t.expr(scope{clause: s.clause, from: &source{}}, n.Offset)
	if !x.Type.Is(typed.Interval) {
		panic(t.unsupported(n, "RANGE "+x.Type.String()+" "+n.Kind))
	}
	return x.SQL + " " + n.Kind
}

// bound spells an end of a frame, and says how far after the current row it lies.
func (t *translator) bound(s scope, unit string, n *syntax.Bound, zeros string) (sql string, distance int64) {
	if n.Kind == "CURRENT" {
		return "CURRENT ROW", 0
	}
	sql, distance = "UNBOUNDED", math.MaxInt64
	if literal, ok := n.Offset.(*syntax.Literal); ok && literal.Kind == syntax.FloatLiteral && unit == "RANGE" {
		panic(t.unsupported(n, "RANGE "+literal.Value+" "+n.Kind))
	}
	if n.Offset != nil {
		distance, _ = strconv.ParseInt(*t.count(s, n.Offset, n.Kind).Literal, 10, 64)
		if unit == "ROWS" {
			// No partition is so long, and DuckDB's position would overflow.
			distance = min(distance, math.MaxInt32)
		}
		sql = strconv.FormatInt(distance, 10) + zeros
	}
	if n.Kind == "PRECEDING" {
		distance = -distance
	}
	return sql + " " + n.Kind, distance
}
