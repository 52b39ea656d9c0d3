package timeformat

import (
	"slices"

	"github.com/increlab/increlab/core/internal/lazy"
)

// MySQL is the language of Athena's DATE_FORMAT and DATE_PARSE.
var MySQL = Language{tokens: lazy.Regexp(`(?s)%.?|.`), meaning: mysqlMeaning, millis: true}

var mysqlElements = map[string]element{
	"%Y": year, "%y": shortYear, "%m": month, "%c": month.unpadded(), "%b": shortMonth, "%M": monthName, "%d": day, "%e": day.unpadded(),
	"%j": dayOfYear, "%a": shortDay, "%W": dayName, "%H": hour, "%k": hour.unpadded(), "%h": clockHour, "%I": clockHour,
	"%l": clockHour.unpadded(), "%i": minute, "%s": second, "%S": second, "%f": fraction(6), "%p": meridiem, "%x": isoYear, "%v": isoWeek,
}

func mysqlMeaning(token string) []element {
	rest := slices.Concat(text(":"), []element{minute}, text(":"), []element{second})
	switch {
	case token[0] != '%':
		return text(token)
	case token == "%%":
		return text("%")
	case token == "%T":
		return append([]element{hour}, rest...)
	case token == "%r":
		return slices.Concat([]element{clockHour}, rest, text(" "), []element{meridiem})
	}
	return lookUp(mysqlElements, token)
}
