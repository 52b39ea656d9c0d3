package temporal

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

const (
	twoDigits  = `(\d\d?)`
	monthNames = `((?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|` +
		`oct(?:ober)?|nov(?:ember)?|dec(?:ember)?))`
	dayNames = `(?i:sun(?:day)?|mon(?:day)?|tue(?:sday)?|wed(?:nesday)?|thu(?:rsday)?|fri(?:day)?|sat(?:urday)?)`
	// endMark is put after the text, so that a group can show that the whole of it matched.
	endMark = " ;"
)

// reading is how an element is read: its pattern, and a letter to name each group in it.
type reading struct{ pattern, groups string }

var readings = map[string]reading{
	"%Y": {`(\d{1,4})`, "Y"}, "%E4Y": {`(\d{4})`, "Y"}, "%y": {twoDigits, "y"}, "%Q": {`(\d)`, "Q"},
	"%m": {twoDigits, "m"}, "%b": {monthNames, "b"}, "%B": {monthNames, "b"},
	"%d": {twoDigits, "d"}, "%e": {` *` + twoDigits, "d"}, "%j": {`(\d{1,3})`, "j"},
	"%H": {twoDigits, "H"}, "%k": {` *` + twoDigits, "H"}, "%I": {twoDigits, "I"}, "%l": {` *` + twoDigits, "I"},
	"%p": {`((?i:[ap]))[Mm]`, "p"}, "%M": {twoDigits, "M"}, "%S": {twoDigits, "S"},
	"%E*S": {`(\d\d?(?:\.\d+)?)`, "S"}, "%s": {`(-?\d{1,12})`, "s"},
	"%z": {`([+-]\d\d?(?:\d\d)?)`, "Z"}, "%Ez": {`(?:Z|([+-]\d\d?(?::?\d\d)?))`, "Z"}, "%Z": {`(\S+)`, "Z"},
	"%a": {dayNames, ""}, "%A": {dayNames, ""}, "%u": {`[1-7]`, ""}, "%w": {`[0-6]`, ""},
	"%n": {`\s*`, ""}, "%t": {`\s*`, ""}, "%%": {`%`, ""},
}

// rivals are groups that set the same field. BigQuery settles that by their order, which is not copied here.
var rivals = []string{"Yy", "mbQj", "dQj", "HI"}

var spaceRegexp = lazy.Regexp(`\s+`)

// parse is PARSE_DATE and its kin. DuckDB's strptime accepts other texts than BigQuery, so a pattern does the work.
func (c call) parse() (duck.Expr, error) {
	values, _, err := c.match(2, zoned(c.home, typed.String, typed.String)...)
	if err != nil {
		return duck.Expr{}, err
	}
	if c.Args[0].Type.Is(typed.Null) {
		return duck.As("NULL", typed.Of(c.home)), nil
	}
	elements, err := c.elements(values[0])
	if err != nil {
		return duck.Expr{}, err
	}
	for _, element := range elements {
		if element != "%" && !isForeign(element, c.home) {
			continue
		}
		if c.Safe {
			return duck.As("NULL", typed.Of(c.home)), nil
		}
		return duck.Expr{}, duck.Reject(messages.New("temporal.bad_element", "element", element, "type", string(c.home)))
	}
	whole, err := c.compile(elements)
	if err != nil {
		return duck.Expr{}, err
	}
	values = values[1:]
	z, err := c.parsedZone(whole, values)
	if err != nil {
		return duck.Expr{}, err
	}
	moment := choose(whole.text("$")+" <> ''", whole.moment(z), "NULL")
	moment = capture("_text", operand(0)+" || '"+endMark+"'", whole.pattern, len(whole.groups), moment)
	return apply(typed.Of(c.home), c.checked(moment, "temporal.bad_parse"), values...), nil
}

// compile joins the readings of a format. BigQuery never gives back a digit to make the rest fit, so all that follows
// an element is optional: the pattern then has no reason to backtrack, and the group "$" tells whether it got through.
func (c call) compile(elements []string) (reading, error) {
	whole := reading{pattern: `^\s*`}
	for _, element := range elements {
		next, known := readings[element]
		if places := decimalPlaces(element); places > 0 && places <= 6 {
			next, known = reading{fmt.Sprintf(`(\d\d?(?:\.\d{1,%d})?)`, places), "S"}, true
		} else if element[0] != '%' {
			next, known = reading{pattern: spaceRegexp().ReplaceAllLiteralString(regexp.QuoteMeta(element), `\s*`)}, true
		}
		if !known || whole.clashes(next) || len(whole.groups+next.groups) >= mostGroups {
			return reading{}, c.unsupportedElement(element)
		}
		whole.pattern += "(?:" + next.pattern
		whole.groups += next.groups
	}
	whole.pattern += `(?:\s*(;)$)?` + strings.Repeat(")?", len(elements))
	whole.groups += "$"
	return whole, nil
}

func (r reading) clashes(next reading) bool {
	for _, set := range rivals {
		if r.has(set) && next.has(set) {
			return true
		}
	}
	return r.has(next.groups)
}

func (r reading) has(groups string) bool { return strings.ContainsAny(r.groups, groups) }

func (r reading) text(name string) string { return group("_text", strings.Index(r.groups, name)+1) }

// parsedZone is the zone in the text if the format has one, and otherwise the argument.
func (c call) parsedZone(r reading, values []duck.Expr) (zone, error) {
	z, err := c.zoneIn(values)
	if err != nil || !r.has("Z") {
		return z, err
	}
	// In a literal, even a zone's name can be looked up.
	if pattern, err := regexp.Compile(r.pattern); err == nil && isText(values[0]) {
		name := pattern.FindStringSubmatch(*values[0].Literal + endMark)[strings.Index(r.groups, "Z")+1]
		if name != "" {
			return c.zoneNamed(name)
		}
	}
	return c.zoneInSQL("coalesce(nullif(" + r.text("Z") + ", ''), 'UTC')"), nil
}

// moment puts the groups together. It is NULL if there is no such time.
func (r reading) moment(z zone) string {
	if r.has("s") {
		return "make_timestamp(CAST(" + r.text("s") + " AS BIGINT) * 1000000)"
	}
	f := epochFields
	for _, name := range strings.Split(r.groups, "") {
		r.set(&f, name)
	}
	if !r.has("j") {
		return z.toUTC(f.moment())
	}
	day := f.moment() + " + to_days(" + digits(r.text("j")) + " - 1)"
	return z.toUTC(duck.Let("_day", day, choose("year(_day) = "+f.year, "_day", "NULL")))
}

func (r reading) set(f *fields, name string) {
	text := r.text(name)
	n := digits(text)
	switch name {
	case "Y":
		f.year = n
	case "y":
		f.year = "(1969 + (" + n + " + 31) % 100)"
	case "Q":
		f.month = "(" + n + " * 3 - 2)"
	case "m":
		f.month = n
	case "b":
		f.month = "(instr('janfebmaraprmayjunjulaugsepoctnovdec', lower(left(" + text + ", 3))) // 3 + 1)"
	case "d":
		f.day = n
	case "H":
		f.hour = n
	case "I":
		hour := n + " % 12"
		if r.has("p") {
			hour += " + " + choose("lower("+r.text("p")+") = 'p'", "12", "0")
		}
		f.hour = choose(n+" BETWEEN 1 AND 12", hour, "NULL")
	case "M":
		f.minute = n
	case "S":
		f.second, f.micros = digits("split_part("+text+", '.', 1)"), fraction("split_part("+text+", '.', 2)")
	}
}
