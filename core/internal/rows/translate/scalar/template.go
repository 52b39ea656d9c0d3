package scalar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// A template is DuckDB's SQL with holes:
//
//	$1      the first operand
//	@name   fail as BigQuery does, with that message of ours; NULL in a safe call
//	#name   fail because the value is beyond what can be run faithfully
//
// One that begins with WHEN is the inside of a CASE, and gives NULL when any operand is NULL.
// What the user wrote goes in as an operand, never as part of a template.
var hole = lazy.Regexp(`\$\d+|[@#][a-z_]+`)

// longestRepeated bounds the SQL that is written out more than once, so that nested calls grow linearly.
const longestRepeated = 200

// Expand fills a template, and gives the result its type.
func Expand(template string, result typed.Type, safe bool, operands ...duck.Expr) duck.Expr {
	if strings.HasPrefix(template, "WHEN") {
		template = "CASE " + whenAnyIsNull(operands) + template + " END"
	}
	bind := needsBinding(template, operands)
	var fields []string
	spelled := make([]string, len(operands))
	for i, x := range operands {
		spelled[i] = x.SQL
		if bind && x.Literal == nil {
			fields = append(fields, duck.FieldName(i)+" := "+x.SQL)
			spelled[i] = duck.Field("_operands", i)
		}
	}
	sql := hole().ReplaceAllStringFunc(template, func(found string) string {
		switch {
		case found[0] == '$':
			return spelled[operandIndex(found)]
		case found[0] == '#':
			return duck.RaiseUnsupported("scalar." + found[1:])
		case safe:
			return "NULL"
		}
		return duck.Raise("scalar." + found[1:])
	})
	if fields != nil {
		sql = duck.Let("_operands", "struct_pack("+strings.Join(fields, ", ")+")", sql)
	}
	return duck.As(sql, result)
}

func operandIndex(found string) int {
	position, _ := strconv.Atoi(found[1:])
	return position - 1
}

func whenAnyIsNull(operands []duck.Expr) string {
	var tests []string
	for i, x := range operands {
		if x.Literal == nil {
			tests = append(tests, "$"+strconv.Itoa(i+1)+" IS NULL")
		}
	}
	if tests == nil {
		return ""
	}
	return "WHEN " + strings.Join(tests, " OR ") + " THEN NULL "
}

// needsBinding reports whether the operands must be evaluated once, ahead of the template. DuckDB allows no
// subquery in a lambda or in TRY, and TRY must not swallow an operand's own error.
func needsBinding(template string, operands []duck.Expr) bool {
	computed := slices.ContainsFunc(operands, func(x duck.Expr) bool { return !x.IsPlain() })
	if strings.Contains(template, "lambda ") || computed && strings.Contains(template, "try(") {
		return true
	}
	uses := make([]int, len(operands))
	for _, found := range hole().FindAllString(template, -1) {
		if found[0] == '$' {
			i := operandIndex(found)
			if uses[i]++; uses[i] > 1 && len(operands[i].SQL) > longestRepeated {
				return true
			}
		}
	}
	return false
}

// overload is one signature of the functions or operators in names.
type overload struct {
	names string
	// signature is like "s,i,i=1:s": parameters, with the SQL of any default, and then the result.
	// The letters are those of kindOf. A result may also be "[s", an array; "a", the first
	// argument's type; or "e", its element's.
	signature string
	// template is empty for a signature that BigQuery has and we lack.
	template string
}

func kindOf(letter byte) typed.Kind {
	kinds := [...]typed.Kind{typed.Bool, typed.Int64, typed.Numeric, typed.Float64, typed.String, typed.Bytes, typed.Array}
	return kinds[strings.IndexByte("binfsya", letter)]
}

// resolve translates a call with the first overload that takes its arguments. One on NUMERIC is a last
// resort unless an argument is NUMERIC, because CEIL(1) and ROUND(1.5) are FLOAT64.
func resolve(c duck.Call, overloads []overload) (duck.Expr, error) {
	if _, err := c.WantAny(1); err != nil {
		return duck.Expr{}, err
	}
	hasNumeric := slices.ContainsFunc(c.Args, func(a duck.Argument) bool { return a.Type.Is(typed.Numeric) })
	for _, allowNumeric := range []bool{hasNumeric, true} {
		for _, o := range overloads {
			if o.signature[0] == 'n' && !allowNumeric {
				continue
			}
			if operands, result, ok := o.match(c); ok && o.template != "" {
				return Expand(o.template, result, c.Safe || strings.HasPrefix(c.Name, "safe_"), operands...), nil
			} else if ok {
				return duck.Expr{}, unsupportedOn(c, operands[0].Type)
			}
		}
	}
	if overloads[0].signature[0] == 's' {
		return duck.Expr{}, textMismatch(c)
	}
	return duck.Expr{}, duck.Mismatch(c)
}

func (o overload) match(c duck.Call) (operands []duck.Expr, result typed.Type, ok bool) {
	list, returns, _ := strings.Cut(o.signature, ":")
	parameters := strings.Split(list, ",")
	kinds := make([]typed.Kind, len(parameters))
	for i, parameter := range parameters {
		kinds[i] = kindOf(parameter[0])
	}
	operands, err := c.Want(len(parameters)-strings.Count(list, "="), kinds...)
	if err != nil {
		return nil, result, false
	}
	for _, parameter := range parameters[len(operands):] {
		operands = append(operands, constant(parameter[2:]))
	}
	switch returns[0] {
	case 'a':
		result = operands[0].Type
	case 'e':
		result = *operands[0].Type.Element
	case '[':
		result = typed.ArrayOf(typed.Of(kindOf(returns[1])))
	default:
		result = typed.Of(kindOf(returns[0]))
	}
	return operands, result, true
}

// constant is an operand of our own that is never NULL.
func constant(sql string) duck.Expr { return duck.Expr{SQL: sql, Literal: &sql} }

func unsupportedOn(c duck.Call, t typed.Type) error {
	return c.Unsupported(t.String())
}

// textMismatch refuses a call of a function on strings. BigQuery has most of them for BYTES too.
func textMismatch(c duck.Call) error {
	if len(c.Args) > 0 && c.Args[0].Type.Is(typed.Bytes) {
		return unsupportedOn(c, c.Args[0].Type)
	}
	return duck.Mismatch(c)
}
