package examples

import (
	"slices"
	"strings"
)

// elsewhere is how the pitfalls, which are written for BigQuery, read on another warehouse.
type elsewhere struct {
	// has lists those that go wrong there in the same way, and that the same fix mends.
	has string
	// config is what a merge needs, and words are pairs of BigQuery's spelling and its own.
	config string
	words  []string
}

func elsewhereOn(warehouse string) elsewhere {
	const (
		merges      = "late_row empty_table predicate "
		partitioned = "    partition_by={'field': 'order_date'},\n"
		dayBack     = "timestamp_sub(max(visited_at), interval 1 day)"
	)
	standard := []string{partitioned, "", dayBack, "max(visited_at) - interval '1 day'"}
	spark := []string{dayBack, "max(visited_at) - interval 1 day", "{'field': 'order_date'}", "'order_date'", "{'field': 'due_date'}", "'due_date'"}
	return map[string]elsewhere{
		"snowflake":  {merges + "overlap null_key duplicate_keys", "", standard},
		"redshift":   {merges + "overlap null_key", "", standard},
		"postgres":   {merges + "overlap null_key", "", standard},
		"duckdb":     {merges + "overlap null_key", "", standard},
		"databricks": {merges + "overlap duplicate_keys deleted_upstream moved_row", "", spark},
		"spark":      {merges + "overlap null_key deleted_upstream moved_row", "file_format='delta'", spark},
		"athena": {"late_row empty_table null_key", "table_type='iceberg'",
			[]string{dayBack, "max(visited_at) - interval '1' day", "current_date - 2", "current_date - interval '2' day"}},
	}[warehouse]
}

// On gives the pitfall as it reads on a warehouse. One that does not apply there stays BigQuery's.
func (p Pitfall) On(warehouse string) Pitfall {
	there := elsewhereOn(warehouse)
	if p.Adapter == "" && slices.Contains(strings.Fields(there.has), p.ID) {
		p.Adapter, p.wrong, p.right = warehouse, there.respell(p.wrong), there.respell(p.right)
	}
	return p
}

func (e elsewhere) respell(text string) string { return strings.NewReplacer(e.words...).Replace(text) }

// model names the strategy, which is a merge by default only on some warehouses.
func (e elsewhere) model(text string) string {
	const opening, indent = "config(\n", "    "
	added := ""
	if !strings.Contains(text, "incremental_strategy") {
		added = indent + "incremental_strategy='merge',\n"
	}
	if e.config != "" {
		added += indent + e.config + ",\n"
	}
	return strings.Replace(e.respell(text), opening, opening+added, 1)
}
