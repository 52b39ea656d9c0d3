// Package usage works out which columns a model reads from each input, through *, CTEs and joins, and guesses
// their types and roles from how they are used. Its guesses are for making rows, and are never shown as fact.
package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// Given is what a study cannot tell from the model.
type Given struct {
	// RunDates are the values of vars that move with the runs.
	RunDates []string
	// LateralAliases and AliasesInWhere say that the warehouse lets later items, and WHERE, use the select list's aliases.
	LateralAliases, AliasesInWhere bool
	// DatesWiden says that a date may meet a timestamp, so that meeting one does not make a column a date.
	DatesWiden bool
}

// Usage is what a model's SQL and config reveal of its inputs.
type Usage struct {
	Given
	model   *dbt.Model
	Sources []*Source
	// Missing is what the model uses and the scenario does not supply.
	Missing  []dbt.Missing
	settings []*Setting
	// output is the model's result on a first run, which is also what {{ this }} holds.
	output *relation
	// stored and clock are no table's columns. A value is made of them if it comes from {{ this }}, or from the time of the run.
	stored, clock *Column
	// text is both SELECTs.
	text    string
	deletes []string
	// partial says that placeholders kept some of it from being read.
	partial bool
	// guessing allows a bare name in a join to be given to one of the tables.
	guessing bool
	// firstRun says which SELECT is being read, and apart that it is a subquery in which rows should find no match.
	firstRun, apart bool
	// within is the subquery in an expression that is being read, if any.
	within *syntax.Subquery
	// steps and depth bound the search for a name, as CTEs can chain and fan out without limit.
	steps, depth int
}

// Source is an input, with the columns that the model reads from it.
type Source struct {
	Input   scenario.Input
	Index   int
	Columns []*Column
	// Lookup says that its rows are only joined to those of the sources that drive the model.
	Lookup bool
	// whole says that a * takes all its columns to the model's result.
	whole bool
	// paired says that it is another source's twin.
	paired bool
	// readAgain says that an incremental run reads it.
	readAgain bool
	// twins are the sources that a UNION of * needs to have the same columns.
	twins []*Source
}

func (s *Source) find(name string) *Column { return findColumn(s.Columns, name) }

// Read are the columns that the scenario or the model names, without those that are made up to fill a *.
func (s *Source) Read() []*Column { return s.where(func(c *Column) bool { return !c.filler }) }

// claim finds a column, or adds it.
func (s *Source) claim(name string) *Column { return claimAmong(&s.Columns, name, s) }

// Study reads the model as it is on a first run and on an incremental one.
func Study(model *dbt.Model, given Given) (*Usage, error) {
	u := &Usage{Given: given, model: model, stored: &Column{}, clock: &Column{}}
	texts, err := u.compileBoth()
	if err != nil {
		return nil, err
	}
	for _, input := range model.Inputs {
		if u.SourceOf(input.Input) == nil {
			u.addSource(input.Input)
		}
	}
	u.text = strings.Join(texts, "\n")
	queries, err := u.parse(texts)
	if err != nil {
		return nil, err
	}
	for _, u.guessing = range []bool{false, true} {
		for i, query := range queries {
			u.firstRun = i == 0
			if result := u.query(query, &scope{}); u.firstRun {
				u.output = result
			}
		}
	}
	u.readConfig()
	u.readTombstones()
	u.settle()
	return u, nil
}

// SourceOf is nil for an input that the model does not read.
func (u *Usage) SourceOf(input scenario.Input) *Source {
	if at := slices.IndexFunc(u.Sources, func(s *Source) bool { return dbt.SameInput(s.Input, input) }); at >= 0 {
		return u.Sources[at]
	}
	return nil
}

// NeedsAllColumns reports whether the model's SQL or result depends on an input's full list of columns, by a * or in its Jinja.
func (u *Usage) NeedsAllColumns(input scenario.Input) bool {
	source := u.SourceOf(input)
	return u.partial || source != nil && (source.whole || source.paired) || slices.ContainsFunc(u.Missing, func(missing dbt.Missing) bool {
		return missing.Kind == scenario.MissingColumns && missing.Name == input.Name()
	})
}

func (u *Usage) addSource(input scenario.Input) {
	s := &Source{Input: input, Index: len(u.Sources)}
	table, err := u.model.Samples(input)
	if err != nil || input.CSV == "" {
		table = samples.Table{Columns: input.Columns}
	}
	for at, c := range table.Columns {
		if samples.IsRunColumn(c.Name) {
			continue
		}
		column := s.claim(c.Name)
		column.Sampled = firstValues(table.Rows, at)
		// Cells that are all NULL show no type.
		stated := slices.ContainsFunc(input.Columns, func(d scenario.Column) bool { return d.Name == c.Name && d.Type != "" })
		if (stated || len(column.Sampled) > 0) && typed.Tells(c.Type) {
			column.Declared = u.declaredKind(input, c)
		}
	}
	u.Sources = append(u.Sources, s)
}

// foreign reports whether the model's SQL is not GoogleSQL.
func (u *Usage) foreign() bool { return u.model.Traits.Dialect.Catalog != nil }

// declaredKind takes a decimal without places, such as NUMBER(38,0), for a whole number.
func (u *Usage) declaredKind(input scenario.Input, read scenario.Column) typed.Kind {
	kind := typed.Named(read.Type)
	if at := slices.IndexFunc(input.Columns, func(c scenario.Column) bool { return c.Name == read.Name }); at >= 0 && kind == typed.Numeric && u.foreign() {
		if typed.IsWhole(input.Columns[at].Type, u.model.Traits.Dialect) {
			return typed.Int64
		}
	}
	return kind
}

