// Package evidence ties the findings about rows to the witnesses that a probe finds.
// The page's "Show me" and the tests that hold the rules to the probe go by it.
package evidence

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// sign is how a finding shows on rows: on one of these events, by one of these causes. Both are lists of words.
type sign struct{ code, events, causes string }

const changes = "ordinary late_row update moved_row"

// signs has every finding about rows that made-up rows can show. The notes are here because needs may make them warnings,
// and because a witness may be theirs.
var signs = []sign{
	{"age_goes_stale", "ordinary", "not_read_again"},
	{"append_window_overlaps", "ordinary rerun", "reads_again no_key"},
	{"columns_by_position", "ordinary", "partial_rows"},
	{"dedupe_per_run", "ordinary update duplicate_key", "no_key reads_again removes_nothing"},
	{"filtered_row_stays", "update", "removes_nothing"},
	{"join_side_unwatched", "lookup_change", "not_read_again"},
	{"key_ignored", "update moved_row", "key_ignored moved_between_batches"},
	{"key_not_stable", changes + " rerun", "removes_nothing one_per_key partial_rows"},
	{"microbatch_event_time_differs", changes, "partial_partition"},
	{"microbatch_keeps_filter", "ordinary", "passes_by"},
	{"microbatch_lookup_filtered", "ordinary", "passes_by partial_rows"},
	{"microbatch_time_zone", "ordinary", "partial_partition passes_by"},
	{"microbatch_unfiltered_input", "ordinary", "reads_again no_key"},
	{"null_flag_ignored", "null_key", "null_key"},
	{"overwrite_drops_history", "ordinary", "replaces_table unknown one_per_key"},
	{"partial_aggregate", changes, "partial_rows"},
	{"partial_key", changes, "one_per_key"},
	{"partial_partition", changes, "partial_partition"},
	{"predicate_hides_rows", changes + " rerun", "predicate_hides_rows predicate_spares_rows"},
	{"predicate_or_unbracketed", "ordinary", "one_per_key"},
	{"shared_watermark", "ordinary late_row", "passes_by"},
	{"static_list_mismatch", changes, "static_list_mismatch"},
	{"watermark_late_rows", "late_row", "passes_by"},
	{"watermark_null", "empty_start", "empty_table"},
	{"watermark_skips_ties", "ordinary late_row tie", "passes_by"},
	{"watermark_time_zone", "ordinary", "passes_by reads_again"},
	{"window_after_filter", changes, "partial_rows not_read_again"},
	{"window_can_skip", "late_row missed_run", "passes_by"},
}

func signOf(code string) sign {
	if at := slices.IndexFunc(signs, func(s sign) bool { return s.code == code }); at >= 0 {
		return signs[at]
	}
	return sign{}
}

// AboutRows reports whether a finding says that rows go wrong in a way that a probe can show.
func AboutRows(code string) bool { return signOf(code).code != "" }

// On reports whether a finding can show on an event.
func On(code string, event scenario.Event) bool {
	return slices.Contains(strings.Fields(signOf(code).events), string(event))
}

// Fits reports whether a verdict is a witness that goes wrong as a finding says.
func Fits(code string, r scenario.EventResult) bool {
	return r.Verdict == scenario.Breaks && On(code, r.Event) && slices.Contains(strings.Fields(signOf(code).causes), r.Cause)
}

// Witness picks, from a pane's verdicts, the one that shows a finding and could be none of the pane's other findings'.
// Those on the events that will happen come first. It is nil if there is none.
func Witness(f scenario.Finding, all []scenario.Finding, results []scenario.EventResult) *scenario.EventResult {
	var unneeded *scenario.EventResult
	for i, r := range results {
		rival := func(other scenario.Finding) bool {
			if other.Code != f.Code {
				return Fits(other.Code, r)
			}
			// Of two that are alike, the witness is the one's whose lines it blames.
			return other.Place != f.Place && !overlap(f.Place, r.Place)
		}
		switch {
		case !Fits(f.Code, r) || slices.ContainsFunc(all, rival):
		case r.Needed:
			return &results[i]
		case unneeded == nil:
			unneeded = &results[i]
		}
	}
	return unneeded
}

func overlap(a, b scenario.Place) bool {
	return a.Line > 0 && a.File == b.File && a.Line <= max(b.Line, b.EndLine) && b.Line <= max(a.Line, a.EndLine)
}
