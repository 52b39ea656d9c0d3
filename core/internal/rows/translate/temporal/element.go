package temporal

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// longestFormat bounds the SQL, and the nesting of the pattern, that one format makes.
const longestFormat = 200

var (
	elementRegexp = lazy.Regexp(`(?s)%(?:E\*.|E\d+.|[EO].|.|$)|[^%]+`)
	shorthands    = map[string]string{
		"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%X": "%H:%M:%S", "%R": "%H:%M", "%r": "%I:%M:%S %p", "%D": "%m/%d/%y",
		"%x": "%m/%d/%y", "%c": "%a %b %e %H:%M:%S %Y", "%h": "%b", "%E0S": "%S",
	}
	// foreignLetters end the elements that do not belong to a type.
	foreignLetters = map[typed.Kind]string{
		typed.Date: "HIklMPpSsZz", typed.Time: "AaBbCdeGgJjmQsUuVWwYyZz", typed.Datetime: "Zz",
	}
)

// elements splits a format into elements, which start with %, and the text between them.
func (c call) elements(format duck.Expr) ([]string, error) {
	if format.Literal == nil || len(*format.Literal) > longestFormat {
		return nil, c.Unsupported("format_expression, …")
	}
	var all []string
	for _, element := range elementRegexp().FindAllString(*format.Literal, -1) {
		if long, ok := shorthands[element]; ok {
			all = append(all, elementRegexp().FindAllString(long, -1)...)
		} else {
			all = append(all, element)
		}
	}
	return all, nil
}

func isForeign(element string, kind typed.Kind) bool {
	return element[0] == '%' && strings.Contains(foreignLetters[kind], element[len(element)-1:])
}

// decimalPlaces is the n of %EnS, or 0 for another element.
func decimalPlaces(element string) int {
	if len(element) == 4 && element[:2] == "%E" && element[3] == 'S' {
		return number(element[2:3])
	}
	return 0
}

func (c call) unsupportedElement(element string) error {
	return c.Unsupported("'" + element + "'")
}
