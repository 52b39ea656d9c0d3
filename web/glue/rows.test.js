import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { rowsEngine } from "./rows.js";

/** An engine whose Worker echoes its input, except for "hang". `heard` has its states and its answers, in order. */
function fakeEngine() {
  const fake = { heard: [], downloads: 0, offline: false };
  fake.rows = rowsEngine({
    size: { gzipped: 10, inflated: 40 },
    generator: async () => ({}),
    async duckdb({ onProgress }) {
      fake.downloads++;
      if (fake.offline) throw new Error("offline");
      onProgress(40, false);
      return {};
    },
    createWorker: () => ({
      terminate() {},
      postMessage({ code, input }) {
        fake.worker = this;
        if (input === "endless" || input === "slow")
          for (const querying of input === "slow" ? [true, false] : [true])
            queueMicrotask(() => this.onmessage({ data: { querying } }));
        else if (input !== "hang")
          queueMicrotask(() => this.onmessage({ data: code ? { started: true } : { output: input } }));
      },
    }),
    onStarted() {},
  });
  fake.rows.onEngine((state, loaded, total) => fake.heard.push(`${state} ${loaded}/${total}`));
  fake.ask = (...inputs) => {
    for (const input of inputs) fake.rows.ask("try", input, (result, failure) => fake.heard.push(failure || result));
    return setImmediate();
  };
  return fake;
}

test("a failed download is reported, and the next request tries again", async () => {
  const fake = fakeEngine();
  fake.offline = true;
  await fake.ask("a");
  assert.deepEqual(fake.heard.splice(0), ["loading 0/10", "failed 0/10", "download"]);
  fake.offline = false;
  await fake.ask("b");
  assert.deepEqual([...new Set(fake.heard)], ["loading 0/10", "loading 10/10", "ready 10/10", "b"]);
});

test("one query is stopped after 10 seconds, and the time between queries is not counted", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const fake = fakeEngine();
  await fake.ask("endless");
  fake.heard.length = 0;
  t.mock.timers.tick(9_999);
  await setImmediate();
  assert.deepEqual(fake.heard, []);
  t.mock.timers.tick(1);
  await setImmediate();
  assert.deepEqual(fake.heard, ["query_timeout"]);
  await fake.ask("slow");
  fake.heard.length = 0;
  t.mock.timers.tick(20_000);
  await setImmediate();
  assert.deepEqual(fake.heard, []);
});

test("a run is stopped after 30 seconds or on request, and DuckDB is not downloaded again", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const fake = fakeEngine();
  await fake.ask("hang");
  fake.heard.length = 0;
  t.mock.timers.tick(29_999);
  await setImmediate();
  assert.deepEqual(fake.heard, []);
  t.mock.timers.tick(1);
  await setImmediate();
  await fake.ask("hang", "waiting");
  fake.rows.cancel();
  await fake.ask("next");
  const restart = ["loading 10/10", "ready 10/10"];
  assert.deepEqual(fake.heard, ["timeout", ...restart, "cancelled", "cancelled", ...restart, "next"]);
  assert.equal(fake.downloads, 1);
});

test("a switch has its 30 seconds anew after each query, and a run does not", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const [verb, heard] of [
    ["switch", []],
    ["try", ["timeout"]],
  ]) {
    const fake = fakeEngine();
    fake.rows.ask(verb, "hang", (_, failure) => fake.heard.push(failure));
    await setImmediate();
    fake.heard.length = 0;
    t.mock.timers.tick(20_000);
    fake.worker.onmessage({ data: { querying: false } });
    t.mock.timers.tick(20_000);
    await setImmediate();
    assert.deepEqual(fake.heard, heard);
  }
});
