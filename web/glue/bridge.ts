import type { ProjectBridge } from "./project.js";

/**
 * The contract between the page's glue and its go-app frontend: one global, `window.increlabBridge`.
 * Only strings, booleans, numbers, bytes, elements and callbacks cross it. No callback
 * runs before the call that took it has returned.
 *
 * # Boot
 *
 * 1. index.html is prerendered: the first child of `<body>` is what `ui.Prerender` gave, and `<html>`
 *    has `data-state="loading"`. Before the first paint, early/main.ts sets the language and the theme, and
 *    swaps that child for the Japanese one, or for a line that says that a link or a draft is loading.
 * 2. The glue puts editors into the prerendered `[data-editor="model"|"config"|"macros"]` slots. Their
 *    text is the first scenario that `ui.Prerender` passed to `compare`; their label is the slot's
 *    `data-label`. Slots are childless, prerendered or live, and keep their place in go-app's tree:
 *    hide one with the `hidden` attribute on a parent, rather than leaving it out.
 * 3. The glue downloads the module and starts the Worker and the frontend, which replaces the first child of
 *    `<body>`. The editor in use stays on screen meanwhile, so no key is lost.
 * 4. The frontend calls `mount` for each slot, which moves the editor there with its text, cursor,
 *    focus and history. It takes the text that `mount` returns as the truth,
 *    since the user may have typed already, and then `showDocument` if a link or a draft should win.
 * 5. The frontend calls `request`, shows the first result, and calls `live`.
 *
 * embed.html has `<html data-page="embed">`, and only a placeholder in `<body>`: its editor is made by
 * `mount`. From `live` on, the glue reports its height to the host.
 *
 * If a download fails, `data-state` is "failed", and the glue appends this to `<body>`, for the
 * stylesheet to place: `<div class="boot-notice" role="alert"><p>…</p><button>…</button></div>`.
 * The button retries without a reload. The same notice tells of a deploy that took this version's files away.
 *
 * The glue also defines `goappGetenv`, gives the window storages in memory, escapes a stray
 * `%` in the address, and keeps go-app off `window.onclick` and `onpopstate`. So links are plain links,
 * and `OnNav` fires only once: listen for `hashchange`. The frontend sets `<html lang>` and the title.
 *
 * The Content-Security-Policy forbids `style` attributes, which go-app's `Style` writes: use classes,
 * or `element.style.setProperty`. Images may be files or `data:` URLs.
 *
 * # What the stylesheet defines
 *
 * An editor fills its slot (`height: 100%`) and inherits the slot's font size and colour.
 *
 * Classes on tokens: `tok-keyword`, `tok-string`, `tok-number`, `tok-comment`, `tok-type`,
 * `tok-operator`, `tok-property` (YAML keys, Jinja attributes), `tok-variable` (Jinja names and
 * filters) and `tok-jinja` (Jinja's delimiters and keywords).
 *
 * Variables: `--font-mono`, `--editor-background`, `--editor-gutter` (line numbers' colour),
 * `--editor-active-line` (translucent), `--editor-selection`, `--editor-match` (brackets),
 * `--editor-panel` (tooltips' background), `--editor-border`, `--editor-focus`,
 * `--editor-error` and `--editor-warning`.
 */
export interface Bridge extends ProjectBridge {
  /**
   * Carries a message of core/worker to a Worker, which answers one at a time, and calls `callback` exactly once.
   *
   * "screen" runs the page's own module. The first request for "tools" or "rows" loads the other module, and that for
   * "rows" DuckDB too. "rows" stops a request that has run for 30 seconds, or a query of it for 10; a download is not counted.
   * "project" is another "tools", with the files that were taken, and "survey" another "rows".
   */
  request(place: WorkerName, verb: string, message: Uint8Array, callback: ReplyCallback): void;
  /**
   * Sets the one listener for DuckDB's state. It hears nothing before rows are first asked for. "loading"
   * repeats as bytes arrive, and stays at `loaded` = `total` while the engine starts; `total` is never 0.
   * "ready" comes before the first result. After "failed", the next request starts again with "loading".
   * So it does after a stop or a crash, with nothing left to download. A cancelled load reports nothing more:
   * the request's failure says so.
   */
  onEngine(callback: (state: EngineState, loaded: number, total: number) => void): void;
  /**
   * Fails every request for "rows", running or waiting, with "cancelled", and stops a download.
   * The next request works, and fetches nothing that had already arrived in full.
   */
  cancelRows(): void;

