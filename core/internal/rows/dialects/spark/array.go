package spark

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
)

var arrays = []dialect.Overload{
	{"array", "", "[]"},
	{"array", "ANY...", "[$*]"},
	{"size cardinality array_size", "ARRAY", "array_length($1)"},
	{"get", "ARRAY, INT64", "$1[safe_offset($2)]"},
	{"element_at", "ARRAY, INT64", "$1[ordinal(if($2 < 0, array_length($1) + $2 + 1, $2))]"},
	{"try_element_at", "ARRAY, INT64", "_try_element_at($1, $2)"},
	{"array_contains", "ARRAY, ANY", "_array_contains($1, $2)"},
	{"array_position", "ARRAY, ANY", "_array_position($1, $2)"},
	{"array_join", "ARRAY, STRING", "array_to_string(_strings($1), $2)"},
	{"array_join", "ARRAY, STRING, STRING", "array_to_string(_strings($1), $2, $3)"},
	{"sort_array", "ARRAY", "_sort_array($1)"},
	{"sort_array", "ARRAY, BOOL", "if($2, _sort_array($1), array_reverse(_sort_array($1)))"},
	{"array_sort", "ARRAY", "_array_sort($1)"},
	{"array_min", "ARRAY", "_array_sort($1)[safe_offset(0)]"},
	{"array_max", "ARRAY", "array_reverse(_sort_array($1))[safe_offset(0)]"},
	{"array_distinct", "ARRAY", "_array_distinct($1)"},
	{"array_union", "ARRAY, ARRAY", "_array_distinct(array_concat($1, $2))"},
	{"array_except", "ARRAY, ARRAY", "_array_distinct(_array_except($1, $2))"},
	{"array_intersect", "ARRAY, ARRAY", "_array_distinct(_array_intersect($1, $2))"},
	{"array_remove", "ARRAY, ANY", "if($2 is null, null, _array_except($1, [$2]))"},
	{"array_append", "ARRAY, ANY", "array_concat($1, [$2])"},
	{"arrays_overlap", "ARRAY, ARRAY", "_arrays_overlap($1, $2)"},
	{"array_compact", "ARRAY", "_array_compact($1)"},
	{"slice", "ARRAY, INT64, INT64", "_slice($1, $2, $3)"},
	{"sequence", "INT64, INT64", "generate_array($1, $2, " + jvm.TowardEnd + ")"},
	{"sequence", "INT64, INT64, INT64", "_sequence(generate_array($1, $2, $3))"},
	{"sequence", "DATE, DATE", "generate_date_array($1, $2, interval " + jvm.TowardEnd + " day)"},
	{"sequence", "TIMESTAMP, TIMESTAMP", "generate_timestamp_array($1, $2, interval " + jvm.TowardEnd + " day)"},
	{"sequence", "DATE, DATE, INTERVAL", "_steps($1, $2, $3)"},
	{"sequence", "TIMESTAMP, TIMESTAMP, INTERVAL", "_steps($1, $2, $3)"},
}
