package costview_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/costview"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
)

const appendsADay = `{{ config(materialized='incremental', partition_by={'field': 'day', 'data_type': 'date'}) }}
select id, day from {{ ref('events') }} {% if is_incremental() %} where day = current_date {% endif %}`

func TestTheAnswerFollowsTheScaleAndSaysWhenItIsOld(t *testing.T) {
	page := kittest.Mount(t, costview.New)
	page.Open(scenario.Scenario{Model: appendsADay})
	page.Type("#scale-bytes_per_day", "1 TiB")
	page.Type("#scale-usd_per_tib", "5")
	if got := page.Text(".answer"); !strings.Contains(got, "about $150 a month") || page.Count(".due") != 0 {
		t.Errorf("the answer is %q", got)
	}
	page.Change(func(s *state.State) { s.Scenario.Model += "{% if %}" })
	if page.Count(".due") != 1 || !strings.Contains(page.Text(".answer"), "$150") {
		t.Error("after a slip the last figures should stay, marked")
	}
}

func TestStrategiesAreInThePagesOrderAndCanBeLeftOutOfTheChart(t *testing.T) {
	page := kittest.Mount(t, costview.New)
	if first, last := page.Attr("[data-cost]", "data-cost"), page.Attr("[data-cost]:nth-last-child(2)", "data-cost"); first != "merge" || last != "delete+insert" {
		t.Errorf("the table runs from %s to %s", first, last)
	}
	const lines = ".cost-chart svg:first-child .chart-series"
	before, asked := page.Count(lines), slices.Clone(page.Asked)
	if page.Tick("#plot-microbatch", false); page.Count(lines) != before-1 || !slices.Equal(page.Asked, asked) {
		t.Errorf("%d lines of %d are left, after %v", page.Count(lines), before, page.Asked)
	}
}

func TestACheapLineThatLosesRowsIsNamed(t *testing.T) {
	page := kittest.Mount(t, costview.New)
	page.Open(scenario.Scenario{Model: `{{ config(materialized='incremental', unique_key='id', partition_by={'field': 'paid_at', 'data_type': 'timestamp'}) }}
select id, paid_at from {{ ref('payments') }} {% if is_incremental() %} where paid_at > (select max(paid_at) from {{ this }}) {% endif %}`})
	if _, named, _ := strings.Cut(page.Text(".cost-cautions"), "have a warning"); !strings.Contains(named, "insert_overwrite") || strings.Contains(named, "merge") {
		t.Errorf("the cautions are %q", page.Text(".cost-cautions"))
	}
}
