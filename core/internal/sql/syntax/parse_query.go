package syntax

// atBracketedQuery tells ((select 1) union …) from ((select 1) + 1) by what follows each inner bracket.
func (p *parser) atBracketedQuery() bool {
	if !p.is("(") {
		return false
	}
	i := 1
	for ; p.peek(i).key == "(" && i <= maxDepth; i++ {
		after := max(int(p.peek(i).partner)+1-p.at, 0)
		if key := p.peek(after).key; key != ")" && key != "ORDER" && key != "LIMIT" && !p.setOperatorAt(after) {
			return false
		}
	}
	key := p.peek(i).key
	return key == "SELECT" || key == "FROM" || key == "WITH" && p.peek(i+1).key != "(" || key == "VALUES" && p.postgres()
}

func (p *parser) bracketedQuery() *Query {
	p.expect("(")
	n := p.query()
	p.expect(")")
	return n
}

func (p *parser) query() *Query {
	p.enter()
	defer p.leave()
	start, n := p.start(), &Query{}
	if p.pasted() {
		p.pastedPrelude(n)
	} else if p.accept("WITH") {
		n.Recursive = p.accept("RECURSIVE")
		n.With = list(p, p.cte)
	}
	bracket := p.is("(")
	if n.Body = p.setOperations(); p.pasted() {
		p.pass(func() bool { return p.atClose() || p.is("|>", "SELECT") })
	}
	if inner, ok := n.Body.(*Query); ok && !bracket {
		if body, ok := inner.Body.(*Select); ok && body.top != nil {
			n.Body, n.Limit = body, body.top
		}
	}
	if n.OrderBy = p.orderBy(); p.postgres() {
		p.rowLimits(n)
	} else {
		n.Limit, n.Offset = p.exprAfter("LIMIT"), p.exprAfter("OFFSET")
	}
	if !p.atClose() {
		n.Rest = p.skip(p.atClose)
	}
	n.Span = p.cover(start, n)
	return n
}

// cover is since, widened to hold an empty Unknown that stands where the next token starts.
func (p *parser) cover(start int, n Node) Span {
	span := p.since(start)
	Inspect(n, func(part Node) bool {
		span.End = max(span.End, part.Range().End)
		return part == n
	})
	return span
}

func (p *parser) cte() *CTE {
	n, name, query := &CTE{}, p.name, p.bracketedQuery
	if p.pasted() {
		name, query = p.anyName, p.pastedCTEQuery
	}
	n.Name = name()
	if p.is("(") {
		n.Columns = p.names()
	}
	p.expect("AS")
	if (p.postgres() || p.pasted()) && !p.accept("MATERIALIZED") {
		p.accept("NOT", "MATERIALIZED")
	}
	n.Query = query()
	n.Span = p.since(n.Name.Start)
	return n
}

func (p *parser) setOperatorAt(i int) bool {
	if key := p.peek(i).key; key == "INNER" || key == "LEFT" || key == "FULL" {
		i++
	}
	if p.peek(i).key == "OUTER" {
		i++
	}
	key := p.peek(i).key
	if key == "EXCEPT" && p.peek(i+1).key == "(" {
		return p.postgres() && (!p.dialect.Has(StarExcept) || p.at+i == 0 || p.peek(i-1).key != "*")
	}
	return key == "UNION" || key == "INTERSECT" || key == "EXCEPT" || key == "MINUS" && p.dialect.Has(MinusOperator)
}

func (p *parser) setOperations() Node {
	start, left := p.start(), p.queryTerm()
	for p.setOperatorAt(0) {
		n := p.setOperator()
		if run, ok := left.(*SetOperation); ok && run.Op == n.Op && run.All == n.All && run.Bare == n.Bare && run.ByName == n.ByName &&
			run.Mode == n.Mode && run.On == nil && n.On == nil {
			n = run
		} else {
			n.Operands = []Node{left}
		}
		right := p.queryTerm()
		n.Operands = append(n.Operands, right)
		n.Span, left = Span{start, max(p.since(start).End, right.Range().End)}, n
	}
	return left
}

