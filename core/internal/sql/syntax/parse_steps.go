package syntax

import "strings"

// These rules read the statements of the warehouses that are not BigQuery. Only ParseSteps reaches them,
// so a program that runs no rows does not carry them.

// ParseSteps is Parse for a script that is to be run.
func ParseSteps(sql string, dialect Dialect) (*Script, error) {
	if !dialect.Has(PostgresSyntax) {
		return Parse(sql, dialect)
	}
	return parseScript(sql, dialect, (*parser).step)
}

func (p *parser) step() Statement {
	switch start := p.start(); {
	case p.accept("CREATE", "UNIQUE", "INDEX"):
		return p.uniqueIndex(start)
	case p.accept("CREATE"):
		return p.createStep(start)
	case p.accept("INSERT"):
		return p.insertStep(start)
	case p.accept("ALTER", "SESSION"), p.is("SET", "RESET"):
		return p.setting(start)
	case p.accept("ALTER"):
		return p.alterStep(start)
	case p.accept("MERGE", "WITH", "SCHEMA", "EVOLUTION"):
		n := p.merge(start)
		n.Evolves = true
		return n
	case p.accept("START", "TRANSACTION"), p.accept("BEGIN", "WORK"):
		return &Transaction{p.since(start), "BEGIN"}
	case p.accept("COMMIT", "WORK"), p.accept("END"):
		p.accept("TRANSACTION")
		return &Transaction{p.since(start), "COMMIT"}
	case p.is("DECLARE"):
		return p.fail()
	}
	return p.statement()
}

func (p *parser) setting(start int) Statement {
	sets, n := p.expectOne("SET", "RESET", "UNSET") == "SET", &Setting{}
	p.choose("SESSION", "LOCAL")
	n.Properties = list(p, func() Property {
		property := Property{"timezone", []string{""}}
		if !p.accept("TIME", "ZONE") {
			property.Name = p.propertyName()
		}
		if sets {
			p.choose("=", "TO")
			property.Values[0] = p.propertyValue()
		}
		return property
	})
	n.Span = p.since(start)
	return n
}

// propertyName reads a string, or words with dots between them, in lower case.
func (p *parser) propertyName() string {
	if p.peek(0).kind == StringToken {
		return strings.ToLower(p.unquote(p.take()))
	}
	name := p.anyName().Text
	for p.accept(".") {
		name += "." + p.anyName().Text
	}
	return strings.ToLower(name)
}

func (p *parser) propertyValue() string {
	switch p.peek(0).kind {
	case StringToken, QuotedNameToken:
		return p.unquote(p.take())
	case NameToken, NumberToken:
		return p.raw(p.take())
	}
	p.fail()
	return ""
}

// properties reads (name = value, …), where a value may be ARRAY[…].
func (p *parser) properties() []Property {
	return bracketed(p, func() Property {
		property := Property{Name: p.propertyName()}
		if p.accept("="); p.accept("ARRAY", "[") {
			property.Values = listUntil(p, "]", p.propertyValue)
		} else {
			property.Values = []string{p.propertyValue()}
		}
		return property
	})
}

func (p *parser) insertStep(start int) Statement {
	n := &Insert{Overwrite: p.accept("OVERWRITE")}
	p.accept("INTO")
	p.accept("TABLE")
	if n.Target = p.tablePath(); p.accept("AS") {
		n.Alias = p.anyName()
	}
	if p.accept("PARTITION") {
		n.Partition = p.names()
	}
	if p.is("(") && !p.atBracketedQuery() {
		n.Columns = p.names()
	}
	n.ByName = p.accept("BY", "NAME")
	if n.ReplaceWhere = p.exprAfter("REPLACE", "WHERE"); p.accept("REPLACE", "ON") {
		n.ReplaceOn = p.expr()
		n.Query, n.QueryAlias = p.bracketedQuery(), p.alias()
	} else if p.accept("TABLE") {
		path := p.tablePath()
		n.Query = SelectAll(&Source{Span: path.Span, Of: path})
	} else {
		n.Query = p.query()
	}
	n.Span = p.cover(start, n)
	return n
}

// SelectAll is the query for every row and column of a source.
func SelectAll(from *Source) *Query {
	everything := []*Item{{Span: from.Span, X: &Star{Span: from.Span}}}
	return &Query{Span: from.Span, Body: &Select{Span: from.Span, Items: everything, From: from}}
}
