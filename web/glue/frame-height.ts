import { heightMessage, measureMessage } from "./frame-messages.js";

let reported = 0;
let observer: ResizeObserver | undefined;

function report(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  // A frame in a closed tab or <details> has no width, and its height means nothing.
  if (height === reported || document.body.clientWidth === 0) return;
  reported = height;
  parent.postMessage({ type: heightMessage, height }, "*");
}

function answer(event: MessageEvent): void {
  if (event.source !== parent || event.data?.type !== measureMessage) return;
  reported = 0;
  report();
}

/**
 * Tells the host how tall the content is, now and whenever that changes. The stylesheet never sizes the embed by the
 * frame's height, so a host that obeys causes no further change.
 */
export function reportHeight(): void {
  observer ??= new ResizeObserver(report);
  observer.observe(document.body);
  addEventListener("message", answer);
  // Observers sleep while a frame is out of view, and the article should settle before the reader gets there.
  report();
}
