package syntax

func (p *parser) objectKind() string {
	if p.accept("MATERIALIZED", "VIEW") {
		return "MATERIALIZED VIEW"
	}
	return p.expectOne("TABLE", "VIEW", "FUNCTION")
}

func (p *parser) create(start int) Statement {
	n := &CreateTable{
		OrReplace: p.accept("OR", "REPLACE"), Temporary: p.choose("TEMP", "TEMPORARY") != "", Kind: p.objectKind(),
		IfNotExists: p.accept("IF", "NOT", "EXISTS"), Name: p.tablePath(),
	}
	if n.Kind == "FUNCTION" {
		return p.function(start, &CreateFunction{OrReplace: n.OrReplace, Temporary: n.Temporary, IfNotExists: n.IfNotExists, Name: n.Name})
	}
	if p.is("(") {
		for _, element := range bracketed(p, p.tableElement) {
			switch element := element.(type) {
			case *Constraint:
				n.Constraints = append(n.Constraints, element)
			case *ColumnDef:
				n.Columns = append(n.Columns, element)
			}
		}
	}
	if n.PartitionBy = p.exprAfter("PARTITION", "BY"); p.accept("CLUSTER", "BY") {
		n.ClusterBy = list(p, p.expr)
	}
	if n.Options = p.options(); p.accept("AS") {
		n.Query = p.query()
	}
	n.Span = p.cover(start, n)
	return n
}

func (p *parser) tableElement() Node {
	if !p.is("CONSTRAINT") && p.peek(1).key != "KEY" {
		return p.columnDef()
	}
	start, n := p.start(), &Constraint{}
	if p.accept("CONSTRAINT") {
		n.Name = p.name()
	}
	n.Kind = p.expectOne("PRIMARY", "FOREIGN")
	p.expect("KEY")
	n.Columns = p.names()
	return p.finishConstraint(start, n)
}

func (p *parser) finishConstraint(start int, n *Constraint) *Constraint {
	if p.accept("REFERENCES") {
		if n.Table = p.tablePath(); !p.postgres() || p.is("(") {
			n.TableColumns = p.names()
		}
	}
	p.accept("NOT", "ENFORCED")
	n.Span = p.since(start)
	return n
}

func (p *parser) columnDef() *ColumnDef {
	n := &ColumnDef{Name: p.name()}
	if !p.is(",", ")", "OPTIONS") {
		n.Type = p.dataType()
	}
	for {
		switch {
		case p.accept("NOT", "NULL"):
			n.NotNull = true
		case p.accept("PRIMARY", "KEY"):
			p.accept("NOT", "ENFORCED")
		case p.is("REFERENCES"):
			n.References = p.finishConstraint(p.start(), &Constraint{Kind: "FOREIGN"})
		case p.accept("DEFAULT"):
			n.Default = p.expr()
		default:
			n.Options = p.options()
			n.Span = p.since(n.Name.Start)
			return n
		}
	}
}

func (p *parser) function(start int, n *CreateFunction) Statement {
	if n.Parameters = bracketed(p, p.columnDef); p.accept("RETURNS") {
		n.Returns = p.dataType()
	}
	if p.accept("LANGUAGE") {
		n.Language = p.name()
	}
	n.Options = p.options()
	p.expect("AS")
	n.Body = p.expr()
	n.Options = append(n.Options, p.options()...)
	n.Span = p.since(start)
	return n
}

func (p *parser) drop(start int) Statement {
	n := &Drop{Kind: p.objectKind(), IfExists: p.accept("IF", "EXISTS"), Name: p.tablePath(), Cascade: p.accept("CASCADE")}
	n.Span = p.since(start)
	return n
}

func (p *parser) alterTable(start int) Statement {
	n := &AlterTable{IfExists: p.accept("IF", "EXISTS"), Name: p.tablePath()}
	if p.accept("RENAME") {
		if p.accept("COLUMN") {
			n.RenameColumn = p.anyName()
		}
		p.expect("TO")
		n.RenameTo = p.anyName()
	} else {
		n.Actions, n.Cascade = list(p, p.alterAction), p.accept("CASCADE")
	}
	n.Span = p.since(start)
	return n
}

func (p *parser) alterAction() *AlterAction {
	start, n := p.start(), &AlterAction{Kind: p.expectOne("ADD", "DROP", "SET")}
	if n.Kind == "SET" {
		n.Options = p.options()
	} else {
		p.expect("COLUMN")
		n.Conditional = p.accept("IF", "EXISTS") || p.accept("IF", "NOT", "EXISTS")
	}
	switch n.Kind {
	case "ADD":
		n.Column = p.columnDef()
	case "DROP":
		name := p.name()
		n.Column = &ColumnDef{Span: name.Span, Name: name}
	}
	n.Span = p.since(start)
	return n
}
