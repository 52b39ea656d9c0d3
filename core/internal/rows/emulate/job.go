package emulate

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// job is one script on its way through its statements.
type job struct {
	*Database
	source     *diag.Source
	statements []syntax.Statement
	variables  []variable
	// longValues names the variables that DuckDB holds for the job.
	longValues []string
	functions  map[string]*syntax.CreateFunction
	// commitsItself says that the open transaction is the script's own, and ends with it.
	commitsItself bool
	// answer is the result of the last statement, if that was a query.
	answer *scenario.Answer
	// viewDepth counts the views that a query is inside, and viewErr is why one of them cannot be read.
	viewDepth int
	viewErr   error
}

// Execute runs a script as one job, up to the first statement that fails. after, which may be nil, hears of each.
// The answer is nil unless the last statement is a query.
func (d *Database) Execute(script string, after func(engine.Executed)) (*scenario.Answer, error) {
	if after == nil {
		after = func(engine.Executed) {}
	}
	j, err := d.newJob(script)
	if err != nil {
		after(engine.Executed{End: len(script), Err: err})
		return nil, err
	}
	defer j.finish()
	for _, statement := range j.statements {
		j.enter(statement)
		if err = d.named(j.run(statement)); err != nil {
			j.rollBack()
		}
		after(engine.Executed{Start: statement.Range().Start, End: statement.Range().End, Variables: j.shownVariables(), Err: err})
		if err != nil {
			return nil, err
		}
	}
	if j.commitsItself {
		j.savepoint = nil
	}
	return j.answer, nil
}

// Select gives the rows of a script's last statement as a table would hold them. It changes no table.
func (d *Database) Select(script string) (contents engine.Contents, err error) {
	err = d.withLastQuery(script, func(j *job, n *syntax.Query, query translate.Query) error {
		if err := j.checkPlan(n); err != nil {
			return err
		}
		contents, err = d.contentsOf(query)
		return err
	})
	return contents, d.named(err)
}

// Describe gives the columns of a script's last statement, without running it.
func (d *Database) Describe(script string) (columns []scenario.Column, err error) {
	err = d.withLastQuery(script, func(_ *job, _ *syntax.Query, query translate.Query) error {
		columns = d.describe(query.Columns)
		return nil
	})
	return columns, d.named(err)
}

// OnlyReads reports whether a script is known to leave every table as it is.
func (d *Database) OnlyReads(script string) bool {
	parsed, err := d.parse(script)
	return err == nil && !slices.ContainsFunc(parsed.Statements, func(statement syntax.Statement) bool {
		switch n := statement.(type) {
		case *syntax.Query, *syntax.Declare, *syntax.Assignment:
			return false
		case *syntax.CreateFunction:
			return !n.Temporary
		case *syntax.CreateTable:
			return !n.Temporary
		}
		return true
	})
}

func (d *Database) withLastQuery(script string, use func(*job, *syntax.Query, translate.Query) error) error {
	j, err := d.newJob(script)
	if err != nil {
		return err
	}
	tables, session := maps.Clone(d.tables), d.session
	defer func() {
		d.tables, d.session = tables, session
		j.finish()
	}()
	for i, statement := range j.statements {
		if n, ok := statement.(*syntax.Query); ok && i == len(j.statements)-1 {
			query, err := j.translate(n)
			if err != nil {
				return err
			}
			return j.at(n, use(j, n, query))
		}
		if err := j.run(statement); err != nil {
			return err
		}
	}
	return j.reject(&syntax.Script{Span: syntax.Span{End: len(script)}}, messages.New("emulate.not_a_query"))
}

func (d *Database) parse(script string) (*syntax.Script, error) {
	grammar, words := d.grammar, syntax.Tokenize(script, d.grammar)
	if d.steps.HiveDefinitions && words.NextCode().Is("ALTER", "DROP") && strings.Contains(script, "`") {
		grammar.Features = grammar.Features&^syntax.StandardQuotes | syntax.HiveQuotes
	}
	return syntax.ParseSteps(script, grammar)
}

// newJob makes the checks that BigQuery makes before it runs any statement.
func (d *Database) newJob(script string) (*job, error) {
	parsed, err := d.parse(script)
	if err != nil {
		return nil, err
	}
	j := &job{Database: d, source: &diag.Source{Text: script}, statements: parsed.Statements, functions: map[string]*syntax.CreateFunction{}}
	if !d.isGoogleSQL() {
		for _, statement := range j.statements {
			simplify(statement)
		}
		return j, nil
	}
	started := false
	for _, statement := range j.statements {
		if unknown := syntax.FirstUnknown(statement); unknown != nil && unknown.Invalid {
			return nil, j.notUnderstood(unknown)
		}
		switch statement.(type) {
		case *syntax.Unknown:
			// It may open a block, which can have declarations of its own.
			return j, nil
		case *syntax.Declare:
			if started {
				return nil, j.reject(statement, messages.New("emulate.late_declare"))
			}
		default:
			started = true
		}
	}
	return j, nil
}

func (j *job) finish() {
	if j.steps.Transactions == dialect.WithinScript {
		j.rollBack()
		j.dropTemporary()
	}
	j.tidy()
	for _, name := range j.longValues {
		j.pending = append(j.pending, "RESET VARIABLE "+name)
	}
}

func (j *job) run(statement syntax.Statement) error {
	j.answer = nil
	if err := j.checkPlan(statement); err != nil {
		return err
	}
	before := maps.Clone(j.tables)
	err := j.dispatch(statement)
	if err != nil {
		j.tables = before
	}
	return j.at(statement, err)
}

func (j *job) dispatch(statement syntax.Statement) error {
	switch n := statement.(type) {
	case *syntax.Query:
		return j.answerQuery(n)
	case *syntax.Declare:
		return j.declare(n)
	case *syntax.Assignment:
		return j.set(n)
	case *syntax.CreateFunction:
		return j.createFunction(n)
	case *syntax.CreateTable:
		return j.create(n)
	case *syntax.Drop:
		return j.drop(n)
	case *syntax.AlterTable:
		return j.alter(n)
	case *syntax.Insert:
		return j.insert(n)
	case *syntax.Update:
		return j.update(n)
	case *syntax.Delete:
		return j.delete(n)
	case *syntax.Truncate:
		return j.truncate(n)
	case *syntax.Merge:
		return j.merge(n, false)
	case *syntax.Transaction:
		return j.transaction(n)
	case *syntax.Setting:
		return j.applySetting(n)
	case *syntax.Unknown:
		return j.passOverUnknown(n)
	}
	return duck.Unsupported(j.text(statement))
}

func (j *job) text(n syntax.Node) string { return j.source.Text[n.Range().Start:n.Range().End] }

func (j *job) createFunction(n *syntax.CreateFunction) error {
	name := strings.ToLower(strings.Join(n.Name.Names(), "."))
	switch exists := j.functions[name] != nil; {
	case !n.Temporary:
		return duck.Unsupported("CREATE FUNCTION")
	case !exists || n.OrReplace:
		j.functions[name] = n
	case !n.IfNotExists:
		return j.reject(n.Name, messages.New("emulate.exists", "name", name))
	}
	return nil
}

func (j *job) answerQuery(n *syntax.Query) error {
	query, err := j.translate(n)
	if err != nil {
		return err
	}
	for _, c := range query.Columns {
		if err := duck.CheckRun(c.Type); err != nil {
			return err
		}
	}
	j.answer, err = j.answerOf(query)
	return err
}
