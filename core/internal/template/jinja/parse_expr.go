package jinja

import (
	"strings"

	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

// constant gives nil for any other name.
func constant(name string) Value {
	switch name {
	case "true", "True":
		return True
	case "false", "False":
		return False
	case "none", "None":
		return None
	}
	return nil
}

// enter counts one level of nesting within an expression. leave follows.
func (p *parser) enter() {
	p.nesting++
	if p.nesting > MaxDepth {
		panic(abort{tooDeep().At(p.tok.place)})
	}
	// A level here is many calls deep.
	relieveStack(4 * p.nesting)
}

func (p *parser) leave() { p.nesting-- }

// node makes an expression that runs from start to the last token read.
func (p *parser) node(kind exprKind, name string, start int, operands ...*expr) *expr {
	if len(p.spare) == 0 {
		// A node takes some ten bytes of text, and one allocation serves many.
		p.spare = make([]expr, min(2+(len(p.text)-start)/16, 32))
	}
	e := &p.spare[0]
	p.spare = p.spare[1:]
	e.kind, e.name, e.operands, e.place = kind, name, operands, p.span(start, max(start, p.end))
	e.constant = kind != exprName && kind != exprCall
	level := int32(1)
	if kind == exprLabelled {
		level = 0
	}
	for _, operand := range operands {
		if operand != nil {
			e.height, e.constant = max(e.height, operand.height+level), e.constant && operand.constant
		}
	}
	if e.height > MaxDepth {
		panic(abort{tooDeep().At(e.place)})
	}
	return e
}

// tuple reads one item, or several that commas separate, without brackets.
func (p *parser) tuple(item func() *expr) *expr {
	start := p.tok.place.Start
	first := item()
	if !p.at(",") {
		return first
	}
	items := []*expr{first}
	for p.accept(",") && p.tok.kind != lex.Close && !p.at(")") {
		items = append(items, item())
	}
	return p.node(exprTuple, "", start, items...)
}

func (p *parser) expression() *expr {
	start := p.tok.place.Start
	e := p.or()
	for p.accept("if") {
		condition := p.or()
		var otherwise *expr
		if p.accept("else") {
			p.enter()
			otherwise = p.expression()
			p.leave()
		}
		e = p.node(exprCondition, "", start, condition, e, otherwise)
	}
	return e
}

// The ranks of the operators, from the loosest.
const (
	rankOr = iota + 1
	rankAnd
	rankNot
	rankComparison
	rankSum
	rankConcat
	rankTerm
	rankPower
)

// rank is that of the operator at hand, or 0.
func (p *parser) rank() int {
	if p.tok.kind != lex.Name && p.tok.kind != lex.Operator || p.strayCloser() != "" {
		return 0
	}
	switch p.tok.text {
	case "or":
		return rankOr
	case "and":
		return rankAnd
	case "not":
		if p.peek() == "in" {
			return rankComparison
		}
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return rankComparison
	case "+", "-":
		return rankSum
	case "~":
		return rankConcat
	case "*", "/", "//", "%":
		return rankTerm
	case "**":
		return rankPower
	}
	return 0
}

func (p *parser) or() *expr { return p.operation(rankOr) }

// operation reads the operators of a rank and those that bind tighter. In Jinja all group from the left, even **.
func (p *parser) operation(loosest int) (e *expr) {
	start := p.tok.place.Start
	if loosest <= rankNot && p.at("not") {
		e = p.prefixed(exprNot, func() *expr { return p.operation(rankNot) })
	} else {
		e = p.filtered()
	}
	for rank := p.rank(); rank >= loosest; rank = p.rank() {
		switch rank {
		case rankComparison:
			e = p.comparison(start, e)
		case rankConcat:
			operands := append(make([]*expr, 0, 4), e)
			for p.accept("~") {
				operands = append(operands, p.operation(rankTerm))
			}
			e = p.node(exprConcat, "", start, operands...)
		case rankOr, rankAnd:
			e = p.node(exprLogic, p.advance().text, start, e, p.operation(rank+1))
		default:
			e = p.node(exprBinary, p.advance().text, start, e, p.operation(rank+1))
		}
	}
	return e
}

func (p *parser) prefixed(kind exprKind, operand func() *expr) *expr {
	p.enter()
	op := p.advance()
	e := p.node(kind, op.text, op.place.Start, operand())
	p.leave()
	return e
}

func (p *parser) comparison(start int, first *expr) *expr {
	operands := append(make([]*expr, 0, 2), first)
	for p.rank() == rankComparison {
		op := p.advance().text
		if op == "not" {
			p.advance()
			op = "not in"
		}
		operands = append(operands, p.node(exprLabelled, op, start, p.operation(rankSum)))
	}
	return p.node(exprCompare, "", start, operands...)
}

func (p *parser) filtered() *expr {
	start := p.tok.place.Start
	e := p.unary()
	for {
		switch {
		case p.accept("|"):
			e = p.filter(e)
		case p.accept("is"):
			e = p.test(e)
		case p.at("("):
			e = p.node(exprCall, "", start, p.arguments(e)...)
		default:
			return e
		}
	}
}

func (p *parser) unary() *expr {
	if p.at("-", "+") {
		return p.prefixed(exprUnary, p.unary)
	}
	return p.postfixed()
}

func (p *parser) postfixed() *expr {
	start := p.tok.place.Start
	e := p.primary()
	for {
		switch {
		case p.at("("):
			e = p.node(exprCall, "", start, p.arguments(e)...)
		case p.at("["):
			e = p.node(exprItem, "", start, e, p.subscript())
		case !p.accept("."):
			return e
		case isInteger(p.tok.value):
			e = p.node(exprItem, "", start, e, p.literal())
		default:
			e = p.node(exprAttr, p.name().text, start, e)
		}
	}
}

func (p *parser) subscript() *expr {
	start := p.tok.place.Start
	var keys []*expr
	p.separated("]", func() {
		key := p.sliceOrKey()
		if p.at(",") && p.peek() == "]" || key.kind == exprSlice && (len(keys) > 0 || p.at(",")) {
			panic(p.syntaxError(key.place, messages.New("jinja.expected", "wanted", "]", "found", ",")))
		}
		keys = append(keys, key)
	})
	if len(keys) == 1 {
		return keys[0]
	}
	return p.node(exprTuple, "", start, keys...)
}

func (p *parser) sliceOrKey() *expr {
	start, parts := p.tok.place.Start, make([]*expr, 3)
	if !p.at(":") {
		parts[0] = p.expression()
		if !p.at(":") {
			return parts[0]
		}
	}
	for i := 1; i < len(parts) && p.accept(":"); i++ {
		if !p.at(":", "]", ",") {
			parts[i] = p.expression()
		}
	}
	return p.node(exprSlice, "", start, parts...)
}

func (p *parser) primary() *expr {
	start := p.tok.place.Start
	var items []*expr
	switch {
	case p.tok.value != nil || p.tok.kind == lex.Name && constant(p.tok.text) != nil:
		return p.literal()
	case p.tok.kind == lex.Name:
		p.mention(p.tok.text, true)
		return p.node(exprName, p.advance().text, start)
	case p.at("("):
		return p.parenthesized(p.expression)
	case p.at("["):
		p.separated("]", func() { items = append(items, p.expression()) })
		return p.node(exprList, "", start, items...)
	case p.at("{") && !p.atNestedTag():
		p.separated("}", func() {
			items = append(items, p.expression())
			p.expect(":")
			items = append(items, p.expression())
		})
		return p.node(exprDict, "", start, items...)
	}
	panic(p.unexpected(messages.New("jinja.expected_value", "found", p.found())))
}

func (p *parser) parenthesized(item func() *expr) *expr {
	p.enter()
	defer p.leave()
	opener := p.advance()
	if p.accept(")") {
		return p.node(exprTuple, "", opener.place.Start)
	}
	e := p.tuple(item)
	if !p.accept(")") {
		panic(p.unfinishedBracket(opener, ")"))
	}
	return e
}

// separated reads from an opening bracket to closer, allowing a last comma.
func (p *parser) separated(closer string, item func()) {
	p.enter()
	opener := p.advance()
	for !p.accept(closer) {
		if p.strayCloser() != "" {
			panic(p.unfinishedBracket(opener, closer))
		}
		item()
		if !p.accept(",") && !p.at(closer) {
			panic(p.unfinishedBracket(opener, closer))
		}
	}
	p.leave()
}

// literal reads a constant, a number, or strings that stand side by side.
func (p *parser) literal() *expr {
	tok := p.advance()
	value := orElse(tok.value, constant(tok.text))
	if first, ok := asString(value); ok && isString(p.tok.value) {
		parts := []string{first}
		for isString(p.tok.value) {
			part, _ := asString(p.advance().value)
			parts = append(parts, part)
		}
		value = String(strings.Join(parts, ""))
	}
	e := p.node(exprLiteral, "", tok.place.Start)
	e.value = value
	return e
}
