// DuckDB, called synchronously and locked as core/internal/rows/duckdb locks the native one.
import {
  createDuckDB,
  DEFAULT_RUNTIME,
  type DuckDBBindings,
  type DuckDBConnection,
  VoidLogger,
} from "@duckdb/duckdb-wasm/blocking";
import { type Rows, rowsOf } from "./cells.js";

// Without external access it cannot fetch ICU either, so it knows of no time zone, the browser's included.
// The one setting left open is one that DuckDB itself changes, for a PIVOT inside a transaction.
// The in_clause optimizer makes a hash join of each long IN list, and a wide model's hundred of them fill the memory.
// late_materialization makes a join and a sort of a plain LIMIT, which doubles the time of a small query.
const lockDown = `SET memory_limit = '1GB'; SET autoload_known_extensions = false;
  SET autoinstall_known_extensions = false; SET enable_external_access = false;
  SET disabled_optimizers = 'in_clause,late_materialization';
  SET allowed_configs = ['current_transaction_invalidation_policy']; SET lock_configuration = true`;
const semicolon = 0x3b;

/** Anything else, such as a trap or a stack overflow, leaves DuckDB's memory in an unknown state. */
export const isRefusal = (thrown: unknown): thrown is Error => thrown instanceof Error && thrown.constructor === Error;

export class Database {
  private connection?: DuckDBConnection;

  private constructor(private readonly bindings: DuckDBBindings) {}

  static async start(module: WebAssembly.Module): Promise<Database> {
    const unused = { mainModule: "", mainWorker: "" };
    // The default runtime has no files at all, where the browser's reads them over HTTP.
    const bindings = await createDuckDB({ mvp: unused, eh: unused }, new VoidLogger(), DEFAULT_RUNTIME);
    globalThis.DUCKDB_RUNTIME = DEFAULT_RUNTIME;
    await instantiate(bindings, module);
    const database = new Database(bindings);
    database.reset();
    return database;
  }

  /** Replaces the database with an empty one. */
  reset(): void {
    this.connection?.close();
    this.bindings.open({ query: { castBigIntToDouble: false } });
    this.connection = this.bindings.connect();
    this.query(lockDown);
  }

  /** Runs one or more statements and gives the rows of the last. What DuckDB refuses is thrown as a plain Error. */
  query(sql: string): Rows {
    const { connection } = this;
    if (!connection) throw new TypeError("the database is not open");
    // Given several statements, duckdb-wasm answers with the rows of the first SELECT.
    const [earlier, last] = this.splitLast(sql);
    if (earlier) connection.useUnsafe((bindings, id) => bindings.runQuery(id, earlier));
    return rowsOf(connection.query(last));
  }

  private splitLast(sql: string): [earlier: string, last: string] {
    if (!sql.includes(";")) return ["", sql];
    const bytes = new TextEncoder().encode(sql);
    const tokens = this.bindings.tokenize(sql).offsets;
    const isEnd = (offset: number): boolean => bytes[offset] === semicolon;
    const lastWord = tokens.findLast((offset) => !isEnd(offset)) ?? 0;
    const start = (tokens.findLast((offset) => offset < lastWord && isEnd(offset)) ?? -1) + 1;
    const decoder = new TextDecoder();
    return [decoder.decode(bytes.subarray(0, start)), decoder.decode(bytes.subarray(start))];
  }
}

/** duckdb-wasm would download and compile the binary itself, and has no option to take a module. */
function instantiate(bindings: DuckDBBindings, module: WebAssembly.Module): Promise<unknown> {
  return new Promise((resolve, reject) => {
    Object.assign(bindings, {
      instantiateWasm(imports: WebAssembly.Imports, receive: (instance: unknown, module: unknown) => void) {
        WebAssembly.instantiate(module, imports)
          .then((instance) => receive(instance, module))
          .catch(reject);
        return [];
      },
    });
    bindings.instantiate(() => undefined).then(resolve, reject);
  });
}
