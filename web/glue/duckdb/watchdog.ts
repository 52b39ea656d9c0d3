// Nothing can interrupt DuckDB from within its Worker, so the page times each query and stops the Worker.
import type { Host, Reply } from "../../../wasm/js/client.js";
import { queryTimeout } from "../requests.js";

/** What the Worker says before and after each query. */
export interface Progress {
  querying: boolean;
}

const queryLimitMs = 10_000;
/** These make many probes in one request, which has its time anew after each query. */
const longVerbs = ["switch", "rank"];

export function withQueryLimit<Code>(host: Host<Code>): Host<Code> {
  return {
    ...host,
    spawn(onReply) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let long = false;
      const thread = host.spawn((message: Reply | Progress) => {
        clearTimeout(timer);
        if (!("querying" in message)) onReply(message);
        else if (message.querying) timer = setTimeout(() => onReply({ crash: queryTimeout }), queryLimitMs);
        else if (long) onReply({ working: true });
      });
      return {
        post(message) {
          if ("verb" in message) long = longVerbs.includes(message.verb);
          thread.post(message);
        },
        stop() {
          clearTimeout(timer);
          thread.stop();
        },
      };
    },
  };
}
