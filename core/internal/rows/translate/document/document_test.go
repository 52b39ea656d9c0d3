//go:build cgo

package document

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/testkit"
)

func anyJSON(depth int) *rapid.Generator[any] {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("a日 \"\\\n{}[],:")), 0, 4, -1)
	choices := []*rapid.Generator[any]{text.AsAny(), rapid.Int8().AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil)}
	if depth > 0 {
		key := rapid.StringOfN(rapid.RuneFrom([]rune("ab日\"{,")), 0, 2, -1)
		choices = append(choices[:2], rapid.SliceOfN(anyJSON(depth-1), 0, 3).AsAny(), rapid.MapOfN(key, anyJSON(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestTextIsReadAlikeInGoAndInSQL(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	values := anyJSON(3)
	var texts, compact []string
	for seed := range 300 {
		value := values.Example(seed)
		texts = append(texts, string(testkit.Must(json.MarshalIndent(value, "", " "))(t)))
		compact = append(compact, string(testkit.Must(plainjson.Marshal(value))(t)))
	}
	list := "["
	for _, text := range texts {
		list += duck.Quote(text) + ", "
	}
	parsed := Parse(duck.Expr{SQL: "t.c0", Type: stringType}, false, false)
	rows := testkit.Must(engine.Query("SELECT d, " + Compact("d") + " FROM (SELECT " + parsed.SQL + " AS d FROM (SELECT unnest(" + list + "]) AS c0) AS t)"))(t)
	for i, row := range rows {
		encoded, ok := Encode(texts[i])
		again, _ := Encode(*row[1])
		if !ok || *row[0] != encoded || again != encoded || len(*row[1]) != len(compact[i]) {
			t.Errorf("%s is %q in Go, and %q in SQL, which reads back as %s", compact[i], encoded, *row[0], *row[1])
		}
	}
}
