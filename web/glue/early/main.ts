// The one script that runs before the first paint. It decides what shows until the page is live.
import { takeHeadStart } from "./head-start.js";
import { type EarlyView, knownView, peekLink } from "./link-view.js";
import { showStill } from "./still.js";
import { foresee } from "./visit.js";

/** Filled in by the site builder. `worker` and `japanesePage` are paths from the site's root. */
declare const EARLY: { worker: string; japanesePage: string; openingExample: string; titles: Record<string, string> };

declare global {
  interface Window {
    /** Settles once the page that shows until it is live is in place. */
    increlabShown?: Promise<void>;
  }
}

const root = document.documentElement;
const embedded = root.dataset.page === "embed";

function dress({ lang, theme }: EarlyView): void {
  if (lang) root.lang = lang;
  if (theme) root.dataset.theme = theme;
  document.title = EARLY.titles[root.lang] ?? document.title;
}

const parsed = new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));

async function showLoading(what: "link" | "draft"): Promise<void> {
  await parsed;
  const line = document.querySelector<HTMLTemplateElement>(`#loading-${what}`);
  if (line) document.body.firstElementChild?.replaceWith(line.content);
}

async function followLink(): Promise<void> {
  const link = await peekLink(location.hash);
  dress(knownView(link.view));
  if (embedded) await parsed.then(() => showStill(link));
}

async function showJapanese(): Promise<void> {
  const page: string = await (await fetch(EARLY.japanesePage, { cache: "force-cache" })).json();
  await parsed;
  document.body.firstElementChild?.replaceWith(document.createRange().createContextualFragment(page));
}

/** If the work fails, the English page shows until the frontend replaces it. */
function veilUntil(...work: unknown[]): void {
  root.dataset.veiled = "";
  window.increlabShown = Promise.allSettled(work).then(() => void delete root.dataset.veiled);
}

if (!embedded) takeHeadStart(EARLY.worker);
const { opens, view, linkIsNew } = foresee(embedded, EARLY.openingExample);
root.dataset.opens = opens;
dress(view);
if (opens !== "example") veilUntil(showLoading(opens), linkIsNew && followLink());
else if (root.lang === "ja") veilUntil(showJapanese());
