package dialect

// Queries are the switches of names and query syntax.
type Queries struct {
	// QuotedUnits means that a date part is a string, so that a bare day is a column, except in EXTRACT.
	QuotedUnits bool
	// ExactNames means that names are compared exactly once folded, so that "Amount" is not amount.
	ExactNames bool
	// NullsHigh puts NULLs last in an ascending order and first in a descending one; NullsLast puts them last in both.
	NullsHigh, NullsLast bool
	// LateralAliases lets a select item use the alias of an earlier one. A column of that name wins.
	LateralAliases bool
	// AliasesInWhere lets WHERE use the aliases of the select list. A column of that name wins.
	AliasesInWhere bool
	// ColumnsBeforeAliases means that in GROUP BY, HAVING and QUALIFY a column wins over an alias of the same name.
	ColumnsBeforeAliases bool
	// NoAliasesInHaving means that HAVING cannot use an alias, nor can an expression in GROUP BY. With NoAliasesInGroupBy, not even a bare name there can.
	NoAliasesInHaving, NoAliasesInGroupBy bool
	// SortsByColumns means that in ORDER BY only a bare name can be an alias.
	SortsByColumns bool
	// Qualify, DistinctOn, Filter and GroupByAll are syntax that the warehouse has.
	Qualify, DistinctOn, Filter, GroupByAll bool
	// TrailingComma lets one end a select list, and BareJoins lets a JOIN have no condition.
	TrailingComma, BareJoins bool
	// ExceptAll allows EXCEPT ALL and INTERSECT ALL.
	ExceptAll bool
	// ImplicitRecursion lets a CTE read itself without RECURSIVE.
	ImplicitRecursion bool
	// ShortAliasLists lets t (a, b) name only the first columns.
	ShortAliasLists bool
	// ValuesPrefix begins the names of the columns of VALUES, if "column" does not.
	ValuesPrefix string
	// UnorderedRanks lets RANK, LAG and their kin have no ORDER BY, and OrderedRowNumbers makes ROW_NUMBER need one.
	UnorderedRanks, OrderedRowNumbers bool
	// WholeFrames lists the window functions whose frame, when none is written, is the whole partition despite an ORDER BY.
	WholeFrames string
	// NoNullTreatment refuses IGNORE NULLS and RESPECT NULLS.
	NoNullTreatment bool
	// FrameRequired means that an aggregate over a window with an ORDER BY must spell out its frame.
	FrameRequired bool
	// CallsNameColumns names the column of a bare call after its function, and that of a cast after its operand.
	CallsNameColumns bool
	// IndexMode is GoogleSQL's word for what array[i] means, such as "ORDINAL" or "SAFE_ORDINAL".
	IndexMode string
	// LooseFields lets struct['name'] read a field, and array.name that field of each element.
	LooseFields bool
	// Try says that TRY(x) is NULL where x fails.
	Try bool
	// NoTruthTests means that there is no IS TRUE, IS FALSE or IS UNKNOWN.
	NoTruthTests bool
}
