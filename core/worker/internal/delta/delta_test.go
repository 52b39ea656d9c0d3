package delta

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

type sample struct {
	Text   string
	Number int
	Byte   uint8
	Amount *float64
	On     bool
	Pair   [2]int
	Cells  [][]*string
	Places map[string]int
}

func TestADifferenceLeadsFromAnyValueToAnyOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var held sample
		for range 3 {
			next, earlier := rapid.Make[sample]().Draw(t, "value"), held
			if rapid.Bool().Draw(t, "edited") {
				at := rapid.IntRange(0, len(held.Text)).Draw(t, "at")
				next.Text, next.Cells = held.Text[:at]+next.Text+held.Text[at:], append(held.Cells[:len(held.Cells)/2:len(held.Cells)/2], next.Cells...)
			}
			before := Append(nil, &sample{}, &earlier)
			Apply(&held, Append(nil, &held, &next))
			if !reflect.DeepEqual(held, next) || len(Append(nil, &held, &next)) > 0 {
				t.Fatalf("got %+v", held)
			}
			if !reflect.DeepEqual(before, Append(nil, &sample{}, &earlier)) {
				t.Fatal("an earlier copy changed")
			}
		}
	})
}

func TestJSONValuesKeepTheirOrderAndSpelling(t *testing.T) {
	var held scenario.Object
	for _, value := range []any{json.Number("1.50"), nil, []any{"<a>", true}, scenario.Object{{Key: "z"}, {Key: "a", Value: []any{}}}} {
		next := scenario.Object{{Key: "key", Value: value}}
		if Apply(&held, Append(nil, &held, &next)); !reflect.DeepEqual(held, next) {
			t.Errorf("%v became %v", next, held)
		}
	}
}
