type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

const gzipFirstByte = 0x1f;

/** Tells a .wasm.gz that arrives as it is from one that a host sent with a Content-Encoding, and so inflated. */
export const isGzipped = (firstChunk: Uint8Array | undefined): boolean => firstChunk?.[0] === gzipFirstByte;

/** Downloads and compiles a .wasm.gz file. */
export async function download(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: HTTP ${response.status}`);
  return compile(response.body);
}

/** Inflates and compiles a file while it is still arriving. */
export async function compile(file: Bytes): Promise<WebAssembly.Module> {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await inflated(file), { headers }));
}

/** Gives the content of a .gz file, whether or not the host has inflated it. */
export async function inflated(file: Bytes): Promise<Bytes> {
  const [sample, whole] = file.tee();
  const reader = sample.getReader();
  const gzipped = isGzipped((await reader.read()).value);
  reader.cancel().catch(() => undefined);
  return gzipped ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}
