// The entry of both pages: it sets up the bridge and the editors at once, and then starts the wasm.
import { browserHost } from "../../wasm/js/browser-host.js";
import { Client, type Host } from "../../wasm/js/client.js";
import { decodeText } from "../../wasm/js/text.js";
import { isAsset, preferringCache } from "./assets.js";
import { type Download, loadBinary } from "./binaries.js";
import { boot } from "./boot.js";
import type { Bridge } from "./bridge.js";
import { copyFoldsToo, copyText } from "./clipboard.js";
import { adoptEditorStyles } from "./editor-styles.js";
import { editors, mountPrerendered } from "./editors.js";
import { tellIfReplaced } from "./failure-notice.js";
import { reportHeight } from "./frame-height.js";
import { realStorage } from "./go-app.js";
import { withKnownAnswers } from "./known-answers.js";
import { addLiveStyle } from "./live-style.js";
import { markChanges } from "./marks.js";
import { keepForOffline, keepScriptForOffline, startServiceWorker } from "./offline.js";
import { projects } from "./project.js";
import { asking } from "./requests.js";
import { type RowsSources, rowsEngine } from "./rows.js";
import { hasWords, loadWords, shareWordsWith } from "./words.js";

/** File names beside this script, filled in by the site builder. */
declare const ASSETS: {
  answers: string;
  module: string;
  style: string;
  words: Record<string, string>;
  tools: string;
  worker: string;
  duckdb: { wasm: string; worker: string; size: RowsSources["size"] };
};

const timeoutMs = 20_000;
const root = document.documentElement;
const embedded = root.dataset.page === "embed";
const worksOffline = !embedded && window.top === window && "serviceWorker" in navigator;
const asset = (name: string): string => new URL(name, import.meta.url).href;

function binary(name: string, download?: Download): Promise<WebAssembly.Module> {
  const url = asset(name);
  const onFile: Download["onFile"] = worksOffline ? (file) => keepForOffline(url, file) : undefined;
  const module = loadBinary(url, { ...download, onFile });
  module.catch(() => (download?.signal?.aborted ? undefined : tellIfReplaced()));
  return module;
}

function startWorker(name: string): Worker {
  const worker = new Worker(asset(name), { type: "module" });
  worker.addEventListener("error", tellIfReplaced);
  return worker;
}

const hostOf = (module: string): Host =>
  browserHost(
    () => binary(module),
    () => startWorker(ASSETS.worker),
  );

let warmWorker: Worker | undefined;

async function pageModule(): Promise<WebAssembly.Module> {
  const headStart = await window.increlabHeadStart;
  warmWorker = headStart?.worker;
  return headStart?.module ?? binary(ASSETS.module);
}

function pageWorker(): Worker {
  const worker = warmWorker ?? startWorker(ASSETS.worker);
  warmWorker = undefined;
  shareWordsWith(worker);
  return worker;
}

const generator = new Client(browserHost(pageModule, pageWorker), timeoutMs);
const showsExample = root.dataset.opens === "example";

const rowsSources: RowsSources = {
  generator: (download) => binary(ASSETS.tools, download),
  duckdb: (download) => binary(ASSETS.duckdb.wasm, download),
  size: ASSETS.duckdb.size,
  createWorker: () => startWorker(ASSETS.duckdb.worker),
  onStarted: () => worksOffline && keepScriptForOffline(asset(ASSETS.duckdb.worker)),
};
const rows = rowsEngine(rowsSources);
const survey = rowsEngine(rowsSources);
const project = projects(hostOf(ASSETS.tools), survey.stop);

const workers = {
  screen: showsExample ? withKnownAnswers(asset(ASSETS.answers), asking(generator)) : asking(generator),
  tools: asking(new Client(hostOf(ASSETS.tools), timeoutMs)),
  rows: rows.ask,
  project: project.ask,
  survey: survey.ask,
};
const request: Bridge["request"] = (place, ...rest) => workers[place](...rest);

async function makeEditors(): Promise<void> {
  await window.increlabShown;
  adoptEditorStyles();
  mountPrerendered();
}

const editorsMade = makeEditors();

// A still is about as tall as what replaces it. Without one, the frame keeps its height until it is live.
void window.increlabShown?.then(() => document.querySelector(".still") && reportHeight());

const wordsIn = (language: string): Promise<void> => loadWords(asset(ASSETS.words[language] ?? ""));

/** What the live page needs beside its module. A link has had its say on the language once the page shows. */
async function loadWordsAndStyle(): Promise<void> {
  await window.increlabShown;
  await Promise.all([wordsIn(root.lang), addLiveStyle(asset(ASSETS.style))]).catch((cause) => {
    void tellIfReplaced();
    throw cause;
  });
}

async function load(): Promise<WebAssembly.Module> {
  const [module] = await Promise.all([generator.load(), loadWordsAndStyle()]).finally(() => editorsMade);
  generator.prepare();
  return module;
}

function live(): void {
  root.dataset.state = "live";
  if (embedded) reportHeight();
  else for (const language of Object.keys(ASSETS.words)) wordsIn(language).catch(() => undefined);
  if (worksOffline) void startServiceWorker();
}

window.increlabBridge = {
  ...editors,
  request,
  onEngine: rows.onEngine,
  cancelRows: rows.cancel,
  copyText,
  storage: realStorage,
  ...project.bridge,
  readAsset(name, callback) {
    preferringCache(async (cache) => {
      const response = await fetch(asset(name), { cache });
      if (!isAsset(response)) throw new Error(`no ${name}`);
      return new Uint8Array(await response.arrayBuffer());
    }).then(callback, () => callback(new Uint8Array()));
  },
  hasWords,
  loadWords: (language, callback) =>
    void wordsIn(language).then(
      () => callback(true),
      () => callback(false),
    ),
  readFile(file, callback) {
    file.arrayBuffer().then(
      (bytes) => callback(decodeText(new Uint8Array(bytes)) ?? null, true),
      () => callback(null, false),
    );
  },
  markChanges,
  live,
};
void boot(load);
document.addEventListener("copy", copyFoldsToo);
