package syntax

import (
	"slices"
	"strings"
)

func (p *parser) primary() Expr {
	start, t := p.start(), p.peek(0)
	switch t.kind {
	case StringToken:
		return p.stringLiteral()
	case NumberToken:
		return p.number()
	case ParameterToken:
		p.take()
		return &Parameter{p.since(start), p.raw(t)}
	}
	if x := p.specialForm(start, t.key); x != nil {
		return x
	}
	if p.atName() || p.peek(1).key == "(" && p.is("IF", "LEFT", "RIGHT", "GROUPING", "COLLATE", "RANGE", "ISNULL") {
		return p.namedStruct(p.pathOrCall())
	}
	return p.fail()
}

// specialForm reads a value that opens with a keyword or a bracket, and otherwise returns nil.
func (p *parser) specialForm(start int, key string) Expr {
	switch next := p.peek(1); key {
	case "NULL":
		p.take()
		return &Literal{p.since(start), NullLiteral, ""}
	case "TRUE", "FALSE":
		p.take()
		return &Literal{p.since(start), BoolLiteral, key}
	case "(":
		if p.atBracketedQuery() {
			return p.subquery(start, "")
		}
		return p.parenOrTuple()
	case "{":
		if p.atBraces() {
			return p.braces()
		}
	case "ARRAY", "EXISTS":
		return p.arrayOrExists(start)
	case "[", "STRUCT":
		return p.constructor()
	case "CASE":
		p.take()
		return p.caseExpr(start)
	case "CAST", "SAFE_CAST", "TRY_CAST":
		if next.key == "(" && (key != "TRY_CAST" || p.postgres()) {
			return p.cast()
		}
	case "EXTRACT":
		if p.accept("EXTRACT", "(") {
			return p.extract(start)
		}
	case "INTERVAL":
		p.take()
		return p.interval(start)
	case "RANGE":
		if next.key == "<" && !p.postgres() {
			return p.typedLiteral()
		}
	case "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "DOUBLE", "REAL", "BIGINT", "INTEGER", "BOOLEAN", "VARCHAR", "TEXT":
		if next.kind == StringToken && p.postgres() {
			return p.typedLiteral()
		}
	case "DATE", "TIME", "DATETIME", "TIMESTAMP", "TIMESTAMPTZ", "NUMERIC", "DECIMAL", "BIGNUMERIC", "BIGDECIMAL", "JSON", "JSONB":
		if next.kind == StringToken || p.postgres() && strings.HasPrefix(next.key, "WITH") && p.peek(2).key == "TIME" {
			return p.typedLiteral()
		}
	}
	return nil
}

func (p *parser) arrayOrExists(start int) Expr {
	switch bracket := p.peek(1).key == "("; {
	case bracket && p.dialect.Has(HiveClauses) && p.peek(2).key != "SELECT" && p.peek(2).key != "WITH":
		return p.pathOrCall()
	case bracket:
		return p.subquery(start, p.take().key)
	case p.is("ARRAY"):
		return p.constructor()
	}
	return nil
}

func (p *parser) typedLiteral() Expr {
	of := p.dataType()
	if p.peek(0).kind != StringToken {
		return p.fail()
	}
	value := p.stringLiteral()
	return &TypedLiteral{p.since(of.Start), of, value}
}

func (p *parser) subquery(start int, kind string) Expr {
	query := p.bracketedQuery()
	return &Subquery{p.since(start), kind, query}
}

func (p *parser) parenOrTuple() Expr {
	tuple := p.tuple()
	if len(tuple.Fields) == 1 {
		return &Paren{tuple.Span, tuple.Fields[0].X}
	}
	return tuple
}

func (p *parser) tuple() *Struct {
	start := p.start()
	fields := bracketed(p, func() *Item {
		x := p.expr()
		return &Item{Span: x.Range(), X: x}
	})
	return &Struct{Span: p.since(start), Fields: fields, Tuple: true}
}

func (p *parser) constructor() Expr {
	start, isStruct := p.start(), p.is("STRUCT")
	var of *Type
	if !p.is("[") && p.peek(1).key == "<" {
		of = p.dataType()
	} else {
		p.choose("ARRAY", "STRUCT")
	}
	if isStruct {
		fields := bracketed(p, p.item)
		return &Struct{Span: p.since(start), Type: of, Fields: fields}
	}
	p.expect("[")
	elements := listUntil(p, "]", p.expr)
	return &Array{p.since(start), of, elements}
}

func (p *parser) caseExpr(start int) Expr {
	n := &Case{}
	if !p.is("WHEN") {
		n.Operand = p.expr()
	}
	for more := true; more; more = p.is("WHEN") {
		whenStart := p.start()
		p.expect("WHEN")
		condition := p.expr()
		p.expect("THEN")
		result := p.expr()
		n.Whens = append(n.Whens, &When{p.since(whenStart), condition, result})
	}
	n.Else = p.exprAfter("ELSE")
	p.expect("END")
	n.Span = p.since(start)
	return n
}

func (p *parser) cast() Expr {
	start, n := p.start(), &Cast{Safe: p.take().key != "CAST"}
	n.X = p.exprAfter("(")
	p.expect("AS")
	n.Type = p.dataType()
	n.Format, n.Zone = p.exprAfter("FORMAT"), p.exprAfter("AT", "TIME", "ZONE")
	p.expect(")")
	n.Span = p.since(start)
	return n
}

