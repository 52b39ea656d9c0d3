package chart

import (
	"encoding/xml"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func exactly(values ...float64) (ranges []scenario.Range) {
	for _, value := range values {
		ranges = append(ranges, scenario.Range{Low: value, High: value})
	}
	return ranges
}

func magnitudes(least, most float64) *rapid.Generator[float64] {
	return rapid.Map(rapid.Float64Range(least, most), func(power float64) float64 { return math.Pow(10, power) })
}

func TestTicksAreRoundValues(t *testing.T) {
	for want, a := range map[string]axis{
		"100 MiB, 1 GiB, 10 GiB, 100 GiB, 1 TiB": sizeAxis([]float64{5e7, 2e12}, 0, 500),
		"100 MiB, 10 GiB, 1 TiB":                 sizeAxis([]float64{5e7, 2e12}, 0, 150),
		"$0.001, $0.01, $0.1, $1":                costAxis(Dollars, []float64{0.004, 2}, 300, 0),
		"$100, $1k, $10k, $100k, $1M":            costAxis(Dollars, []float64{500, 3e6}, 300, 0),
		"0, $1, $10":                             costAxis(Dollars, []float64{0, 5, 20}, 300, 0),
	} {
		var labels []string
		for _, tick := range a.ticks(46) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnAxisHoldsEveryValueAndIsLogarithmic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(magnitudes(-9, 24), 1, 8).Draw(t, "values")
		a := costAxis(Unit(rapid.IntRange(0, 1).Draw(t, "unit")), values, 300, 40)
		doubling := a.place(values[0]) - a.place(2*values[0])
		for _, value := range values {
			if at := a.place(value); at <= 40 || at >= 300 || doubling <= 0 || math.Abs(at-a.place(2*value)-doubling) > 1e-6 {
				t.Fatalf("%g is at %g on %+v", value, at, a)
			}
		}
		ticks := a.ticks(22)
		for i, tick := range ticks {
			if tick.place < 39.99 || tick.place > 300.01 || i > 0 && (ticks[i-1].place-tick.place < 21.99 || ticks[i-1].label == tick.label && tick.label != "0 B") {
				t.Fatalf("ticks %v", ticks)
			}
		}
	})
}

func TestLabelsKeepTheirOrderAndNeverOverlap(t *testing.T) {
	if got := spread([]float64{10, 100, 100}, 20, 0, 300); !slices.Equal(got, []float64{10, 90, 110}) {
		t.Errorf("got %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		places := slices.Sorted(slices.Values(rapid.SliceOfN(rapid.Float64Range(0, 340), 1, 8).Draw(t, "places")))
		moved := spread(places, 26, 40, 300)
		for i, at := range moved {
			if len(moved) != len(places) || at < 39.99 || at > 300.01 || i > 0 && at-moved[i-1] < 25.99 {
				t.Fatalf("got %v", moved)
			}
		}
	})
}

func TestCrossovers(t *testing.T) {
	c := Chart{Sizes: []float64{10, 20, 40}, Series: []Series{
		{Values: exactly(1, 2, 4), Focus: true},
		{Values: exactly(3, 3, 3)},
		{Values: exactly(1, 2, 4)},   // The same line.
		{Values: exactly(1, 5, 9)},   // Parts from it.
		{Values: exactly(2, 2, 9)},   // Touches it.
		{Values: exactly(0.5, 2, 8)}, // Crosses it at a sample.
	}}
	if got, want := c.Crossovers(), []Crossover{{1, 30, 3, true}, {5, 20, 2, false}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheUsersSizeJoinsTheSamplesInEitherUnit(t *testing.T) {
	costing := scenario.Costing{
		Scale: scenario.Scale{BytesPerDay: new(5.0), DaysKept: new(30.0)}, CurveDays: []float64{10, 100},
		FullRefresh: scenario.Cost{Range: exactly(150)[0], USDPerMonth: exactly(300)[0], Curve: exactly(50, 500)},
	}
	for unit, want := range map[Unit][]scenario.Range{Bytes: exactly(50, 150, 500), Dollars: exactly(100, 300, 1000)} {
		c, days := Costs(costing, unit)
		c.Add(Series{}, costing.FullRefresh, costing)
		c.Add(Series{ID: "without a curve"}, scenario.Cost{}, costing)
		if !slices.Equal(days, []float64{10, 30, 100}) || !reflect.DeepEqual(c, Chart{Sizes: []float64{50, 150, 500}, OwnSize: 150, Unit: unit, Series: []Series{{Values: want}}}) {
			t.Errorf("got %+v at %v", c, days)
		}
	}
	costing.FullRefresh.USDPerMonth = scenario.Range{}
	if c, _ := Costs(costing, Dollars); c.Unit != Bytes {
		t.Error("a price of nothing is drawn in dollars")
	}
}

func TestAnyChartIsWellFormedAndItsTextStaysText(t *testing.T) {
	const name = `</text><b a="&">`
	rapid.Check(t, func(t *rapid.T) {
		sizes := slices.Compact(slices.Sorted(slices.Values(rapid.SliceOfN(magnitudes(-3, 24), 1, 6).Draw(t, "sizes"))))
		c := Chart{Sizes: sizes, OwnSize: sizes[0], Summary: name}
		for look := range rapid.IntRange(1, 9).Draw(t, "series") {
			lows := rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), magnitudes(-9, 24)), len(sizes), len(sizes)).Draw(t, "lows")
			series := Series{ID: name, Name: name, Look: look, Focus: look == 0, Values: exactly(lows...)}
			series.Values[0].High *= 3
			c.Series = append(c.Series, series)
		}
		svg := c.SVG(Frame{Width: 350, Height: 340})
		var read struct {
			Names []string `xml:"g>text"`
		}
		if err := xml.Unmarshal([]byte(svg), &read); err != nil || len(read.Names) != 2*len(c.Series) || read.Names[0] != name {
			t.Fatalf("%v in %s", err, svg)
		}
		if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Fatal(svg)
		}
	})
}
