package document

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var pathStep = lazy.Regexp(`^\s*(?:[.:]?\s*(?:([\pL\d_$]+)|"([^"]*)")|\[\s*(?:(\d{1,3})|'([^'\\]*)'|"([^"\\]*)")\s*\])`)

// Path reads along such as a.b[0]."c d". What is not there is NULL.
func Path(x duck.Expr, path string) (duck.Expr, error) {
	sql, depth := x.SQL, 0
	for rest := path; rest != ""; depth++ {
		step := pathStep().FindStringSubmatch(rest)
		if step == nil || depth == deepest {
			return duck.Expr{}, duck.Unsupported(path)
		}
		if rest = rest[len(step[0]):]; step[3] != "" {
			sql = elementAt(sql, step[3], depth)
		} else {
			sql = memberAt(sql, step[1]+step[2]+step[4]+step[5], depth)
		}
	}
	return found(sql, depth), nil
}

func memberAt(sql, key string, depth int) string {
	mark := marks[depth : depth+1]
	return "split_part(split_part(" + sql + ", " + duck.Quote(mark+encode(key, 0)+":") + ", 2), '" + mark + "', 1)"
}

func elementAt(sql, index string, depth int) string {
	return fmt.Sprintf(`regexp_extract(%s, '^\[(?:%[3]s[^%[3]s]*){%[2]s}%[3]s(?:%[4]s|([^%[3]s]*))%[3]s', 1)`, sql, index, fmt.Sprintf(`\x%02x`, depth+1), absent)
}

// found makes a document of what lies at a depth, which is empty text if there is nothing.
func found(sql string, depth int) duck.Expr {
	// Unlike nullif, this names its operand once, which keeps the work linear along a chain of steps.
	return duck.Expr{SQL: "(regexp_extract_all(" + raised(sql, depth) + ", '(?s).+')[1])", Type: jsonType}
}

// Get reads an object's member by its key, or an array's element by its offset. With fromEnd, a negative offset counts back.
func Get(x, key duck.Expr, fromEnd bool) (duck.Expr, error) {
	switch {
	case key.Type.Is(typed.String) && key.Literal != nil:
		return found(memberAt(x.SQL, *key.Literal, 0), 1), nil
	case key.Type.Is(typed.String):
		member := "split_part(split_part($1, " + top + " || $2 || ':', 2), " + top + ", 1)"
		return found(scalar.Expand("WHEN true THEN "+member, stringType, false, x, quoted(key)).SQL, 1), nil
	case !key.Type.Is(typed.Int64, typed.Null):
		return duck.Expr{}, duck.Unsupported("[" + key.Type.String() + "]")
	case key.Literal != nil:
		if index, err := strconv.Atoi(*key.Literal); err == nil && 0 <= index && index < 1000 {
			return found(elementAt(x.SQL, strconv.Itoa(index), 0), 1), nil
		}
	}
	negative := "#json_text"
	if fromEnd {
		negative = members("$1") + "[$2]"
	}
	template := "WHEN $1[1] <> '[' THEN NULL WHEN $2 < 0 THEN " + negative + " ELSE nullif(" + members("$1") + "[$2 + 1], '" + absent + "')"
	return found(scalar.Expand(template, stringType, false, x, key).SQL, 1), nil
}

// Steps reads along keys, each of which is an offset where it meets an array.
func Steps(x duck.Expr, keys []string) (duck.Expr, error) {
	sql := x.SQL
	for depth, key := range keys {
		switch index, err := strconv.Atoi(key); {
		case depth == deepest || err == nil && (index < 0 || index >= 1000):
			return duck.Expr{}, duck.Unsupported(strings.Join(keys, ","))
		case err == nil:
			either := elementAt("$1", strconv.Itoa(index), depth) + " || " + memberAt("$1", key, depth)
			sql = scalar.Expand(either, stringType, false, duck.Expr{SQL: sql}).SQL
		default:
			sql = memberAt(sql, key, depth)
		}
	}
	return found(sql, len(keys)), nil
}
