package document

import (
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// memberKey is SQL for the key of the object's member in _m, with its quotes.
const memberKey = `regexp_extract(_m, '^` + jsonString + `')`

// Functions are what a dialect's overloads may call to work with documents. No warehouse has them under these names.
func Functions() map[string]duck.Function { return functions() }

var functions = sync.OnceValue(func() map[string]duck.Function {
	return map[string]duck.Function{
		"doc_of":                taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return Of(xs[0], false) }, typed.Null),
		"doc_parse":             parser(false),
		"doc_parse_lenient":     parser(true),
		"doc_get":               taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return Get(xs[0], xs[1], false) }, typed.JSON, typed.Null),
		"doc_get_back":          taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return Get(xs[0], xs[1], true) }, typed.JSON, typed.Null),
		"doc_path":              taking(path, typed.JSON, typed.String),
		"doc_steps":             {Translate: steps},
		"doc_listed_steps":      taking(listedSteps, typed.JSON, typed.String),
		"doc_array":             {Translate: array},
		"doc_object":            {Translate: func(c duck.Call) (duck.Expr, error) { return object(c, "NULL") }},
		"doc_object_with_nulls": {Translate: func(c duck.Call) (duck.Expr, error) { return object(c, "'null'") }},
		"doc_compact":           template("WHEN $1[1] = '[' THEN "+container("[]", "list_filter("+members("$1")+", lambda _m: _m NOT IN ('null', '"+absent+"'))"), jsonType),
		"doc_text":              taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return scalars(xs[0], stringType, false) }, typed.JSON),
		"doc_whole":             taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return Whole(xs[0], stringType, false) }, typed.JSON),
		"doc_order":             taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) { return Order(xs[0]), nil }, typed.JSON),
		"doc_text_at":           taking(textAt, typed.String, typed.String),
		"doc_present": taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) {
			return scalar.Expand("CASE WHEN $1 IS NOT NULL THEN coalesce($2, #json_text) END", stringType, false, xs...), nil
		}, typed.String, typed.String),
		"doc_json":   template(Compact("$1"), stringType),
		"doc_length": template("WHEN $1[1] = '[' THEN len("+members("$1")+")", int64Type),
		"doc_type": template(`WHEN $1[1] = '{' THEN 'object' WHEN $1[1] = '[' THEN 'array' WHEN $1[1] = '"' THEN 'string' WHEN $1 = 'null' THEN 'null'`+
			" WHEN $1 IN ('true', 'false') THEN 'boolean' ELSE 'number'", stringType),
		"doc_elements": template("WHEN $1[1] = '[' THEN "+elements("$1"), typed.ArrayOf(jsonType)),
		"doc_keys":     template("WHEN $1[1] = '{' THEN list_transform("+members("$1")+", lambda _m: "+memberKey+")", typed.ArrayOf(jsonType)),
		"doc_join": taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) {
			text, err := Loosely(duck.Expr{SQL: "_item.c0", Type: jsonType}, stringType, false)
			texts := "list_transform(" + elements(xs[0].SQL) + ", lambda _item: coalesce(" + strings.ReplaceAll(text.SQL, "_item.c0", "_item") + ", ''))"
			joined := "WHEN true THEN coalesce(substr(list_aggregate(list_transform($1, lambda _text: $2 || _text), 'string_agg', ''), length($2) + 1), '')"
			return scalar.Expand(joined, stringType, false, duck.Expr{SQL: texts}, xs[1]), err
		}, typed.JSON, typed.String),
	}
})

// elements is SQL for an array's elements as a list of documents.
func elements(sql string) string {
	return "list_transform(" + members(sql) + ", lambda _m: nullif(" + raised("_m", 1) + ", '" + absent + "'))"
}

// List is the elements of a document that must be an array, or null.
func List(x duck.Expr) duck.Expr {
	return scalar.Expand(whenNull+"WHEN $1[1] = '[' THEN "+elements("$1")+" ELSE @not_json_array", typed.ArrayOf(jsonType), false, x)
}