  /**
   * Shows the editor `name` in `element` and returns its text. An editor is made once: if it exists,
   * it moves here and keeps its own text, and the other options are applied.
   */
  mount(name: string, element: HTMLElement, options: EditorOptions): string;
  /** The editor's text, with "\n" line ends; "" for an editor that does not exist. */
  getText(name: string): string;
  /** Replaces the text as one undoable step, keeping the cursor where it can. Fires no change. */
  setText(name: string, text: string): void;
  /**
   * Shows another document's text, with the undo history that goes by `history`, which is empty if it is new.
   * A new editor's history goes by "". Fires no change.
   */
  showDocument(name: string, history: string, text: string): void;
  /** Sets the editor's one listener for the user's edits. An IME composition is reported when it ends. */
  onChange(name: string, callback: ChangeListener): void;
  /** Replaces the underlines with a JSON list of {@link Diagnostic}; "[]" or "null" clears them. */
  setDiagnostics(name: string, diagnosticsJSON: string): void;
  /** Sets the one listener for the buttons in diagnostics' tooltips, in all editors. */
  onAction(callback: (id: string) => void): void;
  /** Focuses the editor and puts the cursor at a position. The slot must be visible by the next frame. */
  reveal(name: string, line: number, column: number): void;
  /** Sets the editor's accessible name. */
  setLabel(name: string, label: string): void;
  /** Gives the editors what to suggest and how SQL is quoted: the result of the verb "vocabulary". Until then they suggest nothing. */
  setVocabulary(vocabularyJSON: string): void;
  /** Gives them the scenario's own names, as `{"columns", "inputs", "vars", "env"}`. */
  setOwnNames(namesJSON: string): void;
  /** Lights a JSON list of {@link Place}, with the classes `lit-text` and `lit-line`; "[]" or "null" puts them out. */
  setLit(name: string, placesJSON: string): void;
  /** Sets the one listener for where the pointer and the cursor are, in all editors. */
  onPoint(callback: PointListener): void;

  /** Briefly marks lines of the panes, from a JSON list of state.PaneMarks, in place of any earlier marks. */
  markChanges(panesJSON: string): void;
  /** Gives the bytes of one of the site's assets, or none if they did not arrive. `callback` runs exactly once. */
  readAsset(name: string, callback: (content: Uint8Array) => void): void;
  /** Whether a language's messages have arrived. Those of `<html lang>` have before the frontend starts. */
  hasWords(language: string): boolean;
  /** Downloads them, for the window and its Worker. `callback` runs exactly once. */
  loadWords(language: string, callback: (arrived: boolean) => void): void;
  /** Gives a file's text, which is null if its bytes are not text. `callback` runs exactly once. */
  readFile(file: File, callback: (text: string | null, readable: boolean) => void): void;

  /** Copies to the clipboard; call it from a click. `callback` runs exactly once. */
  copyText(text: string, callback?: (copied: boolean) => void): void;
  /** The browser's own storage. It is null if it is blocked, and in an embed. */
  storage(name: "localStorage" | "sessionStorage"): Storage | null;
  /** Says that edits now take effect: sets `<html data-state="live">`. */
  live(): void;
}

/**
 * Why a request has no reply. "download": a file did not arrive, and the next request tries again. "timeout" and
 * "crash": the Worker was replaced, and the next request will work. "screen" and "tools" never fail with "cancelled" or "query_timeout".
 */
export type Failure = "timeout" | "query_timeout" | "crash" | "download" | "cancelled";

export type WorkerName = "screen" | "tools" | "rows" | "project" | "survey";

export type ReplyCallback = (reply: Uint8Array, failure: Failure | "") => void;

/** `replaced` says that one edit, and no undo or redo, took away or brought most of the text, as a paste does. */
export type ChangeListener = (text: string, replaced: boolean) => void;

/** Positions count as a {@link Diagnostic}'s do. Line 0 says that the pointer has left, or the editor lost the focus. */
export type PointListener = (name: string, by: "pointer" | "cursor", line: number, column: number) => void;

/** A `scenario.Place`. Without columns, it is whole lines. */
export interface Place {
  line: number;
  column?: number;
  end_line: number;
  end_column?: number;
}

export type EngineState = "loading" | "ready" | "failed";

export interface EditorOptions {
  text: string;
  /** "sql" is Jinja over SQL. "yaml" also suits JSON. */
  syntax: "sql" | "yaml";
  label: string;
  readOnly?: boolean;
}

/**
 * Lines and columns count from 1, in code points; the end is exclusive. Without an end, the word at the
 * start is underlined; without a line, nothing is. A `scenario.Error` has this shape.
 */
export interface Diagnostic {
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
  /** The default is "error". */
  severity?: "error" | "warning" | "info" | "hint";
  message: string;
  /** A class for the underlined text. */
  class?: string;
  /** A button in the tooltip, which hands its id to the listener of `onAction`. */
  action?: { label: string; id: string };
}

declare global {
  interface Window {
    increlabBridge: Bridge;
  }
}
