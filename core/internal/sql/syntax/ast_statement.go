package syntax

// Script is a whole text; a statement may also be a Query or an Unknown.
type Script struct {
	Span
	Statements []Statement
}

// OnlyQuery is nil unless there is a script, and it is one query.
func (s *Script) OnlyQuery() (query *Query) {
	if s != nil && len(s.Statements) == 1 {
		query, _ = s.Statements[0].(*Query)
	}
	return query
}

// Declare declares variables.
type Declare struct {
	Span
	Names   []*Name
	Type    *Type
	Default Expr
}

// Assignment is a SET statement or one change of an UPDATE; a tuple Target is a Struct.
type Assignment struct {
	Span
	Target Expr
	Value  Expr
}

// CreateTable creates a "TABLE", "VIEW" or "MATERIALIZED VIEW".
type CreateTable struct {
	Span
	Kind        string
	OrReplace   bool
	Temporary   bool
	IfNotExists bool
	Name        *Path
	Columns     []*ColumnDef
	Constraints []*Constraint
	PartitionBy Expr
	ClusterBy   []Expr
	Options     []*NamedValue
	Properties  []Property
	Query       *Query
}

// Property is one of a table in a lake. Its name is in lower case.
type Property struct {
	Name   string
	Values []string
}

// Setting changes some of the session's. An empty value restores one.
type Setting struct {
	Span
	Properties []Property
}

// Constraint is a "PRIMARY", "UNIQUE" or "FOREIGN" key, or a "CHECK".
type Constraint struct {
	Span
	Name         *Name
	Kind         string
	Columns      []*Name
	Table        *Path
	TableColumns []*Name
	Check        Expr
}

// CreateFunction defines a function.
type CreateFunction struct {
	Span
	OrReplace   bool
	Temporary   bool
	IfNotExists bool
	Name        *Path
	Parameters  []*ColumnDef
	Returns     *Type
	Language    *Name
	Options     []*NamedValue
	Body        Expr
}

// Merge is a MERGE statement.
type Merge struct {
	Span
	Target  *Source
	Source  Table
	On      Expr
	Clauses []*MergeClause
	// Evolves stands for WITH SCHEMA EVOLUTION.
	Evolves bool
}

// MergeClause is one WHEN; Action is an Insert, Update or Delete without a target.
type MergeClause struct {
	Span
	Matched   bool
	BySource  bool
	Condition Expr
	Action    Statement
}

// Insert adds rows; Row stands for MERGE's INSERT ROW, and ByName for its INSERT * as well as for BY NAME.
type Insert struct {
	Span
	Target      *Path
	Columns     []*Name
	Row, ByName bool
	Query       *Query
	// These say which rows the new ones replace. The aliases are for ReplaceOn.
	Overwrite               bool
	Partition               []*Name
	ReplaceWhere, ReplaceOn Expr
	Alias, QueryAlias       *Name
}

// Update changes rows; ByName stands for MERGE's SET *.
type Update struct {
	Span
	Target *Source
	Set    []*Assignment
	ByName bool
	From   Table
	Where  Expr
}

// Delete removes rows.
type Delete struct {
	Span
	Target *Source
	Using  Table
	Where  Expr
}

// Truncate empties a table.
type Truncate struct {
	Span
	Target *Path
}

// Drop removes an object of a Kind, such as "TABLE".
type Drop struct {
	Span
	Kind     string
	IfExists bool
	Name     *Path
	Cascade  bool
}

// AlterTable changes a table.
type AlterTable struct {
	Span
	IfExists bool
	Name     *Path
	Actions  []*AlterAction
	Cascade  bool
	// RenameTo, in place of Actions, is the new name of RenameColumn or else of the table.
	RenameColumn, RenameTo *Name
}

// AlterAction is "ADD", "DROP" or "ALTER" of a column, one of those that "REPLACE" them all, "CONSTRAIN" or "UNCONSTRAIN", or "SET" of options or properties.
// Conditional stands for IF [NOT] EXISTS.
type AlterAction struct {
	Span
	Kind        string
	Conditional bool
	Column      *ColumnDef
	Constraint  *Constraint
	Options     []*NamedValue
	Properties  []Property
}

// Transaction is "BEGIN", "COMMIT" or "ROLLBACK".
type Transaction struct {
	Span
	Kind string
}
