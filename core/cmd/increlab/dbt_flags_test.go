package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

// No test goes by the profiles or the dbt settings of whoever runs it.
func TestMain(m *testing.M) {
	for _, name := range slices.Concat(targetVariables, profileVariables, profilesDirVariables, []string{"HOME", "USERPROFILE"}) {
		_ = os.Unsetenv(name) // The names are valid.
	}
	os.Exit(m.Run())
}

const (
	millProject  = "name: mill\nprofile: mill\n"
	millProfiles = `mill:
  target: dev
  outputs:
    dev: {type: bigquery, project: mill-dev, dataset: mine, keyfile: "{{ env_var('NOT_SET') }}"}
    live: {type: snowflake, database: grain, schema: core, warehouse: big, password: opensesame, threads: 6}
`
	incremental = "{{ config(materialized='incremental') }}"
)

type texts = map[string]string

// inMill works in a project whose model m is given, with more files and variables.
func inMill(t *testing.T, model string, files, env texts) {
	t.Helper()
	t.Chdir(t.TempDir())
	all := texts{"dbt_project.yml": millProject, "profiles.yml": millProfiles, "models/m.sql": model}
	maps.Copy(all, files)
	for name, text := range all {
		if text == "" {
			continue
		}
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for name, value := range env {
		t.Setenv(name, value)
	}
}

func TestAProjectOpensAsItsOwnerRunsIt(t *testing.T) {
	elsewhere := func(schema string) string {
		return "mill: {target: x, outputs: {x: {type: duckdb, schema: " + schema + "}}}"
	}
	everywhere := texts{"a/profiles.yml": elsewhere("a"), "b/profiles.yml": elsewhere("b"), "home/.dbt/profiles.yml": elsewhere("home")}
	output := func(settings string) texts {
		return texts{"profiles.yml": "mill: {target: x, outputs: {x: {" + settings + "}}}"}
	}
	for name, c := range map[string]struct {
		flags, model string
		files, env   texts
		status       int
		says         string
	}{
		"default target": {model: "{{ this }}", says: "`mill-dev`.`mine`.`m`"},
		"flag over env":  {flags: "-t live", model: "{{ this }}", env: texts{"DBT_TARGET": "dev"}, says: "grain.core.m"},
		"DBT_TARGET":     {model: "{{ target.warehouse }} {{ target['threads'] + 1 }} {{ target.role }}", env: texts{"DBT_TARGET": "live"}, says: "big 7 None"},
		"unknown target": {flags: "--target lives", status: exitUsage, says: "It has: dev, live."},
		"no default target": {
			model: "{{ target.type }}", files: texts{"profiles.yml": "mill: {target: dev, outputs: {a: {type: spark}, b: {type: spark}}}"}, says: "It has: a, b.",
		},
		"empty target":      {flags: "--target=", status: exitUsage, says: "target"},
		"unknown profile":   {flags: "--profile other", status: exitUsage, says: "It has: mill."},
		"unknown adapter":   {flags: "--adapter snowflak", status: exitUsage, says: "snowflake"},
		"profiles by flag":  {flags: "--profiles-dir a", model: "{{ this }}", files: everywhere, env: texts{"DBT_PROFILES_DIR": "b"}, says: `"memory"."a"`},
		"profiles by env":   {model: "{{ this }}", files: everywhere, env: texts{"DBT_PROFILES_DIR": "b", "HOME": "home"}, says: `"b"`},
		"folder over home":  {model: "{{ this }}", files: everywhere, env: texts{"HOME": "home"}, says: "`mine`"},
		"home":              {model: "{{ this }}", files: texts{"profiles.yml": "", "h/.dbt/profiles.yml": elsewhere("h")}, env: texts{"HOME": "h"}, says: `"h"`},
		"another's home":    {files: texts{"profiles.yml": "", "h/.dbt/profiles.yml": "bakery: {}"}, env: texts{"HOME": "h"}, says: "It has: bakery."},
		"broken profiles":   {flags: "--profiles-dir a", files: texts{"a/profiles.yml": "mill:\n  password: *opensesame"}, status: exitUsage, says: "Line 2"},
		"no such folder":    {flags: "--profiles-dir nowhere", status: exitUsage, says: "nowhere"},
		"no profile":        {files: texts{"profiles.yml": ""}, says: "BigQuery is assumed"},
		"adapter":           {flags: "--adapter postgres --target ci", model: "{{ target.type }} {{ target.name }}", files: texts{"profiles.yml": ""}, says: "postgres ci"},
		"execution project": {model: "{{ target.execution_project }} {{ target.retries }} {{ target.location }}", says: "mill-dev 1 None"},
		"default catalog":   {model: "{{ target.catalog }}", files: output("type: databricks, schema: s"), says: "hive_metastore"},
		"path":              {model: "{{ this }} {{ target.path }}", files: output("type: duckdb, path: d/x.db"), says: `"x"."main"."m" d/x.db`},
		"token in a path":   {model: "{{ this }} {{ target.path }}", files: output("type: duckdb, path: 'md:x?token=opensesame'"), says: `"m" ‹target.path?›`},
		"password":          {flags: "-t live", model: "[{{ target.password }}]", says: "[]"},
		"secret schema": {
			model: "{{ this }}", files: output(`type: duckdb, schema: "{{ env_var('DBT_ENV_SECRET_S') }}"`), env: texts{"DBT_ENV_SECRET_S": "opensesame"}, says: "secret",
		},
		"vars over scoped": {flags: "--vars {n:\t2}", model: "{{ var('n') }}+{{ var('k') }}", files: texts{"dbt_project.yml": millProject + "vars: {k: 5, mill: {n: 1}}"}, says: "2+5"},
		"vars in project":  {flags: `--vars {"s":"x"}`, model: "{{ this }}", files: texts{"dbt_project.yml": millProject + `models: {+schema: "{{ var('s') }}"}`}, says: "mine_x"},
		"vars in profile":  {flags: `--vars {"s":"x"}`, model: "{{ this }}", files: output(`type: duckdb, schema: "{{ var('s') }}"`), says: `"x"."m"`},
		"not in a package's file": {
			flags: `--vars {"s":"x"}`, model: "{{ ref('up') }}", says: "`mine_own`.`up`",
			files: texts{"dbt_packages/sacks/dbt_project.yml": "name: sacks\n" + `models: {+schema: "{{ var('s', 'own') }}"}`, "dbt_packages/sacks/models/up.sql": "select 1"},
		},
		"bad vars": {flags: "--vars n=1", status: exitUsage, says: "--vars must be"},
		"vars.yml": {
			model: "{{ this }} {{ var('s') }}", files: texts{"vars.yml": "vars: {s: x}", "dbt_project.yml": millProject + `models: {+schema: "{{ var('s') }}"}`}, says: "`mine_x`.`m` x",
		},
		"vars twice":    {files: texts{"vars.yml": "vars: {s: x}", "dbt_project.yml": millProject + "vars: {k: 1}"}, status: exitUsage, says: "Both"},
		"env over .env": {model: "{{ env_var('A') }}{{ env_var('B') }}", files: texts{".env": "A=1\r\nB=2\r\n"}, env: texts{"A": "7"}, says: "72"},
		".env steers":   {model: "{{ this }}", files: texts{".env": "DBT_TARGET=live"}, says: "grain"},
		"computed name": {model: "{% if is_incremental() %}{{ env_var('KEY_' ~ target.name | upper) }}{% endif %}", env: texts{"KEY_DEV": "found"}, says: "found"},
		"env in a source": {
			model: "{{ source('s', 't') }}", files: texts{"models/s.yml": `sources: [{name: s, schema: "{{ env_var('A') }}", tables: [{name: t}]}]`}, env: texts{"A": "raw"}, says: "`raw`.`t`",
		},
		"jinja extension": {
			model: "{{ ref('up') }} {{ one() }}", says: "`up` 1",
			files: texts{"dbt_project.yml": millProject + "flags: {allow_jinja_file_extensions: true}", "models/up.sql.jinja": "select 1", "macros/a.sql.j2": "{% macro one() %}1{% endmacro %}"},
		},
		"without its flag": {model: "{{ one() }}", files: texts{"macros/a.sql.j2": "{% macro one() %}1{% endmacro %}"}, status: exitRefused, says: "one"},
		"secret named":     {flags: "--with-env DBT_ENV_SECRET_S", env: texts{"DBT_ENV_SECRET_S": "opensesame"}, status: exitUsage, says: "never read"},
	} {
		t.Run(name, func(t *testing.T) {
			inMill(t, incremental+"select "+c.model, c.files, c.env)
			var out strings.Builder
			arguments := slices.DeleteFunc(strings.Split("compile --project . m "+c.flags, " "), func(s string) bool { return s == "" })
			for i := range arguments {
				arguments[i] = strings.ReplaceAll(arguments[i], "\t", " ")
			}
			status := run(arguments, console{out: &out, err: &out})
			if status != c.status || !strings.Contains(out.String(), c.says) || strings.Contains(out.String(), "opensesame") {
				t.Errorf("status %d\n%s", status, &out)
			}
		})
	}
}

func TestAProjectsFlagsNeedAProject(t *testing.T) {
	inMill(t, incremental+"select {{ var('n') }} as n", nil, nil)
	if status, _, errors := invoke("compile --target live models/m.sql", ""); status != exitUsage || !strings.Contains(errors, "--project") {
		t.Errorf("status %d\n%s", status, errors)
	}
	if status, _, errors := invoke("check --target nope models", ""); status != exitUsage {
		t.Errorf("status %d\n%s", status, errors)
	}
}

func TestAthenasLocationsFollowTheProfile(t *testing.T) {
	inMill(t, incremental+"select 1 as n", texts{"profiles.yml": "mill: {outputs: {x: {type: athena, database: d, schema: s, s3_staging_dir: 's3://flour/', s3_data_naming: table}}}"}, nil)
	if _, out, errors := invoke("plan --project . m", ""); !strings.Contains(out, "'s3://flour/tables/m__dbt_tmp'") {
		t.Error(out, errors)
	}
}

// passedOn is what a command gives for passing on, in lower case: links unpacked, and of a comparison only its scenarios.
func passedOn(t *testing.T, line string) string {
	t.Helper()
	status, out, errors := invoke(line, "")
	if status == exitUsage {
		t.Fatal(line, errors)
	}
	if strings.HasPrefix(line, "compare") {
		var result any
		if err := json.Unmarshal([]byte(out), &result); err != nil {
			t.Fatal(err)
		}
		spelled, _ := json.Marshal(scenariosIn(result))
		out = string(spelled)
	}
	for _, word := range strings.FieldsFunc(out, func(r rune) bool { return strings.ContainsRune("() \n", r) }) {
		if link, failure := scenario.ParseLink(word, "en"); failure == nil {
			spelled, _ := json.Marshal(link)
			out += string(spelled)
		}
	}
	saved, _ := filepath.Glob("saved/*")
	for _, name := range saved {
		text, _ := os.ReadFile(name)
		out += string(text)
	}
	if err := os.RemoveAll("saved"); err != nil {
		t.Fatal(err)
	}
	return strings.ToLower(out)
}

func scenariosIn(value any) (found []any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, scenariosIn(item)...)
		}
	case map[string]any:
		found = append(scenariosIn(slices.Collect(maps.Values(value))), value["scenario"])
	}
	return found
}

