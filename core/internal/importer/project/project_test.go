package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/parallel"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

// testdata/artifacts/manifest.json is what dbt 1.11.7 parsed from testdata/ferries, less dbt's own macros.
const folderPath, manifestPath = "ferries", "artifacts/manifest.json"

func open(t testing.TB, files fs.FS, name string) *Project {
	t.Helper()
	return testkit.Must(Open(files, name, nil, scenario.ProjectOptions{}))(t)
}

// inMemory makes a project of alternating paths and texts.
func inMemory(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{projectFile: {Data: []byte("name: p\n")}}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func imported(t testing.TB, p *Project, name string) (scenario.Scenario, string) {
	t.Helper()
	s, notes, err := p.Scenario(name)
	testkit.Check(t, err)
	return s, fmt.Sprint(notes, p.Notes)
}

// sent is the SQL of a run, and its assumptions.
func sent(t *testing.T, p *Project, s scenario.Scenario) string {
	t.Helper()
	model, _, err := p.parse(s)
	testkit.Check(t, err)
	outcome := model.Run(standin.New(model), 0)
	testkit.Check(t, outcome.Err)
	all := fmt.Sprint(outcome.Assumptions, model.This)
	for _, job := range outcome.Jobs {
		all += "\n" + sqltext.Plain(job.SQL)
	}
	return all
}

// expect wants each part in a text, or with a leading "!", not in it.
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if wanted, absent := strings.CutPrefix(part, "!"); strings.Contains(text, wanted) == absent {
			t.Errorf("wanted %q of:\n%s", part, text)
		}
	}
}

func TestFolderAgreesWithWhatDbtParsed(t *testing.T) {
	folder, manifest := open(t, os.DirFS("testdata"), folderPath), open(t, os.DirFS("testdata"), manifestPath)
	for _, p := range []*Project{folder, manifest} {
		var listed []string
		for _, model := range p.Models() {
			listed = append(listed, fmt.Sprint(model.Name, " ", model.Incremental, model.Strategy))
		}
		const want = "berths.v1 true,berths.v2 true,crossings true,levels truemerge,berth_changes false,recent_sailings false,stg_sailings false"
		if got := strings.Join(listed, ","); got != want {
			t.Errorf("listed %s", got)
		}
		for _, truth := range manifest.nodes {
			if truth.isSQLModel() {
				checkModel(t, p, manifest, truth)
			}
		}
	}
}

func checkModel(t *testing.T, p, manifest *Project, truth *node) {
	t.Helper()
	s, _ := imported(t, p, truth.label())
	model, _, err := p.parse(s)
	if err != nil {
		t.Fatal(truth.label(), err)
	}
	if got := model.This.Path(); got != strings.Join(truth.relation[:], ".") {
		t.Errorf("%s is built as %s", truth.label(), got)
	}
	config, _ := model.Config.Object()
	for _, key := range []string{"post_hook", "tags", "meta", "partition_by", "cluster_by", "incremental_strategy", "event_time"} {
		if got, want := spellJSON(get(config, key)), spellJSON(get(truth.config, key)); got != want {
			t.Errorf("%s has %s %s, not %s", truth.label(), key, got, want)
		}
	}
	for _, input := range model.Inputs {
		if !slices.ContainsFunc(manifest.named[inputKey(input.Source, input.Ref+input.Table)], func(n *node) bool {
			return strings.Join(n.relation[:], ".") == input.Relation.Path() && text(n.config, "event_time") == input.EventTime
		}) {
			t.Errorf("%s reads %s by %q", truth.label(), input.Relation.Path(), input.EventTime)
		}
	}
}

func TestOnlyWhatTheModelNeedsComesAlong(t *testing.T) {
	p := open(t, os.DirFS("testdata"), folderPath)
	s, _ := imported(t, p, "models/marts/crossings.sql")
	expect(t, spellJSON(s), "bigquery__fare", "package tides", `"grace_days":3`, "enable_truthy", `{"name":"berth_id"}`,
		"!never_called", "!commented_out", "!ebb", "!unrelated", "!key.json", "!send_anonymous", "!sandbox")
	expect(t, sent(t, p, s), "round(t.cents / 100, 0)", "current_date() - 3")

	s.Target = scenario.Target{Name: "dev", Database: "d", Schema: "me"}
	expect(t, sent(t, p, s), "`d`.`me_marts`.`crossings`", "`d`.`me_staging`.`sailings`", "`d`.`lookups`.`routes`")

	s, _ = imported(t, p, "levels")
	expect(t, sent(t, p, s), "round(height, 2)", "merge into")
	s, _ = imported(t, p, "berths.v1")
	expect(t, sent(t, p, s), "with __dbt__cte__recent_sailings as (", "`sailings`", "!ephemeral_input")
	s, _ = imported(t, p, "berths")
	expect(t, fmt.Sprint(s.Columns), "[{berth_id int64} {sailed_on date} {metres int64}]")
	s, _ = imported(t, p, "berth_changes")
	expect(t, sent(t, p, s), "`berths_v2` join `harbour-data`.`marts`.`berths_v1`")
}

