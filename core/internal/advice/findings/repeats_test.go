package findings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func codesOf(all []scenario.Finding) (codes []string) {
	for _, found := range all {
		codes = append(codes, found.Code)
	}
	slices.Sort(codes)
	return codes
}

func TestAFilterIsToldOfOnceHoweverOftenItIsWritten(t *testing.T) {
	const macro = `"macros": "{% macro newer(test) %}{% if is_incremental() %}where {{ test }}{% endif %}{% endmacro %}"`
	rapid.Check(t, func(r *rapid.T) {
		config := rapid.SampledFrom([]string{"", keyedByID, overwriting, overwriteMonths, listing}).Draw(r, "config")
		filter := rapid.SampledFrom([]string{"ts > " + newestTime, "day >= " + newestDay, "day >= current_date - 3", "day + 2 >= current_date"}).Draw(r, "filter")
		forms := []string{
			filteredBy(filter), "select * from (" + filteredBy(filter) + ")", "select * from recent",
			"select id, ts, day, updated_at from {{ ref('events') }} {% set test %}" + filter + "{% endset %}{{ newer(test) }}",
		}
		sides := rapid.SliceOfN(rapid.SampledFrom(forms), 2, 4).Draw(r, "sides")
		check := func(body string) []string {
			c := ruleCase{config: config, body: fmt.Sprintf("with recent as (%s)\n%s", filteredBy(filter), body), with: withEvents + ", " + macro}
			return codesOf(core.Check(c.scenario(t), core.Options{}).Findings)
		}
		once, many := check(sides[0]), check(strings.Join(sides, "\nunion all\n"))
		if len(slices.Compact(slices.Clone(many))) != len(many) || slices.ContainsFunc(once, func(code string) bool { return !slices.Contains(many, code) }) {
			r.Fatalf("one side gives %v, and the union %v", once, many)
		}
	})
}

func TestOneFixMendsEveryRepeat(t *testing.T) {
	twice := func(filter string) string { return filteredBy(filter) + "\nunion all\n" + filteredBy(filter) }
	testRule(t, "watermark_null", []ruleCase{{name: "guard", body: twice("ts > " + newestTime), at: "max(ts)", note: true, fixed: "coalesce("}})
	testRule(t, "partial_partition", []ruleCase{
		{name: "truncate", config: overwriteMonths, body: twice("day >= current_date - 3"), at: "day >= current_date - 3", fixed: "date_trunc("},
	})
}
