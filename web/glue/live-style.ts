/** Adds the stylesheet of what only the live page shows, in place of an earlier attempt's. */
export function addLiveStyle(href: string): Promise<void> {
  const link = Object.assign(document.createElement("link"), { id: "live-style", rel: "stylesheet", href });
  document.getElementById(link.id)?.remove();
  return new Promise((resolve, reject) => {
    link.onload = () => resolve();
    link.onerror = () => reject(new Error(`${href}: not served`));
    document.head.append(link);
  });
}
