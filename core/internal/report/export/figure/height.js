// @ts-check
// This file may be in an iframe itself.
if (parent !== window) {
  const root = document.documentElement;
  const report = () => parent.postMessage({ type: "increlab:height", height: root.offsetHeight }, "*");
  new ResizeObserver(report).observe(root);
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.type === "increlab:measure") report();
  });
}
