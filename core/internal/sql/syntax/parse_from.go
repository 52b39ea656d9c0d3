package syntax

import "strings"

func (p *parser) atJoin() bool {
	return p.atJoinWord() || p.atLateralView() || p.is(",", "JOIN", "INNER", "CROSS", "NATURAL", "FULL", "LEFT", "RIGHT") && !p.setOperatorAt(0) &&
		(p.is(",", "JOIN") || p.peek(1).key != "(")
}

func (p *parser) atJoinEnd() bool { return p.atJoin() || p.atClause() || p.atInsertion() }

func (p *parser) fromItem() Table {
	return p.tolerant(p.source, func() bool { return p.is("ON", "USING") || p.atJoinEnd() })
}

func (p *parser) from() Table {
	p.enter()
	defer p.leave()
	start, left := p.start(), p.fromItem()
	for p.atJoin() || p.atInsertion() {
		if p.atInsertion() {
			right := p.insertedTables()
			left = &Join{Span: p.since(start), Kind: ",", Left: left, Right: right}
			continue
		}
		if p.atLateralView() {
			right := p.tolerant(p.lateralView, p.atJoinEnd)
			left = &Join{Span: p.since(start), Kind: "CROSS", Left: left, Right: right}
			continue
		}
		p.choose("ASOF", "POSITIONAL")
		n := &Join{Left: left, Natural: p.accept("NATURAL"), Kind: p.choose(",", "INNER", "CROSS", "FULL", "LEFT", "RIGHT")}
		if n.Kind != "," {
			if p.accept("OUTER"); p.atJoinWord() {
				n.Kind = p.take().key
			}
			p.expect("JOIN")
		}
		if n.Kind == "" {
			n.Kind = "INNER"
		}
		if n.Right = p.fromItem(); p.accept("ON") {
			n.On = p.tolerant(p.expr, p.atJoinEnd)
		} else if p.accept("USING") {
			n.Using = bracketed(p, p.usingName)
		}
		n.Span, left = p.cover(start, n), n
	}
	return left
}

// usingName drops a qualifier, which Snowflake allows and ignores.
func (p *parser) usingName() *Name {
	name := p.name()
	if p.dialect.Has(FlattenFunction) && p.accept(".") {
		return p.anyName()
	}
	return name
}

func (p *parser) source() Table {
	start, n := p.start(), &Source{Lateral: p.accept("LATERAL")}
	switch {
	case p.atBracketedQuery():
		n.Of = p.bracketedQuery()
	case p.postgres() && p.is("VALUES") && p.peek(1).key == "(":
		p.take()
		rows := p.valueRows(start)
		n.Of = &Query{Span: rows.Span, Body: rows}
	case p.accept("("):
		n.Of = p.from()
		p.expect(")")
	case p.is("UNNEST"):
		n.Of = p.unnestedTable()
	default:
		path := p.tablePath()
		if n.Of = path; p.is("(") {
			n.Of = p.call(path)
		}
	}
	n.WithOrdinality = p.postgres() && p.accept("WITH", "ORDINALITY")
	for p.sourceSuffixes(start, n); p.atPivot(); p.sourceSuffixes(start, n) {
		if p.take().key == "PIVOT" {
			n = &Source{Of: p.pivot(n)}
		} else {
			n = &Source{Of: p.unpivot(n)}
		}
	}
	return n
}

func (p *parser) atPivot() bool {
	next := p.peek(1).key
	return p.is("PIVOT", "UNPIVOT") && (next == "(" || next == "INCLUDE" || next == "EXCLUDE")
}

func (p *parser) sourceSuffixes(start int, n *Source) {
	if !p.atPivot() {
		n.Alias = p.alias()
	}
	if n.Alias != nil && p.postgres() && p.is("(") {
		n.Columns = p.names()
	}
	if n.WithOffset = p.accept("WITH", "OFFSET"); n.WithOffset {
		n.OffsetAlias = p.alias()
	}
	n.AsOf = p.exprAfter("FOR", "SYSTEM_TIME", "AS", "OF")
	if sampleStart := p.start(); p.accept("TABLESAMPLE") {
		method := p.name()
		p.expect("(")
		size, unit := p.expr(), p.choose("PERCENT", "ROWS")
		p.expect(")")
		n.Sample = &Sample{p.since(sampleStart), method, size, unit}
	}
	n.Span = p.since(start)
}

func (p *parser) unnest() *Unnest {
	start := p.start()
	p.expect("UNNEST", "(")
	array := p.expr()
	p.expect(")")
	return &Unnest{p.since(start), array}
}

// tablePath splits `a.b.c` into its parts, which share the span of the quoted name.
func (p *parser) tablePath() *Path {
	start, n := p.start(), &Path{}
	for more := true; more; more = p.accept(".") {
		name := p.tableName()
		if !name.Quoted && !p.postgres() {
			p.extendTableName(name)
		}
		if p.postgres() || !name.Quoted && hasPlaceholder(name.Text) {
			n.Parts = append(n.Parts, name)
			continue
		}
		for part := range strings.SplitSeq(name.Text, ".") {
			n.Parts = append(n.Parts, &Name{name.Span, part, name.Quoted})
		}
	}
	n.Span = p.since(start)
	return n
}

// extendTableName takes in the rest of my-project-1 or events_*.
func (p *parser) extendTableName(name *Name) {
	for t := p.peek(0); int(t.start) == name.End && (p.is("-", "*") || t.kind == NameToken || t.kind == NumberToken || p.atPlaceholder()); t = p.peek(0) {
		name.End = int(p.take().end)
		name.Text = p.text[name.Start:name.End]
	}
}

func (p *parser) pivot(input *Source) Node {
	p.expect("(")
	n := &Pivot{Input: input, Aggregates: list(p, p.item)}
	p.expect("FOR")
	n.For = p.operation(powerCompare + 1)
	p.expect("IN")
	n.In = bracketed(p, p.item)
	p.expect(")")
	n.Span = p.since(input.Start)
	return n
}

func (p *parser) unpivot(input *Source) Node {
	n := &Unpivot{Input: input, IncludeNulls: p.accept("INCLUDE", "NULLS")}
	p.accept("EXCLUDE", "NULLS")
	p.expect("(")
	n.Values = oneOrBracketed(p, p.name)
	p.expect("FOR")
	n.For = p.name()
	p.expect("IN")
	n.In = bracketed(p, func() *UnpivotGroup {
		start, group := p.start(), &UnpivotGroup{Columns: oneOrBracketed(p, p.name)}
		if p.accept("AS") || !p.is(",", ")") {
			group.Label = p.expr()
		}
		group.Span = p.since(start)
		return group
	})
	p.expect(")")
	n.Span = p.since(input.Start)
	return n
}
