// Lets the playground reload with no network.
//
// Versions cannot mix: an asset's name changes with its content, and the stored page is replaced only once all of its
// assets are stored. A new worker waits for the old tabs to close, and only then drops the assets that they use.
import { isGzipped } from "../../../wasm/js/download.js";
import { isAsset, openCache, preferringCache } from "../assets.js";

declare const self: ServiceWorkerGlobalScope;
/** Paths from the site's root, filled in by the site builder. `linked` are those that index.html names. */
declare const MANIFEST: { linked: string[]; precached: string[]; onDemand: string[]; module: string };

const site = self.registration.scope;
const pageURL = `${site}index.html`;
const findingsURL = `${site}findings.html`;
const guidePage = /^guide(-ja)?(?=(\.html)?([?#]|$))/;
const hashedAsset = /^assets\/[a-z-]+-[0-9a-f]{12}\.[^/?]+$/;
/** How long a network that neither answers nor fails may hold up a page that is stored. */
const patienceMs = 3000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(Promise.all([self.clients.claim(), prune()])));
self.addEventListener("fetch", (event) => {
  const { url, method, destination } = event.request;
  if (method !== "GET" || !url.startsWith(site)) return;
  const path = url.slice(site.length);
  const opens = (name: RegExp): boolean => destination === "document" && name.test(path);
  if (opens(guidePage)) event.respondWith(pageStoredWhenRead(event, `${site}${guidePage.exec(path)?.[0]}.html`));
  else if (opens(/^(index\.html)?([?#]|$)/)) event.respondWith(page(event.request, pageURL));
  else if (opens(/^findings\.html([?#]|$)/)) event.respondWith(page(event.request, findingsURL));
  else if (hashedAsset.test(path)) event.respondWith(asset(event));
});

async function install(): Promise<void> {
  const response = await fetch(pageURL, { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !MANIFEST.linked.every((path) => html.includes(path))) {
    throw new Error("index.html is of another version than the service worker");
  }
  await Promise.all(MANIFEST.precached.map((path) => preferringCache((mode) => store(site + path, mode))));
  await storePage(pageURL, html, response);
  // With no room for it, the gzipped file stays and serves.
  await storeInflated(site + MANIFEST.module).catch(() => undefined);
  // The playground works without its docs.
  const findings = await fetch(findingsURL, { cache: "no-cache" }).catch(() => undefined);
  if (findings?.ok) await storePage(findingsURL, await findings.text(), findings);
}

/** Spares each later visit the inflating, and lets early/worker.ts compile straight from storage. */
async function storeInflated(url: string): Promise<void> {
  const cache = await openCache(site);
  const file = await (await cache.match(url))?.blob();
  if (!file) return;
  const gzipped = isGzipped(new Uint8Array(await file.slice(0, 1).arrayBuffer()));
  const binary = gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  await cache.put(url, new Response(binary, { headers: { "Content-Type": "application/wasm" } }));
}

/** Makes a new Response, as one that came by a redirect cannot answer a navigation. */
async function storePage(url: string, html: string, { headers }: Response): Promise<void> {
  await (await openCache(site)).put(url, new Response(html, { headers }));
}

async function prune(): Promise<void> {
  const assets = [...MANIFEST.precached, ...MANIFEST.onDemand].map((path) => site + path);
  const current = new Set([pageURL, findingsURL, ...assets]);
  const cache = await openCache(site);
  const stale = (await cache.keys()).filter(({ url }) => !current.has(url));
  // What is unknown here may belong to a newer worker, which will prune in its turn.
  if (self.registration.installing || self.registration.waiting) return;
  await Promise.all(stale.map((request) => cache.delete(request)));
}

/** The network comes first, so that a load after a deploy gets the new version. */
async function page(request: Request, storedAs: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  const stored = await openCache(site)
    .then((cache) => cache.match(storedAs))
    .catch(() => undefined);
  return stored ?? fresh;
}

/** Those who never read a guide never fetch it. A new version drops the copy, as its stylesheet may be gone. */
async function pageStoredWhenRead(event: FetchEvent, storedAs: string): Promise<Response> {
  const response = await page(event.request, storedAs);
  if (response.ok) {
    const html = response.clone().text();
    event.waitUntil(html.then((text) => storePage(storedAs, text, response)).catch(() => undefined));
  }
  return response;
}

/** Answers as soon as the file starts to arrive, and from the network alone if storage fails. */
function asset(event: FetchEvent): Promise<Response> {
  const { url, cache: mode } = event.request;
  return new Promise((resolve) => {
    let answered = false;
    const answer = (response: Response | Promise<Response>): void => {
      answered = true;
      resolve(response);
    };
    event.waitUntil(store(url, mode, answer).catch(() => answered || answer(fetch(event.request))));
  });
}

/** The lock makes one download serve both a tab of the old worker and the installation of the new. */
async function store(url: string, mode: RequestCache, use?: (response: Response) => void): Promise<void> {
  await navigator.locks.request(`increlab ${url}`, async () => {
    const cache = await openCache(site);
    const stored = mode !== "reload" && (await cache.match(url));
    if (stored) return use?.(stored);
    const download = new AbortController();
    const response = await fetch(url, { cache: mode, signal: download.signal });
    const cancellable = MANIFEST.onDemand.includes(url.slice(site.length));
    use?.(cancellable ? endingWithItsReader(response.clone(), download) : response.clone());
    if (!isAsset(response)) throw new Error(`${url}: not served (HTTP ${response.status})`);
    await cache.put(url, response);
  });
}

/** The copy for the cache would otherwise keep a download going after the page has cancelled it. */
function endingWithItsReader(response: Response, download: AbortController): Response {
  if (!response.body) return response;
  const { readable, writable } = new TransformStream();
  response.body.pipeTo(writable, { preventCancel: true }).catch(() => download.abort());
  return new Response(readable, response);
}
