package athena

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
)

var documents = dialect.Documents{Unwrap: document.Whole, Tables: map[string]document.Table{"unnest": document.Unnest}}

var documentFunctions = []dialect.Overload{
	{"json_extract_scalar", "STRING, STRING", "json_extract_scalar($1, $2)"},
	{"json_extract_scalar", "JSON, STRING", "if(doc_type(doc_path($1, $2)) in ('array', 'object'), null, doc_whole(doc_path($1, $2)))"},
	{"json_extract", "STRING, STRING", "doc_path(safe.doc_parse_lenient($1), $2)"},
	{"json_extract", "JSON, STRING", "doc_path($1, $2)"},
	{"json_parse", "STRING", "doc_parse($1)"},
	{"json_array_length", "STRING", "doc_length(safe.doc_parse_lenient($1))"},
	{"json_array_length", "JSON", "doc_length($1)"},
}
