package spark

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

var patterns = []dialect.Overload{
	{"rlike regexp regexp_like", "STRING, STRING", "_rlike($1, $2)"},
	{"regexp_extract", "STRING, STRING", "_regexp_extract($1, $2, 1)"},
	{"regexp_extract", "STRING, STRING, INT64", "_regexp_extract($1, $2, $3)"},
	{"regexp_substr", "STRING, STRING", "nullif(_regexp_extract($1, $2, 0), '')"},
	{"regexp_extract_all", "STRING, STRING", "_regexp_extract_all($1, $2, 1)"},
	{"regexp_extract_all", "STRING, STRING, INT64", "_regexp_extract_all($1, $2, $3)"},
	{"regexp_count", "STRING, STRING", "array_length(_regexp_extract_all($1, $2, 0))"},
	{"regexp_replace", "STRING, STRING, STRING", "_regexp_replace($1, $2, $3)"},
	{"regexp_replace", "STRING, STRING, STRING, INT64", ""},
	{"split", "STRING, STRING", "_split($1, $2)"},
	{"split", "STRING, STRING, INT64", "_split($1, $2, $3)"},
}
