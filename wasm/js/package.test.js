// Tests dist/js against dist/increlab, from the top of the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const entry = pathToFileURL("dist/js/index.js").href;
const lab = await (await import(entry)).load();

const scenarios = {
  "a keyed merge": {
    model: "{{ config(materialized='incremental', unique_key='id') }}\nselect id, '東京🗼' as city from {{ ref('a') }}",
  },
  "a half-typed model": { model: "select {{ 1 +" },
  "an unknown key": { model: "select 1", modle: "" },
};

for (const verb of ["compile", "plan", "compare", "check"]) {
  for (const [name, scenario] of Object.entries(scenarios)) {
    test(`${verb} of ${name} gives the command's JSON`, async () => {
      const command = spawnSync("dist/increlab", [verb, "--format", "json", "-"], { input: JSON.stringify(scenario) });
      assert.deepEqual(await lab[verb](scenario), JSON.parse(command.stdout));
    });
  }
}

test("check places a finding, and its fix removes it", async () => {
  const config = "materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day'}";
  const model = `{{ config(${config}, unique_key='id') }} select id, day from {{ ref('a') }}`;
  const ignored = async (text) => (await lab.check({ model: text })).findings.find((f) => f.code === "key_ignored");
  const { severity, line, column, fix } = await ignored(model);
  assert.deepEqual([severity, line, column], ["note", 1, model.indexOf("unique_key") + 1]);
  const mended = fix.edits
    .toSorted((a, b) => b.column - a.column)
    .reduce((text, edit) => text.slice(0, edit.column - 1) + edit.text + text.slice(edit.end_column - 1), model);
  assert.equal(await ignored(mended), undefined);
});

test("concurrent calls each get their own answer", async () => {
  const numbers = Array.from({ length: 30 }, (_, n) => n);
  const answers = await Promise.all(numbers.map((n) => lab.compile({ model: `select {{ ${n} * 2 }}` })));
  assert.deepEqual(
    answers.map((answer) => answer.compiled),
    numbers.map((n) => `select ${n * 2}`),
  );
});

test("messages follow lang", async () => {
  const { error } = await lab.compile(scenarios["an unknown key"], { lang: "ja" });
  assert.match(error.message, /\p{Script=Hiragana}/u);
});

test("what is not a scenario is refused", async () => {
  for (const input of [undefined, null, 7, [], "{"]) {
    assert.equal((await lab.plan(input)).error.code, "invalid_scenario");
  }
});

test("runaway templates are refused before the wasm stack or the time runs out", async () => {
  const macros = "{% macro again() %}{{ again() }}{% endmacro %}";
  for (const model of [
    `{{ ${"(".repeat(5000)}1${")".repeat(5000)} }}`,
    "{{ again() }}",
    "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
  ]) {
    assert.equal((await lab.compile({ model, macros })).error.code, "limit_exceeded");
  }
});

test("Node waits for an answer, then exits by itself", () => {
  const program = `import { load } from ${JSON.stringify(entry)};
    load().then((lab) => lab.compile({ model: "select 1" })).then((result) => console.log(result.compiled));`;
  const child = spawnSync(process.execPath, ["--input-type=module", "-e", program], { timeout: 50_000 });
  assert.deepEqual([child.status, String(child.stdout)], [0, "select 1\n"]);
});
