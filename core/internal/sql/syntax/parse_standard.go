package syntax

// These rules read the standard's forms that GoogleSQL lacks.

// keywordArguments reads those of TRIM(BOTH a FROM b), POSITION(a IN b) and SUBSTRING(a FROM b FOR c), if the call has such.
func (p *parser) keywordArguments(n *Call, name string) bool {
	switch {
	case name == "TRIM" && (p.is("BOTH", "LEADING", "TRAILING") && p.peek(1).key != ")" && p.peek(1).key != "," || p.argumentsHave("FROM")):
		if n.Form = p.choose("BOTH", "LEADING", "TRAILING"); n.Form == "" {
			n.Form = "BOTH"
		}
		if !p.is("FROM") {
			n.Args = append(n.Args, p.expr())
		}
		if p.accept("FROM") {
			n.Args = append(n.Args, p.expr())
		}
	case name == "POSITION" && p.argumentsHave("IN"):
		n.Form, n.Args = "IN", []Expr{p.operation(powerCompare + 1)}
		p.expect("IN")
		n.Args = append(n.Args, p.expr())
	case (name == "SUBSTRING" || name == "SUBSTR") && p.argumentsHave("FROM"):
		n.Args = []Expr{p.expr()}
		p.expect("FROM")
		if n.Args = append(n.Args, p.expr()); p.accept("FOR") {
			n.Args = append(n.Args, p.expr())
		}
	default:
		return false
	}
	return true
}

// argumentsHave reports whether a word stands in the first argument, outside brackets.
func (p *parser) argumentsHave(word string) bool {
	first := p.at
	p.pass(func() bool { return p.atClose() || p.is(",", word) })
	found := p.is(word)
	p.at = first
	return found
}

// rowLimits reads LIMIT, OFFSET and FETCH, in any order.
func (p *parser) rowLimits(n *Query) {
	for limited := n.Limit != nil; p.problem == nil; {
		switch {
		case n.Offset == nil && p.accept("OFFSET"):
			n.Offset = p.expr()
			p.choose("ROW", "ROWS")
			continue
		case limited:
			return
		case p.accept("LIMIT", "ALL"):
		case p.accept("LIMIT"):
			n.Limit = p.expr()
		case p.is("FETCH") && p.peek(2).kind == NumberToken && p.peek(4).key == "ONLY":
			p.at += 2
			n.Limit = p.number()
			p.at += 2
		default:
			return
		}
		limited = true
	}
}

// topSelect reads SELECT TOP n as a query with a limit, and any other SELECT as it is.
func (p *parser) topSelect(start int) Node {
	n := &Select{}
	p.selectBody(start, n)
	if n.top == nil {
		return n
	}
	return &Query{Span: n.Span, Body: n, Limit: n.top}
}

func (p *parser) valueRows(start int) *Values {
	rows := list(p, p.valueRow)
	return &Values{p.since(start), rows}
}

// valueRow may lack its brackets where it is one value.
func (p *parser) valueRow() *Struct {
	if p.is("(") || !p.postgres() {
		return p.tuple()
	}
	x := p.expr()
	return &Struct{Span: x.Range(), Fields: []*Item{{Span: x.Range(), X: x}}, Tuple: true}
}
