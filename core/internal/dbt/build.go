package dbt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Build is one materialization of a model, or of one batch of it.
// Its first failure sticks and nothing is sent after it, so an adapter reads as the list of its steps.
type Build struct {
	*run
	// Batch is nil outside microbatch.
	Batch *Batch
	// Existing is what stood under the model's name when the build began.
	Existing Kind
	// Compiled is the model's SELECT as it was rendered. Select is the same, tidied and marked, for use in a statement.
	Compiled, Select string
	// Unfiltered is Compiled without a batch's filters, for telling its columns.
	Unfiltered string

	err      error
	rendered *rendering
	// asked counts the queries of the SELECT and of the project's macros, so that each has a number of its own.
	asked int
	// actual is nil unless this build is only supposed. It then keeps the SQL of its jobs in spelled.
	actual  *Build
	spelled []string
	caller  caller
	// entered counts the calls of macros that replace dbt's.
	entered int
	// guessed says that one of them took a branch on a guess. originalsOnly passes them over.
	guessed, originalsOnly bool
}

func (b *Build) compile() {
	c := b.newContext(b)
	rendered, err := c.renderModel()
	b.Fail(err)
	b.rendered, b.asked = rendered, len(c.queries)
	marked, lines := rendered.forStatements(b.Model)
	b.Compiled, b.Select, b.Unfiltered = rendered.text, marked, rendered.unfiltered()
	// Batches mostly have the same map, and then hold one between them.
	if !slices.Equal(lines, b.sourceMap) {
		b.sourceMap = lines
	}
}

// materializing is the context of hooks and strategy macros. There, later batches count as incremental.
func (b *Build) materializing() *context {
	c := b.newContext(b)
	c.laterBatch, c.earlierQueries = b.Batch != nil && !b.Batch.first, b.asked
	return c
}

// Rebuilds reports whether this build is a full refresh. Only the first of a model's batches can be.
func (b *Build) Rebuilds() bool {
	return b.FullRefresh() && (b.Batch == nil || b.Batch.first)
}

// Fail ends the build with err, unless it is nil or the build has already failed.
func (b *Build) Fail(err error) {
	if b.err = cmp.Or(b.err, err); b.actual != nil {
		b.actual.Fail(err)
	}
}

// Failed reports whether the build has ended in an error.
func (b *Build) Failed() bool { return b.err != nil }

// Refuse fails the build, pointing at the first of the config keys that the user wrote.
func (b *Build) Refuse(code string, message messages.Text, keys ...string) {
	err := diag.New(code, message)
	for _, key := range keys {
		err = err.At(b.Config.Place(key))
	}
	b.Fail(err)
}

// Send runs a job, and returns its result if that is fetched and known.
func (b *Build) Send(job Job) *scenario.Answer {
	if b.Failed() {
		return nil
	}
	if b.actual != nil {
		b.spelled = append(b.spelled, job.SQL)
		return nil
	}
	if job.SQL, job.Spans = sqltext.Finish(job.SQL); b.entered > 0 {
		credit(&job)
	}
	b.noteStrayCTE(job)
	b.refuseReplaced(job)
	if b.Traits.Splitter != nil && job.Call == "" {
		return b.sendInPieces(job)
	}
	return b.send(job)
}

func (b *Build) send(job Job) *scenario.Answer {
	if b.Failed() {
		return nil
	}
	job.SourceMap = b.sourceMap
	if b.Batch != nil {
		job.Batch = b.Batch.ID
	}
	b.jobs = append(b.jobs, job)
	if b.bytes += len(job.SQL); b.bytes > maxPlanBytes {
		b.Fail(diag.New(diag.LimitExceeded, messages.New("dbt.plan_too_large")))
		return nil
	}
	answer, err := b.connection.Send(job)
	b.Fail(err)
	b.updateCache(job)
	return answer
}

func (b *Build) updateCache(job Job) {
	switch {
	case job.Relation == b.This && (job.Drops || job.RenamesTo != ""):
		b.existing = Absent
	case job.RenamesTo != "" && job.Relation.Named(job.RenamesTo) == b.This:
		b.existing = b.connection.Table(b.This).Kind
	}
}

// Table looks a relation up in the catalog.
func (b *Build) Table(relation Relation) Table { return b.connection.Table(relation) }

// NewTable describes the table that the model's SELECT and config make.
func (b *Build) NewTable() *Table {
	table := b.Adapter.TableFor(b.Config)
	table.Select = b.Unfiltered
	return &table
}

// Columns lists a relation's columns.
func (b *Build) Columns(relation Relation) []Column {
	if b.Failed() {
		return nil
	}
	columns, err := b.connection.Columns(relation, b.Unfiltered)
	b.Fail(err)
	return b.describe(columns)
}

