//go:build cgo && unix

package postgres_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lib/pq"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	adapter "github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// The server's clock cannot be set, so the models take theirs from dbt.
const parcelsModel = `{{ config(materialized='incremental', event_time='seen', batch_size='day', begin='2025-03-01', incremental_strategy='%s', %s) }}
{%% set later = run_started_at.day > 2 %%}
select id, seen, %s from {{ ref('parcels') }}
{%% if is_incremental() %%} where seen >= date '{{ run_started_at.date() }}' - 1 {%% endif %%}`

const (
	parcelsHeader = "id,seen,state,_first_run,_last_run\n"
	updated       = "1,2025-03-01 08:00:00,packed,,\n2,2025-03-02 09:00:00,packed,,1\n2,2025-03-03 09:00:00,lost,2,2\n" +
		"2,2025-03-04 09:00:00,found,3,\n3,2025-03-01 10:00:00,late,3,\n4,2025-03-02 07:00:00,deleted,,1\n"
	duplicated = "1,2025-03-01 08:00:00,packed,,\n2,2025-03-03 09:00:00,packed,2,\n2,2025-03-03 10:00:00,sent,2,\n"
	keyless    = "1,2025-03-02 08:00:00,packed,,\n,2025-03-02 09:00:00,packed,,\n2,2025-03-03 09:00:00,,2,\n"

	byID        = "unique_key='id', "
	failsOnLost = `"select 1 / (1 - count(*)) from {{ this }} where state = 'lost'"`
	swapped     = "{% if later %} length(state) as size {% else %} state {% endif %}"
)

var timelines = []struct{ name, config, items, rows string }{
	{"updates", byID, "state", updated},
	{"no key", "", "state", updated},
	{"duplicates", byID, "state", duplicated},
	{"NULL keys", byID, "state", keyless},
	{"NULL in a pair of keys", "unique_key=['id', 'state']", "state", keyless},
	{"a predicate", byID + `incremental_predicates=["id > 2"]`, "state", updated},
	{"a predicate on the target", byID + `incremental_predicates=["DBT_INTERNAL_DEST.seen > '2025-03-03'"]`, "state", updated},
	{"full refreshes", byID + "full_refresh=true, post_hook=" + failsOnLost, "state", updated},
	{"a failing hook", byID + "post_hook=" + failsOnLost, "state", updated},
	{"a hook that fails after the commit", byID + "post_hook={'transaction': false, 'sql': " + failsOnLost + "}", "state", updated},
	{"a hook that deletes before a failure", byID + `pre_hook="{% if is_incremental() %} delete from {{ this }} where id = 1 {% endif %}"`,
		"1 / (state <> 'lost')::int as ratio", updated},
	{"a column that goes unnoticed", byID, swapped, updated},
	{"a column that is added", byID + "on_schema_change='append_new_columns'", swapped, updated},
	{"columns that are kept in step", byID + "on_schema_change='sync_all_columns'", swapped, updated},
	{"a schema that may not change", byID + "on_schema_change='fail'", swapped, updated},
	{"a fraction for an integer", byID, "id {% if later %} * 1.25 {% endif %} as n", updated},
	{"text for an integer", byID, "{% if later %} state {% else %} id {% endif %} as n", updated},
	{"a type that is kept in step", byID + "on_schema_change='sync_all_columns'", "id {% if later %} * 1.25 {% endif %} as n", updated},
	{"a wider varchar", byID, "state::varchar({{ 9 if later else 3 }}) as state", updated},
}

// compareStrategies sends each strategy's own steps, run after run.
func compareStrategies(t *testing.T, server server) {
	simulator := &simulate.Simulator{Engine: testkit.Open(t, duckdb.Open)}
	defer func() { testkit.Check(t, simulator.Close()) }()
	link, outcomes := connection{server.connect(t)}, map[string]bool{}
	for _, strategy := range (adapter.Adapter{}).Strategies() {
		for _, timeline := range timelines {
			s := scenario.Scenario{
				Adapter: "postgres", Model: fmt.Sprintf(parcelsModel, strategy.Name, timeline.config, timeline.items),
				Timeline: []scenario.Moment{{Now: "2025-03-02T12:00:00Z"}, {Now: "2025-03-03T12:00:00Z"}, {Now: "2025-03-04T12:00:00Z"}},
				Inputs: []scenario.Input{{Ref: "parcels", EventTime: "seen", CSV: parcelsHeader + timeline.rows, Columns: []scenario.Column{
					{Name: "id", Type: "integer"}, {Name: "seen", Type: "timestamp without time zone"}, {Name: "state", Type: "text"},
				}}},
			}
			t.Run(strategy.Name+"/"+timeline.name, func(t *testing.T) {
				for _, code := range compareRuns(t, simulator, link, s) {
					outcomes[code] = true
				}
			})
		}
	}
	for _, code := range []string{"", duck.QueryError, engine.MergeMultipleMatches} {
		if !outcomes[code] {
			t.Errorf("no run ended with the code %q", code)
		}
	}
}

