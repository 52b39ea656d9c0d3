package syntax

// FaultKind is a way in which a query is malformed in every dialect.
type FaultKind int

// The kinds of fault.
const (
	NoFault FaultKind = iota
	SecondWhere
	// LateWhere follows a clause that must come after it.
	LateWhere
	// LoneConjunction is an AND or an OR where no condition has begun.
	LoneConjunction
	// Dangling is a word or a comma that lacks what must follow it.
	Dangling
	Unmatched
	// Semicolon is a fault only where the query is put inside another statement's brackets.
	Semicolon
)

// Fault is a place where a query is malformed.
type Fault struct {
	Kind FaultKind
	At   Token
	// Remedy, if Remediable, takes the place of At and leaves each condition with the meaning that it has alone.
	Remedy     string
	Remediable bool
}

type clause int

// The clauses, in the order in which they stand. Nothing is claimed in an unknownClause.
const (
	unknownClause clause = iota
	fromClause
	onClause
	whereClause
	groupClause
	laterClause
)

// level is the state within one pair of brackets, or one CASE.
type level struct {
	opener         Token
	selects, piped bool
	clause         clause
	// where is the offset of the WHERE in force.
	where int
}

// outline follows the order of a query's clauses by their words, since the parser cannot tell what is wrong from what it does not know.
type outline struct {
	sql     string
	dialect Dialect
	// near is a ring of the words around the one being judged. Those before and after the query are empty.
	near   [8]Token
	levels []level
	// hidden says that a placeholder has passed, which may open or close anything.
	hidden bool
	// mayHide says that the query has a placeholder somewhere.
	mayHide bool
}

func (o *outline) at(i int) *Token { return &o.near[uint(i)%uint(len(o.near))] }

// Malformed finds the first fault of a query that no unknown syntax and no placeholder could account for.
func Malformed(sql string, dialect Dialect) (fault Fault) {
	const lookahead = 3
	o, z := outline{sql: sql, dialect: dialect, levels: []level{{}}, mayHide: hasPlaceholder(sql)}, Tokenize(sql, dialect)
	for i := -lookahead; ; i++ {
		ahead := o.at(i + lookahead)
		if *ahead = z.NextCode(); ahead.Kind == UnclosedToken {
			return Fault{}
		}
		if i >= 0 && o.at(i).Kind == EndToken {
			break
		}
		if i >= 0 && fault.Kind == NoFault {
			fault = o.step(i)
		}
	}
	if open := o.levels[len(o.levels)-1].opener; fault.Kind == NoFault && open.Text == "(" && !o.hidden {
		return Fault{Kind: Unmatched, At: open}
	}
	return fault
}

func (o *outline) step(i int) Fault {
	t, last := o.at(i), len(o.levels)-1
	l := &o.levels[last]
	switch {
	case o.mayHide && t.Kind != StringToken && t.Kind != QuotedNameToken && hasPlaceholder(t.Text):
		o.hidden, l.clause = true, unknownClause
	case t.Kind == OperatorToken:
		return o.sign(i)
	case !t.IsWord() || o.at(i-1).Is(".", ":", "AS") && !t.Is("SELECT"):
	case t.Is("CASE"):
		o.levels = append(o.levels, level{opener: *t})
	case t.Is("END") && l.opener.Is("CASE"):
		o.levels = o.levels[:last]
	case t.Is("SELECT"):
		l.selects, l.clause = true, unknownClause
	case l.selects && !l.piped:
		return o.word(l, i)
	}
	return Fault{}
}

