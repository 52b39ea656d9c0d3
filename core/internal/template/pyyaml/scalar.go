package pyyaml

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
)

const (
	strTag       = "!!str"
	nullTag      = "!!null"
	boolTag      = "!!bool"
	intTag       = "!!int"
	floatTag     = "!!float"
	timestampTag = "!!timestamp"
	// reservedTag stands for the merge key and the default-value key, which are no values.
	reservedTag = "!!value"
)

// The plain scalars of YAML 1.1 that start like numbers.
var (
	intSyntax   = lazyPattern(`[-+]?(0b[01_]+|0[0-7_]*|0x[0-9a-fA-F_]+|[1-9][0-9_]*(:[0-5]?\d)*)`)
	floatSyntax = lazyPattern(`([-+]?\d[0-9_]*\.[0-9_]*|\.\d[0-9_]*)([eE][-+]\d+)?|[-+]?\d[0-9_]*(:[0-5]?\d)+\.[0-9_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)`)
	dateSyntax  = lazyPattern(`\d{4}-\d\d-\d\d`)
	// datetimeSyntax captures six fields, the fraction, the zone, and the zone's hours and minutes.
	datetimeSyntax = lazyPattern(`(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|[-+](\d\d?)(?::(\d\d))?))?`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return lazy.Regexp(`^(?:` + pattern + `)$`)
}

// implicitTag is the type that a text has when it is written without quotes.
func implicitTag(text string) string {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nullTag
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return boolTag
	case mergeKey, "=":
		return reservedTag
	}
	switch {
	case !strings.ContainsAny(text[:1], "0123456789+-."):
		return strTag
	case intSyntax().MatchString(text):
		return intTag
	case floatSyntax().MatchString(text):
		return floatTag
	case dateSyntax().MatchString(text) || datetimeSyntax().MatchString(text):
		return timestampTag
	}
	return strTag
}

func constructScalar(node *yaml.Node) (jinja.Value, error) {
	text, tag := node.Value, node.Tag
	if node.Style == 0 {
		tag = implicitTag(text)
	}
	switch tag {
	case strTag:
		return jinja.String(text), nil
	case nullTag:
		return jinja.None, nil
	case reservedTag:
		return nil, badValue(text)
	case boolTag, intTag, floatTag, timestampTag:
		if value := typedScalar(tag, text); value != nil {
			return value, nil
		}
		if tag != implicitTag(text) {
			return nil, unsupportedValue(tag + " " + text)
		}
		return nil, badValue(text)
	}
	return nil, tagError(tag)
}

// typedScalar gives nil for a text that is not of the type, or has no value, like 30 February.
func typedScalar(tag, text string) jinja.Value {
	switch implicit := implicitTag(text); {
	case tag == floatTag && implicit == intTag && strings.Trim(text, "+-0123456789") == "":
		return parseFloat(text)
	case tag != implicit:
		return nil
	case tag == boolTag:
		return jinja.Bool(slices.Contains([]string{"yes", "true", "on"}, strings.ToLower(text)))
	case tag == intTag:
		return parseInt(text)
	case tag == floatTag:
		return parseFloat(text)
	}
	return parseTimestamp(text)
}

func badValue(text string) error {
	return diag.New(diag.InvalidConfig, messages.New("yaml.bad_value", "text", text))
}

func unsupportedValue(text string) *diag.Error {
	return diag.New(diag.Unsupported, messages.New("yaml.unsupported", "text", text))
}

func tagError(tag string) error {
	if slices.Contains([]string{"!!binary", "!!set", "!!omap", "!!pairs"}, tag) {
		return unsupportedValue(tag)
	}
	return diag.New(diag.InvalidConfig, messages.New("yaml.unknown_tag", "tag", tag))
}

// magnitude drops a number's sign and underscores.
func magnitude(text string) (digits string, negative bool) {
	return strings.ReplaceAll(strings.TrimLeft(text, "+-"), "_", ""), text[0] == '-'
}

func parseInt(text string) jinja.Value {
	digits, negative := magnitude(text)
	if len(digits) > python.MaxDigits {
		return nil
	}
	total, base := new(big.Int), 0 // Go knows the prefixes 0b, 0x and 0.
	for part := range strings.SplitSeq(digits, ":") {
		n, ok := new(big.Int).SetString(part, base)
		if !ok {
			return nil
		}
		total.Add(total.Mul(total, big.NewInt(60)), n)
		base = 10
	}
	if negative {
		total.Neg(total)
	}
	return jinja.NewInt(total)
}

func parseFloat(text string) jinja.Value {
	digits, negative := magnitude(strings.ToLower(text))
	total, unit := 0.0, 1.0
	for _, part := range slices.Backward(strings.Split(digits, ":")) {
		if part == ".inf" || part == ".nan" {
			part = part[1:]
		}
		f, _ := strconv.ParseFloat(part, 64) // Out of range is infinite, as in Python.
		total += float64(f * unit)           // The conversion keeps the two roundings apart.
		unit *= 60
	}
	if negative {
		total = math.Copysign(total, -1)
	}
	return jinja.Float(total)
}

func parseTimestamp(text string) jinja.Value {
	parts := datetimeSyntax().FindStringSubmatch(text)
	if parts == nil {
		if day, err := time.Parse(time.DateOnly, text); err == nil && day.Year() > 0 {
			return python.NewDate(day)
		}
		return nil
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // A part that was left out is 0.
		return n
	}
	zone, offset := parts[8], 3600*number(parts[9])+60*number(parts[10])
	wall, err := time.Parse("2006 1 2 15 4 5 .000000", strings.Join(parts[1:7], " ")+" ."+(parts[7] + "000000")[:6])
	switch {
	case err != nil || wall.Year() == 0 || offset >= 24*3600:
		return nil
	case zone == "":
		return python.NewNaiveDatetime(wall)
	case zone[0] == '-':
		offset = -offset
	}
	return python.NewOffsetDatetime(wall.Add(-time.Duration(offset) * time.Second).In(time.FixedZone("", offset)))
}