func TestManifestAndCatalog(t *testing.T) {
	p := open(t, os.DirFS("testdata"), "artifacts")
	s, notes := imported(t, p, "crossings")
	expect(t, notes, "currency, digits, grace_days")
	expect(t, fmt.Sprint(s.Existing.Columns, s.Inputs), "[{crossing_id INT64} {sailed_on DATE} {fare FLOAT64}]", "STRUCT", "!buyer.age")
	s.Vars = scenario.Object{{Key: "currency", Value: "EUR"}, {Key: "grace_days", Value: "1"}}
	if sql := sent(t, p, s); strings.Count(sql, "stamped_by") != 3 {
		t.Errorf("each hook should run once:\n%s", sql)
	}
}

func TestManifestBeatsAConfigThatNeedsVars(t *testing.T) {
	p := open(t, inMemory("m.json", "\uFEFF"+`{"metadata": {"dbt_schema_version": "/manifest/v12.json", "adapter_type": "postgres"},
		"nodes": {"model.p.m": {"resource_type": "model", "name": "m", "package_name": "p", "database": "d", "schema": "s", "alias": "m",
		"raw_code": "{{ config(unique_key=var('key', 'a')) }} select 1 as a, 2 as b",
		"config": {"materialized": "incremental", "unique_key": "b"}}}}`), "m.json")
	s, _ := imported(t, p, "m")
	expect(t, spellJSON(s), `"override":{"unique_key":"b"}`, `"adapter":"postgres"`, "!generate_")
}

func TestFolders(t *testing.T) {
	for name, c := range map[string]struct{ files, want []string }{
		"a custom strategy, named by a var": {
			[]string{projectFile, "name: p\nvars: {how: mine}", "models/m.sql", "{{ config(materialized='incremental', incremental_strategy=var('how')) }}",
				"macros/s.sql", "{% macro get_incremental_mine_sql(a) %}{{ inner() }}{% endmacro %}{% macro inner() %}{% endmacro %}{% macro get_incremental_other_sql(a) %}{% endmacro %}"},
			[]string{"get_incremental_mine_sql", "macro inner", "!other"},
		},
		"a bare mapping is a folder, and grants extend": {
			[]string{projectFile, "name: p\nmodel-paths: [src]\nmodels: {+grants: {select: a}, p: {labels: {x: y}, +dataset: z, m: {+grants: {+select: b}}}}", "src/m.sql", ""},
			[]string{`select:\n  - a\n  - b`, "schema: z", "!labels"},
		},
		"vars that are computed or hold refs": {
			[]string{projectFile, "name: p\nvars: {t: \"{{ ref('up') }}\", u: 1}", "models/m.sql", "{% set n = 't' %}{{ var(n) }}", "models/up.sql", "{{ config(alias='a') }}"},
			[]string{`"config":{"alias":"a"}`, `!"u"`},
		},
		"a search order": {
			[]string{projectFile, "name: p\ndispatch: [{macro_namespace: dbt, search_order: [q, dbt]}]", "models/m.sql", "{{ dbt.hash('a') }}",
				"dbt_packages/x/dbt_project.yml", "name: q", "dbt_packages/x/macros/h.sql", "{% macro default__hash(x) %}{% endmacro %}"},
			[]string{"dispatch dbt q dbt", "package q", "default__hash"},
		},
		"snapshots, and sources named by vars": {
			[]string{projectFile, "name: p\nvars: {raw: landing}", "models/m.sql", "{{ ref('past') }} {{ source('s', 't') }} {{ ref('gone') }}",
				"snapshots/x.sql", "{% snapshot past %}{{ config(target_schema='history') }}{% endsnapshot %}",
				"models/s.yml", "sources: [{name: s, schema: \"{{ var('raw') }}\", tables: [{name: t}]}]"},
			[]string{`"ref":"past","schema":"history"`, `"schema":"landing"`, "gone was not found"},
		},
		"columns through a star, but not from a partial list": {
			[]string{"models/m.sql", "{{ ref('a') }} {{ ref('c') }}", "models/a.sql", "select * from {{ ref('b') }}", "models/b.sql", "select 1 as n",
				"models/c.sql", "select * from {{ ref('m') }}", "models/c.yml", "models: [{name: c, columns: [{name: some}]}]"},
			[]string{`"name":"n"`, "!some"},
		},
		"a naming macro that reads what was configured": {
			[]string{"models/m.sql", "{{ ref('up') }}", "models/up.sql", "{{ config(schema='a') }} select '{{ this.schema }}' as {{ this.schema }}", "macros/n.sql",
				"{% macro generate_schema_name(custom, node) %}{{ node.unrendered_config.schema }}_{{ node.unrendered_config.get('materialized', 'unset') }}{% endmacro %}"},
			[]string{`"name":"a_unset"`, "!could not"},
		},
		"broken files": {
			[]string{"models/m.sql", "{{ good() }} {{ ref('up') }}", "models/up.sql", "{% if %}", "models/bad.yml", "a: [", "models/latin.sql", "caf\xe9 x",
				"macros/x.sql", "{% macro open() %}{{ oops {% macro good() %}{% endmacro %}", profilesFile, "a: {password: *hunter2}"},
			[]string{"macro good", "Skipped models/bad.yml", "Skipped models/latin.sql", "block open", "models/up.sql could not", "!hunter2"},
		},
		"files from Windows": {
			[]string{projectFile, "\uFEFFname: p\r\n", "models/m.SQL", "-- 売上\r\nselect 1"},
			[]string{`-- 売上\nselect 1`},
		},
		"what cannot be followed": {
			[]string{projectFile, "name: p\nprofile: x\nquoting: {schema: false}", "models/m.sql", "", "packages.yml", "",
				profilesFile, "x: {target: t, outputs: {t: {type: nowhere, schema: \"{{ env_var('S') }}\"}}}",
				"macros/x.sql", "{% materialization incremental, default %}{% endmaterialization %}{% macro get_merge_sql() %}{% endmacro %}"},
			[]string{"runs on nowhere", "dbt deps", "materialization incremental, default", "profile's schema", "macro get_merge_sql"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, notes := imported(t, open(t, inMemory(c.files...), "."), "m")
			expect(t, spellJSON(s)+notes, c.want...)
		})
	}
}

