package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Table is a function that may stand in FROM.
type Table = func(duck.Call) (dialect.Rows, error)

func column(name, sql string, of typed.Type) dialect.Column {
	return dialect.Column{Name: name, Expr: duck.As(sql, of)}
}

func positions(list string) string { return "range(len(" + list + "))" }

func arrays(c duck.Call) ([]duck.Expr, error) {
	return c.Want(1, slices.Repeat([]typed.Kind{typed.Array}, len(c.Args))...)
}

// spread gives the item e a column for each of its fields, if it is a struct.
func spread(e string, of typed.Type) (columns []dialect.Column) {
	if !of.Is(typed.Struct) {
		return []dialect.Column{column("", e, of.Settled())}
	}
	for i, field := range of.Fields {
		columns = append(columns, column(field.Name, duck.Field(e, i), field.Type))
	}
	return columns
}

// Unnest reads arrays side by side. A struct gives a column for each field.
func Unnest(c duck.Call) (rows dialect.Rows, err error) {
	xs, err := arrays(c)
	for i, x := range xs {
		rows.Lists, rows.Columns = append(rows.Lists, x.SQL), append(rows.Columns, spread("e"+strconv.Itoa(i), *x.Type.Element)...)
	}
	return rows, err
}

// Explode reads an array as the column col, after pos if positioned. With outer, an empty or NULL array gives a row of NULLs.
func Explode(positioned, outer bool) Table {
	return func(c duck.Call) (dialect.Rows, error) {
		xs, err := c.Want(1, typed.Array)
		if err != nil {
			return dialect.Rows{}, err
		}
		rows := dialect.Rows{Lists: []string{xs[0].SQL}, Columns: []dialect.Column{column("col", "e0", xs[0].Type.Element.Settled())}}
		if outer {
			rows.Lists[0] = duck.OrOneNull(xs[0].SQL)
		}
		if positioned {
			rows.Lists, rows.Columns = append(rows.Lists, positions(xs[0].SQL)), slices.Insert(rows.Columns, 0, column("pos", "e1", int64Type))
		}
		return rows, nil
	}
}

// Elements reads a document that must be an array as the column value, which is text if asText.
func Elements(asText bool) Table {
	return func(c duck.Call) (rows dialect.Rows, err error) {
		xs, err := c.Want(1, typed.JSON)
		if err != nil {
			return rows, err
		}
		list := scalar.Expand("WHEN $1[1] = '[' THEN "+members("$1")+" ELSE @not_json_array", typed.ArrayOf(stringType), false, xs[0])
		value := column("value", raised("e0", 1), jsonType)
		if asText {
			value.Expr, err = scalars(value.Expr, stringType, false)
		}
		return dialect.Rows{Lists: []string{list.SQL}, Columns: []dialect.Column{value}}, err
	}
}

// Series counts from one number or time to another, both included, by the rules of a warehouse's values.
func Series(values *dialect.Values) Table {
	return func(c duck.Call) (dialect.Rows, error) {
		generate := scalar.Functions()["generate_array"].Translate
		if len(c.Args) == 3 && !c.Args[2].Type.Kind.IsNumber() {
			generate = func(c duck.Call) (duck.Expr, error) { return timeSeries(standard.Rules{Values: values}, c) }
		}
		list, err := generate(c)
		if err != nil {
			return dialect.Rows{}, err
		}
		of := *list.Type.Element
		if of.Is(typed.Int64) {
			of.Size.Bits = max(c.Args[0].Type.Size.Bits, c.Args[1].Type.Size.Bits)
		}
		return dialect.Rows{Lists: []string{list.SQL}, Columns: []dialect.Column{column("", "e0", of)}}, nil
	}
}

// timeSeries adds each step to the last value, so that a day which a short month has cut stays cut. Dates count as instants.
func timeSeries(rules standard.Rules, c duck.Call) (duck.Expr, error) {
	of, _ := rules.Supertype(c.Args[0].Expr, c.Args[1].Expr)
	if !of.Is(typed.Datetime) {
		of = typed.Of(typed.Timestamp)
	}
	xs := make([]duck.Expr, len(c.Args))
	for i, to := range []typed.Type{of, of, typed.Of(typed.Interval)} {
		if !rules.Coerces(c.Args[i].Expr, to) {
			return duck.Expr{}, duck.Mismatch(c)
		}
		var err error
		if xs[i], err = rules.Coerce(c.Args[i].Expr, to); err != nil {
			return duck.Expr{}, err
		}
	}
	const series = "WHEN epoch($3) = 0 THEN @zero_step WHEN (epoch($2) - epoch($1)) / epoch($3) >= 1048575 THEN #long_array ELSE generate_series($1, $2, $3)"
	return scalar.Expand(series, typed.ArrayOf(of), false, xs...), nil
}

