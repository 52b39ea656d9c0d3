package syntax

// Walk calls enter on each node, parents first. Where that returns true, it walks the children and then calls leave,
// which may be nil. It allocates nothing.
func Walk(root Node, enter func(Node) bool, leave func(Node)) {
	w := walker{enter, leave}
	w.node(root)
}

// Inspect is Walk with nothing to do on leaving a node.
func Inspect(root Node, enter func(Node) bool) { Walk(root, enter, nil) }

// FirstUnknown returns an Unknown under root, or nil when all of it was understood.
func FirstUnknown(root Node) (found *Unknown) {
	Inspect(root, func(n Node) bool {
		if unknown, ok := n.(*Unknown); ok && found == nil {
			found = unknown
		}
		return found == nil
	})
	return found
}

type walker struct {
	enter func(Node) bool
	leave func(Node)
}

func (w *walker) node(n Node) {
	if n != nil && w.enter(n) {
		if w.children(n); w.leave != nil {
			w.leave(n)
		}
	}
}

// nodes is each for interfaces, which generic code would convert anew at every visit.
func (w *walker) nodes(all []Node) {
	for _, n := range all {
		w.node(n)
	}
}

func one[T any, N interface {
	*T
	Node
}](w *walker, n N) {
	if n != nil {
		w.node(n)
	}
}

func each[N Node](w *walker, all []N) {
	for _, n := range all {
		w.node(n)
	}
}

// children has a case for every node that has any.
func (w *walker) children(parent Node) {
	switch n := parent.(type) {
	case *Path:
		each(w, n.Parts)
	case *TypedLiteral:
		one(w, n.Type)
		one(w, n.Value)
	case *Paren:
		w.node(n.X)
	case *Unary:
		w.node(n.X)
	case *Binary:
		w.node(n.Left)
		w.node(n.Right)
	case *Chain:
		w.nodes(n.Operands)
	case *Is:
		w.node(n.X)
	case *Between:
		w.node(n.X)
		w.node(n.Low)
		w.node(n.High)
	case *In:
		w.node(n.X)
		w.nodes(n.List)
		one(w, n.Query)
		w.node(n.Array)
	case *Field:
		w.node(n.X)
		one(w, n.Name)
	case *Index:
		w.node(n.X)
		w.node(n.Index)
	case *Case:
		w.node(n.Operand)
		each(w, n.Whens)
		w.node(n.Else)
	case *When:
		w.node(n.Condition)
		w.node(n.Result)
	case *Cast:
		w.node(n.X)
		one(w, n.Type)
		w.node(n.Format)
		w.node(n.Zone)
	case *Extract:
		w.node(n.Part)
		w.node(n.X)
		w.node(n.Zone)
	case *Interval:
		w.node(n.X)
	case *Array:
		one(w, n.Type)
		w.nodes(n.Elements)
	case *Struct:
		one(w, n.Type)
		each(w, n.Fields)
	case *Subquery:
		one(w, n.Query)
	case *Call:
		one(w, n.Name)
		w.nodes(n.Args)
		one(w, n.Having)
		each(w, n.OrderBy)
		w.node(n.Limit)
		each(w, n.WithinGroup)
		w.node(n.Filter)
		one(w, n.Over)
	case *NamedValue:
		one(w, n.Name)
		w.node(n.Value)
	case *Window:
		one(w, n.Base)
		w.nodes(n.PartitionBy)
		each(w, n.OrderBy)
		one(w, n.From)
		one(w, n.To)
	case *Bound:
		w.node(n.Offset)
	case *Order:
		w.node(n.X)
	case *Type:
		one(w, n.Element)
		each(w, n.Fields)
		w.nodes(n.Parameters)
	case *ColumnDef:
		one(w, n.Name)
		one(w, n.Type)
		one(w, n.References)
		w.node(n.Default)
		each(w, n.Options)
	case *Query:
		each(w, n.With)
		w.node(n.Body)
		each(w, n.OrderBy)
		w.node(n.Limit)
		w.node(n.Offset)
		one(w, n.Rest)
	case *CTE:
		one(w, n.Name)
		each(w, n.Columns)
		one(w, n.Query)
	case *SetOperation:
		each(w, n.On)
		w.nodes(n.Operands)
	case *Values:
		each(w, n.Rows)
	case *Select:
		w.nodes(n.DistinctOn)
		each(w, n.Items)
		w.node(n.From)
		w.node(n.Where)
		w.nodes(n.GroupBy)
		w.node(n.Having)
		w.node(n.Qualify)
		each(w, n.Windows)
		each(w, n.Unknown)
	case *Item:
		w.node(n.X)
		one(w, n.Alias)
	case *Star:
		w.node(n.Of)
		one(w, n.Like)
		each(w, n.Except)
		each(w, n.Replace)
		each(w, n.Rename)
	case *Grouping:
		w.nodes(n.Items)
	case *NamedWindow:
		one(w, n.Name)
		one(w, n.Window)
	case *Source:
		w.node(n.Of)
		one(w, n.Alias)
		each(w, n.Columns)
		one(w, n.OffsetAlias)
		w.node(n.AsOf)
		one(w, n.Sample)
	case *Unnest:
		w.node(n.Array)
	case *Sample:
		one(w, n.Method)
		w.node(n.Size)
	case *Join:
		w.node(n.Left)
		w.node(n.Right)
		w.node(n.On)
		each(w, n.Using)
	case *Pivot:
		one(w, n.Input)
		each(w, n.Aggregates)
		w.node(n.For)
		each(w, n.In)
	case *Unpivot:
		one(w, n.Input)
		each(w, n.Values)
		one(w, n.For)
		each(w, n.In)
	case *UnpivotGroup:
		each(w, n.Columns)
		w.node(n.Label)
	case *Script:
		w.nodes(n.Statements)
	case *Declare:
		each(w, n.Names)
		one(w, n.Type)
		w.node(n.Default)
	case *Assignment:
		w.node(n.Target)
		w.node(n.Value)
	case *CreateTable:
		one(w, n.Name)
		each(w, n.Columns)
		each(w, n.Constraints)
		w.node(n.PartitionBy)
		w.nodes(n.ClusterBy)
		each(w, n.Options)
		one(w, n.Query)
	case *Constraint:
		one(w, n.Name)
		each(w, n.Columns)
		one(w, n.Table)
		each(w, n.TableColumns)
		w.node(n.Check)
	case *CreateFunction:
		one(w, n.Name)
		each(w, n.Parameters)
		one(w, n.Returns)
		one(w, n.Language)
		each(w, n.Options)
		w.node(n.Body)
	case *Merge:
		one(w, n.Target)
		w.node(n.Source)
		w.node(n.On)
		each(w, n.Clauses)
	case *MergeClause:
		w.node(n.Condition)
		w.node(n.Action)
	case *Insert:
		one(w, n.Target)
		each(w, n.Columns)
		w.node(n.ReplaceWhere)
		w.node(n.ReplaceOn)
		one(w, n.Query)
	case *Update:
		one(w, n.Target)
		each(w, n.Set)
		w.node(n.From)
		w.node(n.Where)
	case *Delete:
		one(w, n.Target)
		w.node(n.Using)
		w.node(n.Where)
	case *Truncate:
		one(w, n.Target)
	case *Drop:
		one(w, n.Name)
	case *AlterTable:
		one(w, n.Name)
		each(w, n.Actions)
		one(w, n.RenameColumn)
		one(w, n.RenameTo)
	case *AlterAction:
		one(w, n.Column)
		one(w, n.Constraint)
		each(w, n.Options)
	}
}