func taking(translate func(duck.Call, []duck.Expr) (duck.Expr, error), kinds ...typed.Kind) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		xs, err := c.Want(len(kinds), kinds...)
		if err != nil {
			return duck.Expr{}, err
		}
		return translate(c, xs)
	}}
}

func template(text string, result typed.Type) duck.Function {
	return taking(func(_ duck.Call, xs []duck.Expr) (duck.Expr, error) {
		return scalar.Expand(text, result, false, xs[0]), nil
	}, typed.JSON)
}

func parser(lenient bool) duck.Function {
	return taking(func(c duck.Call, xs []duck.Expr) (duck.Expr, error) { return Parse(xs[0], c.Safe, lenient), nil }, typed.String)
}

// path takes a path with or without a $ for the whole.
func path(_ duck.Call, xs []duck.Expr) (duck.Expr, error) {
	if xs[1].Literal == nil {
		return duck.Expr{}, duck.Unsupported("JSON path (…)")
	}
	return Path(xs[0], strings.TrimPrefix(*xs[1].Literal, "$"))
}

func steps(c duck.Call) (duck.Expr, error) {
	xs, err := c.WantAny(0)
	if err != nil {
		return duck.Expr{}, err
	}
	var keys []string
	for _, key := range xs[1:] {
		if key.Literal == nil {
			return duck.Expr{}, duck.Unsupported("JSON path (…)")
		}
		keys = append(keys, *key.Literal)
	}
	return Steps(xs[0], keys)
}

var stepList = lazy.Regexp(`^\{\s*[\pL\d_-]+\s*(,\s*[\pL\d_-]+\s*)*\}$`)

// listedSteps takes its keys as '{a,0,b}'.
func listedSteps(_ duck.Call, xs []duck.Expr) (duck.Expr, error) {
	if xs[1].Literal == nil || !stepList().MatchString(*xs[1].Literal) {
		return duck.Expr{}, duck.Unsupported("JSON path (…)")
	}
	return Steps(xs[0], strings.Fields(strings.NewReplacer("{", " ", ",", " ", "}", " ").Replace(*xs[1].Literal)))
}

// Array makes an array of values of any types.
func Array(xs []duck.Expr) (duck.Expr, error) {
	sql := "'[' || " + top
	for _, x := range xs {
		element, err := asElement(x)
		if err != nil {
			return duck.Expr{}, err
		}
		sql += " || " + element + " || " + top
	}
	return duck.As(sql+" || ']'", jsonType), nil
}

func array(c duck.Call) (duck.Expr, error) {
	xs, err := c.WantAny(0)
	if err != nil {
		return duck.Expr{}, err
	}
	return Array(xs)
}

// object makes an object of keys and values in turn, which are different literals. A NULL value is forNull, and is left out if that is NULL.
func object(c duck.Call, forNull string) (duck.Expr, error) {
	xs, err := c.WantAny(0)
	if err != nil || len(xs)%2 != 0 {
		return duck.Expr{}, duck.Mismatch(c)
	}
	var keys, pairs []string
	for pair := range slices.Chunk(xs, 2) {
		if !pair[0].Type.Is(typed.String) || pair[0].Literal == nil || slices.Contains(keys, *pair[0].Literal) {
			return duck.Expr{}, duck.Unsupported("{…: …}")
		}
		value, err := Of(pair[1], false)
		if err != nil {
			return duck.Expr{}, err
		}
		keys, pairs = append(keys, *pair[0].Literal), append(pairs, duck.Quote(encode(*pair[0].Literal, 0)+":")+" || coalesce("+lowered(value.SQL)+", "+forNull+")")
	}
	slices.Sort(pairs)
	return duck.As("concat_ws("+strings.Join(slices.Concat([]string{top, "'{'"}, pairs, []string{"'}'"}), ", ")+")", jsonType), nil
}