// chain is a project in which each model selects * from the one before it.
func chain(length int, first string) fstest.MapFS {
	pairs := []string{"models/m0.sql", first}
	for i := 1; i < length; i++ {
		pairs = append(pairs, fmt.Sprintf("models/m%d.sql", i), fmt.Sprintf("select * from {{ ref('m%d') }}", i-1))
	}
	return inMemory(pairs...)
}

func TestColumnsPassDownAChainInAnyOrderOfImports(t *testing.T) {
	for first, want := range map[string]string{"select 1 as n from {{ ref('m19') }}": `[{"name":"n","type":"INT64"}]`, "select *, 1 as n from {{ ref('m9') }}": "null"} {
		rapid.Check(t, func(t2 *rapid.T) {
			p := open(t, chain(20, first), ".")
			for _, s := range parallel.Map(rapid.SliceOfN(rapid.IntRange(0, 19), 1, 4).Draw(t2, "models"), func(i int) scenario.Scenario {
				s, _, _ := p.Scenario(fmt.Sprint("m", i))
				return s
			}) {
				if got := spellJSON(s.Inputs[0].Columns); got != want {
					t2.Fatalf("%s reads %s", s.Name, got)
				}
			}
		})
	}
}

// oversized has a manifest that is too large, and fails if it is read.
type oversized struct{ fstest.MapFS }

type oversizedInfo struct{ fs.FileInfo }

func (oversizedInfo) Size() int64 { return maxArtifactMegabytes<<20 + 1 }

func (o oversized) Stat(name string) (fs.FileInfo, error) {
	info, err := o.MapFS.Stat(name)
	return oversizedInfo{info}, err
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		files      fs.FS
		name, want string
	}{
		{fstest.MapFS{"a.sql": {}}, ".", "invalid_project The folder has no dbt_project.yml"},
		{inMemory(projectFile, "name: p\nmodels: ["), ".", "invalid_project dbt_project.yml cannot be used. Line"},
		{inMemory(projectFile, "version: 1"), ".", "needs a name"},
		{inMemory("m.json", `{"nodes": {"model.a": {"na`), "m.json", "cut short"},
		{inMemory("m.json", `{"model": "select 1", "inputs": [{}]}`), "m.json", "not a dbt manifest"},
		{oversized{inMemory("m.json", "")}, "m.json", "limit_exceeded m.json is larger than the limit of 300 MB"},
	} {
		_, err := Open(c.files, c.name, nil, scenario.ProjectOptions{})
		refusal, ok := errors.AsType[*diag.Error](err)
		if !ok {
			t.Fatalf("wanted %q, got %v", c.want, err)
		}
		expect(t, refusal.Code+" "+refusal.Message.String(), c.want)
	}
	_, _, err := open(t, os.DirFS("testdata"), folderPath).Scenario("sailings")
	expect(t, fmt.Sprint(err), "recent_sailings", "stg_sailings")
}

func TestBlocksSurviveWhateverFollows(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom(strings.Fields(`{{ }} {% %} {# #} { } ' " \ ( ) , = . ref var dispatch macro raw é`)))
	rapid.Check(t, func(t *rapid.T) {
		const sound = "{%- macro a(x={'k': {}}) %}{{ '{% endmacro %}' }}{% endmacro -%}"
		source := sound + strings.Join(pieces.Draw(t, "pieces"), "")
		scan(source)
		if blocks := lex.Blocks(source, "macro"); len(blocks) == 0 || source[blocks[0].Start:blocks[0].End] != sound {
			t.Fatalf("cut %v", blocks)
		}
	})
}
