package export

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func advisedComparison() scenario.Comparison {
	const gib = 1 << 30
	figure := func(value float64) *float64 { return &value }
	cost := scenario.Cost{
		Range: scenario.Range{Low: 2 * gib, High: 3 * gib}, USDPerRun: scenario.Range{Low: 1, High: 2}, USDPerMonth: scenario.Range{Low: 30, High: 60},
	}
	findings := []scenario.Finding{
		{Code: "key_ignored", Severity: scenario.Warning, Message: "a|b <img> repeats"},
		{Code: "watermark_null", Severity: scenario.Note, Message: "a mere note"},
	}
	return scenario.Comparison{
		Panes: []scenario.Pane{{ID: "merge", Title: "merge", Findings: findings, Cost: &cost}, {ID: "microbatch", Title: "microbatch"}},
		Costing: &scenario.Costing{
			Scale:       scenario.Scale{BytesPerDay: figure(gib), DaysKept: figure(365), DaysSelected: figure(1.0 / 3), RunsPerDay: figure(1), USDPerTiB: figure(6.25)},
			FullRefresh: scenario.Cost{Range: scenario.Range{Low: 365 * gib, High: 365 * gib}},
			Assumptions: []scenario.Assumption{{Message: "the source is partitioned"}},
		},
		Choice: &scenario.Choice{Table: []scenario.Capabilities{
			{ID: "merge", Supported: scenario.Yes, NeedsKey: scenario.Yes, NeedsPartitions: scenario.No, Updates: scenario.Yes,
				Deletes: scenario.No, Rerun: scenario.Yes, Atomic: scenario.Yes, Jobs: 1, Cost: &cost.Range},
			{ID: "microbatch", Supported: scenario.Yes, NeedsKey: scenario.No, NeedsPartitions: scenario.Yes, Updates: scenario.Partly,
				Deletes: scenario.Partly, Rerun: scenario.Yes, Atomic: scenario.No, Batches: 12},
		}},
	}
}

var tags = regexp.MustCompile(`<[^>]*>`)

// wordsOf is what an export shows, without the spaces that wrapping changes.
func wordsOf(text string) string {
	return testkit.WithoutSpace(html.UnescapeString(strings.ReplaceAll(tags.ReplaceAllString(text, ""), `\`, "")))
}

func TestExportsHoldWarningsCostsAndTheTable(t *testing.T) {
	comparison := advisedComparison()
	for language, want := range map[messages.Language][]string{
		messages.English:  {"Estimated cost", "2–3 GiB billed a run ($1.00–$2.00); $30.00–$60.00 a month", "Days selected: 0.33.", "$6.25 per TiB"},
		messages.Japanese: {"推定コスト", "1 回あたり 2〜3 GiB（$1.00〜$2.00）", "保持日数 365"},
	} {
		want = append(want, "a|b <img> repeats", "key_ignored", "365 GiB", "the source is partitioned")
		for _, row := range comparison.Choice.Table {
			for _, cell := range row.Cells() {
				want = append(want, cell.Heading.In(language), cell.Text.In(language))
			}
		}
		for _, format := range []string{"markdown", "html", "svg"} {
			text := written(t, scenario.View{}, comparison, language, format)
			for _, part := range want {
				if !strings.Contains(wordsOf(text), testkit.WithoutSpace(part)) {
					t.Errorf("%s in %s lacks %q", format, language, part)
				}
			}
			if strings.Contains(text, "<img") || strings.Contains(text, "mere") {
				t.Errorf("%s has a user's markup, or a note", format)
			}
		}
	}
}

func TestTheTableAndTheScaleFollowThePickedPanes(t *testing.T) {
	text := written(t, scenario.View{Panes: []string{"microbatch"}}, advisedComparison(), messages.English, "markdown")
	rows := regexp.MustCompile(`(?m)^\|[^|\n]+\|[^|\n]+\|$`).FindAllString(text, -1)
	if len(rows) != 11 || !strings.Contains(rows[0], "microbatch") || rows[1] != "|---|---|" || strings.Contains(text, "Days kept") {
		t.Errorf("want nine rows for microbatch alone, and no scale:\n%s", text)
	}
}
