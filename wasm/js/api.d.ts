/**
 * Loads the generator, which runs in a Worker. In Node, an idle generator does not keep the process alive.
 * Rejects with a {@link GeneratorError} if the WebAssembly cannot be loaded.
 */
export function load(): Promise<Lab>;

/**
 * Each method takes a scenario, or its JSON text, and gives the command's JSON. Calls are answered in order.
 * What dbt would refuse, and a malformed scenario, resolve with `error` set; a {@link GeneratorError} rejects.
 */
export interface Lab {
  /** The model's SELECT, as `dbt compile` gives it. */
  compile(scenario: Scenario | string, options?: Options): Promise<Compiled>;
  /** What dbt sends to the warehouse. */
  plan(scenario: Scenario | string, options?: Options): Promise<Plan>;
  /** The same under every strategy. */
  compare(scenario: Scenario | string, options?: Options): Promise<Comparison>;
  /** The model's mistakes and risks, under its own strategy. */
  check(scenario: Scenario | string, options?: Options): Promise<Checked>;
}

export interface Options {
  /** The language of messages; the default is "en". */
  lang?: "en" | "ja";
}

/** The generator gave no answer. The next call starts it afresh. */
export interface GeneratorError extends Error {
  name: "GeneratorError";
  reason: "load" | "timeout" | "crash";
}

export interface Scenario {
  version?: 1;
  adapter?: string;
  name?: string;
  /** The model's file in its project, for macros that go by it. */
  path?: string;
  /** What macros see of the model beyond its config, such as `description`, `columns`, `version` and `fqn`. */
  node?: Record<string, unknown>;
  /** The model file: Jinja and SQL. */
  model: string;
  /** YAML, as under `config:` in a properties file; or such a file or a dbt_project.yml, whole or in part. */
  config?: string;
  /** Beats both `config()` and `config`; null unsets a key. */
  override?: Record<string, unknown>;
  macros?: string;
  vars?: Record<string, unknown>;
  env?: Record<string, unknown>;
  flags?: Record<string, unknown>;
  target?: { name?: string; database?: string; schema?: string };
  profile?: Record<string, unknown>;
  inputs?: Input[];
  /** What `function()` names, each described as a ref is. */
  functions?: Input[];
  /** That of dbt_project.yml. Sources do not follow it. */
  quoting?: Quoting;
  columns?: Column[];
  existing?: {
    kind?: "table" | "view" | "none";
    columns?: Column[];
    partition_by?: Record<string, unknown>;
    cluster_by?: string | string[];
  };
  run?: { full_refresh?: boolean; now?: string; event_time_start?: string; event_time_end?: string };
  /** An answer with `sql` serves that query, compared as tokens, and no other. Those without go by position. */
  answers?: { columns: Column[]; rows: unknown[][]; sql?: string }[];
  /** Makes `compile` and `plan` carry on past what is missing, as `compare` does. A pane that needed this sets it. */
  placeholders?: boolean;
  /** The runs that are made on the sample rows. */
  timeline?: Moment[];
  scale?: Scale;
  needs?: Needs;
}

/** The size of the model's data, for estimates of cost. What is absent is read from the model or has a default. */
export interface Scale {
  bytes_per_day?: number;
  days_kept?: number;
  /** The days that one incremental run selects. */
  days_selected?: number;
  runs_per_day?: number;
  usd_per_tib?: number;
}

/** How the model's rows behave, for the choice of a strategy. What is absent is the mildest case. */
export interface Needs {
  /** Rows change after they are loaded. */
  updates?: boolean;
  /** A row's partition value can change. This implies `updates`. */
  moves?: boolean;
  /** Rows are deleted upstream, and must leave the table too. */
  deletes?: boolean;
  /** The longest that a new row arrives after its own time. On rows, it does not bound a change or a deletion. */
  late_days?: number;
  /** Selecting the same rows again must do no harm. */
  reruns?: boolean;
  /** Long stretches of history are loaded, and retried, a period at a time. */
  backfills?: boolean;
  /** These are all the answers, so a "no" holds. Otherwise a switch seeks to keep what the model survives. */
  stated?: boolean;
}

