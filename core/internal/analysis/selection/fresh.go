package selection

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// FreshKind is why a value is another when its row is selected again.
type FreshKind int

// The kinds. Printed is a literal with the run's date or ID in it, which Jinja may or may not have taken from the run.
const (
	Random FreshKind = iota
	Clocked
	Printed
	Numbered
)

// Fresh is the part of a value that does not come from its row.
type Fresh struct {
	Kind FreshKind
	Node syntax.Node
	// Alone says that the value is nothing but that part.
	Alone bool
	// Among are the conditions that the numbered rows have passed.
	Among []*Condition

	counted bool
}

// Only functions that keep distinct values distinct pass freshness on: an age in days is the same all day.
var (
	randomFunctions = strings.Fields("generate_uuid uuid uuid_string gen_random_uuid uuid_generate_v1 uuid_generate_v4 uuidv4 uuidv7 rand random")
	countFunctions  = strings.Fields("seq4 seq8 monotonically_increasing_id")
	rankFunctions   = strings.Fields("row_number rank dense_rank")
	keepingCalls    = strings.Fields("concat concat_ws md5 md5_hex md5_binary sha1 sha2 sha256 sha512 hash xxhash64 farm_fingerprint to_hex hex to_base64 " +
		"to_utf8 format floor round lower upper trim replace abs string unix_micros unix_millis unix_seconds array_to_string coalesce ifnull nvl")
)

// freshness finds the fresh part of an expression that has just been evaluated as v.
func (r *reader) freshness(n syntax.Expr, v Value) *Fresh {
	fresh := r.freshSource(n, v)
	if _, named := n.(*syntax.Path); named && v.Fresh != nil {
		fresh = v.Fresh
	}
	if fresh == nil && len(r.fresh) > 0 {
		delete(r.fresh, n)
		fresh = r.freshUnder(n)
	}
	if fresh != nil {
		if r.fresh == nil {
			r.fresh = map[syntax.Node]*Fresh{}
		}
		r.fresh[n] = fresh
	}
	return fresh
}

func (r *reader) freshSource(n syntax.Expr, v Value) *Fresh {
	if v.Origin == FromClock {
		return &Fresh{Kind: Clocked, Node: n}
	}
	switch n := n.(type) {
	case *syntax.Path:
		if len(n.Parts) > 1 && lastName(n) == "nextval" {
			return &Fresh{Kind: Random, Node: n}
		}
	case *syntax.Literal:
		if n.Value == dbt.InvocationID || len(n.Value) >= len(time.DateOnly) && n.Value[len("2006")] == '-' && strings.HasPrefix(n.Value, r.model.Now.Format(time.DateOnly)) {
			return &Fresh{Kind: Printed, Node: n}
		}
	case *syntax.Call:
		switch name := lastName(n.Name); {
		case len(n.Args) > 0:
		case slices.Contains(randomFunctions, name):
			return &Fresh{Kind: Random, Node: n}
		case slices.Contains(countFunctions, name), n.Over != nil && n.Over.Base == nil && len(n.Over.PartitionBy) == 0 && slices.Contains(rankFunctions, name):
			return &Fresh{Kind: Numbered, Node: n, Alone: true}
		}
	}
	return nil
}

func (r *reader) freshUnder(n syntax.Expr) *Fresh {
	if known := r.fresh[n]; known != nil {
		return known
	}
	var parts []syntax.Expr
	switch n := n.(type) {
	case *syntax.Paren:
		return r.freshUnder(n.X)
	case *syntax.Cast:
		return r.freshUnder(n.X)
	case *syntax.Chain:
		if n.Op == "||" {
			parts = n.Operands
		}
	case *syntax.Binary:
		if n.Op == "+" || n.Op == "*" {
			parts = []syntax.Expr{n.Left, n.Right}
		}
	case *syntax.Array:
		parts = n.Elements
	case *syntax.Call:
		if name := lastName(n.Name); slices.Contains(keepingCalls, name) {
			if parts = n.Args; name == "coalesce" || name == "ifnull" || name == "nvl" {
				parts = parts[:min(len(parts), 1)]
			}
		}
	}
	for _, part := range parts {
		if inner := r.freshUnder(part); inner != nil {
			mixed := *inner
			mixed.Alone = false
			return &mixed
		}
	}
	return nil
}

// countRows tells the numberings that a SELECT has just made which conditions its rows have passed.
func (b Branch) countRows() {
	for _, o := range b.outputs {
		if fresh := o.value.Fresh; fresh != nil && !fresh.counted {
			fresh.Among, fresh.counted = b.Conditions, true
		}
	}
}
