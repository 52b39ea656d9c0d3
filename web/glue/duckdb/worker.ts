// The rows Worker: the tools module, with DuckDB beside it so that Go can call it synchronously.
import { type Respond, startGenerator } from "../../../wasm/js/generator.js";
import { receiver } from "../../../wasm/js/receiver.js";
import type { RowsCode } from "../rows.js";
import { Database, isRefusal } from "./database.js";
import type { Progress } from "./watchdog.js";

// A page's Content-Security-Policy does not bind its Workers. This is how DuckDB would reach the network.
Reflect.deleteProperty(self, "XMLHttpRequest");

const report = (progress: Progress): void => self.postMessage(progress);

async function start(code: RowsCode): Promise<Respond> {
  const [respond, database] = await Promise.all([startGenerator(code.generator), Database.start(code.duckdb)]);
  let breakdown: string | undefined;
  // For wasm/tools/engine.go: the rows as JSON, or DuckDB's error. It never throws.
  const increlabQuery = (sql: string): string | { error: string } => {
    if (breakdown) return { error: breakdown };
    report({ querying: true });
    try {
      return JSON.stringify(database.query(sql));
    } catch (thrown) {
      if (isRefusal(thrown)) return { error: thrown.message };
      breakdown = String(thrown);
      return { error: breakdown };
    } finally {
      report({ querying: false });
    }
  };
  Object.assign(self, { increlabQuery });
  // A search lasts for many requests, which share its database until any other comes.
  let searching = false;
  return (request) => {
    const resumes = request.verb === "resume" || request.verb === "tally";
    if (searching && !resumes) database.reset();
    searching = request.verb === "search" || resumes;
    const output = respond(request);
    if (breakdown) throw new Error(breakdown);
    // This runs once the reply is posted. Each request gets an empty database, as each command does.
    if (!searching) queueMicrotask(() => database.reset());
    return output;
  };
}

const receive = receiver(start, (reply) => self.postMessage(reply));
self.onmessage = (event) => receive(event.data);
