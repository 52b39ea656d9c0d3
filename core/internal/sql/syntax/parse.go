package syntax

import (
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

const (
	maxDepth = 200
	// maxHeight bounds chains such as a + b + c, which make a tree high without nesting.
	maxHeight = 1000
)

// Parse reads a script. Its only error is diag.LimitExceeded: see FirstUnknown for what it did not understand.
func Parse(sql string, dialect Dialect) (*Script, error) {
	return parseScript(sql, dialect, (*parser).statement)
}

func parseScript(sql string, dialect Dialect, statement func(*parser) Statement) (*Script, error) {
	p, script := newParser(sql, dialect), &Script{Span: Span{0, len(sql)}}
	defer p.release()
	for p.peek(0).kind != EndToken {
		if !p.accept(";") {
			script.Statements = append(script.Statements, p.tolerant(func() Node { return statement(p) }, func() bool { return p.is(";") }))
		}
	}
	if err := p.checkLimits(script); err != nil {
		return nil, err
	}
	return script, nil
}

// ParsePasted is Parse for a model that may hold placeholders and other warehouses' syntax, of which only the columns are wanted.
// parsed, if not nil, gives Parse's tree or nil. That tree serves where the text has neither.
func ParsePasted(sql string, dialect Dialect, parsed func() *Script) (*Script, error) {
	// Parse would take these for something else without noticing.
	misread := func(text string) bool { return strings.Contains(sql, text) }
	if parsed != nil && !slices.ContainsFunc([]string{placeholderEnd, "#>", "//"}, misread) && (dialect.Has(StandardQuotes) || !misread(`"`)) {
		if script := parsed(); script != nil && FirstUnknown(script) == nil {
			return script, nil
		}
	}
	return Parse(sql, dialect.with(pasted|StarExclude))
}

// ParseExpr reads a text that is one expression, and gives an Unknown for any other.
// It reports false unless all of it, subqueries included, was understood.
func ParseExpr(sql string, dialect Dialect) (Expr, bool) {
	p := newParser(sql, dialect)
	defer p.release()
	if x := p.expr(); p.finished(x) {
		return x, FirstUnknown(x) == nil
	}
	return &Unknown{Span: Span{0, len(sql)}}, false
}

// ParseExprs is ParseExpr for expressions with commas between them, and perhaps one after the last.
func ParseExprs(sql string, dialect Dialect) ([]Expr, bool) {
	p := newParser(sql, dialect)
	defer p.release()
	all := []Expr{p.expr()}
	for p.accept(",") && p.peek(0).kind != EndToken {
		all = append(all, p.expr())
	}
	return all, p.understood(&Array{Span: Span{0, len(sql)}, Elements: all})
}

// ParseType reads a text that is one type. It reports false unless all of it was understood.
func ParseType(sql string, dialect Dialect) (*Type, bool) {
	p := newParser(sql, dialect)
	defer p.release()
	n := p.dataType()
	return n, p.understood(n)
}

// tokenBuffers are reused, as tokens take eight times the room of their text and no tree refers to them.
var tokenBuffers = sync.Pool{New: func() any { return new([]token) }}

func (p *parser) release() { tokenBuffers.Put(p.buffer) }

func newParser(sql string, dialect Dialect) *parser {
	buffer := tokenBuffers.Get().(*[]token)
	*buffer = tokenize(slices.Grow((*buffer)[:0], min(len(sql)/4, 1<<16)), sql, dialect)
	p := &parser{text: sql, dialect: dialect, tokens: *buffer, buffer: buffer}
	if p.pasted() {
		markQuotedNames(sql, p.tokens)
	}
	return p
}

func (p *parser) understood(root Node) bool { return p.finished(root) && FirstUnknown(root) == nil }

func (p *parser) finished(root Node) bool {
	return p.problem == nil && p.peek(0).kind == EndToken && p.checkLimits(root) == nil
}

func (p *parser) checkLimits(root Node) error {
	if p.tooDeep != nil {
		return limitError(p.text, *p.tooDeep, messages.New("sql.too_deep", "limit", maxDepth))
	}
	if n := tooHigh(root); n != nil {
		return limitError(p.text, n.Range(), messages.New("sql.too_long_chain", "limit", maxHeight))
	}
	return nil
}

func limitError(sql string, at Span, message messages.Text) error {
	return diag.New(diag.LimitExceeded, message).At(diag.Place{Source: &diag.Source{Text: sql}, Start: at.Start, End: at.End})
}

func tooHigh(root Node) (found Node) {
	height := 0
	Walk(root, func(n Node) bool {
		if height == maxHeight {
			found = n
			return false
		}
		// A level takes a byte at least, but for the few that share their text, so a short part cannot reach the limit.
		if span := n.Range(); height+2*(span.End-span.Start)+16 < maxHeight {
			return false
		}
		height++
		return true
	}, func(Node) { height-- })
	return found
}

// parser does not unwind on a problem. It sees only the end of the text from then on, so that every rule returns,
// until tolerant replaces the part with an Unknown.
type parser struct {
	text      string
	dialect   Dialect
	tokens    []token
	at, depth int
	problem   *Unknown
	tooDeep   *Span
	buffer    *[]token
	// The commonest nodes are allocated many at a time.
	paths    slab[shortPath]
	literals slab[Literal]
	binaries slab[Binary]
}

type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) put(value T) *T {
	if len(s.free) == 0 {
		s.size = min(2*s.size+2, 128)
		s.free = make([]T, s.size)
	}
	slot := &s.free[0]
	*slot, s.free = value, s.free[1:]
	return slot
}

