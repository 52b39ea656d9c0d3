package syntax

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

// These rules read what only some dialects have.

// tableName keeps the case that a table is written in where folding it would only make messages harder to read.
func (p *parser) tableName() *Name {
	t, name := p.peek(0), p.name()
	if t.kind == NameToken && p.dialect.Has(FoldsToUpper) {
		name.Text = p.raw(t)
	}
	return name
}

func (p *parser) top(n *Select) {
	if p.dialect.Has(TopClause) && p.is("TOP") && p.peek(1).kind == NumberToken {
		p.take()
		n.top = p.number()
	}
}

func (p *parser) fromFirst(start int) Node {
	n := &Select{From: p.tolerant(p.from, p.atClause)}
	if p.accept("SELECT") {
		return p.selectBody(start, n)
	}
	unwritten := Span{start, start}
	n.Items = []*Item{{Span: unwritten, X: &Star{Span: unwritten}}}
	if p.pasted() {
		return p.pastedClauses(start, n)
	}
	return p.selectClauses(start, n)
}

func (p *parser) prefixAlias() *Name {
	if !p.dialect.Has(DuckSyntax) || !p.atName() || p.peek(1).key != ":" {
		return nil
	}
	name := p.name()
	p.take()
	return name
}

// expandsColumns reports whether the item from token first to here is repeated for each column of a COLUMNS(…).
func (p *parser) expandsColumns(first int) bool {
	for i := first; p.dialect.Has(DuckSyntax) && i < p.at; i++ {
		if p.tokens[i].key == "COLUMNS" && p.tokens[i+1].key == "(" {
			return true
		}
	}
	return false
}

// atBraces tells a literal from Jinja that was left in the text, and from {*}.
func (p *parser) atBraces() bool {
	return p.is("{") && p.peek(0).partner > 0 && (p.peek(1).key == "}" || p.peek(2).key == ":")
}

// braces passes a literal, which is one value whatever it holds.
func (p *parser) braces() Expr {
	start := p.start()
	if p.dialect.Has(FlattenFunction) && !p.pasted() {
		return p.objectLiteral(start)
	}
	p.at = int(p.peek(0).partner) + 1
	return &Unknown{Span: p.since(start), Problem: p.since(start), Reason: messages.New("sql.unexpected", "text", "{")}
}

// objectLiteral reads {'a': 1} as the call that it stands for.
func (p *parser) objectLiteral(start int) Expr {
	p.expect("{")
	name := &Name{Span: p.since(start), Text: "OBJECT_CONSTRUCT"}
	n := &Call{Name: &Path{Span: name.Span, Parts: []*Name{name}}}
	for more := !p.is("}"); more; more = p.accept(",") {
		key := p.primary()
		p.expect(":")
		n.Args = append(n.Args, key, p.expr())
	}
	p.expect("}")
	n.Span = p.since(start)
	return n
}

// colonPath reads a.b of v:a.b as one key, since its last part does not name the column.
func (p *parser) colonPath(start int, of Expr) Expr {
	first := p.start()
	for more := true; more; more = p.accept(".") || p.accept(":") {
		if !p.is("[") {
			p.anyName()
		}
		for p.is("[") && p.peek(0).partner > 0 && (p.start() == first || p.peek(1).kind == NumberToken || p.peek(1).kind == StringToken) {
			p.at = int(p.peek(0).partner) + 1
		}
	}
	path := p.since(first)
	return &Index{Span: p.since(start), X: of, Mode: "PATH", Index: &Literal{path, StringLiteral, p.text[path.Start:path.End]}}
}

func (p *parser) intervalAmount() Expr {
	p.enter()
	defer p.leave()
	if p.is("-") {
		return p.prefix()
	}
	return p.primary()
}

func (p *parser) intervalUnit(units []string) string {
	if unit := strings.TrimSuffix(p.key(), "S"); p.dialect.Has(PluralUnits) && slices.Contains(units, unit) {
		p.take()
		return unit
	}
	return p.choose(units...)
}

// atJoinWord reports a word that says what kind of join follows, and that would otherwise pass for an alias.
func (p *parser) atJoinWord() bool {
	next := p.peek(1).key
	return p.dialect.Has(FilteringJoins) && p.is("SEMI", "ANTI") && next == "JOIN" ||
		p.dialect.Has(DuckSyntax) && p.is("ASOF", "POSITIONAL") && (next == "JOIN" || next == "LEFT")
}

func (p *parser) atHiveOrdering() bool {
	return p.dialect.Has(HiveClauses) && p.is("CLUSTER", "DISTRIBUTE", "SORT") && p.peek(1).key == "BY"
}

// atKeywordColumn reports a TO, a FROM, an ORDER or a GROUP that can only be a column, as Spark allows.
func (p *parser) atKeywordColumn() bool {
	if !p.dialect.Has(HiveClauses) || p.at == 0 || !p.is("TO", "FROM", "ORDER", "GROUP") {
		return false
	}
	before, after := p.tokens[p.at-1].key, p.peek(1).key
	if p.is("FROM") && (before == "," || before == "(") {
		return slices.Contains([]string{",", "AS", ")", "=", "<>", "!=", "IN", "IS", "NOT", "FROM"}, after)
	}
	return after != "BY" && slices.Contains([]string{",", "(", "=", "<>", "!=", "SELECT", "WHERE", "AND", "OR", "ON", "BY", "WHEN", "THEN", "ELSE"}, before)
}

func (p *parser) atLateralView() bool {
	return p.dialect.Has(HiveClauses) && p.is("LATERAL") && p.peek(1).key == "VIEW"
}

func (p *parser) lateralView() Table {
	start := p.start()
	p.expect("LATERAL", "VIEW")
	n := &Source{Lateral: true, Outer: p.accept("OUTER"), Of: p.call(p.tablePath())}
	if p.atName() {
		n.Alias = p.name()
	}
	if p.accept("AS") || p.atName() {
		n.Columns = list(p, p.name)
	}
	n.Span = p.since(start)
	return n
}

// unnestedTable reads UNNEST in FROM. With several arrays or an ordinal it is a function like any other.
func (p *parser) unnestedTable() Node {
	if !p.dialect.Has(WholeAliasLists) {
		return p.unnest()
	}
	return p.call(p.tablePath())
}