func TestTheEnvironmentIsPassedOnOnlyByName(t *testing.T) {
	const read = "{{ env_var('HUSH', 'plain') | upper }}"
	profile := func(target, settings string) texts {
		return texts{"profiles.yml": "mill: {target: \"" + target + "\", outputs: {PLAIN: &o {type: bigquery, project: p, " + settings + "}, RYE42: *o}}"}
	}
	for name, c := range map[string]struct {
		model, variable string
		files           texts
	}{
		"model":         {model: "'" + read + "'"},
		"no default":    {model: "'{{ env_var('HUSH') }}'"},
		"computed name": {model: "'{{ env_var('HU' ~ 'SH') }}'"},
		"macro":         {model: "'{{ f() }}'", files: texts{"macros/f.sql": "{% macro f() %}" + read + "{% endmacro %}"}},
		"var":           {model: "'{{ var('v') }}'", files: texts{"vars.yml": `vars: {v: "` + read + `"}`}},
		"config":        {model: "1", files: texts{"dbt_project.yml": millProject + `models: {+schema: "{{ var('s', 'a') }}` + read + `"}`}},
		"properties":    {model: "1", files: texts{"models/m.yml": `models: [{name: m, config: {unique_key: "` + read + `"}}]`}},
		"upstream":      {model: "{{ ref('up') }}", files: texts{"models/up.sql": "{{ config(alias=env_var('HUSH', 'u')) }} select 1 as a"}},
		"its columns":   {model: "(select 1 from {{ ref('up') }})", files: texts{"models/up.sql": "select 1 as " + read}},
		"source":        {model: "{{ source('s', 't') }}", files: texts{"models/s.yml": `sources: [{name: s, schema: "{{ var('s', 'a') }}` + read + `", tables: [{name: t}]}]`}},
		"schema":        {model: "1", files: profile("PLAIN", `dataset: "`+read+`"`)},
		"attribute":     {model: "'{{ target.location }}'", files: profile("PLAIN", `dataset: d, location: "`+read+`"`)},
		"target's name": {model: "1", files: profile(read, "dataset: d")},
		"DBT_TARGET":    {model: "1", variable: "DBT_TARGET", files: texts{"profiles.yml": ""}},
		".env":          {model: "'{{ env_var('FILED') }}'", variable: "FILED", files: texts{".env": "FILED=rye42"}},
	} {
		t.Run(name, func(t *testing.T) {
			env := texts{"HUSH": "rye42"}
			if c.variable = cmp.Or(c.variable, "HUSH"); c.variable == "DBT_TARGET" {
				env[c.variable] = "rye42"
			}
			inMill(t, incremental+"select "+c.model+" as id", c.files, env)
			for _, verb := range []string{"link", "export", "compare --format json", "compare --format json --across merge"} {
				if out := passedOn(t, verb+" --project . m"); strings.Contains(out, "rye42") {
					t.Errorf("%s leaks:\n%s", verb, out)
				}
			}
			if _, _, errors := invoke("link --project . m", ""); !strings.Contains(errors, "--with-env") {
				t.Errorf("nothing says what is left out:\n%s", errors)
			}
			if out := passedOn(t, "link --project . m --with-env "+c.variable); !strings.Contains(out, "rye42") {
				t.Errorf("a variable that is named is left out:\n%s", out)
			}
		})
	}
}