// DeclaredColumns lists the SELECT's columns, with their types as the scenario spells them.
func (b *Build) DeclaredColumns() []scenario.Column {
	if b.Failed() {
		return nil
	}
	columns, err := b.connection.SelectColumns(b.Unfiltered)
	b.Fail(err)
	return columns
}

// SelectColumns lists the SELECT's columns as the warehouse would report them.
func (b *Build) SelectColumns() []Column { return b.describe(b.DeclaredColumns()) }

func (b *Build) describe(columns []scenario.Column) []Column {
	described := make([]Column, len(columns))
	for i, column := range columns {
		described[i] = b.Adapter.Column(column)
		if b.Traits.UpperCasesColumns && !diag.HasPlaceholder(column.Name) && !strings.Contains(b.Compiled, b.Quote(column.Name)) {
			described[i].Name = strings.ToUpper(column.Name)
		}
	}
	return described
}

// TypeOf returns a column's type for a statement that cannot do without it.
func (b *Build) TypeOf(column Column) string {
	if column.Type == "" {
		b.Fail(missingType(column))
	}
	return column.Type
}

// Quote encloses an identifier. Like dbt, it escapes nothing.
func (m *Model) Quote(identifier string) string {
	return m.Traits.Quote + identifier + m.Traits.Quote
}

// QuoteAll quotes the name of each column.
func (m *Model) QuoteAll(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = m.Quote(column.Name)
	}
	return names
}

// Render spells a relation for a statement.
func (m *Model) Render(relation Relation) string {
	if relation.Database == verbatim {
		return relation.Identifier
	}
	return m.inCase(relation.render(m.quotes(m.bare), [3]bool{m.Traits.NoDatabase}))
}

// TableName is Render, marked where config keys have named the model's own relation.
func (b *Build) TableName(relation Relation) string {
	keys := slices.DeleteFunc([]string{"database", "schema", "alias"}, func(key string) bool { return !b.Config.Setting(key).Has() })
	if relation != b.This || len(keys) == 0 {
		return b.Render(relation)
	}
	return sqltext.Clause("table_name", b.Render(relation), keys...)
}

// BatchSuffix ends the name of a temp table, with the batch's ID if there is one.
func (b *Build) BatchSuffix() string {
	if b.Batch != nil {
		return "__dbt_tmp_" + b.Batch.ID
	}
	return "__dbt_tmp"
}

// ClockSuffix is dbt's clock, which follows a temp table's name so that runs do not collide.
func (b *Build) ClockSuffix() string {
	return strings.Replace(b.Now.Format("150405.000000"), ".", "", 1)
}

// Tidy prepares a user's SQL for a place in a statement.
func (m *Model) Tidy(sql string) string {
	if !strings.Contains(sql, "\n") {
		return strings.TrimSpace(sql)
	}
	return sqltext.Tidy(sql, m.Traits.Dialect)
}

// Text prints a config value as a template would. It may carry marks: outside a statement, pass it through sqltext.Plain.
func (b *Build) Text(value jinja.Value) string {
	text, err := jinja.Str(new(jinja.Thread), value)
	b.Fail(err)
	return b.Tidy(text)
}

// Setting prints a value, marked as coming from its key. None gives "".
func (b *Build) Setting(s Setting) string {
	if !s.Has() {
		return ""
	}
	return sqltext.FromConfig(s.Key, b.Text(s.Value))
}

// Items prints what a template's loop over a config key would give: for a string, that is its characters.
func (b *Build) Items(s Setting) []string {
	if !s.Has() {
		return nil
	}
	values, err := jinja.Items(new(jinja.Thread), s.Value)
	if err != nil {
		b.RequireList(s, diag.TemplateError)
	}
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = b.Text(value)
	}
	return texts
}

// Names is Items for a key that also takes one name alone.
func (b *Build) Names(s Setting) []string {
	if name, ok := s.Value.(jinja.String); ok {
		return []string{b.Text(name)}
	}
	return b.Items(s)
}

// RefuseType fails the build because a value is not of the kind wanted. code says which part of dbt notices.
func (b *Build) RefuseType(s Setting, code string, wanted messages.Text) {
	b.Refuse(code, WrongType(s.Key, wanted, s.Value), s.Key)
}

// RequireList refuses anything but a list or None.
func (b *Build) RequireList(s Setting, code string) {
	if s.Has() && !s.IsList() {
		b.RefuseType(s, code, messages.New("dbt.wants_list"))
	}
}

// Mapping is a copy of a mapping. It is empty for a false value, and any other is refused.
func (b *Build) Mapping(s Setting, code string) *jinja.Dict {
	if mapping, ok := s.Value.(*jinja.Dict); ok {
		return mapping.Copy()
	}
	if s.True() {
		b.RefuseType(s, code, messages.New("dbt.wants_mapping"))
	}
	return jinja.NewDict()
}
