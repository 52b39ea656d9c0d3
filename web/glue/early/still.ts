// What an embed shows before any wasm: its link's model, and the still of its piece that the link may carry.
// Anyone can write a link, so it only ever gives text, to elements that are chosen here.
import type { PeekedLink } from "./link-view.js";

/** The kinds of core/internal/report/export/figure/still.go. */
const tags = new Map<unknown, string>(
  Object.entries({
    columns: "div",
    card: "article",
    title: "h2",
    text: "p",
    note: "div",
    code: "pre",
    table: "table",
    row: "tr",
    head: "th",
    cell: "td",
    struck: "td",
  }),
);
const maxDepth = 8;
const maxParts = 3000;
const maxCharacters = 20_000;
let drawn = 0;

function draw(parts: unknown, depth = 0): HTMLElement[] {
  if (!Array.isArray(parts) || depth > maxDepth) return [];
  return parts.flatMap((part) => {
    const tag = tags.get(part?.kind);
    if (!tag || ++drawn > maxParts) return [];
    const element = document.createElement(tag);
    element.className = `still-${part.kind}`;
    if (typeof part.tone === "string") element.dataset.tone = part.tone;
    if (typeof part.text === "string") element.textContent = part.text.slice(0, maxCharacters);
    element.append(...draw(part.parts, depth + 1));
    return [element];
  });
}

/** The model goes with the loading line. The still lies outside it, as it stays while the live page waits for rows. */
export function showStill({ scenario, view, still }: PeekedLink): void {
  const loading = document.querySelector(".boot-loading");
  const section = document.querySelector<HTMLTemplateElement>("#still")?.content.firstElementChild;
  if (!loading || !section || typeof scenario?.model !== "string") return;
  const { name, model } = scenario;
  const title = { kind: "title", text: `${(typeof name === "string" && name) || "model"}.sql` };
  const source = draw([{ kind: "card", parts: [title, { kind: "code", text: model }] }]);
  const piece = draw(still?.parts);
  const bare = view?.bare === true && piece.length > 0;
  document.body.dataset.still = bare ? "bare" : "";
  if (!bare) loading.append(...source);
  if (piece.length === 0) return;
  if (typeof still?.lang === "string") for (const element of piece) element.lang = still.lang;
  section.prepend(...piece);
  loading.after(section);
  addEventListener("hashchange", () => section.remove());
}