// readPartition takes from the way an input is divided the type of that column, as BigQuery allows it no other.
func (s *Source) readPartition() {
	setting := func(key string) string {
		found, _ := s.Input.PartitionBy.Get(key)
		text, _ := found.(string)
		return strings.Trim(text, " `")
	}
	byIngestion, _ := s.Input.PartitionBy.Get("time_ingestion_partitioning")
	if c := s.find(setting("field")); c != nil && byIngestion != true {
		c.partitioned = typed.Named(cmp.Or(setting("data_type"), "date"))
	}
}

// firstValues are enough of a column's values for a row to change from one to another.
func firstValues(rows []samples.Row, at int) (values []string) {
	const enough = 2
	for _, row := range rows {
		if cell := row.Cells[at]; cell != nil && *cell != "" {
			if values = merged(values, []string{*cell}); len(values) == enough {
				break
			}
		}
	}
	return values
}

// compileBoth does without the incremental SELECT if it cannot be had.
func (u *Usage) compileBoth() ([]string, error) {
	first, err := standin.FirstRun(u.model)
	if err != nil {
		return nil, err
	}
	texts := []string{first}
	later := u.model.Copy()
	later.Scenario.Existing, later.Scenario.Run.FullRefresh = nil, false
	if incremental, err := later.CompileWhole(listener{standin.New(later), u}); err == nil && incremental != first {
		texts = append(texts, incremental)
	}
	u.Missing = later.Doubts.Missing
	return texts, nil
}

// listener notes the DELETEs that a model's Jinja sends, as to tidy its source.
type listener struct {
	*standin.Warehouse
	usage *Usage
}

func (l listener) Send(job dbt.Job) (*scenario.Answer, error) {
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(job.SQL)), "delete") {
		l.usage.deletes = append(l.usage.deletes, job.SQL)
	}
	return l.Warehouse.Send(job)
}

// parse gives the queries in the model's texts, and then those that its Jinja sends.
func (u *Usage) parse(texts []string) (queries []*syntax.Query, err error) {
	own := len(texts)
	texts = append(texts, u.deletes...)
	for _, missing := range u.Missing {
		if missing.Kind == scenario.MissingAnswer {
			texts = append(texts, missing.SQL)
		}
	}
	for i, text := range texts {
		script, err := syntax.Parse(u.masked(text), u.model.Traits.Dialect)
		if diag.HasPlaceholder(text) && (err != nil || syntax.FirstUnknown(script) != nil) {
			u.partial = true
		}
		if diag.HasPlaceholder(text) && err != nil {
			script, err = syntax.ParsePasted(text, u.model.Traits.Dialect, nil)
		}
		if err != nil && i < own {
			return nil, err
		} else if err != nil {
			continue
		}
		for _, statement := range script.Statements {
			switch n := statement.(type) {
			case *syntax.Query:
				queries = append(queries, n)
			case *syntax.Delete:
				// Its condition shows the types of columns, and is no filter that rows should pass.
				queries = append(queries, &syntax.Query{Body: &syntax.Select{From: n.Target, Items: []*syntax.Item{{X: n.Where}}}})
			}
		}
	}
	return queries, nil
}

func (u *Usage) readConfig() {
	config := u.model.Config
	result := func(name string) value {
		if name = strings.Trim(name, " `\""); !samples.IsIdentifier(name) {
			return value{}
		}
		found, ok := u.lookup(u.output, name, true)
		if !ok && len(u.Sources) == 1 && strings.Contains(u.model.Scenario.Model+u.model.Scenario.Macros, "star(") {
			// dbt_utils.star has spelled out only the columns that are known so far.
			return valueOf(u.Sources[0].claim(name))
		}
		return found
	}
	for _, name := range configNames(config, "unique_key") {
		for _, c := range result(name).from {
			c.feedsKey = true
		}
	}
	if by := u.model.Partitioning(); !by.ByValue && by.Field != "" {
		partition, kind := result(by.Columns[0]), typed.Named(by.Type)
		// CONCAT takes a date for its text, and a partition does not.
		for _, c := range partition.same {
			c.partitioned = kind
		}
		if kind == typed.Int64 {
			partition.isGrouped()
		} else {
			partition.isEventTime()
		}
	}
	result(config.EventTime.Text()).isEventTime()
	for _, key := range []string{"cluster_by", "merge_update_columns", "merge_exclude_columns"} {
		for _, name := range configNames(config, key) {
			result(name)
		}
	}
	for _, c := range u.model.Scenario.Columns {
		result(c.Name).is(typed.Named(c.Type))
	}
	for _, s := range u.Sources {
		s.readPartition()
		if samples.IsIdentifier(s.Input.EventTime) {
			valueOf(s.claim(s.Input.EventTime)).isEventTime()
		}
		if s.Input.LoadedAt != "" {
			valueOf(s.claim(s.Input.LoadedAt)).isLike(typed.Timestamp)
		}
		for _, name := range s.Input.Key {
			s.claim(name)
		}
	}
}

func configNames(config *dbt.Config, key string) (names []string) {
	for _, text := range config.Setting(key).Texts() {
		names = append(names, strings.Split(text, ",")...)
	}
	return names
}
