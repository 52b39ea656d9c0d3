package overwrite

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/scenario"
)

var long = strings.NewReplacer("<if>", "{% if is_incremental() %}", "<end>", "{% endif %}", "<a>", "{{ ref('a') }}", "<b>", "{{ ref('b') }}", "<recent>", threeDays)

// rewritten is the model after each candidate, on one line. The model is a merge, partitioned by "day".
func rewritten(t *testing.T, s scenario.Scenario, to string) (models []string, err error) {
	t.Helper()
	config := "{{ config(materialized='incremental', unique_key='id', " + daily + ") }}\n"
	if s.Adapter == "athena" {
		config = "{{ config(materialized='incremental', incremental_strategy='append') }}\n"
	}
	s.Version, s.Model = 1, config+long.Replace(s.Model)
	for _, name := range []string{"a", "b"} {
		s.Inputs = append(s.Inputs, scenario.Input{Ref: name, Key: scenario.Names{"id"}, EventTime: "sold_at", LoadedAt: "loaded_at", Columns: []scenario.Column{
			{Name: "id", Type: "INT64"}, {Name: "sold_at", Type: "TIMESTAMP"}, {Name: "loaded_at", Type: "TIMESTAMP"},
		}})
	}
	cache := new(analysis.Cache)
	all := panes.New(cache, s)
	pane := all.Panes[slices.IndexFunc(all.Panes, func(pane *panes.Pane) bool { return pane.Strategy.ID == cmp.Or(to, dynamic) })]
	candidates, err := Write(&draft.Subject{
		Cache: cache, Scenario: s, Model: analysis.Of(all.Model), Pane: pane.Scenario, To: pane.Model, Strategy: pane.Strategy, Inputs: s.Inputs,
	})
	for _, candidate := range candidates {
		edited, ok := edit.Apply(s, candidate.Edits...)
		if !ok {
			t.Fatalf("%v does not apply", candidate.Changes)
		}
		models = append(models, strings.Join(strings.Fields(edited.Model), " "))
	}
	return models, err
}

func TestEveryFilterTakesTheSamePartitions(t *testing.T) {
	const (
		sales  = "select id, date(sold_at) as day, loaded_at from "
		window = "date(sold_at) >= date(timestamp_sub(current_timestamp(), interval 3 day))"
		since  = "loaded_at > (select max(loaded_at) from {{ this }} where id "
		days   = "with x as (select date(sold_at) as day, count(*) as id from <a> <if> where <recent> <end> group by 1),\n"
	)
	for name, c := range map[string]struct {
		model, macros, to, want string
		times                   int
	}{
		"each side":        {model: sales + "<a> <if> where <recent> <end> union all " + sales + "<b> <if> where <recent> <end>", want: window, times: 2},
		"a side with none": {model: sales + "<a> <if> where <recent> <end> union all " + sales + "<b>", want: "where date(sold_at) >= date_sub(current_date(), interval 3 day)", times: 2},
		"a watermark for each side": {
			model: sales + "<a> <if> where " + since + "> 0) <end> union all " + sales + "<b> <if> where " + since + "< 0) <end>",
			want:  "where date(sold_at) in ({{ changed_partitions }})", times: 2,
		},
		"a join on the day": {
			model: days + "y as (select date(sold_at) as d, count(*) as n from <b> <if> where <recent> <end> group by 1)\nselect x.day, x.id, y.n from x left join y on y.d = x.day",
			to:    static, want: "date(sold_at) in ({{ partitions_to_replace", times: 2,
		},
		"a join on a key": {
			model: days + "y as (select id, sold_at from <b> <if> where <recent> <end>)\nselect x.day, x.id, y.sold_at from x left join y on y.id = x.id",
			to:    static, want: "y as (select id, sold_at from <b>)", times: 1,
		},
		"a joined window over days": {
			model: days + "y as (select date(sold_at) as d, lag(id) over (order by sold_at) as n from <b> <if> where <recent> <end>)\nselect x.day, x.id, y.n from x left join y on y.d = x.day",
			to:    static, want: "as n from <b>)", times: 1,
		},
		"a macro": {
			model: sales + "<a>\n{{ recent() }}", macros: "{% macro recent() %}<if> where <recent> <end>{% endmacro %}",
			want: "from <a> <if> where date(sold_at) >= date_sub(current_date(), interval 3 day) <end>", times: 1,
		},
		"a query's result": {
			model: "{% if execute %}{% set last = run_query('select 1')[0][0] %}{% endif %}\n" + sales + "<a> <if> where loaded_at > '{{ last }}' <end>",
			to:    static, want: "partitions=partitions_to_replace) }} select id", times: 1,
		},
		"a count that is set below the config": {
			model: "{% set back = 5 %}\n" + sales + "<a> <if> where date(sold_at) >= current_date - {{ back }} <end>",
			to:    static, want: "{% set back = 5 %} {% set partitions_to_replace = [] %} {% for n in range(back | int + 1) %}", times: 1,
		},
	} {
		models, err := rewritten(t, scenario.Scenario{Model: c.model, Macros: long.Replace(c.macros)}, c.to)
		if len(models) == 0 || strings.Count(models[0], long.Replace(c.want)) != c.times {
			t.Errorf("%s: got %q, %v", name, models, err)
		}
		if strings.Contains(c.model, since) && slices.ContainsFunc(models, func(model string) bool { return !strings.Contains(model, since) }) {
			t.Errorf("%s: a side that is behind would be passed by: %q", name, models)
		}
	}
}

