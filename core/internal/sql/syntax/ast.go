package syntax

// Span is a range of bytes in the parsed text.
type Span struct{ Start, End int }

// Range returns the span itself, which gives every node its offsets.
func (s Span) Range() Span { return s }

// Within reports whether all of the span lies in another.
func (s Span) Within(outer Span) bool { return outer.Start <= s.Start && s.End <= outer.End }

// Node is a part of the tree. No tree is higher than maxHeight, so it is safe to recurse over one.
type Node interface{ Range() Span }

// These say what a field holds. Each may also be an Unknown.
type (
	// Expr is a value.
	Expr = Node
	// Table is a Source or a Join.
	Table = Node
	// Statement is a part of a Script.
	Statement = Node
)

// LiteralKind is the GoogleSQL type of a literal.
type LiteralKind string

// The kinds of literal. A BoolLiteral's value is "TRUE" or "FALSE".
const (
	NullLiteral   LiteralKind = "NULL"
	BoolLiteral   LiteralKind = "BOOL"
	IntLiteral    LiteralKind = "INT64"
	FloatLiteral  LiteralKind = "FLOAT64"
	StringLiteral LiteralKind = "STRING"
	BytesLiteral  LiteralKind = "BYTES"
)

// Names returns the text of each part.
func (n *Path) Names() []string {
	names := make([]string, len(n.Parts))
	for i, part := range n.Parts {
		names[i] = part.Text
	}
	return names
}

// Last returns the final part.
func (n *Path) Last() *Name { return n.Parts[len(n.Parts)-1] }
