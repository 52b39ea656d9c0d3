package usage

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var jsonStep = lazy.Regexp(`\[\d+\]|"[^"]+"|'[^']+'|[^$.:\[\]"']+`)

// at is the part of a value at a path such as a.b[0].
func (v value) at(path string) value {
	for _, step := range jsonStep().FindAllString(path, maxSearchDepth) {
		if step[0] == '[' {
			v = v.element()
		} else {
			v = v.field(strings.Trim(step, `"'`))
		}
	}
	return v
}

// under is the part of a value that a subscript names: a member by its key, or else an element.
func (v value) under(key value) value {
	if key.literal != nil && key.dataType == typed.String {
		return v.field(*key.literal)
	}
	return v.element()
}

// parsed notes that a value is JSON text.
func (v value) parsed() value {
	for _, c := range v.same {
		c.JSON = true
	}
	v.is(typed.String)
	return value{same: v.same, from: v.from}
}

// document notes that a value is of the warehouse's own type for JSON, such as VARIANT.
func (v value) document() value {
	for _, c := range v.same {
		c.document = true
	}
	return v
}

// fromJSON is what a function finds in JSON. It reports false for any other function.
func (u *Usage) fromJSON(function string, args []value) (value, bool) {
	if len(args) == 0 || len(args[0].same) == 0 {
		return value{}, false
	}
	found, path := args[0], ""
	if len(args) > 1 && args[1].literal != nil {
		path = *args[1].literal
	}
	switch {
	case slices.Contains([]string{"parse_json", "try_parse_json", "json_parse", "from_json"}, function) && u.foreign():
		return found.parsed(), true
	case function == "get_path":
		return found.document().at(path), true
	case function == "get" && len(args) == 2:
		return found.document().under(args[1]), true
	case strings.Contains(function, "_extract_path"):
		return u.byKeys(function, found, args[1:]), true
	case !strings.HasPrefix(function, "json_") && function != "get_json_object":
		return value{}, false
	}
	if found = found.parsed().at(path); strings.HasSuffix(function, "_array") {
		found.element().is(typed.String)
	} else {
		found.is(typed.String)
	}
	return found, true
}

// byKeys reads json_extract_path_text and its kin, which take a document on Postgres and text elsewhere.
func (u *Usage) byKeys(function string, found value, keys []value) value {
	if u.model.Traits.Dialect.Has(syntax.PostgresNaming) {
		found = found.document()
	} else {
		found = found.parsed()
	}
	for _, key := range keys {
		if key.literal != nil && key.dataType == typed.String {
			found = found.at(*key.literal)
		}
	}
	if strings.HasSuffix(function, "_text") {
		found.is(typed.String)
	}
	return found
}

// arrow is what ->, ->>, #> or #>> finds.
func (u *Usage) arrow(op string, found, key value) value {
	if u.model.Traits.Dialect.Has(syntax.DuckSyntax) {
		found = found.parsed()
	}
	switch found = found.document(); {
	case key.literal == nil:
		return value{from: found.from}
	case op[0] == '#' || strings.HasPrefix(*key.literal, "$"):
		found = found.at(strings.ReplaceAll(strings.Trim(*key.literal, "{}"), ",", "."))
	default:
		found = found.under(key)
	}
	if strings.HasSuffix(op, ">>") {
		found.is(typed.String)
	}
	return found
}

// subscript reads v[1], v['a'] and v:a.b.
func (u *Usage) subscript(x *syntax.Index, here *scope) value {
	key, of, dialect := u.value(x.Index, here), u.value(x.X, here), u.model.Traits.Dialect
	switch {
	case key.literal == nil || key.dataType != typed.String || !dialect.Has(syntax.ColonPaths):
		return of.element()
	case dialect.Has(syntax.HiveClauses):
		return of.parsed().at(*key.literal)
	}
	return of.document().at(*key.literal)
}
