package findings_test

import (
	"slices"
	"testing"
)

// eventsWith describes the input by some JSON members.
func eventsWith(members string) string { return `"inputs": [{"ref": "events", ` + members + `}]` }

func deleting(key, where string) string {
	return keyedByID + ", " + key + `="{% if is_incremental() %}delete from {{ this }} t where ` + where + `{% endif %}"`
}

func TestLateRowsThatCannotBeMissed(t *testing.T) {
	const (
		newer     = "ts > " + newestTime
		changed   = "updated_at > (select max(updated_at) from {{ this }})"
		recent    = newer + " or day >= current_date - 3"
		weekLate  = `"needs": {"late_days": 7}`
		lastThree = "t.day >= current_date - 3"
	)
	told := func(name, config, filter, with string) ruleCase {
		return ruleCase{name: name, config: config, body: filteredBy(filter), with: with, at: newer, note: true}
	}
	testRule(t, "watermark_late_rows", slices.Concat(
		quietOn(ruleCase{config: keyedByID}, changed, recent, newer+" or "+changed, newer+" or id not in (select id from {{ this }})",
			"(id > 0 and "+newer+") or day >= "+newestDay+" - 2", "_partitiontime >= "+newestTime, "bq_last_processed_at > "+newestTime),
		firesOn(ruleCase{config: keyedByID, note: true}, "processed_at > "+newestTime),
		firesOn(ruleCase{config: keyedByID, with: eventsWith(`"loaded_at": "synced"`), note: true}, changed),
		quietOn(ruleCase{config: keyedByID, with: eventsWith(`"loaded_at": "TS"`) + ", " + weekLate}, newer),
		quietOn(ruleCase{config: deleting("pre_hook", lastThree)}, newer),
		quietOn(ruleCase{config: deleting("pre_hook", "day = "+newestDay)}, newer),
		[]ruleCase{
			{name: "a load time renamed", config: keyedByID, body: "select * from (select id, _fivetran_synced as ts from {{ ref('events') }}) where " + newer},
			told("an OR of a fixed test", keyedByID, newer+" or id = 1", ""),
			told("an OR of two watermarks", keyedByID, newer+" or day >= "+newestDay, ""),
			told("an OR that is too short", keyedByID, recent, weekLate),
			told("a hook that deletes old rows", deleting("pre_hook", "day < current_date - 90"), newer, ""),
			told("a hook that deletes afterwards", deleting("post_hook", lastThree), newer, ""),
			told("a hook that may be too short", deleting("pre_hook", lastThree), newer, weekLate),
		},
	))
}

func TestOtherNotesThatDoNotApply(t *testing.T) {
	const sameDay = "day > " + newestDay
	testRule(t, "watermark_null", quietOn(ruleCase{}, "ts > "+newestTime+" or day >= current_date - 3"))
	testRule(t, "watermark_skips_ties", slices.Concat(
		quietOn(ruleCase{with: withEvents}, sameDay+" or day >= current_date - 3"),
		quietOn(ruleCase{with: withEvents, config: deleting("pre_hook", "day >= "+newestDay)}, sameDay),
	))
	testRule(t, "window_can_skip", slices.Concat(
		quietOn(ruleCase{config: keyedByID}, "day >= current_date - 90"),
		firesOn(ruleCase{config: keyedByID, with: `"needs": {"late_days": 120}`}, "day >= current_date - 90"),
	))
}

func TestPruningNeedsAnInputThatIsDivided(t *testing.T) {
	for layout, divided := range map[string]bool{
		`"key": "id"`:                             true,
		`"partition_by": {}`:                      false,
		`"partition_by": {"field": "ts"}`:         false,
		`"partition_by": {"field": "Day"}`:        true,
		`"partition_by": {}, "cluster_by": "day"`: true,
	} {
		for code, c := range map[string]ruleCase{
			"watermark_no_pruning": {body: filteredBy("day > " + newestDay), at: newestDay},
			"may_not_prune":        {body: filteredBy("day + 2 >= current_date"), at: "day + 2"},
		} {
			if c.name, c.with, c.note = code+layout, eventsWith(layout), true; !divided {
				c.at = ""
			}
			testRule(t, code, []ruleCase{c})
		}
	}
}
