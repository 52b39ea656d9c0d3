// @ts-check
// Swaps the figure for the live playground, and back. Without this script, Edit is a plain link.
const edit = /** @type {HTMLAnchorElement} */ (document.getElementById("edit"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const frame = document.createElement("iframe");
const label = edit.textContent;

edit.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!frame.isConnected) {
    frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox");
    frame.allow = "clipboard-write";
    frame.title = edit.dataset.title ?? "";
    frame.src = edit.dataset.embed + edit.hash;
    main.append(frame);
  }
  const live = main.classList.toggle("live");
  edit.textContent = live ? (edit.dataset.back ?? "") : label;
});

addEventListener("message", ({ source, data }) => {
  if (source === frame.contentWindow && data?.type === "increlab:height" && data.height > 0) {
    frame.style.height = `${Math.min(data.height, 20000)}px`;
  }
});