func TestAModelThatOnlyTheEnvironmentFindsIsNotShared(t *testing.T) {
	inMill(t, "", texts{"dbt_project.yml": millProject + `model-paths: ["{{ env_var('HUSH') }}"]`, "rye42/m.sql": incremental + "select 1 as id"}, texts{"HUSH": "rye42"})
	if status, out, errors := invoke("link --project . m", ""); status != exitUsage || out != "" || !strings.Contains(errors, "--with-env HUSH") {
		t.Errorf("status %d\n%s%s", status, out, errors)
	}
}

func TestWitnessesHoldNoneOfTheEnvironment(t *testing.T) {
	const model = incremental + `select id, at_time, '{{ env_var('HUSH', 'plain') }}' as tag from {{ source('s', 't') }}
{% if is_incremental() and env_var('FILTER', 'on') == 'on' %} where at_time > (select max(at_time) from {{ this }}) {% endif %}`
	inMill(t, model, texts{"models/s.yml": "sources: [{name: s, tables: [{name: t}]}]"}, texts{"HUSH": "rye42"})
	if out := passedOn(t, "probe --format json --save saved --project ."); strings.Contains(out, "rye42") || !strings.Contains(out, `"expect"`) {
		t.Errorf("want saved witnesses, without the value:\n%s", out)
	}
	// The verdict is that of the real environment, even where no witness can be given.
	t.Setenv("FILTER", "off")
	if status, out, _ := invoke("probe --project . m", ""); status != exitRefused || strings.Contains(out, "rye42") || !strings.Contains(out, "--with-env FILTER") {
		t.Errorf("status %d\n%s", status, out)
	}
	if out := passedOn(t, "probe --format json --project . m --with-env HUSH,FILTER"); !strings.Contains(out, "rye42") {
		t.Errorf("want the value:\n%s", out)
	}
}