/** One run of a timeline. */
export interface Moment {
  now: string;
  full_refresh?: boolean;
  /** Vars for this run, over the scenario's. */
  vars?: Record<string, unknown>;
  /** CSV: the table that this run must leave, in the columns that it names. */
  expect?: string;
}

export interface Quoting {
  database?: boolean;
  schema?: boolean;
  identifier?: boolean;
}

export interface Input {
  ref?: string;
  source?: string;
  table?: string;
  /** A table that the SQL names literally, in place of `ref` or `source`. */
  relation?: string;
  /** Parts of the relation, stated outright. */
  database?: string;
  schema?: string;
  identifier?: string;
  /** An upstream model's config and file, from which the naming macros work out the other parts. */
  config?: Record<string, unknown>;
  path?: string;
  node?: Record<string, unknown>;
  /** A source table's quoting, and what dbt-duckdb reads in its place. */
  quoting?: Quoting;
  location?: string;
  /** The upstream model's file. If it is ephemeral, it is inlined as a CTE. */
  model?: string;
  event_time?: string;
  /** The columns that identify a row. */
  key?: string | string[];
  /** The column that holds when a row arrived or last changed. */
  loaded_at?: string;
  /** As in dbt's config, for cost. Absent is not known, and `{}` means none. */
  partition_by?: Record<string, unknown>;
  cluster_by?: string | string[];
  columns?: Column[];
  /** Sample rows, with a header. */
  csv?: string;
}

export interface Column {
  name: string;
  type?: string;
}

export interface Compiled {
  compiled: string;
  error: Refusal | null;
}

export interface Plan {
  steps: Step[];
  assumptions?: Assumption[];
  error: Refusal | null;
}

export interface Comparison {
  panes: Pane[];
  /** The config in force, and where each key came from. */
  config?: Record<string, unknown>;
  config_origins?: Record<string, string>;
  /** Where each key was written, with its value. A key that `override` sets has no place. */
  config_places?: Record<string, Place>;
  /** Each key of the YAML that has no effect, as `config()` sets it too. */
  config_beaten?: Record<string, Place>;
  /** A map has, for each line of a "model" span that is not blank, the first and last model line that wrote it. */
  source_maps?: [number, number][][];
  columns?: Column[];
  inputs?: Input[];
  /** The ephemeral models that are inlined. `inputs` has what they read. */
  inlined?: Input[];
  /** What the panes have placeholders for, once each. */
  missing?: Missing[];
  /** For each of the scenario's answers, the query that took it by position, or "". */
  served?: string[];
  /** Absent where the warehouse has no cost model. */
  costing?: Costing;
  /** Absent when there are no panes. */
  choice?: Choice;
  error: Refusal | null;
}

/** Something that the model uses and the scenario does not supply. Its position is that of its first use. */
export interface Missing extends Partial<Place> {
  /** Later releases may add kinds. */
  kind: "macro" | "var" | "env" | "answer" | "columns" | (string & {});
  name: string;
  message: string;
  /** Names for a macro's parameters, from its first call. */
  parameters?: string[];
  /** The query that lacks a result, and that result's place in `answers`. No `index` means 0. */
  sql?: string;
  index?: number;
  /** The input whose columns are wanted. Without one, they are the model's own. */
  input?: Input;
}

export interface Pane extends Plan {
  id: string;
  /** Whether this is the model's own strategy. */
  own: boolean;
  scenario: Scenario;
  /** Set when the warehouse has no strategy of this name, and the steps show a stand-in. */
  refusal: Refusal | null;
  batches: number;
  /** Each step's index in `source_maps`, or -1 if it does not hold the model's SELECT. */
  step_maps?: number[];
  /** The config keys that cannot be written into the model without replacing its Jinja, and what to write. */
  by_hand?: { keys: string[]; message: string };
  assumptions: Assumption[];
  findings: Finding[];
  /** Null where the pane's warehouse has no cost model, or its plan failed. */
  cost: Cost | null;
}

