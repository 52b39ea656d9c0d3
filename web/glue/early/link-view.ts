// A look at the link before the wasm is there, so that a loading page already has its theme and language.
// The frontend is the link's real reader, and reports what is wrong with it.

const maxInflatedBytes = 5_000_000;

export interface EarlyView {
  lang?: "en" | "ja";
  theme?: "light" | "dark";
}

/** Keeps only the values that the page knows. */
export function knownView(view: { lang?: unknown; theme?: unknown } | undefined): EarlyView {
  const { lang, theme } = view ?? {};
  return {
    ...((lang === "en" || lang === "ja") && { lang }),
    ...((theme === "light" || theme === "dark") && { theme }),
  };
}

/** A link's JSON, of which nothing has been checked. */
export interface PeekedLink {
  scenario?: { name?: unknown; model?: unknown };
  view?: { lang?: unknown; theme?: unknown; bare?: unknown };
  still?: { lang?: unknown; parts?: unknown };
}

export async function peekLink(fragment: string): Promise<PeekedLink> {
  try {
    return JSON.parse(await inflate(/^#v1=([\w-]+)/.exec(fragment)?.[1] ?? "")) ?? {};
  } catch {
    return {};
  }
}

function inflate(base64url: string): Promise<string> {
  const packed = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > maxInflatedBytes) throw new RangeError("the link is too large");
      stream.enqueue(chunk);
    },
  });
  const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(inflated.pipeThrough(limit)).text();
}
