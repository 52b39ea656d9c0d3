package syntax

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// unquote decodes a string or a quoted name.
func (p *parser) unquote(t *token) string {
	text := p.raw(t)
	if text[0] == '$' {
		tag := strings.IndexByte(text[1:], '$') + 2
		return text[tag : len(text)-tag]
	}
	opening := 0
	for isLetter(text[opening]) {
		opening++
	}
	prefix, quote, width := strings.ToLower(text[:opening]), text[opening:opening+1], 1
	standard := p.dialect.Has(StandardQuotes)
	if !standard && !p.dialect.Has(HiveQuotes) && len(text)-opening >= 6 && text[opening+1] == quote[0] {
		width = 3
	}
	body := text[opening+width : len(text)-width]
	switch {
	case prefix == "" && !p.dialect.escapesIn(quote[0]):
		return strings.ReplaceAll(body, quote+quote, quote)
	case strings.Contains(prefix, "r"), !standard && !strings.Contains(body, `\`):
		return body
	}
	return p.unescape(body, prefix == "b" || standard)
}

func (p *parser) unescape(body string, bytewise bool) string {
	var out []byte
	for body != "" {
		switch decoded, isHive := hiveEscape(body); {
		case isHive && p.dialect.Has(HiveQuotes):
			out, body = append(out, decoded...), body[2:]
		case p.dialect.Has(StandardQuotes) && strings.HasPrefix(body, "''"),
			len(body) > 1 && body[0] == '\\' && strings.IndexByte("'\"`?", body[1]) >= 0:
			out, body = append(out, body[1]), body[2:]
		case body[0] != '\\':
			out, body = append(out, body[0]), body[1:]
		default:
			r, wide, rest, err := strconv.UnquoteChar(body, 0)
			if err != nil && len(body) > 1 && p.dialect.Has(BackslashStrings|HiveQuotes) {
				// These dialects drop a backslash that escapes nothing.
				out, body = append(out, body[1]), body[2:]
				continue
			}
			if err != nil {
				p.fail()
				return ""
			}
			if body = rest; bytewise && !wide {
				out = append(out, byte(r))
			} else {
				out = utf8.AppendRune(out, r)
			}
		}
	}
	return string(out)
}

func (p *parser) stringLiteral() *Literal {
	start, t := p.start(), p.peek(0)
	n := p.literals.put(Literal{Kind: StringLiteral, Value: p.unquote(t)})
	if text := p.raw(t); text[0]|0x20 == 'b' || text[0]|0x20 == 'r' && text[1]|0x20 == 'b' {
		n.Kind = BytesLiteral
	}
	if p.take(); p.peek(0).kind == StringToken {
		chunks := []string{n.Value}
		for ; p.peek(0).kind == StringToken; p.take() {
			chunks = append(chunks, p.doubledQuote()+p.unquote(p.peek(0)))
		}
		n.Value = strings.Join(chunks, "")
	}
	n.Span = p.since(start)
	return n
}

func (p *parser) number() Expr {
	if typed := p.typedNumber(); typed != nil {
		return typed
	}
	start, text, kind := p.start(), p.raw(p.peek(0)), IntLiteral
	if len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		if !allBytes(text[2:], isHex) {
			return p.fail()
		}
	} else if !allBytes(text, isDigit) {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return p.fail()
		}
		kind = FloatLiteral
	}
	p.take()
	return p.literals.put(Literal{p.since(start), kind, text})
}

func allBytes(text string, wanted func(byte) bool) bool {
	for i := range len(text) {
		if !wanted(text[i]) {
			return false
		}
	}
	return true
}

func (p *parser) dataType() *Type {
	p.enter()
	defer p.leave()
	start, key := p.start(), p.key()
	// The key is the name in upper case already, as far as that is ASCII.
	n := &Type{Name: strings.ToUpper(cmp.Or(key, p.readName(&Name{}).Text))}
	switch {
	case n.Name == "STRUCT" && p.accept("<"):
		n.Fields = listUntil(p, ">", p.structField)
	case (n.Name == "ARRAY" || n.Name == "RANGE") && p.accept("<"):
		n.Element = p.dataType()
		p.expect(">")
	case n.Name == "ARRAY" && p.postgres() && p.is("("):
		p.take()
		n.Element = p.dataType()
		p.expect(")")
	case n.Name == "ANY" && p.is("TYPE"), p.postgres() && p.is("PRECISION", "VARYING"):
		n.Name += " " + p.take().key
	}
	if p.is("(") && n.Element == nil && n.Name != "STRUCT" {
		n.Parameters = bracketed(p, p.expr)
	}
	if p.postgres() && p.is("WITH", "WITHOUT") && p.peek(1).key == "TIME" {
		n.Name += " " + p.take().key + " TIME ZONE"
		p.expect("TIME", "ZONE")
	}
	n.Span = p.since(start)
	for p.postgres() && p.accept("[", "]") {
		n = &Type{Span: p.since(start), Name: "ARRAY", Element: n}
	}
	return n
}

func (p *parser) structField() *ColumnDef {
	start, n := p.start(), &ColumnDef{}
	if p.peek(1).kind != OperatorToken {
		n.Name = p.name()
	}
	n.Type = p.dataType()
	n.NotNull, n.Options = p.accept("NOT", "NULL"), p.options()
	n.Span = p.since(start)
	return n
}

func (p *parser) options() []*NamedValue {
	if !p.accept("OPTIONS") {
		return nil
	}
	return bracketed(p, func() *NamedValue { return p.namedValue("=") })
}

func (p *parser) namedValue(sign string) *NamedValue {
	name := p.anyName()
	p.expect(sign)
	value := p.expr()
	return &NamedValue{p.since(name.Start), name, value}
}
