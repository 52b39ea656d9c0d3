package spark

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
)

var documents = dialect.Documents{
	TablesAsItems: true,
	Tables: map[string]document.Table{
		"explode": document.Explode(false, false), "explode_outer": document.Explode(false, true),
		"posexplode": document.Explode(true, false), "posexplode_outer": document.Explode(true, true),
	},
}

var documentFunctions = []dialect.Overload{{"get_json_object", "STRING, STRING", "doc_text_at($1, $2)"}}