// compareRuns gives the code that each run ends with on the server.
func compareRuns(t *testing.T, simulator *simulate.Simulator, link connection, s scenario.Scenario) (codes []string) {
	cache := &analysis.Cache{}
	ours := simulator.Run(testkit.Must(simulate.Parse(cache, s, false))(t), simulate.History{})
	testkit.Check(t, ours.Err)
	testkit.Must(link.Exec("drop schema if exists analytics cascade; create schema analytics"))(t)
	project := testkit.Must(dbt.Load(s, cache))(t)
	for i, moment := range s.Timeline {
		s.Run.Now = moment.Now
		model := testkit.Must(project.Parse(s, adapter.Adapter{}))(t)
		for _, input := range model.Inputs {
			link.load(t, "analytics."+input.Relation.Identifier, input.Columns, testkit.Must(project.Samples(input.Input))(t).At(i+1))
		}
		failure, run := model.Run(link, 0).Err, ours.Runs[i]
		if codes = append(codes, diag.CodeOf(failure)); diag.CodeOf(run.Err) != codes[i] {
			t.Fatalf("run %d: our error is %v (%s), and PostgreSQL's %v", i+1, run.Err, diag.CodeOf(run.Err), failure)
		}
		theirs := &table{Columns: run.Columns}
		if link.Table(model.This).Kind != dbt.Absent {
			theirs = testkit.Must(link.ask("table analytics." + model.This.Identifier))(t)
		}
		if got := (&table{run.Columns, run.Rows}); !sameTable(got, theirs) {
			t.Fatalf("run %d: we have\n%s\nand PostgreSQL\n%s", i+1, spell(got), spell(theirs))
		}
	}
	return codes
}

// connection is dbt's, to the real server.
type connection struct{ session }

func (c connection) execute(sql string) error {
	_, err := c.Exec(sql)
	return coded(err)
}

// coded gives the server's refusal our code for it.
func coded(err error) error {
	refusal, ok := errors.AsType[*pq.Error](err)
	switch {
	case !ok:
		return err
	case strings.HasPrefix(refusal.Message, "MERGE command cannot affect row a second time"):
		return errors.Join(diag.New(engine.MergeMultipleMatches, messages.Text{}), err)
	}
	return errors.Join(duck.Reject(messages.Text{}), err)
}

func (c connection) Begin() error  { return c.execute("begin") }
func (c connection) Commit() error { return c.execute("commit") }
func (c connection) Release() error {
	return errors.Join(c.execute("rollback"), c.execute("discard temp"))
}

// Send gives no rows, since these models ask for none.
func (c connection) Send(job dbt.Job) (*scenario.Answer, error) {
	return &scenario.Answer{}, c.execute(job.SQL)
}

// catalogName leaves out the database, and quotes the rest.
func catalogName(relation dbt.Relation) string {
	if relation.Schema == "" {
		return pq.QuoteIdentifier(relation.Identifier)
	}
	return pq.QuoteIdentifier(relation.Schema) + "." + pq.QuoteIdentifier(relation.Identifier)
}

func (c connection) Table(relation dbt.Relation) dbt.Table {
	if columns, _ := c.Columns(relation, ""); len(columns) == 0 {
		return dbt.Table{}
	}
	return dbt.Table{Kind: dbt.TableKind}
}

func (c connection) Columns(relation dbt.Relation, _ string) (columns []scenario.Column, err error) {
	answer, err := c.ask(`select attname, format_type(atttypid, atttypmod) from pg_attribute
		where attrelid = to_regclass($1) and attnum > 0 and not attisdropped order by attnum`, catalogName(relation))
	if err != nil {
		return nil, coded(err)
	}
	for _, row := range answer.Rows {
		columns = append(columns, scenario.Column{Name: *row[0], Type: *row[1]})
	}
	return columns, nil
}

func (c connection) SelectColumns(sql string) ([]scenario.Column, error) {
	answer, err := c.ask("select * from (" + sql + "\n) as q limit 0")
	if err != nil {
		return nil, coded(err)
	}
	return answer.Columns, nil
}
