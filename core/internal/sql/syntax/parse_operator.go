package syntax

// Binding powers, loosest first.
const (
	powerOr = iota + 1
	powerAnd
	powerNot
	powerCompare
	powerBitOr
	powerBitXor
	powerBitAnd
	powerShift
	powerAdd
	powerMultiply
	powerUnary
)

func (p *parser) expr() Expr { return p.operation(powerOr) }

// exprAfter reads an expression that a sequence of keys introduces, and otherwise returns nil.
func (p *parser) exprAfter(sequence ...string) Expr {
	if p.accept(sequence...) {
		return p.expr()
	}
	return nil
}

func (p *parser) operation(least int) Expr {
	p.enter()
	start, left := p.start(), p.prefix()
	for power := p.power(); power >= least; power = p.power() {
		switch op := p.take().key; {
		case op == "AND" || op == "OR" || op == "||":
			operands := []Expr{left, p.operation(power + 1)}
			for p.accept(op) {
				operands = append(operands, p.operation(power+1))
			}
			left = &Chain{p.since(start), op, operands}
		case power == powerCompare:
			left = p.comparison(start, left, op)
		default:
			switch op {
			case ">":
				op += p.take().key
			case "AT":
				p.expect("TIME", "ZONE")
				op = "AT TIME ZONE"
			}
			right := p.operation(power + 1)
			left = p.binaries.put(Binary{p.since(start), op, left, right})
		}
	}
	p.leave()
	return left
}

// power is that of the infix operator that comes next, or 0.
func (p *parser) power() int {
	key := p.key()
	if p.postgres() {
		switch key {
		case "||", "|", "&", "#", "->", "->>", "#>", "#>>", "@>", "<@", "~", "~*", "!~", "!~*", "&&", "?", "?|", "?&", "@@":
			return powerShift
		case "%":
			return powerMultiply
		case "ILIKE", "==", "<=>":
			return powerCompare
		case "RLIKE", "REGEXP", "DIV":
			return p.wordPower()
		case "^", "AT":
			return powerUnary
		}
	}
	switch key {
	case "OR":
		return powerOr
	case "AND":
		return powerAnd
	case ">":
		if next := p.peek(1); next.key == ">" && next.start == p.peek(0).end {
			return powerShift
		}
		return powerCompare
	case "=", "<", "<=", ">=", "<>", "!=", "LIKE", "IN", "BETWEEN", "IS", "NOT":
		if key == "NOT" && p.peek(1).key == "NULL" {
			return 0
		}
		return powerCompare
	case "|":
		return powerBitOr
	case "^":
		return powerBitXor
	case "&":
		return powerBitAnd
	case "<<":
		return powerShift
	case "+", "-":
		return powerAdd
	case "*", "/", "||":
		return powerMultiply
	case "COLLATE":
		return powerUnary
	}
	return 0
}

// wordPower is that of an operator which is not reserved, and so is an alias unless a value follows.
func (p *parser) wordPower() int {
	switch next := p.peek(1); {
	case next.kind == EndToken || next.key == "," || next.key == ")" || p.dialect.reserves(next.key) && next.key != "CAST":
		return 0
	case p.is("DIV"):
		return powerMultiply
	}
	return powerCompare
}

func (p *parser) comparison(start int, left Expr, op string) Expr {
	not := op == "NOT"
	if not {
		if !p.postgres() || !p.is("RLIKE", "REGEXP") {
			op = p.expectOne("LIKE", "ILIKE", "IN", "BETWEEN")
		} else {
			op = p.take().key
		}
	}
	switch {
	case op == "BETWEEN":
		low := p.operation(powerCompare + 1)
		p.expect("AND")
		high := p.operation(powerCompare + 1)
		return &Between{p.since(start), left, not, low, high}
	case op == "IN":
		return p.in(start, &In{X: left, Not: not, Op: op})
	case p.is("ANY", "SOME", "ALL"):
		return p.in(start, &In{X: left, Not: not, Op: op + " " + p.take().key})
	case op == "IS":
		if not = p.accept("NOT"); !p.accept("DISTINCT", "FROM") {
			what := p.expectOne("NULL", "TRUE", "FALSE", "UNKNOWN")
			return &Is{p.since(start), left, not, what}
		}
		if op = "IS DISTINCT FROM"; not {
			op = "IS NOT DISTINCT FROM"
		}
	case not:
		op = "NOT " + op
	}
	right := p.operation(powerCompare + 1)
	if p.postgres() && p.is("ESCAPE") && p.peek(1).kind == StringToken {
		p.take()
		escape := p.stringLiteral()
		right = &Binary{p.since(right.Range().Start), "ESCAPE", right, escape}
	}
	return p.binaries.put(Binary{p.since(start), op, left, right})
}

func (p *parser) in(start int, n *In) Expr {
	switch {
	case p.is("UNNEST"):
		n.Array = p.unnest().Array
	case p.atBracketedQuery():
		n.Query = p.bracketedQuery()
	default:
		p.expect("(")
		n.List = list(p, p.expr)
		p.expect(")")
	}
	n.Span = p.since(start)
	return n
}

func (p *parser) prefix() Expr {
	start := p.start()
	if op := p.key(); op == "NOT" || op == "-" || op == "+" || op == "~" {
		p.take()
		power := powerUnary + 1 // -2 ^ 2 is 4.
		if op == "NOT" {
			power = powerNot
		}
		x := p.operation(power)
		return &Unary{p.since(start), op, x}
	}
	for x := p.primary(); ; {
		switch key := p.key(); {
		case key != "." && key != "[" && key != ":" && key != "::":
			return x
		case p.accept(".", "*"):
			return p.star(start, x)
		case p.dialect.Has(FlattenFunction) && p.accept("."):
			x = p.colonPath(start, x)
		case p.accept("."):
			name := p.anyName()
			x = &Field{p.since(start), x, name}
		case p.accept("["):
			x = p.index(start, x)
		case p.dialect.Has(ColonPaths) && p.accept(":"):
			x = p.colonPath(start, x)
		case p.accept("::"):
			to := p.dataType()
			x = &Cast{Span: p.since(start), X: x, Type: to}
		default:
			return x
		}
	}
}

func (p *parser) index(start int, x Expr) Expr {
	n := &Index{X: x}
	if p.peek(1).key == "(" {
		n.Mode = p.choose("OFFSET", "ORDINAL", "SAFE_OFFSET", "SAFE_ORDINAL")
	}
	n.Index = p.expr()
	if paren, ok := n.Index.(*Paren); ok {
		n.Index = paren.X
	}
	p.expect("]")
	n.Span = p.since(start)
	return n
}
