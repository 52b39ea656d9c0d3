package syntax

// Query is a body with its WITH, ORDER BY and LIMIT; Body is a Select, SetOperation, Values, Query or Unknown.
type Query struct {
	Span
	Recursive bool
	With      []*CTE
	Body      Node
	OrderBy   []*Order
	Limit     Expr
	Offset    Expr
	Rest      *Unknown
}

// CTE is a named query.
type CTE struct {
	Span
	Name    *Name
	Columns []*Name
	Query   *Query
}

// SetOperation is a run of one operator; Mode is empty, "STRICT", "INNER", "LEFT" or "FULL".
type SetOperation struct {
	Span
	Op  string
	All bool
	// Bare means that neither ALL nor DISTINCT is written.
	Bare     bool
	ByName   bool
	Mode     string
	On       []*Name
	Operands []Node
}

// Values is a list of rows.
type Values struct {
	Span
	Rows []*Struct
}

// Select is one SELECT; As is empty, "STRUCT" or "VALUE", and Unknown holds the clauses not understood.
type Select struct {
	Span
	Distinct   bool
	DistinctOn []Expr
	As         string
	Items      []*Item
	From       Table
	Where      Expr
	GroupByAll bool
	GroupBy    []Expr
	Having     Expr
	Qualify    Expr
	Windows    []*NamedWindow
	Unknown    []*Unknown
	// TrailingComma means that one follows the last item.
	TrailingComma bool
	// top is the count of TOP, which becomes the Limit of the Query.
	top Expr
}

// Item is an expression with its alias, if any.
type Item struct {
	Span
	X     Expr
	Alias *Name
}

// Star is * or Of.*.
type Star struct {
	Span
	Of      Expr
	Like    *Literal
	Except  []*Name
	Replace []*Item
	Rename  []*Item
}

// Grouping is "ROLLUP", "CUBE" or "GROUPING SETS".
type Grouping struct {
	Span
	Kind  string
	Items []Expr
}

// NamedWindow is an entry of a WINDOW clause.
type NamedWindow struct {
	Span
	Name   *Name
	Window *Window
}

// Source is an item of FROM; Of is a Path, Query, Unnest, Call, Pivot, Unpivot, bracketed Table or Unknown.
type Source struct {
	Span
	Lateral     bool
	Of          Node
	Alias       *Name
	Columns     []*Name
	WithOffset  bool
	OffsetAlias *Name
	AsOf        Expr
	Sample      *Sample
	// Outer is LATERAL VIEW OUTER.
	Outer, WithOrdinality bool
}

// Unnest turns an array into rows.
type Unnest struct {
	Span
	Array Expr
}

// Sample is TABLESAMPLE.
type Sample struct {
	Span
	Method *Name
	Size   Expr
	Unit   string
}

// Join joins two tables; Kind is ",", "CROSS", "INNER", "LEFT", "RIGHT" or "FULL".
type Join struct {
	Span
	Kind    string
	Natural bool
	Left    Table
	Right   Table
	On      Expr
	Using   []*Name
}

// Pivot turns rows into columns.
type Pivot struct {
	Span
	Input      *Source
	Aggregates []*Item
	For        Expr
	In         []*Item
}

// Unpivot turns columns into rows.
type Unpivot struct {
	Span
	Input        *Source
	IncludeNulls bool
	Values       []*Name
	For          *Name
	In           []*UnpivotGroup
}

// UnpivotGroup is the columns that make one row, and that row's label.
type UnpivotGroup struct {
	Span
	Columns []*Name
	Label   Expr
}
