package syntax

// The rules of ParseSteps for CREATE and ALTER.

func (p *parser) createStep(start int) Statement {
	n := &CreateTable{OrReplace: p.accept("OR", "REPLACE")}
	for p.is("LOCAL", "TEMP", "TEMPORARY", "VOLATILE", "TRANSIENT", "UNLOGGED", "SECURE") {
		n.Temporary = n.Temporary || p.is("TEMP", "TEMPORARY", "VOLATILE")
		p.take()
	}
	n.Kind, n.IfNotExists, n.Name = p.expectOne("TABLE", "VIEW"), p.accept("IF", "NOT", "EXISTS"), p.tablePath()
	if p.is("(") {
		bracketed(p, func() bool {
			if p.atConstraint() {
				n.Constraints = append(n.Constraints, p.constraint(nil))
			} else {
				column, constraints := p.constrainedColumn()
				n.Columns, n.Constraints = append(n.Columns, column), append(n.Constraints, constraints...)
			}
			return true
		})
	}
	for !p.is("AS") && !p.atClose() {
		n.Properties = append(n.Properties, p.tableClause()...)
	}
	switch {
	case !p.accept("AS"):
	case p.is("(") && p.tokens[p.peek(0).partner+1].key == "WITH":
		n.Query = p.bracketedQuery()
		p.expect("WITH", "NO", "SCHEMA", "BINDING")
	default:
		n.Query = p.query()
	}
	n.Span = p.cover(start, n)
	return n
}

// tableClause reads a clause as Athena's properties would say it. One that only lays out storage gives none.
func (p *parser) tableClause() []Property {
	switch kind := p.peek(0).kind; {
	case p.accept("USING"):
		return []Property{{"table_type", []string{p.propertyValue()}}}
	case p.accept("PARTITIONED", "BY"):
		return []Property{{"partitioned_by", bracketed(p, func() string {
			key := p.expr()
			if path, ok := key.(*Path); ok && p.problem == nil {
				return path.Last().Text
			}
			return p.text[key.Range().Start:key.Range().End]
		})}}
	case p.accept("WITH"), p.accept("TBLPROPERTIES"), p.accept("OPTIONS"):
		return p.properties()
	case p.is("DISTKEY", "SORTKEY", "BY") && p.peek(1).key == "(":
		p.at = max(p.at+1, int(p.peek(1).partner)) + 1
	case kind == StringToken, kind == NumberToken, p.is("DISTSTYLE", "KEY", "EVEN", "ALL", "AUTO", "COMPOUND", "INTERLEAVED", "BACKUP", "YES", "NO",
		"COPY", "GRANTS", "CLUSTER", "CLUSTERED", "BY", "INTO", "BUCKETS", "LOCATION", "COMMENT", "CHANGE_TRACKING", "=", "TRUE", "FALSE"):
		p.take()
	default:
		p.fail()
	}
	return nil
}

func (p *parser) atConstraint() bool {
	return p.is("CONSTRAINT") || p.is("PRIMARY", "FOREIGN") && p.peek(1).key == "KEY" || p.is("UNIQUE", "CHECK") && p.peek(1).key == "("
}

// constraint reads one of a table, or else of column.
func (p *parser) constraint(column *Name) *Constraint {
	start, n := p.start(), &Constraint{Kind: "FOREIGN", Columns: []*Name{column}}
	if p.accept("CONSTRAINT") {
		n.Name = p.name()
	}
	if column == nil || !p.is("REFERENCES") {
		n.Kind = p.expectOne("PRIMARY", "FOREIGN", "UNIQUE", "CHECK")
		p.accept("KEY")
	}
	if n.Kind == "CHECK" {
		n.Columns, n.Check = nil, p.primary()
	} else if column == nil {
		n.Columns = p.names()
	}
	p.finishConstraint(start, n)
	p.choose("RELY", "NORELY")
	return n
}

