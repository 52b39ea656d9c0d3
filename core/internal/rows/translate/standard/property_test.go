//go:build cgo

package standard

import (
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func TestQuotientsAreExactToTheirScale(t *testing.T) {
	db, r := testkit.Open(t, duckdb.Open), Rules{Values: &dialect.Values{}}
	rapid.Check(t, func(t *rapid.T) {
		a := big.NewRat(rapid.Int64Range(-1e15, 1e15).Draw(t, "thousandths"), 1000)
		b := rapid.Int64Range(-1e6, 1e6).Filter(func(n int64) bool { return n != 0 }).Draw(t, "divisor")
		scale := rapid.IntRange(0, keptDecimals).Draw(t, "scale")
		x := r.quotient(duck.As(duck.Quote(a.FloatString(3)), numericType), duck.As(strconv.FormatInt(b, 10), int64Type), decimal(mostDigits, scale))
		want := a.Quo(a, big.NewRat(b, 1)).FloatString(scale)
		rows, err := db.Query("SELECT CAST(" + x.SQL + " = " + duck.As(duck.Quote(want), numericType).SQL + " AS VARCHAR)")
		if err != nil || *rows[0][0] != "true" {
			t.Fatalf("%s is not %s: %v", x.SQL, want, err)
		}
	})
}

func TestAnIntervalThatIsReadCanBeRun(t *testing.T) {
	db, r := testkit.Open(t, duckdb.Open), Rules{Values: &dialect.Values{}}
	written := rapid.StringMatching(`([+-]?\d{1,9}(\.\d)? ?(year|mons|w|days|h|min|s|us|'),? ){0,3}(-?\d{1,9}:[0-5]\d)?`)
	rapid.Check(t, func(t *rapid.T) {
		x, err := r.intervalLiteral(written.Draw(t, "interval"))
		if err != nil {
			return
		}
		if _, err := db.Query("SELECT CAST(" + x.SQL + " AS VARCHAR)"); err != nil {
			t.Fatal(err)
		}
	})
}
