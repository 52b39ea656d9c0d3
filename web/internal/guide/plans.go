package guide

import "github.com/increlab/increlab/core/scenario"

// plan says what a figure is of.
type plan struct {
	// id is the figure's name in the texts, and its anchor.
	id string
	// model names a file in example/.
	model string
	view  scenario.View
	// part is a selector, if the figure is only that much of the view's full export. Any other figure is a bare export.
	part string
	// clauses are explained under the figure's SQL, in the catalogue's words.
	clauses []string
	// shows is what the texts rely on. Each is, in English, a whole table, one of its rows, a line of SQL or of a note, or a mark.
	// A change here needs the same change in both texts, and perhaps new previews.
	shows []string
}

// On BigQuery, a merge without a key is the pane of append.
const keyless, keyed, overwrite = "append", "merge", "insert_overwrite"

func sqlOf(pane string) scenario.View { return scenario.View{Panes: []string{pane}, Pane: pane} }

func afterRun(pane string, run int) scenario.View {
	return scenario.View{Rows: true, Panes: []string{pane}, Pane: pane, Run: run}
}

// afterStatement is of the second run, which is the incremental one.
func afterStatement(pane string, step int) scenario.View {
	view := afterRun(pane, 2)
	view.Step = step
	return view
}

const firstRows = `101 placed 2025-06-20
102 placed 2025-06-21
103 placed 2025-06-21`

var plans = []plan{
	{
		id: "model", model: "keyless", view: sqlOf(keyless), part: ".drawers .code",
		shows: []string{"where updated_on >= current_date - 1", "'field': 'ordered_on',"},
	},
	{id: "first_run", model: "keyless", view: afterRun(keyless, 1), shows: []string{
		"Run 1, at 2025-06-22T03:00:00Z, against a full refresh.", "After run 1: matches", "Run 1: matches · Run 2: 1 stale",
		`inserted 101 placed 2025-06-20
inserted 102 placed 2025-06-21
inserted 103 placed 2025-06-21`,
	}},
	{
		id: "keyless_merge", model: "keyless", view: afterStatement(keyless, 1),
		clauses: []string{"merge", "merge_without_key", "when_not_matched"},
		shows: []string{
			"Run 2, at 2025-06-23T03:00:00Z · Statement 1 of 1", ") as DBT_INTERNAL_SOURCE",
			"102 placed 2025-06-21", "inserted 102 shipped 2025-06-21", "inserted 104 placed 2025-06-22",
		},
	},
	{id: "repeated", model: "keyless", view: afterRun(keyless, 2), shows: []string{"After run 2: 1 stale", `101 placed 2025-06-20
stale 102 placed 2025-06-21
inserted 102 shipped 2025-06-21
103 placed 2025-06-21
inserted 104 placed 2025-06-22`}},
	{
		id: "declare", model: "overwrite", view: afterStatement(overwrite, 1), clauses: []string{"declare_partitions"},
		shows: []string{"Run 2, at 2025-06-23T03:00:00Z · Statement 1 of 5", "dbt_partitions_for_replacement = NULL", firstRows},
	},
	{
		id: "stage", model: "overwrite", view: afterStatement(overwrite, 2), clauses: []string{"temp_table"},
		shows: []string{"inserted 102 shipped 2025-06-21\ninserted 104 placed 2025-06-22", firstRows},
	},
	{
		id: "collect", model: "overwrite", view: afterStatement(overwrite, 3), clauses: []string{"select_as_struct", "distinct_partitions"},
		shows: []string{`dbt_partitions_for_replacement = ["2025-06-21", "2025-06-22"]`, firstRows},
	},
	{
		id: "replace", model: "overwrite", view: afterStatement(overwrite, 4),
		clauses: []string{"on_false", "not_matched_by_source", "found_partitions", "then_delete", "insert_all"},
		shows: []string{`101 placed 2025-06-20
updated 102 shipped 2025-06-21
inserted 104 placed 2025-06-22
deleted 103 placed 2025-06-21`},
	},
	{id: "drop", model: "overwrite", view: afterStatement(overwrite, 5), shows: []string{"Drop the temp table", `101 placed 2025-06-20
102 shipped 2025-06-21
104 placed 2025-06-22`}},
	{id: "lost", model: "overwrite", view: afterRun(overwrite, 2), shows: []string{"After run 2: 1 lost", "missing 103 placed 2025-06-21"}},
	{id: "keyed", model: "keyed", view: afterRun(keyed, 2), shows: []string{"After run 2: matches", "updated 102 shipped 2025-06-21"}},
	{
		id: "whole_days", model: "whole_days", view: afterRun(overwrite, 2),
		shows: []string{"After run 2: matches", "rewritten the same 103 placed 2025-06-21"},
	},
	{id: "delete_insert", model: "keyed", view: sqlOf("delete+insert"), shows: []string{"on Postgres", "where (order_id) in ("}},
	{id: "microbatch", model: "microbatch", view: sqlOf("microbatch"), shows: []string{"3 batches", "when not matched by source"}},
	{id: "support", model: "keyed", view: scenario.View{Show: "across", Table: true}, shows: []string{
		"BigQuery refused Use merge without unique_key default updates by key No unique_key: keeps all refused " +
			"replaces partitions Needs partition_by replaces partitions Needs partition_by refused",
		"replaces the whole table",
	}},
	{id: "break_it", model: "keyed", view: scenario.View{Show: "probe", Panes: []string{keyed}}, shows: []string{
		"An ordinary day held", "A row is updated held", "Runs are missed loses", "A row is deleted stale",
	}},
}