func (p *parser) constrainedColumn() (n *ColumnDef, constraints []*Constraint) {
	n = &ColumnDef{Name: p.name(), Type: p.dataType()}
	for {
		switch {
		case p.accept("NOT", "NULL"):
			n.NotNull = true
		case p.accept("NULL"):
		case p.accept("DEFAULT"):
			n.Default = p.expr()
		case p.accept("COMMENT"), p.accept("ENCODE"):
			p.propertyValue()
		case p.atConstraint(), p.is("UNIQUE", "REFERENCES"):
			constraints = append(constraints, p.constraint(n.Name))
		default:
			n.Span = p.since(n.Name.Start)
			return n, constraints
		}
	}
}

// uniqueIndex reads one as the constraint that it amounts to.
func (p *parser) uniqueIndex(start int) Statement {
	key, conditional := &Constraint{Kind: "UNIQUE"}, p.accept("IF", "NOT", "EXISTS")
	if !p.is("ON") {
		key.Name = p.name()
	}
	p.expect("ON")
	n := &AlterTable{Name: p.tablePath()}
	p.accept("USING", "BTREE")
	key.Columns = p.names()
	n.Span, key.Span = p.since(start), p.since(start)
	n.Actions = []*AlterAction{{Span: n.Span, Kind: "CONSTRAIN", Conditional: conditional, Constraint: key}}
	return n
}

func (p *parser) alterStep(start int) Statement {
	p.expectOne("TABLE", "VIEW")
	n := &AlterTable{IfExists: p.accept("IF", "EXISTS"), Name: p.tablePath()}
	switch {
	case p.accept("RENAME", "TO"):
		n.RenameTo = p.tablePath().Last()
	case p.accept("RENAME"):
		p.accept("COLUMN")
		n.RenameColumn = p.anyName()
		p.expect("TO")
		n.RenameTo = p.anyName()
	case p.accept("CHANGE", "COLUMN"):
		n.RenameColumn, n.RenameTo = p.name(), p.name()
		p.dataType()
	default:
		n.Actions = p.alterSteps()
	}
	n.Span = p.since(start)
	return n
}

// alterSteps reads actions. One without a verb has that of the one before.
func (p *parser) alterSteps() (actions []*AlterAction) {
	verb := ""
	for more := true; more; more = p.accept(",") {
		if verb == "" || p.is("ADD", "DROP", "ALTER", "REPLACE", "SET") {
			verb = p.expectOne("ADD", "DROP", "ALTER", "REPLACE", "SET")
			p.choose("COLUMN", "COLUMNS")
		}
		one := func() *AlterAction { return p.alterOne(verb) }
		if p.is("(") {
			actions = append(actions, bracketed(p, one)...)
		} else {
			actions = append(actions, one())
		}
	}
	return actions
}

func (p *parser) alterOne(verb string) *AlterAction {
	start, n := p.start(), &AlterAction{Kind: verb, Conditional: p.accept("IF", "EXISTS") || p.accept("IF", "NOT", "EXISTS")}
	switch {
	case verb == "SET":
		p.expect("TBLPROPERTIES")
		n.Properties = p.properties()
	case verb == "DROP" && p.accept("CONSTRAINT"):
		n.Kind, n.Conditional = "UNCONSTRAIN", p.accept("IF", "EXISTS")
		name := p.name()
		n.Constraint = &Constraint{Span: name.Span, Name: name}
		p.accept("CASCADE")
	case verb == "ADD" && p.atConstraint():
		n.Kind, n.Constraint = "CONSTRAIN", p.constraint(nil)
	case verb == "ADD", verb == "REPLACE":
		var constraints []*Constraint
		if n.Column, constraints = p.constrainedColumn(); constraints != nil {
			p.fail()
		}
	default:
		name := p.name()
		n.Column = &ColumnDef{Span: name.Span, Name: name}
		if verb == "DROP" {
			p.accept("CASCADE")
		} else if n.Column.NotNull = p.accept("SET", "NOT", "NULL"); !n.Column.NotNull {
			p.accept("SET", "DATA")
			p.expect("TYPE")
			n.Column.Type = p.dataType()
		}
	}
	n.Span = p.since(start)
	return n
}
