package timeformat

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
)

// The languages in which a letter is repeated for its width.
var (
	// Java is java.time's, as far as Spark allows it.
	Java = Language{tokens: letterRuns, meaning: func(token string) []element { return letterMeaning(token, javaElements) }}
	// Joda is that of Athena's FORMAT_DATETIME and PARSE_DATETIME.
	Joda = Language{tokens: letterRuns, meaning: func(token string) []element { return letterMeaning(token, jodaElements) }, millis: true}
)

var (
	letterRuns = lazy.Regexp(`(?s)(?:'[^']*')+|y+|Y+|M+|L+|d+|D+|E+|e+|H+|h+|m+|s+|S+|a+|Q+|q+|w+|X+|x+|Z+|z+|.`)

	sharedLetters = map[string]element{
		"yyyy": year, "y": year.unpadded(), "M": month.unpadded(), "MMM": shortMonth, "MMMM": monthName, "d": day.unpadded(),
		"D": dayOfYear.unpadded(), "DDD": dayOfYear, "E": shortDay, "EE": shortDay, "EEE": shortDay, "EEEE": dayName,
		"H": hour.unpadded(), "h": clockHour.unpadded(), "m": minute.unpadded(), "s": second.unpadded(), "a": meridiem,
		"z": zone("UTC", ""),
	}
	javaElements = map[string]element{
		"yy": javaYear, "MM": month.fixed(), "dd": day.fixed(), "HH": hour.fixed(), "hh": clockHour.fixed(), "mm": minute.fixed(),
		"ss": second.fixed(), "L": month.unpadded(), "LL": month.fixed(), "Q": quarter, "q": quarter, "QQ": quarter.then("'0' || $"),
		"QQQ": quarter.then("'Q' || $"), "X": zone("Z", `(?:Z|[+-]\d\d)`), "XX": zone("Z", "(?:Z|"+plainOffset+")"),
		"XXX": zone("Z", "(?:Z|"+colonOffset+")"), "xx": zone("+0000", plainOffset), "xxx": zone("+00:00", colonOffset),
		"Z": zone("+0000", plainOffset),
	}
	jodaElements = map[string]element{
		"YYYY": year, "Y": year.unpadded(), "yy": {format: "%y"}, "YY": {format: "%y"}, "MM": month, "dd": day, "HH": hour,
		"hh": clockHour, "mm": minute, "ss": second, "xxxx": isoYear, "ww": isoWeek, "w": isoWeek.unpadded(), "e": isoWeekday,
		// Athena keeps an offset that it reads, and a value here has none.
		"Z": zone("+0000", `(?:Z|\+0000)`), "ZZ": zone("+00:00", `(?:Z|\+00:00)`),
	}
)

func letterMeaning(token string, own map[string]element) []element {
	switch {
	case token == "''":
		return text("'")
	case len(token) > 1 && token[0] == '\'':
		return text(strings.ReplaceAll(token[1:len(token)-1], "''", "'"))
	case token[0] == 'S' && len(token) <= 9:
		return []element{fraction(len(token))}
	case !isLetter(token[0]) && !strings.ContainsAny(token, "'[]{}#"):
		return text(token)
	}
	if meant := lookUp(own, token); meant != nil {
		return meant
	}
	return lookUp(sharedLetters, token)
}
