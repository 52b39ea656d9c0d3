package dbt

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (c *context) runQuery(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var sql jinja.Value
	if err := args.Unpack("run_query", "sql", &sql); err != nil {
		return nil, err
	}
	if !c.executing() {
		return unexecuted{}, nil
	}
	return c.query(t, sql, true)
}

// execute is adapter.execute, which gives a response and a table.
func (c *context) execute(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var sql, limit jinja.Value
	var autoBegin, fetch bool
	if err := args.Unpack("execute", "sql", &sql, "auto_begin?", &autoBegin, "fetch?", &fetch, "limit??", &limit); err != nil {
		return nil, err
	}
	if !c.executing() {
		return jinja.Tuple{jinja.String(""), newResultTable(scenario.Answer{})}, nil
	}
	if limit != nil {
		return nil, unsupported("adapter.execute(limit)")
	}
	table, err := c.query(t, sql, fetch)
	return jinja.Tuple{c.response(), table}, err
}

func (c *context) response() jinja.Value {
	return c.refuse(func() error { return unsupported("response") })
}

func (c *context) statement(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	name, language := "", "sql"
	var fetch, autoBegin bool
	var caller jinja.Value
	err := args.Unpack("statement", "name??", &name, "fetch_result?", &fetch, "auto_begin?", &autoBegin, "language?", &language, "caller", &caller)
	if err != nil || !c.executing() {
		return jinja.String(""), err
	}
	if language != "sql" {
		return nil, unsupported("statement(language='" + language + "')")
	}
	sql, err := jinja.Call(t, caller, jinja.Args{})
	if err != nil {
		return nil, err
	}
	table, err := c.query(t, sql, fetch)
	if err != nil {
		return nil, err
	}
	data := table
	if known, ok := table.(*resultTable); ok {
		data = known.matrix()
	}
	if c.results == nil {
		c.results = map[string]jinja.Value{}
	}
	c.results[name] = dict("table", table, "data", data, "response", c.response())
	return jinja.String(""), nil
}

func (c *context) loadResult(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var name string
	err := args.Unpack("load_result", "name", &name)
	result := c.results[name]
	switch {
	case result == jinja.None:
		return nil, templateError(messages.New("macros.loaded_twice", "name", name))
	case result != nil && name != "main":
		// dbt hands each result over once.
		c.results[name] = jinja.None
	}
	return result, err
}

// query sends a model's own SQL. A result that nobody gave is only an error once the model looks at it.
func (c *context) query(t *jinja.Thread, sql jinja.Value, fetch bool) (jinja.Value, error) {
	const stepsPerQuery = 500
	text, err := jinja.Str(t, sql)
	if err == nil {
		err = t.Charge(stepsPerQuery + len(text)/jinja.ItemSize)
	}
	if err != nil {
		return nil, err
	}
	return c.send(text, fetch, t.Place())
}

func (c *context) send(text string, fetch bool, place diag.Place) (jinja.Value, error) {
	if result := c.repeated(text); result != nil {
		return result, nil
	}
	first := len(c.build.jobs)
	answer := c.build.Send(Job{Action: "run_query", Account: messages.New("step.run_query"), SQL: c.Tidy(text), Fetch: fetch})
	var result jinja.Value
	var spelled string
	switch {
	case c.build.Failed():
		return nil, c.build.err
	case !fetch:
		result = newResultTable(scenario.Answer{})
	case (answer == nil || IsBlank(*answer)) && c.guesses():
		result, spelled = c.missingAnswer(place), strconv.Itoa(c.build.answerPlace())
	case answer == nil:
		result = c.refuse(func() error { return diag.New(NeedsAnswer, messages.New("dbt.needs_answer")).At(place) })
	default:
		result, spelled = newResultTable(*answer), spellData(answer.Columns, answer.Rows)
	}
	c.queries = append(c.queries, sentQuery{text, fetch, place, first, result, spelled})
	return result, nil
}

// IsBlank reports whether an answer only holds the place of one that is not known.
func IsBlank(answer scenario.Answer) bool { return len(answer.Columns) == 0 && len(answer.Rows) == 0 }

func missingType(column Column) error {
	return diag.New(NeedsColumns, messages.New("dbt.needs_type", "column", column.Name))
}

// unexecuted is what run_query gives while dbt parses: empty, and an error to look into.
type unexecuted struct{}

func (unexecuted) TypeName() string { return "Undefined" }

func (unexecuted) Str() string { return "" }

func (unexecuted) Len() int { return 0 }

func (unexecuted) Iterate(*jinja.Thread) jinja.Iterator {
	return func() (jinja.Value, error) { return nil, nil }
}

func (unexecuted) Attr(*jinja.Thread, string) (jinja.Value, error) {
	return nil, templateError(messages.New("dbt.query_while_parsing"))
}

func (u unexecuted) Index(t *jinja.Thread, _ jinja.Value) (jinja.Value, error) { return u.Attr(t, "") }

// Cell converts a cell of a query's result to the Python value that dbt hands to templates.
func Cell(column scenario.Column, cell any) jinja.Value {
	kind := typed.Named(column.Type)
	text, isText := cell.(string)
	if number, ok := cell.(json.Number); ok {
		text = number.String()
	} else if !isText {
		return python.FromJSON(cell)
	}
	if at, ok := isotime.Parse(text); ok && isText {
		switch kind {
		case typed.Date:
			return python.NewDate(at)
		case typed.Datetime:
			return python.NewNaiveDatetime(at)
		case typed.Timestamp:
			return python.NewUTCDatetime(at)
		}
	}
	if kind == typed.Int64 && json.Valid([]byte(text)) && !strings.ContainsAny(text, `"[{.`) {
		return python.FromJSON(json.Number(text))
	}
	isFraction := kind.Is(typed.Float64, typed.Numeric, typed.BigNumeric)
	if decimal, ok := python.ParseDecimal(text); ok && (isFraction || !isText && strings.ContainsAny(text, ".eE")) {
		return decimal
	}
	return python.FromJSON(cell)
}
