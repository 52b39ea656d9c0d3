package syntax

import "github.com/increlab/increlab/core/messages"

// Unknown is balanced text that the parser does not know; Problem is where it gave up.
type Unknown struct {
	Span
	Reason  messages.Text
	Problem Span
	// Invalid means that the text is surely not GoogleSQL, rather than beyond this parser.
	Invalid bool
}

// Name is one identifier, unquoted and, where the dialect does so, folded.
type Name struct {
	Span
	Text   string
	Quoted bool
}

// Path is a dotted name.
type Path struct {
	Span
	Parts []*Name
}

// Literal is a constant; Value is decoded for strings and bytes, and as written for numbers.
type Literal struct {
	Span
	Kind  LiteralKind
	Value string
}

// TypedLiteral is such as DATE '2025-01-01'.
type TypedLiteral struct {
	Span
	Type  *Type
	Value *Literal
}

// Parameter is @name, @@name or $1.
type Parameter struct {
	Span
	Text string
}

// Paren is an expression in brackets.
type Paren struct {
	Span
	X Expr
}

// Unary is NOT, -, + or ~.
type Unary struct {
	Span
	Op string
	X  Expr
}

// Binary is an infix operator in upper case, such as "+", "NOT LIKE" or "IS DISTINCT FROM".
type Binary struct {
	Span
	Op    string
	Left  Expr
	Right Expr
}

// Chain is a run of one of AND, OR and string concatenation, kept flat so that a long one is shallow.
type Chain struct {
	Span
	Op       string
	Operands []Expr
}

// Is tests for NULL, TRUE, FALSE or UNKNOWN.
type Is struct {
	Span
	X    Expr
	Not  bool
	What string
}

// Between is X [NOT] BETWEEN Low AND High.
type Between struct {
	Span
	X    Expr
	Not  bool
	Low  Expr
	High Expr
}

// In tests X against one of a list, a query and an array; Op is "IN", or such as "LIKE ANY".
type In struct {
	Span
	X     Expr
	Not   bool
	Op    string
	List  []Expr
	Query *Query
	Array Expr
}

// Field reads a field of something that is not a plain path.
type Field struct {
	Span
	X    Expr
	Name *Name
}

// Index is a subscript; Mode is empty, such as "SAFE_OFFSET", or "PATH" for v:a.b, whose Index is the text a.b.
type Index struct {
	Span
	X     Expr
	Mode  string
	Index Expr
}

// Case is a CASE expression.
type Case struct {
	Span
	Operand Expr
	Whens   []*When
	Else    Expr
}

// When is an arm of a Case.
type When struct {
	Span
	Condition Expr
	Result    Expr
}

// Cast is CAST, SAFE_CAST or ::.
type Cast struct {
	Span
	Safe   bool
	X      Expr
	Type   *Type
	Format Expr
	Zone   Expr
}

// Extract is EXTRACT(Part FROM X AT TIME ZONE Zone).
type Extract struct {
	Span
	Part Expr
	X    Expr
	Zone Expr
}

// Interval is INTERVAL X Unit [TO ToUnit].
type Interval struct {
	Span
	X      Expr
	Unit   string
	ToUnit string
}

// Array is an array constructor; Type is that of the whole array.
type Array struct {
	Span
	Type     *Type
	Elements []Expr
}

// Struct is a struct constructor or a tuple.
type Struct struct {
	Span
	Type   *Type
	Fields []*Item
	// Tuple means that STRUCT is not written, so that no field has a name.
	Tuple bool
}

// Subquery is a query as a value; Kind is empty, "ARRAY" or "EXISTS".
type Subquery struct {
	Span
	Kind  string
	Query *Query
}

// Call is a function call; date parts among Args are Paths, and Nulls is empty, "IGNORE" or "RESPECT".
type Call struct {
	Span
	Name *Path
	// Form is "BOTH", "LEADING" or "TRAILING" in TRIM(… FROM …), and "IN" in POSITION(… IN …). Args are in the order written.
	Form        string
	Distinct    bool
	Args        []Expr
	Nulls       string
	Having      *Unary
	OrderBy     []*Order
	Limit       Expr
	WithinGroup []*Order
	Filter      Expr
	Over        *Window
}

// NamedValue is name => value in a call, or name = value in OPTIONS.
type NamedValue struct {
	Span
	Name  *Name
	Value Expr
}

// Window is a window's name, its specification or both; Unit is empty, "ROWS", "RANGE" or "GROUPS".
type Window struct {
	Span
	Base        *Name
	PartitionBy []Expr
	OrderBy     []*Order
	Unit        string
	From        *Bound
	To          *Bound
}

// Bound is an end of a frame: "PRECEDING" or "FOLLOWING", unbounded without an Offset, or "CURRENT".
type Bound struct {
	Span
	Offset Expr
	Kind   string
}

// Order is a sort key; Nulls is empty, "FIRST" or "LAST".
type Order struct {
	Span
	X          Expr
	Descending bool
	Nulls      string
}

// Type is a type, with its Name in upper case.
type Type struct {
	Span
	Name       string
	Element    *Type
	Fields     []*ColumnDef
	Parameters []Expr
}

// ColumnDef is a column of a table, a field of a struct type or a function's parameter.
type ColumnDef struct {
	Span
	Name       *Name
	Type       *Type
	NotNull    bool
	References *Constraint
	Default    Expr
	Options    []*NamedValue
}
