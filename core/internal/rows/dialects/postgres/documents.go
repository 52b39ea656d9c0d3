package postgres

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
)

var documents = dialect.Documents{
	Wrap: document.Parsed, Unwrap: document.Verbatim, Subscripts: true, TablesAsItems: true, AliasIsValue: true,
	Tables: map[string]document.Table{
		"unnest": document.Unnest, "generate_series": document.Series(&dialect.Values{Standard: true, Strings: dialect.LiteralsAsAnything}),
		"json_array_elements": document.Elements(false), "json_array_elements_text": document.Elements(true),
		"jsonb_array_elements": document.Elements(false), "jsonb_array_elements_text": document.Elements(true),
	},
}

// To jsonb, and not to json, a scalar is its own only element. We do not tell the two types apart.
const element = "doc_get_back($1, _unless_scalar($2, ifnull(doc_type($1), 'array')))"

var documentFunctions = []dialect.Overload{
	{"->", "JSON, STRING", "doc_get_back($1, $2)"},
	{"->>", "JSON, STRING", "doc_text(doc_get_back($1, $2))"},
	{"->", "JSON, INT64", element},
	{"->>", "JSON, INT64", "doc_text(" + element + ")"},
	{"#>", "JSON, STRING", "doc_listed_steps($1, $2)"},
	{"#>>", "JSON, STRING", "doc_text(doc_listed_steps($1, $2))"},
	{"json_extract_path jsonb_extract_path", "JSON, STRING...", "doc_steps($1, $*)"},
	{"json_extract_path_text jsonb_extract_path_text", "JSON, STRING...", "doc_text(doc_steps($1, $*))"},
	{"json_typeof jsonb_typeof", "JSON", "doc_type($1)"},
	{"json_array_length jsonb_array_length", "JSON", "if(doc_type($1) != 'array', error('the JSON value is not an array'), doc_length($1))"},
	{"to_json to_jsonb", "STRING|INT64|BOOL|DATE", "doc_of($1)"},
	{"to_json to_jsonb", "ANY", ""},
}
