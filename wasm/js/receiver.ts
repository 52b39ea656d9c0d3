import type { Payload, Reply, Request, ToWorker } from "./client.js";

type Answer = (request: Request) => Payload;

/** A Worker's side of the exchange with a Client: `start` gets the code, and what it gives answers each request. */
export function receiver<Code>(
  start: (code: Code) => Promise<Answer>,
  reply: (reply: Reply) => void,
): (message: ToWorker<Code>) => Promise<void> {
  let started: Promise<Answer> | undefined;
  return async (message) => {
    try {
      if ("code" in message) {
        started = start(message.code);
        await started;
        reply({ started: true });
      } else if ("words" in message) {
        Object.assign(globalThis, { increlabWords: message.words });
      } else if (started) {
        reply({ output: (await started)(message) });
      }
    } catch (cause) {
      reply({ crash: String(cause) });
    }
  };
}
