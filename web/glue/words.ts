// The page's module has no messages of its own, so that a visit waits for one language alone.
// web/cmd/page/words.go reads them, in the window and in its Worker.
import type { ToWorker, Words } from "../../wasm/js/client.js";
import { inflated } from "../../wasm/js/download.js";
import { isAsset, preferringCache } from "./assets.js";

const words: Words = {};
Object.assign(globalThis, { increlabWords: words });
const downloads = new Map<string, Promise<void>>();
let reader: Worker | undefined;

const tellReader = (): void => reader?.postMessage({ words } satisfies ToWorker<never>);

export const hasWords = (language: string): boolean => language in words;

/** Keeps this Worker, in place of the last, in step with the window. */
export function shareWordsWith(worker: Worker): void {
  reader = worker;
  tellReader();
}

/** Downloads a language's file once; after a failure, the next call tries again. */
export function loadWords(url: string): Promise<void> {
  const download =
    downloads.get(url) ??
    preferringCache(async (cache) => {
      const response = await fetch(url, { cache });
      if (!isAsset(response) || !response.body) throw new Error(`${url}: not served (HTTP ${response.status})`);
      Object.assign(words, await new Response(await inflated(response.body)).json());
      tellReader();
    });
  downloads.set(url, download);
  download.catch(() => downloads.delete(url));
  return download;
}
