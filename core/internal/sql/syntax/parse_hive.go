package syntax

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
)

// These rules read what only Spark and Databricks have.

var (
	suffixedNumber = lazy.Regexp(`^(?i)(?:(\d+)([LSY])|([\d.]+(?:e[+-]?\d+)?)([DF]))$`)
	suffixTypes    = map[string]string{"L": "BIGINT", "S": "SMALLINT", "Y": "TINYINT", "D": "DOUBLE", "F": "FLOAT"}
)

// typedNumber reads 1L or 2.5D as the cast that it stands for, and otherwise returns nil.
func (p *parser) typedNumber() Expr {
	if !p.dialect.Has(HiveClauses) {
		return nil
	}
	start, parts := p.start(), suffixedNumber().FindStringSubmatch(p.raw(p.peek(0)))
	if parts == nil {
		return nil
	}
	p.take()
	span := p.since(start)
	number := &Literal{span, IntLiteral, parts[1]}
	if parts[1] == "" {
		number.Kind, number.Value = FloatLiteral, parts[3]
	}
	return &Cast{Span: span, X: number, Type: &Type{Span: span, Name: suffixTypes[strings.ToUpper(parts[2]+parts[4])]}}
}

// skipLayout passes CLUSTER, DISTRIBUTE and SORT BY, which change no row unless a LIMIT follows.
func (p *parser) skipLayout(n *Select) {
	if !p.atHiveOrdering() {
		return
	}
	if layout := p.skip(p.atSelectEnd); p.is("LIMIT") {
		n.Unknown = append(n.Unknown, layout)
	}
}

// namedStruct reads named_struct('a', 1) as struct(1 as a), if every name is written out.
func (p *parser) namedStruct(x Expr) Expr {
	call, ok := x.(*Call)
	if !ok || !p.dialect.Has(HiveClauses) || len(call.Args)%2 != 0 || !strings.EqualFold(call.Name.Parts[0].Text, "named_struct") {
		return x
	}
	n := &Struct{Span: call.Span}
	for i := 0; i < len(call.Args); i += 2 {
		name, ok := call.Args[i].(*Literal)
		if !ok || name.Kind != StringLiteral {
			return x
		}
		value := call.Args[i+1]
		n.Fields = append(n.Fields, &Item{Span: Span{name.Start, value.Range().End}, X: value, Alias: &Name{name.Span, name.Value, true}})
	}
	return n
}

// hiveEscape decodes the escape that a string's body begins with, where Spark does so otherwise than Go: it keeps the backslash
// of LIKE's \% and \_, and has no \a, \f, \v or \x.
func hiveEscape(body string) (string, bool) {
	if len(body) < 2 || body[0] != '\\' {
		return "", false
	}
	switch body[1] {
	case '%', '_':
		return body[:2], true
	case 'a', 'f', 'v', 'x':
		return body[1:2], true
	case 'Z':
		return "\x1a", true
	}
	return "", false
}

// doubledQuote is the quote that the next string shares with the one that it touches: since Spark 4.1, that is how one is escaped.
func (p *parser) doubledQuote() string {
	at := p.start()
	if quote := p.text[at : at+1]; p.dialect.Has(HiveQuotes) && p.text[at-1:at] == quote {
		return quote
	}
	return ""
}