func TestAListGoesWithItsVariable(t *testing.T) {
	s := scenario.Scenario{Version: 1, Model: long.Replace("{% set days = ['current_date'] %}\n" +
		"{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partitions=days, " + daily + ") }}\n" +
		"select id, date(sold_at) as day from <a> <if> where date(sold_at) in ({{ days | join(',') }}) <end>")}
	cache := new(analysis.Cache)
	all := panes.New(cache, s)
	pane := all.Panes[slices.IndexFunc(all.Panes, func(pane *panes.Pane) bool { return pane.Strategy.ID == dynamic })]
	candidates, err := Write(&draft.Subject{
		Cache: cache, Scenario: s, Model: analysis.Of(all.Model), Pane: pane.Scenario, To: pane.Model, Strategy: pane.Strategy, Needs: scenario.Needs{LateDays: 4},
	})
	if len(candidates) == 0 {
		t.Fatal(err)
	}
	if edited, _ := edit.Apply(s, candidates[0].Edits...); strings.Contains(edited.Model, "days") || !strings.Contains(edited.Model, "interval 5 day") {
		t.Errorf("got %s", edited.Model)
	}
}

func TestAFilterThatDoesMoreIsNotWrittenAnew(t *testing.T) {
	const sales = "select a.id, date(a.sold_at) as day from <a> a join <b> b using (id) "
	for _, model := range []string{
		sales + "<if>{% if var('backfill', false) %} where a.id > 0 {% else %} where a.<recent> {% endif %}<end>",
		sales + "<if> where a.loaded_at > current_timestamp() or b.loaded_at > current_timestamp() <end>",
	} {
		if models, err := rewritten(t, scenario.Scenario{Model: model}, ""); len(models) > 0 || err == nil {
			t.Errorf("%s: got %q", model, models)
		}
	}
}

func TestAHiveTablesPartitionColumnComesLast(t *testing.T) {
	const from = " from <a> <if> where sold_at > current_timestamp <end>"
	models, err := rewritten(t, scenario.Scenario{Adapter: "athena", Model: "select date(sold_at) as day, id, loaded_at" + from}, "")
	if len(models) == 0 || !strings.Contains(models[0], "select id, loaded_at, date(sold_at) as day from") {
		t.Errorf("got %q, %v", models, err)
	}
	models, err = rewritten(t, scenario.Scenario{Adapter: "athena", Model: "select date(sold_at) as day, count(*) as id" + from + " group by 1"}, "")
	if len(models) > 0 || err == nil || !strings.Contains(err.Error(), "Move day to the end") {
		t.Errorf("by position: got %q, %v", models, err)
	}
}
