package python

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// decimalSpec captures the fill and alignment, the sign, the width, the comma, the precision and the type.
var decimalSpec = lazy.Regexp(`^(.?[<>^])?([-+ ]?)([1-9]\d{0,3})?(,?)(?:\.(\d{1,3}))?([fF%]?)$`)

// Format knows the fixed-point and percent formats, without zero padding.
func (d *decimal) Format(t *jinja.Thread, spec string) (string, error) {
	parts := decimalSpec().FindStringSubmatch(spec)
	if parts == nil || parts[5] != "" && parts[6] == "" {
		return "", unsupported("format(Decimal, '" + spec + "')")
	}
	alignment, sign, width, comma, places, style := parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]
	text := strings.TrimPrefix(d.Str(), "-")
	if style != "" {
		text = d.fixedPoint(places, style == "%")
	}
	if comma != "" {
		whole := leading(text, "0123456789", len(text))
		for at := len(whole) - 3; at > 0; at -= 3 {
			text = text[:at] + "," + text[at:]
		}
	}
	if err := t.Charge(d.cost() + len(text)); err != nil {
		return "", err
	}
	text = cmp.Or(d.sign(), strings.TrimPrefix(sign, "-")) + text
	return jinja.Format(t, jinja.String(text), cmp.Or(alignment, ">")+width)
}

// fixedPoint keeps the number's own decimal places when places is empty.
func (d *decimal) fixedPoint(places string, isPercent bool) string {
	suffix := ""
	if isPercent {
		d, suffix = &decimal{d.negative, d.coefficient, d.exponent + 2}, "%"
	}
	exponent := min(0, d.exponent)
	if places != "" {
		exponent = -number(places)
	}
	return quantize(d.negative, d.exact(), exponent).plain() + suffix
}
