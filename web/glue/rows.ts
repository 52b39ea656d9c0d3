// The page's side of the rows Worker: it downloads DuckDB on first use, and says how far that has got.
import { browserHost } from "../../wasm/js/browser-host.js";
import { Client, GeneratorError } from "../../wasm/js/client.js";
import type { Download } from "./binaries.js";
import type { Bridge, EngineState } from "./bridge.js";
import { withQueryLimit } from "./duckdb/watchdog.js";
import { type Ask, asking } from "./requests.js";

export interface RowsCode {
  generator: WebAssembly.Module;
  duckdb: WebAssembly.Module;
}

export interface RowsSources {
  generator(download: Download): Promise<WebAssembly.Module>;
  duckdb(download: Download): Promise<WebAssembly.Module>;
  /** DuckDB's bytes. A host that sends .gz with a Content-Encoding delivers it inflated. */
  size: { gzipped: number; inflated: number };
  createWorker(): Worker;
  onStarted(): void;
}

const timeoutMs = 30_000;
/** Each report redraws the page. */
const reportEveryMs = 100;

interface RowsEngine extends Pick<Bridge, "onEngine">, Pick<Client, "cancel" | "stop"> {
  ask: Ask;
}

export function rowsEngine(sources: RowsSources): RowsEngine {
  const total = sources.size.gzipped;
  let listener: Parameters<Bridge["onEngine"]>[0] | undefined;
  const report = (state: EngineState, loaded: number): void => listener?.(state, loaded, total);

  async function compile(signal: AbortSignal): Promise<RowsCode> {
    let reportedAt = 0;
    function onProgress(received: number, gzipped: boolean): void {
      const share = Math.min(1, received / (gzipped ? total : sources.size.inflated));
      if (signal.aborted || (share < 1 && performance.now() - reportedAt < reportEveryMs)) return;
      reportedAt = performance.now();
      report("loading", Math.round(share * total));
    }
    report("loading", 0);
    const [generator, duckdb] = await Promise.all([
      sources.generator({ signal }),
      sources.duckdb({ signal, onProgress }),
    ]);
    return { generator, duckdb };
  }

  function createWorker(): Worker {
    report("loading", total);
    return sources.createWorker();
  }

  function onStarted(): void {
    sources.onStarted();
    report("ready", total);
  }

  const client = new Client({ ...withQueryLimit(browserHost(compile, createWorker)), onStarted }, timeoutMs);
  const send: Client["send"] = (request) =>
    client.send(request).catch((error: unknown) => {
      if (error instanceof GeneratorError && error.reason === "load") report("failed", 0);
      throw error;
    });
  return {
    ask: asking({ send }),
    cancel: () => client.cancel(),
    stop: () => client.stop(),
    onEngine(callback) {
      listener = callback;
    },
  };
}
