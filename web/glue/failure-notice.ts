/** The shell has a template for each failure in each language, as the messages may be what has not arrived. */
export function showFailure(kind: "download" | "stopped" | "replaced", remedy: () => void): void {
  const template = document.querySelector<HTMLTemplateElement>(`#failure-${kind}-${document.documentElement.lang}`);
  const notice = template?.content.firstElementChild?.cloneNode(true);
  if (!(notice instanceof HTMLElement)) return;
  notice.querySelector("button")?.addEventListener("click", () => {
    notice.remove();
    remedy();
  });
  document.querySelector("body > .boot-notice")?.remove();
  document.body.append(notice);
}

/**
 * A deploy takes away the files that an open tab has yet to load, and then no retry can succeed.
 * The new version opens in another tab, so that this one keeps its text even where no draft can be stored.
 */
export async function tellIfReplaced(): Promise<void> {
  const ownScript = import.meta.url.slice(import.meta.url.lastIndexOf("/"));
  try {
    const response = await fetch(location.pathname, { cache: "no-store" });
    const page = await response.text();
    if (response.ok && page.includes("assets/glue-") && !page.includes(ownScript)) {
      showFailure("replaced", () => window.open(location.href));
    }
  } catch {
    // No network, which the failed download has reported.
  }
}
