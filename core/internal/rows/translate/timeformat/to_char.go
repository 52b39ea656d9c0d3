package timeformat

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
)

// The languages of TO_CHAR, TO_DATE and TO_TIMESTAMP.
var (
	// Postgres skips and supplies much, but takes no word for a number.
	Postgres = Language{tokens: postgresTokens, meaning: postgresMeaning, ignoresRest: true, possible: `^(?:$|[^A-Za-z])|(?i:` + months + `)|\d`}
	// Redshift has the patterns of an early Postgres, and checks less.
	Redshift  = Language{tokens: postgresTokens, meaning: redshiftMeaning, ignoresRest: true, overflows: true, possible: "^"}
	Snowflake = Language{tokens: snowflakeTokens, meaning: snowflakeMeaning}
)

// postgresKeywords is all of them, as whatever else a pattern holds is text.
const postgresKeywords = `A\.D\.|A\.M\.|AD|AM|B\.C\.|BC|CC|DAY|DDD|DD|DY|D|FF[1-6]|FX|HH24|HH12|HH|IDDD|ID|IW|IYYY|IYY|IY|I|J|` +
	`MI|MM|MONTH|MON|MS|OF|P\.M\.|PM|Q|RM|SSSSS|SSSS|SS|TZH|TZM|TZ|US|WW|W|Y,YYY|YYYY|YYY|YY|Y`

var (
	postgresTokens = lazy.Regexp(`(?s)"[^"\\]*"|(?:FM|fm|TM|tm)?(?:(?:Day|Dy|Month|Mon|` + postgresKeywords + "|" +
		strings.ToLower(postgresKeywords) + `)(?:TH|th|SP)?|.)`)

	postgresNumbers = map[string]element{
		"YYYY": year, "YY": shortYear, "MM": month, "DD": day, "DDD": dayOfYear, "HH24": hour, "HH12": clockHour, "HH": clockHour,
		"MI": minute, "SS": second, "Q": quarter, "IYYY": isoYear, "IW": isoWeek, "ID": isoWeekday, "IDDD": {format: "%J"},
		"IY": {format: "%g"}, "YYY": {format: "%E4Y", finish: "right($, 3)"}, "Y": {format: "%E4Y", finish: "right($, 1)"},
		"D":  {format: "%w", finish: "CAST($ AS BIGINT) + 1"},
		"W":  {format: "%d", finish: "(CAST($ AS BIGINT) + 6) // 7"},
		"WW": {format: "%j", finish: "printf('%02d', (CAST($ AS BIGINT) + 6) // 7)"},
	}
	postgresNames  = map[string]element{"MONTH": monthName, "MON": shortMonth, "DAY": dayName, "DY": shortDay, "AM": meridiem, "PM": meridiem}
	postgresOthers = map[string]element{
		"MS": fraction(3), "US": fraction(6), "FF1": fraction(1), "FF2": fraction(2), "FF3": fraction(3),
		"FF4": fraction(4), "FF5": fraction(5), "FF6": fraction(6), "OF": zone("+00", ""), "TZH": zone("+00", ""), "TZM": zone("00", ""),
	}
)

func postgresMeaning(token string) []element {
	if len(token) > 1 && token[0] == '"' {
		return text(token[1 : len(token)-1])
	}
	// FM drops the padding of the next field.
	word, isTight := token, len(token) > 2 && strings.EqualFold(token[:2], "FM")
	if isTight {
		word = token[2:]
	}
	key := strings.ToUpper(word)
	if e, ok := postgresNumbers[key]; ok {
		if isTight {
			e = e.unpadded()
		}
		return []element{e}
	}
	if e, ok := postgresNames[key]; ok {
		return []element{postgresName(e, word, isTight)}
	}
	switch {
	case word == "TZ":
		return []element{zone("UTC", "")}
	case len([]rune(token)) == 1 && !strings.ContainsAny(key, `"\IJ`):
		return text(token)
	}
	return lookUp(postgresOthers, key)
}

// postgresName takes the case of its keyword. Whole names are padded to the longest.
func postgresName(e element, word string, isTight bool) element {
	switch word {
	case strings.ToUpper(word):
		e = e.then("upper($)")
	case strings.ToLower(word):
		e = e.then("lower($)")
	}
	if !isTight && (e.format == "%B" || e.format == "%A") {
		e = e.then("rpad($, 9, ' ')")
	}
	return e
}

func redshiftMeaning(token string) []element {
	key := strings.TrimPrefix(strings.ToUpper(token), "FM")
	if strings.HasPrefix(key, "FF") || key == "TZH" || key == "TZM" {
		return nil
	}
	return postgresMeaning(token)
}

var (
	snowflakeTokens   = lazy.Regexp(`(?is)"[^"]*"|YYYY|YY|MMMM|MONTH|MON|MM|DD|DY|HH24|HH12|HH|AM|PM|MI|SS|FF\d?|TZH:?TZM|TZ[HM]|[TZ]|[A-Z]+|.`)
	snowflakeElements = map[string]element{
		"YYYY": year, "YY": shortYear, "MMMM": monthName, "MON": shortMonth, "MM": month, "DD": day, "DY": shortDay,
		"HH24": hour, "HH": hour, "HH12": clockHour, "AM": meridiem, "PM": meridiem, "MI": minute, "SS": second, "FF": fraction(9),
	}
)

func snowflakeMeaning(token string) []element {
	switch key := strings.ToUpper(token); {
	case len(token) > 1 && token[0] == '"':
		return text(token[1 : len(token)-1])
	case len(key) == 3 && key >= "FF1" && key <= "FF9":
		return []element{fraction(int(key[2] - '0'))}
	case key == "T" || key == "Z" || key != `"` && !isLetter(token[0]):
		return text(token)
	default:
		return lookUp(snowflakeElements, key)
	}
}

func isLetter(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' }

// Teradata is the language of Athena's TO_CHAR, TO_DATE and TO_TIMESTAMP, which is in lower case.
var Teradata = Language{tokens: lazy.Regexp(`(?s)yyyy|mm|dd|hh24|hh|mi|ss|[A-Za-z]+|.`), meaning: teradataMeaning}

func teradataMeaning(token string) []element {
	if strings.ContainsAny(token, "-/,.;: ") {
		return text(token)
	}
	return lookUp(map[string]element{"yyyy": year, "mm": month, "dd": day, "hh24": hour, "mi": minute, "ss": second}, token)
}