func (p *parser) setOperator() *SetOperation {
	n := &SetOperation{Mode: p.choose("INNER", "LEFT", "FULL")}
	if p.accept("OUTER") && n.Mode == "" {
		n.Mode = "FULL"
	}
	n.Op, n.Bare = p.take().key, !p.is("ALL", "DISTINCT")
	n.All = p.choose("ALL", "DISTINCT") == "ALL"
	if n.Op == "MINUS" {
		n.Op = "EXCEPT"
	}
	mode := "STRICT"
	if p.postgres() {
		mode = "FULL"
	}
	if p.accept("CORRESPONDING") {
		n.ByName, mode = true, "INNER"
	} else {
		n.ByName = p.accept("BY", "NAME") || p.accept("STRICT", "CORRESPONDING")
	}
	if n.ByName && n.Mode == "" {
		n.Mode = mode
	}
	if n.ByName && p.choose("ON", "BY") != "" {
		n.On = p.names()
	}
	return n
}

func (p *parser) queryTerm() Node {
	switch start := p.start(); {
	case p.is("("):
		return p.bracketedQuery()
	case p.accept("VALUES"):
		return p.valueRows(start)
	case p.accept("SELECT"):
		return p.topSelect(start)
	case p.dialect.Has(DuckSyntax) && p.accept("FROM"):
		return p.fromFirst(start)
	case p.atPlaceholder():
		query := p.placeholder()
		p.pass(func() bool { return p.atClose() || p.is("|>") || p.setOperatorAt(0) })
		return query
	case p.atClose():
		return p.fail()
	}
	return p.skip(p.atClose)
}

func (p *parser) atSelectEnd() bool {
	return p.atClose() || p.is("ORDER", "LIMIT", "FETCH", "|>") || p.is("OFFSET") && p.postgres() || p.setOperatorAt(0)
}

func (p *parser) atClause() bool {
	if p.atKeywordColumn() {
		return false
	}
	switch p.key() {
	case "FROM":
		return p.at == 0 || p.tokens[p.at-1].key != "DISTINCT"
	case "GROUP":
		return p.peek(1).key == "BY"
	}
	return p.is("WHERE", "HAVING", "QUALIFY", "WINDOW", "SELECT") || p.atHiveOrdering() || p.atSelectEnd()
}

func (p *parser) atItemEnd() bool { return p.is(",") || p.atClause() }

func (p *parser) condition(keyword string) Expr {
	if !p.accept(keyword) {
		return nil
	}
	return p.tolerant(p.expr, p.atClause)
}

func (p *parser) selectBody(start int, n *Select) Node {
	p.top(n)
	n.Distinct = p.choose("ALL", "DISTINCT") == "DISTINCT"
	p.top(n)
	if n.Distinct && p.accept("ON") {
		n.DistinctOn = bracketed(p, p.expr)
	}
	if p.accept("AS") {
		n.As = p.expectOne("STRUCT", "VALUE")
	}
	if p.pasted() {
		return p.pastedSelect(start, n)
	}
	for more := true; more; more = p.accept(",") && !p.atClause() {
		n.Items = append(n.Items, p.selectItem())
	}
	if n.TrailingComma = p.at > 0 && p.tokens[p.at-1].key == ","; p.accept("FROM") {
		n.From = p.from()
	}
	return p.selectClauses(start, n)
}

func (p *parser) selectClauses(start int, n *Select) Node {
	n.Where = p.condition("WHERE")
	if n.GroupByAll = p.accept("GROUP", "BY", "ALL"); !n.GroupByAll && p.accept("GROUP", "BY") {
		n.GroupBy = list(p, func() Expr { return p.tolerant(p.grouping, p.atItemEnd) })
	}
	n.Having, n.Qualify = p.condition("HAVING"), p.condition("QUALIFY")
	if p.accept("WINDOW") {
		n.Windows = list(p, p.namedWindow)
	}
	if n.Qualify == nil {
		n.Qualify = p.condition("QUALIFY")
	}
	if p.skipLayout(n); !p.atSelectEnd() {
		n.Unknown = append(n.Unknown, p.skip(p.atSelectEnd))
	}
	n.Span = p.cover(start, n)
	return n
}

func (p *parser) namedWindow() *NamedWindow {
	name := p.name()
	p.expect("AS")
	window := p.window()
	return &NamedWindow{p.since(name.Start), name, window}
}

func (p *parser) grouping() Expr {
	start, kind := p.start(), "GROUPING SETS"
	if !p.accept("GROUPING", "SETS") {
		if kind = p.choose("ROLLUP", "CUBE"); kind == "" {
			return p.expr()
		}
	}
	p.enter()
	defer p.leave()
	items := bracketed(p, p.grouping)
	return &Grouping{p.since(start), kind, items}
}
