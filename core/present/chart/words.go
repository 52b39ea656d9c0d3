package chart

import (
	"math"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Size words a number of bytes.
func Size(bytes float64) messages.Text { return scenario.Range{Low: bytes, High: bytes}.Bytes() }

// Title names a line in prose.
func (s Series) Title() string { return present.Titled(s.Name, s.Note) }

// WhyNoCost explains a pane that has no Cost, on a warehouse whose billing may or may not be modelled.
func WhyNoCost(pane scenario.Pane, warehouse string, modelled bool) messages.Text {
	switch {
	case !modelled:
		return messages.New("costview.no_rules", "warehouse", warehouse)
	case pane.Error != nil:
		return messages.New("costview.no_plan")
	}
	return messages.New("costview.no_estimate")
}

// CrossoverWords puts the chart's rings into words.
func (c Chart) CrossoverWords() (words []messages.Text) {
	at := slices.IndexFunc(c.Series, func(series Series) bool { return series.Focus })
	if at < 0 || len(c.Series) < 2 {
		return nil
	}
	focus := c.Series[at].Title()
	for _, crossover := range c.Crossovers() {
		size, other := Size(crossover.Size), c.Series[crossover.Other].Title()
		text := messages.New("costview.cheaper_above", "size", size, "focus", focus, "other", other)
		if crossover.Dearer {
			text = messages.New("costview.dearer_above", "size", size, "focus", focus, "other", other)
		}
		words = append(words, text)
	}
	if len(words) == 0 {
		return []messages.Text{messages.New("costview.no_crossover", "focus", focus)}
	}
	return words
}

// Figures words one of the sizes, at which so many days are kept, and each line's value there.
func (c Chart) Figures(at int, days float64) (size messages.Text, values []messages.Text) {
	word := scenario.Range.Bytes
	if c.Unit == Dollars {
		word = scenario.Range.USD
	}
	for _, series := range c.Series {
		values = append(values, word(series.Values[at]))
	}
	return messages.New("costview.size_and_days", "bytes", Size(c.Sizes[at]), "days", math.Round(days*100)/100), values
}

// TotalsHead heads a column of strategies, and then those of Totals.
func TotalsHead() []messages.Text {
	return []messages.Text{
		messages.New("costview.strategy"), messages.New("costview.in_bytes"), messages.New("costview.usd_per_run"),
		messages.New("costview.in_dollars"), messages.New("costview.share"),
	}
}

// Totals words a cost at the user's own size.
func Totals(cost scenario.Cost, costing scenario.Costing) []messages.Text {
	return []messages.Text{cost.Bytes(), cost.USDPerRun.USD(), cost.USDPerMonth.USD(), shareOf(cost.Range, costing.FullRefresh.Range)}
}

// shareOf words a cost as a percentage of another, end by end.
func shareOf(cost, whole scenario.Range) messages.Text {
	if whole.Low <= 0 {
		return messages.Text{}
	}
	percent := func(share float64) messages.Text {
		switch {
		case share > 0 && share < 0.001:
			return messages.New("amount.under", "amount", "0.1%")
		case share < 0.1:
			return messages.New("costview.percent", "number", math.Round(share*1000)/10)
		}
		return messages.New("costview.percent", "number", int64(math.Round(share*100)))
	}
	low, high := cost.Low/whole.Low, cost.High/whole.High
	least, most := percent(min(low, high)), percent(max(low, high))
	if least.String() == most.String() {
		return most
	}
	return messages.New("amount.range", "low", least, "high", most)
}
