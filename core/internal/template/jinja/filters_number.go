package jinja

import "math"

// readNumber is Python's float(v), or nil where that is a TypeError or a ValueError.
func (t *Thread) readNumber(v Value) Value {
	t.requireDefined(v)
	if s, ok := asString(v); ok {
		t.scan(len(s) * valueBytes)
		return parseFloat(s)
	}
	if isNumber(v) {
		return Float(floatOf(v))
	}
	return nil
}

func filterFloat(t *Thread, v Value, c invocation) Value {
	fallback := Value(Float(0))
	c.bind("default?", &fallback)
	return orElse(t.readNumber(v), fallback)
}

func filterInt(t *Thread, v Value, c invocation) Value {
	var fallback, base Value = Int(0), Int(10)
	c.bind("default?", &fallback, "base?", &base)
	if isInteger(v) {
		return NewInt(asBig(v))
	}
	s, isText := asString(v)
	if radix, ok := asInt(base); ok && isText {
		t.scan(bytesPerStep + len(s)*valueBytes)
		if n := parseInt(s, radix); n != nil {
			return n
		}
	}
	f, ok := t.readNumber(v).(Float)
	if !ok || isNaN(f) || isText && !isFinite(float64(f)) {
		return fallback
	}
	return truncate(float64(f))
}

func filterRound(t *Thread, v Value, c invocation) Value {
	var precision Value = Int(0)
	method := "common"
	c.bind("precision?", &precision, "method?", &method)
	if !isNumber(v) {
		panic(badOperand(c.name, v))
	}
	switch method {
	case "common":
		return t.roundCommonly(v, precision)
	case "ceil":
		return t.roundWith(math.Ceil, v, precision)
	case "floor":
		return t.roundWith(math.Floor, v, precision)
	}
	panic(c.invalid("method"))
}

// roundCommonly gives an integer when the precision is None.
func (t *Thread) roundCommonly(v, precision Value) Value {
	if f, ok := v.(Float); ok && isNone(precision) {
		return truncate(math.RoundToEven(float64(f)))
	}
	if !isInteger(precision) && !isNone(precision) {
		panic(abort{wrongArgument("round", "precision", "int", precision)})
	}
	return t.round(v, sliceBound(precision, 0))
}

func (t *Thread) roundWith(toWhole func(float64) float64, v, precision Value) Value {
	scale := t.binary("**", Int(10), precision)
	scaled := t.binary("*", v, scale)
	if f, ok := scaled.(Float); ok {
		scaled = truncate(toWhole(float64(f)))
	}
	return t.binary("/", scaled, scale)
}

func filterFileSize(t *Thread, v Value, c invocation) Value {
	var binary bool
	c.bind("binary?", &binary)
	size, ok := t.readNumber(v).(Float)
	if !ok {
		panic(abort{wrongArgument(c.name, "value", "float", v)})
	}
	base, prefixes, suffix := Int(1000), "kMGTPEZY", "B"
	if binary {
		base, prefixes, suffix = 1024, "KMGTPEZY", "iB"
	}
	switch {
	case size == 1:
		return String("1 Byte")
	case size < Float(base):
		return String(t.str(truncate(float64(size))) + " Bytes")
	}
	rank, unit := 0, Value(base*base)
	for rank < len(prefixes)-1 && !t.holds("<", size, unit) {
		rank, unit = rank+1, t.binary("*", unit, base)
	}
	return String(t.format(t.binary("/", size*Float(base), unit), ".1f") + " " + prefixes[rank:rank+1] + suffix)
}