func (p *parser) extract(start int) Expr {
	part := p.expr()
	if !p.postgres() || !p.accept(",") {
		p.expect("FROM")
	}
	x, zone := p.expr(), p.exprAfter("AT", "TIME", "ZONE")
	p.expect(")")
	return &Extract{p.since(start), part, x, zone}
}

func (p *parser) interval(start int) Expr {
	units := []string{"YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND"}
	n := &Interval{}
	if p.postgres() {
		n.X, n.Unit = p.intervalAmount(), p.intervalUnit(units)
	} else {
		n.X, n.Unit = p.expr(), p.expectOne(units...)
	}
	if p.accept("TO") {
		n.ToUnit = p.expectOne(units...)
	}
	if n.Span = p.since(start); p.dialect.Has(HiveClauses) && p.peek(0).kind == NumberToken {
		p.enter()
		defer p.leave()
		rest := p.interval(p.start())
		return &Binary{p.since(start), "+", n, rest}
	}
	return n
}

func (p *parser) pathOrCall() Expr {
	start, key, short := p.start(), p.key(), p.paths.put(shortPath{})
	clock := key == "CURRENT_DATE" || key == "CURRENT_TIME" || key == "CURRENT_TIMESTAMP" || key == "CURRENT_DATETIME" && !p.postgres()
	path := &short.Path
	path.Parts = append(short.parts[:0], p.readName(&short.first))
	for p.key() == "." && p.peek(1).key != "*" {
		p.take()
		path.Parts = append(path.Parts, p.anyName())
	}
	path.Span, path.Parts = p.since(start), slices.Clip(path.Parts)
	switch {
	case p.key() == "(":
		return p.call(path)
	case clock && len(path.Parts) == 1:
		return &Call{Span: path.Span, Name: path}
	}
	return path
}

func (p *parser) call(name *Path) Expr {
	p.expect("(")
	n := &Call{Name: name, Distinct: p.choose("DISTINCT", "ALL") == "DISTINCT"}
	if !p.is(")") && (!p.postgres() || !p.keywordArguments(n, strings.ToUpper(name.Last().Text))) {
		n.Args = list(p, p.argument)
	}
	if p.key() != ")" {
		p.aggregateClauses(n)
	}
	p.expect(")")
	if p.postgres() && n.Nulls == "" && p.is("IGNORE", "RESPECT") && p.peek(1).key == "NULLS" {
		n.Nulls = p.take().key
		p.take()
	}
	if p.accept("WITHIN", "GROUP", "(") {
		n.WithinGroup = p.orderBy()
		p.expect(")")
	}
	if p.postgres() && p.accept("FILTER", "(", "WHERE") {
		n.Filter = p.expr()
		p.expect(")")
	}
	if p.accept("OVER") {
		n.Over = p.window()
	}
	n.Span = p.since(name.Start)
	return n
}

func (p *parser) aggregateClauses(n *Call) {
	if n.Nulls = p.choose("IGNORE", "RESPECT"); n.Nulls != "" {
		p.expect("NULLS")
	}
	if start := p.start(); p.accept("HAVING") {
		op, x := p.expectOne("MAX", "MIN"), p.expr()
		n.Having = &Unary{p.since(start), op, x}
	}
	n.OrderBy, n.Limit = p.orderBy(), p.exprAfter("LIMIT")
}

func (p *parser) argument() Expr {
	if p.peek(1).key == "=>" {
		return p.namedValue("=>")
	}
	return p.exprOrStar()
}

func (p *parser) window() *Window {
	start, n := p.start(), &Window{}
	if !p.accept("(") {
		n.Base = p.name()
		n.Span = n.Base.Span
		return n
	}
	if p.atName() && !p.is("PARTITION", "ROWS", "RANGE", "GROUPS") {
		n.Base = p.name()
	}
	if p.accept("PARTITION", "BY") {
		n.PartitionBy = list(p, p.expr)
	}
	n.OrderBy = p.orderBy()
	if n.Unit = p.choose("ROWS", "RANGE", "GROUPS"); n.Unit != "" {
		between := p.accept("BETWEEN")
		if n.From = p.bound(); between {
			p.expect("AND")
			n.To = p.bound()
		}
	}
	p.expect(")")
	n.Span = p.since(start)
	return n
}

func (p *parser) bound() *Bound {
	start, n := p.start(), &Bound{Kind: "CURRENT"}
	if !p.accept("CURRENT", "ROW") {
		if !p.accept("UNBOUNDED") {
			n.Offset = p.expr()
		}
		n.Kind = p.expectOne("PRECEDING", "FOLLOWING")
	}
	n.Span = p.since(start)
	return n
}

func (p *parser) orderBy() []*Order {
	if !p.accept("ORDER", "BY") {
		return nil
	}
	return list(p, func() *Order {
		start := p.start()
		n := &Order{X: p.expr(), Descending: p.choose("ASC", "DESC") == "DESC"}
		if p.accept("NULLS") {
			n.Nulls = p.expectOne("FIRST", "LAST")
		}
		n.Span = p.since(start)
		return n
	})
}