/** Something that had to be taken for granted. `key` is a config key; `name` is a macro, a var or an input. */
export interface Assumption {
  code: string;
  message: string;
  key?: string;
  name?: string;
}

export interface Checked {
  /** Warnings come first. */
  findings: Finding[];
  assumptions?: Assumption[];
  /** A missing macro, var or environment variable kept a part of the model from being checked. */
  partial?: boolean;
  error: Refusal | null;
}

/** A mistake or a risk. Its position is that of its cause, and is absent when that is in none of the scenario's texts. */
export interface Finding extends Partial<Place> {
  code: string;
  /** A warning: rows will very likely be lost or repeated, or a run will fail. A note is about cost, or depends on the data. */
  severity: "warning" | "note";
  message: string;
  fix?: Fix;
}

/** A change that removes a finding. Edits do not overlap, and each place is in the text as it was before any of them. */
export interface Fix {
  title: string;
  edits: (Place & { text: string })[];
}

/** An estimate. Its ends differ where the warehouse's published rules leave room. */
export interface Range {
  low: number;
  high: number;
}

/** `low` and `high` are the bytes billed for one run. */
export interface Cost extends Range {
  usd_per_run: Range;
  usd_per_month: Range;
  /** The bytes of each of the pane's steps, with what it reads and why that is or is not pruned. */
  steps?: (Range & { reasons: string[] })[];
  /** The bytes and the number of the batches that `steps` leaves out. */
  omitted?: Range;
  omitted_batches?: number;
  /** The bytes of one run at each of `curve_days`. */
  curve?: Range[];
}

/** What the panes' costs have in common. */
export interface Costing {
  scale: Required<Scale>;
  /** Whether `days_selected` was read from the model's filter. */
  days_read?: boolean;
  full_refresh: Cost;
  /** The table sizes, as days kept, at which each `curve` is sampled. */
  curve_days: number[];
  assumptions: Assumption[];
}

/** Which strategies fit the scenario's `needs`. Each `id` is a pane's. */
export interface Choice {
  /** The best is first. When it is empty, `advice` says what to do instead. */
  ranking: { id: string; rank: number; reason: Reason; caveats?: Reason[] }[];
  ruled_out: { id: string; reasons: Reason[] }[];
  advice?: string;
  /** Whether the panes' costs had a part in the order. */
  by_cost: boolean;
  table: Capabilities[];
}

/** A point for or against a strategy. */
export interface Reason {
  code: string;
  message: string;
  /** A small scenario whose `pane` gets its rows wrong. A `stand_in` runs another warehouse's statements, as this one lacks the strategy. */
  failure?: { scenario: Scenario; pane: string; stand_in?: boolean };
}

/** One strategy's row of the comparison table. */
export interface Capabilities {
  id: string;
  supported: Extent;
  needs_key: Extent;
  needs_partitions: Extent;
  updates: Extent;
  deletes: Extent;
  safe_to_rerun: Extent;
  atomic: Extent;
  /** SQL jobs and API calls. Both are absent if the plan failed or omits batches. */
  jobs?: number;
  calls?: number;
  batches?: number;
  cost: Range | null;
}

export type Extent = "yes" | "partly" | "no" | "unknown";

/** One job, or one API call. */
export interface Step {
  kind: "sql" | "api";
  sql?: string;
  call?: string;
  relation?: string;
  /** The partitions of `relation` that the call acts on, as a filter. */
  where?: string;
  source?: string;
  destination?: string;
  /** What the step does, as a name and as a sentence. */
  action: string;
  account: string;
  batch?: string;
  /** The config keys that bring an API call about. A span's `keys` say the same of its text. */
  keys?: string[];
  /** Where the parts of `sql` came from. `start` and `end` are UTF-8 byte offsets. */
  spans?: { start: number; end: number; kind: string; name?: string; keys?: string[] }[];
}

/** `code` is stable; `message` is for people. */
export interface Refusal extends Partial<Place> {
  code: string;
  message: string;
}

/** A range in one of the scenario's texts, such as "model". Positions count from 1, in code points, with an exclusive end. */
export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}
