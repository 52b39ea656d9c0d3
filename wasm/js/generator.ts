import "go-wasm-exec";
import type { Payload, Request } from "./client.js";
import { lendFiles } from "./project.js";

export type Respond = (request: Request) => Payload;

/** Set by the module's main. It returns nothing if Go exits during the call. */
declare function increlabRespond(verb: string, input: Payload, language?: string): Payload | undefined;

/** Starts the generator in this Worker. Once `Respond` has thrown, the Worker is of no more use. */
export async function startGenerator(module: WebAssembly.Module): Promise<Respond> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return (request) => {
    const { verb, input, language } = request;
    lendFiles(request);
    const output = increlabRespond(verb, input, language);
    if (output === undefined || output === null) throw new Error("the generator exited");
    return output;
  };
}
