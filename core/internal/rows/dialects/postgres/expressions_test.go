//go:build cgo && unix

package postgres_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/testkit"
)

var (
	seed   = flag.Uint64("postgres.seed", 1, "chooses the generated expressions")
	rounds = flag.Int("postgres.rounds", 2, "is how many expressions are made of each form")
)

func allQueries() (queries []string) {
	for _, example := range examples {
		queries = append(queries, exampleQuery(example[0]))
	}
	g := generator{rand.New(rand.NewPCG(*seed, 0))}
	for range *rounds {
		queries = append(queries, g.queries()...)
	}
	slices.Sort(queries)
	return slices.Compact(queries)
}

// compareExpressions wants the server's rows and types, or its refusal, for all but the few expressions that we call unsupported.
func compareExpressions(t *testing.T, server server) {
	const mostUnsupported, leastAnswered = 0.1, 0.75
	ours, link := openSamples(t), server.connect(t)
	testkit.Must(link.Exec("create schema if not exists analytics"))(t)
	link.load(t, "analytics.samples", sampleColumns, sampleRows())
	var all, unsupported, answered float64
	for _, query := range allQueries() {
		all++
		got, err := ours(query)
		want, refusal := link.ask(query)
		switch code := diag.CodeOf(err); {
		case code == duck.UnsupportedSQL:
			unsupported++
			t.Logf("unsupported: %s: %v", query, err)
		case code != diag.CodeOf(coded(refusal)):
			t.Errorf("%s\nour error is %v, and PostgreSQL's %v", query, err, refusal)
		case err != nil:
		case !sameTable(got, want) || !sameKind(got.Columns[1].Type, want.Columns[1].Type):
			t.Errorf("%s\nwe have    %s\nPostgreSQL %s", query, spell(got), spell(want))
		default:
			answered++
		}
	}
	t.Logf("of %v expressions, %v gave the same rows and %v are unsupported", all, answered, unsupported)
	if unsupported > mostUnsupported*all || answered < leastAnswered*all {
		t.Error("too few were compared")
	}
}

// sameKind compares a type as our catalog names it with one as the server's protocol does.
func sameKind(ours, theirs string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(ours), "(")
	kind, known := kinds[theirs]
	return !known || strings.Replace(strings.Replace(postgres.Dialect.Types[name], "32", "64", 1), "16", "64", 1) == string(kind)
}
