package snowflake

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
)

var documents = dialect.Documents{
	Wrap: document.Of, Unwrap: document.Loosely, Implicit: true, Subscripts: true,
	Tables:   map[string]document.Table{"flatten": document.Flatten, "split_to_table": document.SplitToTable, "generator": document.Generator},
	Counters: "seq4 seq8",
}

// typeOf is TYPEOF. A number with an exponent is a DOUBLE, and one whose decimals are all zeros an INTEGER.
const typeOf = "case doc_type($1) when 'string' then 'VARCHAR' when 'null' then 'NULL_VALUE' when 'number' then " +
	`case when regexp_contains(doc_json($1), '[eE]') then 'DOUBLE' when regexp_contains(doc_json($1), r'\.\d*[1-9]') then 'DECIMAL' else 'INTEGER' end` +
	" else upper(doc_type($1)) end"

var documentFunctions = overloads{
	{"parse_json", "STRING", "doc_parse_lenient($1)"},
	{"try_parse_json", "STRING", "safe.doc_parse_lenient($1)"},
	{"to_variant", "ANY", "doc_of($1)"},
	{"to_json", "JSON", "doc_json($1)"},
	{"get", "JSON, INT64|STRING", "doc_get($1, $2)"},
	{"get_path", "JSON, STRING", "doc_path($1, $2)"},
	{"json_extract_path_text", "JSON, STRING", "doc_text(doc_path($1, $2))"},
	{"json_extract_path_text", "STRING, STRING", "doc_text(doc_path(doc_parse_lenient($1), $2))"},
	{"typeof", "JSON", typeOf},
	{"is_array", "JSON", "doc_type($1) = 'array'"},
	{"is_object", "JSON", "doc_type($1) = 'object'"},
	{"is_boolean", "JSON", "doc_type($1) = 'boolean'"},
	{"is_null_value", "JSON", "doc_type($1) = 'null'"},
	{"strip_null_value", "JSON", "if(doc_type($1) = 'null', null, $1)"},
	{"object_construct", "", "doc_object()"},
	{"object_construct", "*", ""},
	{"object_construct", "ANY...", "doc_object($*)"},
	{"object_keys", "JSON", "doc_of(doc_keys($1))"},
	{"array_construct", "", "doc_array()"},
	{"array_construct", "ANY...", "doc_array($*)"},
	{"array_size", "JSON", "doc_length($1)"},
	{"array_to_string", "JSON, STRING", "doc_join($1, $2)"},
	{"array_contains", "JSON, JSON", "if($2 is null, null, $1 in unnest(doc_elements($2)))"},
	{"array_contains", "INT64|BOOL, JSON", "if($2 is null, null, doc_of($1) in unnest(doc_elements($2)))"},
	{"array_cat", "JSON, JSON", "doc_of(array_concat(doc_elements($1), doc_elements($2)))"},
	{"array_append", "JSON, ANY", "doc_of(array_concat(doc_elements($1), [doc_of($2)]))"},
	{"array_agg arrayagg", "ANY", "coalesce(doc_of(array_agg($1 ignore nulls)), doc_array())"},
	{"array_unique_agg", "ANY", "coalesce(doc_of(array_agg(distinct $1 ignore nulls)), doc_array())"},
	{"array_slice", "JSON, INT64, INT64", "doc_of(if($3 = 0 or $3 < -doc_length($1), [], array_slice(doc_elements($1), $2, $3 - 1)))"},
	{"array_compact", "JSON", "doc_compact($1)"},
	{"array_construct_compact", "ANY, ANY...", "doc_compact(doc_array($1, $*))"},
	{"object_construct_keep_null", "ANY...", "doc_object_with_nulls($*)"},
	{"split", "STRING, STRING", "doc_of(" + pieces + ")"},
}
