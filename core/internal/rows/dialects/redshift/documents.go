package redshift

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

// Amazon's reference has said both NULL and the empty string for what is not found, so that is unsupported.
var documentFunctions = []dialect.Overload{
	{"json_extract_path_text", "STRING, STRING...", "doc_present($1, doc_whole(doc_steps(doc_parse_lenient($1), $*)))"},
	{"json_extract_array_element_text", "STRING, INT64", "doc_present($1, doc_whole(doc_get(doc_parse_lenient($1), $2)))"},
}
