package timeformat

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
)

// element is one field of a pattern, or text between fields.
type element struct {
	// token is what the user wrote.
	token string
	// format and finish are those of a temporal.Piece.
	format, finish string
	// reads matches the texts that every parser takes as format does, and is empty for a field that is only printed.
	reads string
	// isNumber is set for digits, and mayBeShort where one may stand for two.
	isNumber, mayBeShort bool
	// offset is the format that reads an offset from UTC. What is printed is fixed, as the session is in UTC.
	offset    string
	needsZone bool
}

const (
	twoDigits = `\d\d`
	months    = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
	longNames = "january|february|march|april|may|june|july|august|september|october|november|december"
)

var (
	year = element{format: "%E4Y", reads: `(?:[1-9]\d{3}|000[1-9])`, isNumber: true}
	// The parsers disagree about the century of 69, and Java's about all that follow.
	shortYear   = element{format: "%y", reads: `(?:[0-57-9]\d|6[0-8])`, isNumber: true}
	javaYear    = element{format: "%y", reads: `(?:[0-5]\d|6[0-8])`, isNumber: true}
	month       = field("%m")
	day         = field("%d")
	hour        = field("%H")
	clockHour   = field("%I")
	minute      = field("%M")
	second      = element{format: "%S", reads: `[0-5]\d`, isNumber: true, mayBeShort: true}
	dayOfYear   = element{format: "%j", reads: `\d{3}`, isNumber: true}
	shortMonth  = element{format: "%b", reads: "(?i:" + months + ")"}
	monthName   = element{format: "%B", reads: "(?i:" + longNames + ")"}
	meridiem    = element{format: "%p", reads: "(?i:[ap]m)"}
	shortDay    = element{format: "%a"}
	dayName     = element{format: "%A"}
	quarter     = element{format: "%Q"}
	isoYear     = element{format: "%G", finish: "printf('%04d', $)"}
	isoWeek     = element{format: "%V", isNumber: true}
	isoWeekday  = element{format: "%u"}
	colonOffset = `[+-]\d\d:\d\d`
	plainOffset = `[+-]\d{4}`
)

func field(format string) element {
	return element{format: format, reads: twoDigits, isNumber: true, mayBeShort: true}
}

// then passes what is printed through more SQL, where it is $.
func (e element) then(finish string) element {
	if e.finish != "" {
		finish = strings.ReplaceAll(finish, "$", e.finish)
	}
	e.finish = finish
	return e
}

func (e element) unpadded() element { return e.then("CAST($ AS BIGINT)") }

// fixed is a field that is read only at its full width.
func (e element) fixed() element {
	e.mayBeShort = false
	return e
}

// fraction is the first places of a second. Fewer are read too, and only microseconds are kept.
func fraction(places int) element {
	const kept = 6
	return element{
		format: fmt.Sprintf("%%E%dS", places), finish: "substr($, 4)", isNumber: true,
		reads: fmt.Sprintf(`\d{1,%d}0{0,%d}`, min(places, kept), max(places-kept, 0)),
	}
}

func (e element) isFraction() bool {
	return len(e.format) == 4 && e.format[0] == '%' && e.format[3] == 'S'
}

// zone prints UTC as shown, and reads the offsets that match reads.
func zone(shown, reads string) element {
	return element{format: shown, reads: reads, offset: "%Ez", needsZone: true}
}

var percentRegexp = lazy.Regexp(`%|[^%]+`)

// text stands for itself.
func text(s string) []element {
	elements := []element{}
	for _, part := range percentRegexp().FindAllString(s, -1) {
		elements = append(elements, element{format: strings.ReplaceAll(part, "%", "%%"), reads: regexp.QuoteMeta(part)})
	}
	return elements
}

// lookUp is the one element that a table has for a token, or nil.
func lookUp(table map[string]element, token string) []element {
	if e, ok := table[token]; ok {
		return []element{e}
	}
	return nil
}
