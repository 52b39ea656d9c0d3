package document

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
)

// These read JSON that stays in a string, where the order of its members is kept.

// respelled tests whether the JSON in $1 has a number that reads back from a double with other digits.
const respelled = `regexp_matches(regexp_replace($1, '` + jsonString + `', '', 'g'), '\d[eE]|\.\d+0\b|\d{8}\.|\.\d{9}|\b0\.000')`

// textAt is the text at a path such as $.a[0]: a string without its quotes, and anything else as JSON.
func textAt(c duck.Call, xs []duck.Expr) (duck.Expr, error) {
	var both [2]duck.Expr
	for i, name := range []string{"json_extract", "json_extract_scalar"} {
		var err error
		c.Name, c.Args = name, []duck.Argument{{Expr: xs[0]}, {Expr: xs[1]}}
		if both[i], err = scalar.Functions()[name].Translate(c); err != nil {
			return duck.Expr{}, err
		}
	}
	return scalar.Expand("CASE WHEN "+respelled+" THEN #json_text ELSE coalesce($2, $1) END", stringType, false, both[:]...), nil
}

var bareKey = lazy.Regexp(`(?:^|\.)(\w+)`)

// InString reads a.b[0] from JSON in a string. A bare key matches in any case, so text that has it in another is refused.
func InString(x duck.Expr, path string) (duck.Expr, error) {
	path = strings.ReplaceAll(path, ":", ".")
	whole := strings.Replace("$."+path, "$.[", "$[", 1)
	text, err := textAt(duck.Call{}, []duck.Expr{x, duck.Text(whole)})
	tests := []string{"false"}
	for _, key := range bareKey().FindAllStringSubmatch(path, -1) {
		tests = append(tests, `regexp_matches(replace($1, '"`+key[1]+`"', ''), '(?i)"`+key[1]+`"\s*:')`)
	}
	return scalar.Expand("CASE WHEN "+strings.Join(tests, " OR ")+" THEN #json_text ELSE $2 END", stringType, false, x, text), err
}
