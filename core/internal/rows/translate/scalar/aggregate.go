package scalar

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Aggregated calls DuckDB's function with the clauses of c, over the rows that pass filter if there is one.
func Aggregated(c duck.Call, function, arguments, filter string) string {
	if c.Distinct {
		arguments = "DISTINCT " + arguments
	}
	if c.OrderBy != "" {
		arguments += " ORDER BY " + c.OrderBy
	}
	if c.Filter != "" {
		filter = c.Filter + " AND " + cmp.Or(filter, "true")
	}
	if filter != "" {
		filter = " FILTER (WHERE " + filter + ")"
	}
	return "(" + function + "(" + arguments + ")" + filter + over(c) + ")"
}

func onlyArgument(c duck.Call, kind typed.Kind) (duck.Expr, error) {
	args, err := c.Want(1, kind)
	if err != nil {
		return duck.Expr{}, err
	}
	args[0].Type = settled(args[0].Type)
	return args[0], nil
}

func count(c duck.Call) (duck.Expr, error) {
	if c.Star && !c.Distinct {
		return duck.As(Aggregated(c, "count", "*", ""), int64Type), nil
	}
	x, err := onlyArgument(c, typed.Null)
	return duck.As(Aggregated(c, "count", x.SQL, ""), int64Type), err
}

// approximateCount counts exactly, as BigQuery's sketch all but always does while the values are few.
func approximateCount(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	if c.Windowed || !isOrdered(x.Type) || x.Type.Is(typed.Float64) {
		return duck.Expr{}, unsupportedOn(c, x.Type)
	}
	c.Distinct = true
	return Expand("CASE WHEN $1 > 100 THEN #estimate ELSE $1 END", int64Type, false, duck.Expr{SQL: Aggregated(c, "count", x.SQL, "")}), nil
}

// fold translates the aggregates of booleans and of bits.
func fold(c duck.Call) (duck.Expr, error) {
	if strings.HasPrefix(c.Name, "bit_") {
		x, err := onlyArgument(c, typed.Int64)
		return duck.As(Aggregated(c, c.Name, x.SQL, ""), int64Type), err
	}
	x, err := onlyArgument(c, typed.Bool)
	if c.Name == "countif" {
		// DuckDB's own is NULL over no rows.
		return duck.As(Aggregated(c, "count", "CASE WHEN "+x.SQL+" THEN 1 END", ""), int64Type), err
	}
	return duck.As(Aggregated(c, strings.Replace(c.Name, "logical", "bool", 1), x.SQL, ""), boolType), err
}

// pick is MIN, MAX or ANY_VALUE.
func pick(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Null)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case c.Name != "any_value" && !isOrdered(x.Type):
		return duck.Expr{}, duck.Mismatch(c)
	case c.Name == "min" && x.Type.Is(typed.Float64):
		// NaN wins both MIN and MAX in BigQuery, and only MAX in DuckDB.
		return duck.As("-"+Aggregated(c, "max", "-("+x.SQL+")", ""), x.Type), nil
	}
	return duck.As(Aggregated(c, c.Name, x.SQL, ""), x.Type), nil
}

// pickBy is MIN_BY or MAX_BY, which do not pass over a row because its value is NULL.
func pickBy(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	if !isOrdered(args[1].Type) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	function := "arg_" + strings.TrimSuffix(c.Name, "_by") + "_null"
	return duck.As(Aggregated(c, function, joinSQL(args, ", "), args[1].SQL+" IS NOT NULL"), settled(args[0].Type)), nil
}

// collected lists x over the rows, up to the call's limit. It is NULL when there are none.
func collected(c duck.Call, x duck.Expr, skipNulls bool) (duck.Expr, error) {
	filter := ""
	if skipNulls {
		filter = x.SQL + " IS NOT NULL"
	}
	list := Aggregated(c, "list", x.SQL, filter)
	if c.Limit != nil {
		limit, err := wholeConstant(c, *c.Limit, 0)
		if err != nil {
			return duck.Expr{}, err
		}
		if limit == "0" {
			return duck.Expr{}, c.Unsupported("… LIMIT 0")
		}
		list += "[1:" + limit + "]"
	}
	return duck.As(list, typed.ArrayOf(x.Type)), nil
}

func arrayAgg(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	if x.Type.Is(typed.Array) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	return collected(c, x, c.Nulls == "IGNORE")
}

func arrayConcatAgg(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Array)
	if err != nil {
		return duck.Expr{}, err
	}
	lists, err := collected(c, x, true)
	return duck.As("flatten("+lists.SQL+")", x.Type), err
}

func stringAgg(c duck.Call) (duck.Expr, error) {
	args, _, ok := overload{signature: "s,s=chr(44):s"}.match(c)
	if !ok {
		return duck.Expr{}, textMismatch(c)
	}
	if args[1].Literal == nil {
		return duck.Expr{}, notConstant(c)
	}
	list, err := collected(c, args[0], true)
	return Expand("list_aggregate($1, 'string_agg', $2)", stringType, false, list, args[1]), err
}
