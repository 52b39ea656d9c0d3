package document

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// AsArray casts a document to an array, given the cast of one element. With safe, one that is no array gives NULL.
func AsArray(x duck.Expr, safe bool, cast func(duck.Expr) duck.Expr) duck.Expr {
	items := scalar.Expand("WHEN $1 = 'null' THEN NULL WHEN $1[1] = '[' THEN "+elements("$1")+" ELSE @not_json_array", typed.ArrayOf(jsonType), safe, x)
	item := cast(duck.Expr{SQL: "_item", Type: jsonType})
	if safe {
		// One bad element makes the whole array NULL, which is not copied here.
		item.SQL = duck.WithoutRaising(item.SQL, duck.RaiseUnsupported("scalar.json_text"))
	}
	return duck.As("list_transform("+items.SQL+", lambda _item: "+item.SQL+")", typed.ArrayOf(item.Type))
}