func (o *outline) sign(i int) Fault {
	switch t, next := o.at(i), o.at(i+1); t.Text {
	case "(", "[", "{":
		o.levels = append(o.levels, level{opener: *t})
	case ")", "]", "}":
		// A column may be called "case".
		for o.levels[len(o.levels)-1].opener.Is("CASE") {
			o.levels = o.levels[:len(o.levels)-1]
		}
		if len(o.levels) > 1 {
			o.levels = o.levels[:len(o.levels)-1]
		} else if o.levels[0] = (level{}); !o.hidden {
			return Fault{Kind: Unmatched, At: *t}
		}
	case "|>", "|":
		l := &o.levels[len(o.levels)-1]
		l.piped = l.piped || t.Text == "|>" || next.Text == ">"
	case ";":
		if next.Kind == EndToken || !o.hidden {
			return Fault{Kind: Semicolon, At: *t, Remediable: next.Kind == EndToken || next.Is("WHERE", "AND")}
		}
		o.levels = []level{{}}
	case ",":
		if next.Text == "," && o.levels[len(o.levels)-1].selects {
			return Fault{Kind: Dangling, At: *t}
		}
	}
	return Fault{}
}

// word moves a SELECT on to its next clause.
func (o *outline) word(l *level, i int) Fault {
	switch t, next := o.at(i), o.at(i+1); {
	case t.Is("WHERE", "AND", "OR"):
		return o.condition(l, i)
	case t.Is("FROM") && !o.at(i-1).Is("DISTINCT") && !next.Is("FIRST", "LAST"), t.Is("JOIN") && l.clause == onClause:
		l.clause = fromClause
	case t.Is("ON", "BETWEEN", "START", "CONNECT") && l.clause == fromClause:
		l.clause = onClause
	case t.Is("GROUP", "ORDER") && next.Is("BY"), t.Is("LIMIT") && next.Kind == NumberToken:
		l.clause = groupClause
	case t.Is("HAVING", "QUALIFY") && t.Kind == KeywordToken:
		l.clause = laterClause
	case t.Is("QUALIFY", "UNION", "INTERSECT", "EXCEPT", "MINUS"):
		l.clause = unknownClause
		if t.Is("UNION") && next.Is("ALL", "DISTINCT") && o.ends(i+2) {
			return Fault{Kind: Dangling, At: *t}
		}
	}
	return Fault{}
}

// condition judges a WHERE, an AND or an OR.
func (o *outline) condition(l *level, i int) Fault {
	t := o.at(i)
	switch isWhere := t.Is("WHERE"); {
	case isWhere && l.clause == whereClause:
		return Fault{Kind: SecondWhere, At: *t, Remedy: sameCase("and", "AND", *t), Remediable: !o.hasOr(l.where)}
	case isWhere && l.clause > whereClause:
		return Fault{Kind: LateWhere, At: *t}
	case o.ends(i + 1):
		return Fault{Kind: Dangling, At: *t}
	case isWhere:
		l.clause, l.where = whereClause, t.Start
	case l.clause == fromClause:
		return Fault{Kind: LoneConjunction, At: *t, Remedy: sameCase("where", "WHERE", *t), Remediable: t.Is("AND")}
	case l.clause == groupClause && (o.at(i-1).Kind == NumberToken || o.at(i-1).Is("ALL")) && o.at(i-2).Is(",", "BY", "LIMIT"):
		return Fault{Kind: LoneConjunction, At: *t}
	}
	return Fault{}
}

// ends reports a word with which no condition and no query can begin.
func (o *outline) ends(i int) bool {
	t := o.at(i)
	return t.Kind == EndToken || t.Is(")", ";", "AND", "OR", "WHERE", "UNION", "HAVING") || t.Is("QUALIFY") && t.Kind == KeywordToken ||
		t.Is("GROUP", "ORDER") && o.at(i+1).Is("BY") || t.Is("LIMIT") && o.at(i+1).Kind == NumberToken
}

// hasOr reports whether an OR, or a placeholder that may be one, stands outside brackets in the rest of a SELECT.
func (o *outline) hasOr(from int) bool {
	depth, z := 0, Tokenize(o.sql[from:], o.dialect)
	for t := z.NextCode(); t.Kind != EndToken; t = z.NextCode() {
		switch {
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth--
		case depth < 0 || depth == 0 && t.Is("SELECT"):
			return false
		case depth == 0 && (t.Is("OR") || t.Kind == PlaceholderToken):
			return true
		}
	}
	return false
}

func sameCase(lower, upper string, like Token) string {
	if like.Text[0] < 'a' {
		return upper
	}
	return lower
}