// Generator gives a number of rows that have no columns.
func Generator(c duck.Call) (dialect.Rows, error) {
	given, err := byName(c, "rowcount")
	count := given["rowcount"]
	if err != nil || !count.Type.Is(typed.Int64) {
		return dialect.Rows{}, duck.Unsupported("GENERATOR(…)")
	}
	list := scalar.Expand("WHEN $1 > 100000 THEN #long_array ELSE range($1)", typed.ArrayOf(int64Type), false, count)
	return dialect.Rows{Lists: []string{list.SQL}}, nil
}

// SplitToTable reads the parts of a string as SEQ, INDEX and VALUE.
func SplitToTable(c duck.Call) (dialect.Rows, error) {
	xs, err := c.Want(2, typed.String, typed.String)
	if err != nil {
		return dialect.Rows{}, duck.Unsupported("SPLIT_TO_TABLE(…)")
	}
	list := scalar.Expand("WHEN $2 = '' THEN [$1] ELSE string_split($1, $2)", typed.ArrayOf(stringType), false, xs...).SQL
	columns := []dialect.Column{sequence(c), column("INDEX", "e1 + 1", int64Type), column("VALUE", "e0", stringType)}
	return dialect.Rows{Lists: []string{list, positions(list)}, Columns: columns}, nil
}

// sequence is a number for each input row, in no order that can be known.
func sequence(c duck.Call) dialect.Column {
	return dialect.Column{Name: "SEQ", Expr: duck.Unrun(messages.New("typed.unsupported", "feature", strings.ToUpper(c.Name)+"(…).SEQ"))}
}

// byName returns a call's arguments under the names of its parameters.
func byName(c duck.Call, parameters ...string) (map[string]duck.Expr, error) {
	given := map[string]duck.Expr{}
	for i, arg := range c.Args {
		if arg.Name == "" && i < len(parameters) {
			arg.Name = parameters[i]
		}
		if _, again := given[arg.Name]; again || arg.Part != "" || !slices.Contains(parameters, arg.Name) {
			return nil, duck.Mismatch(c)
		}
		given[arg.Name] = arg.Expr
	}
	return given, nil
}

// Flatten reads the elements of an array or the members of an object, as SEQ, KEY, PATH, INDEX, VALUE and THIS.
func Flatten(c duck.Call) (dialect.Rows, error) {
	given, err := byName(c, "input", "path", "outer", "recursive", "mode")
	input, ok := given["input"]
	if err != nil || !ok || !input.Type.Is(typed.JSON, typed.Null) {
		return dialect.Rows{}, duck.Mismatch(c)
	}
	options := map[string]string{"mode": "both"}
	for _, name := range []string{"path", "outer", "recursive", "mode"} {
		if x, ok := given[name]; ok && x.Literal != nil {
			options[name] = *x.Literal
		} else if ok {
			return dialect.Rows{}, duck.Unsupported("FLATTEN(" + name + " => …)")
		}
	}
	opening := map[string]string{"both": "'[', '{'", "array": "'['", "object": "'{'"}[strings.ToLower(options["mode"])]
	if opening == "" || strings.EqualFold(options["recursive"], "true") {
		return dialect.Rows{}, duck.Unsupported("FLATTEN(recursive => …, mode => …)")
	}
	if input = duck.As(input.SQL, jsonType); options["path"] != "" {
		if input, err = Path(input, options["path"]); err != nil {
			return dialect.Rows{}, err
		}
	}
	rows := flattened(input, options["path"], opening, strings.EqualFold(options["outer"], "true"))
	rows.Columns = slices.Insert(rows.Columns, 0, sequence(c))
	return rows, nil
}

func flattened(input duck.Expr, prefix, opening string, outer bool) dialect.Rows {
	list := "CASE WHEN " + input.SQL + "[1] IN (" + opening + ") THEN " + members(input.SQL) + " END"
	if outer {
		list = duck.OrOneNull(list)
	}
	isMember, isElement := "e2[1] = '{'", "e2[1] = '[' AND e0 IS NOT NULL"
	quotedKey := strings.ReplaceAll(memberKey, "_m", "e0")
	key := strings.ReplaceAll(unquoted, "$1", quotedKey)
	dot := ""
	if prefix != "" {
		dot = "."
	}
	step := "CASE WHEN " + isElement + " THEN '[' || e1 || ']' WHEN regexp_full_match(" + key + `, '[A-Za-z_]\w*') THEN '` + dot + "' || " + key +
		" WHEN " + isMember + " THEN '[''' || " + key + " || ''']' END"
	return dialect.Rows{
		Lists: []string{list, positions(list), "list_resize([" + input.SQL + "], coalesce(len(" + list + "), 0), " + input.SQL + ")"},
		Where: "e0 IS DISTINCT FROM '" + absent + "'",
		Columns: []dialect.Column{
			column("KEY", "CASE WHEN "+isMember+" THEN "+key+" END", stringType),
			column("PATH", duck.Quote(prefix)+" || "+step, stringType),
			column("INDEX", "CASE WHEN "+isElement+" THEN e1 END", int64Type),
			column("VALUE", raised("CASE WHEN "+isMember+" THEN substr(e0, length("+quotedKey+") + 2) ELSE e0 END", 1), jsonType),
			column("THIS", "e2", jsonType),
		},
	}
}
