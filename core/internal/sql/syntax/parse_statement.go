package syntax

func (p *parser) statement() Statement {
	switch start := p.start(); {
	case p.is("SELECT", "WITH", "("), p.is("FROM") && p.dialect.Has(DuckSyntax), p.atPlaceholder():
		return p.query()
	case p.accept("DECLARE"):
		return p.declare(start)
	case p.accept("SET"):
		n := p.assignment()
		n.Start = start
		return n
	case p.accept("CREATE"):
		return p.create(start)
	case p.accept("MERGE"):
		return p.merge(start)
	case p.is("INSERT", "UPDATE", "DELETE"):
		return p.change(true)
	case p.accept("TRUNCATE"):
		p.accept("TABLE")
		target := p.tablePath()
		return &Truncate{p.since(start), target}
	case p.accept("DROP"):
		return p.drop(start)
	case p.accept("ALTER", "TABLE"):
		return p.alterTable(start)
	case p.is("BEGIN", "COMMIT", "ROLLBACK"):
		kind := p.take().key
		p.accept("TRANSACTION")
		return &Transaction{p.since(start), kind}
	}
	return p.fail()
}

func (p *parser) declare(start int) Statement {
	n := &Declare{Names: list(p, p.name)}
	if !p.is("DEFAULT") {
		n.Type = p.dataType()
	}
	n.Default = p.exprAfter("DEFAULT")
	n.Span = p.since(start)
	return n
}

func (p *parser) assignment() *Assignment {
	start, target := p.start(), p.prefix()
	p.expect("=")
	value := p.expr()
	return &Assignment{p.since(start), target, value}
}

func (p *parser) target() *Source {
	start, n := p.start(), &Source{Of: p.tablePath(), Alias: p.alias()}
	n.Span = p.since(start)
	return n
}

func (p *parser) merge(start int) *Merge {
	p.accept("INTO")
	n := &Merge{Target: p.target()}
	p.expect("USING")
	n.Source = p.source()
	p.expect("ON")
	n.On = p.tolerant(p.expr, func() bool { return p.is("WHEN", ";") })
	for more := true; more; more = p.is("WHEN") {
		n.Clauses = append(n.Clauses, p.mergeClause())
	}
	n.Span = p.since(start)
	return n
}

func (p *parser) mergeClause() *MergeClause {
	start := p.start()
	p.expect("WHEN")
	n := &MergeClause{Matched: !p.accept("NOT")}
	p.expect("MATCHED")
	n.BySource = p.accept("BY") && p.expectOne("SOURCE", "TARGET") == "SOURCE"
	n.Condition = p.exprAfter("AND")
	p.expect("THEN")
	n.Action = p.change(false)
	n.Span = p.cover(start, n)
	return n
}

// change reads an INSERT, UPDATE or DELETE, which inside a MERGE has no target.
func (p *parser) change(hasTarget bool) Statement {
	start := p.start()
	switch p.expectOne("INSERT", "UPDATE", "DELETE") {
	case "INSERT":
		return p.insert(start, hasTarget)
	case "UPDATE":
		return p.update(start, hasTarget)
	}
	n := &Delete{}
	if hasTarget {
		p.accept("FROM")
		if n.Target = p.target(); p.accept("USING") {
			n.Using = p.from()
		}
		n.Where = p.condition("WHERE")
	}
	n.Span = p.cover(start, n)
	return n
}

func (p *parser) insert(start int, hasTarget bool) Statement {
	n := &Insert{}
	if hasTarget {
		p.accept("INTO")
		n.Target = p.tablePath()
	}
	if p.is("(") && !p.atBracketedQuery() {
		n.Columns = p.names()
	}
	if hasTarget {
		n.Query = p.query()
	} else if n.Row, n.ByName = p.accept("ROW"), p.postgres() && p.accept("*"); !n.Row && !n.ByName {
		values := p.queryTerm()
		n.Query = &Query{Span: values.Range(), Body: values}
	}
	n.Span = p.cover(start, n)
	return n
}

func (p *parser) update(start int, hasTarget bool) Statement {
	n := &Update{}
	if hasTarget {
		n.Target = p.target()
	}
	p.expect("SET")
	if n.ByName = !hasTarget && p.postgres() && p.accept("*"); !n.ByName {
		n.Set = list(p, p.assignment)
	}
	if hasTarget {
		if p.accept("FROM") {
			n.From = p.from()
		}
		n.Where = p.condition("WHERE")
	}
	n.Span = p.cover(start, n)
	return n
}