// shortPath is a Path with room for its first name, and for the list of two.
type shortPath struct {
	Path
	first Name
	parts [2]*Name
}

func (p *parser) peek(ahead int) *token {
	last := len(p.tokens) - 1
	if p.problem != nil || p.tooDeep != nil {
		return &p.tokens[last]
	}
	return &p.tokens[min(p.at+ahead, last)]
}

func (p *parser) key() string         { return p.peek(0).key }
func (p *parser) start() int          { return int(p.tokens[p.at].start) }
func (p *parser) raw(t *token) string { return p.text[t.start:t.end] }
func (p *parser) postgres() bool      { return p.dialect.Has(PostgresSyntax) }

func (p *parser) is(keys ...string) bool {
	next := p.key()
	for _, key := range keys {
		// The first bytes spare most calls that compare memory, which are slow in wasm.
		if len(key) == len(next) && key[0] == next[0] && key == next {
			return true
		}
	}
	return false
}

func (p *parser) since(start int) Span {
	return Span{start, max(start, int(p.tokens[max(p.at-1, 0)].end))}
}

func (p *parser) take() *token {
	t := p.peek(0)
	if t.kind != EndToken {
		p.at++
	}
	return t
}

// accept takes a whole sequence of keys, or nothing.
func (p *parser) accept(sequence ...string) bool {
	for i, key := range sequence {
		if next := p.peek(i).key; len(next) != len(key) || next[0] != key[0] || next != key {
			return false
		}
	}
	p.at += len(sequence)
	return true
}

func (p *parser) expect(sequence ...string) {
	for _, key := range sequence {
		p.expectOne(key)
	}
}

// choose takes and returns one of keys, or returns "".
func (p *parser) choose(keys ...string) string {
	if p.is(keys...) {
		return p.take().key
	}
	return ""
}

func (p *parser) expectOne(keys ...string) string {
	key := p.choose(keys...)
	if key == "" {
		p.fail()
	}
	return key
}

// fail records that the next token was not expected.
func (p *parser) fail() *Unknown {
	if p.problem != nil {
		return p.problem
	}
	t := &p.tokens[p.at]
	invalid := t.kind == EndToken || t.kind == UnclosedToken || p.depth > 0 && p.is(")", ",", ";", "=", "%", "AND", "OR")
	p.problem = &Unknown{Problem: Span{int(t.start), int(t.end)}, Invalid: invalid}
	switch t.kind {
	case EndToken:
		p.problem.Reason = messages.New("sql.unexpected_end")
	case UnclosedToken:
		p.problem.Reason = messages.New("sql.unclosed")
	default:
		p.problem.Reason = messages.New("sql.unexpected", "text", p.raw(t))
	}
	return p.problem
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth && p.tooDeep == nil {
		p.tooDeep = &Span{p.start(), int(p.tokens[p.at].end)}
	}
}

func (p *parser) leave() { p.depth-- }

// tolerant parses a part that runs up to where ends holds. If that fails, the part is an Unknown.
func (p *parser) tolerant(parse func() Node, ends func() bool) Node {
	if p.problem != nil {
		return p.problem
	}
	first := p.at
	n := parse()
	if p.problem == nil && (p.peek(0).kind == EndToken || ends()) {
		return n
	}
	stray := p.atStray()
	p.fail()
	p.at = first
	unknown := p.skip(ends)
	endsEarly := unknown.Problem.Start >= unknown.End
	unknown.Invalid = unknown.Invalid || p.depth > 0 && (stray || endsEarly)
	return unknown
}

// atStray reports whether the next token can follow no complete part of a query, as when a comma is missing.
func (p *parser) atStray() bool {
	kind := p.peek(0).kind
	return p.atName() && !p.is("MATCH_RECOGNIZE") || kind == StringToken || kind == NumberToken || p.is("AS", ".", ":", "CASE", "CAST")
}

// skip passes balanced tokens until ends holds, and returns them as an Unknown.
func (p *parser) skip(ends func() bool) *Unknown {
	unknown, start := p.fail(), p.start()
	p.problem = nil
	p.pass(ends)
	unknown.Span = p.since(start)
	return unknown
}

func (p *parser) pass(ends func() bool) {
	for p.peek(0).kind != EndToken && !ends() {
		p.at = max(p.at, int(p.peek(0).partner)) + 1
	}
}

func (p *parser) atClose() bool { return p.is(")", ";") || p.peek(0).kind == EndToken }

func (p *parser) atName() bool {
	t := p.peek(0)
	return t.kind == QuotedNameToken || t.kind == NameToken && (!p.dialect.reserves(t.key) || p.atKeywordColumn()) || p.atPlaceholder()
}

func (p *parser) name() *Name {
	if !p.atName() {
		p.fail()
	}
	return p.anyName()
}

// anyName also takes a reserved word.
func (p *parser) anyName() *Name { return p.readName(new(Name)) }

func (p *parser) readName(n *Name) *Name {
	start, t := p.start(), p.peek(0)
	n.Quoted = t.kind == QuotedNameToken
	switch {
	case p.atPlaceholder():
		n.Text = p.raw(t)
	case t.kind == QuotedNameToken:
		n.Text = p.dialect.Fold(p.unquote(t), true)
	case t.kind == NameToken:
		n.Text = p.dialect.Fold(p.raw(t), false)
	default:
		p.fail()
	}
	p.take()
	n.Span = p.since(start)
	return n
}

func (p *parser) names() []*Name { return bracketed(p, p.name) }

func list[T any](p *parser, item func() T) []T {
	first := item()
	if !p.is(",") {
		return []T{first}
	}
	items := append(make([]T, 0, 4), first)
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// listUntil reads a list that may be empty or end in a comma, and then its closer.
func listUntil[T any](p *parser, closer string, item func() T) (items []T) {
	for !p.is(closer) {
		if items = append(items, item()); !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	return items
}

func bracketed[T any](p *parser, item func() T) []T {
	p.expect("(")
	return listUntil(p, ")", item)
}
