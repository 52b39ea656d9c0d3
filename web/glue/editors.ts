// The page's editors, by name. They are kept here so that they outlive go-app's elements.
import type { Bridge, ChangeListener } from "./bridge.js";
import { setOwnNames, setVocabulary } from "./completion/extension.js";
import { Editor } from "./editor.js";
import { setQuoting } from "./editor-dialect.js";
import { onPoint, setLit } from "./editor-lights.js";
import type { ProjectBridge } from "./project.js";

const mounted = new Map<string, Editor>();
const listeners = new Map<string, ChangeListener>();
let act: ((id: string) => void) | undefined;
let held: { editor: Editor; holder: HTMLElement } | undefined;

type Elsewhere =
  | "request"
  | "onEngine"
  | "cancelRows"
  | "copyText"
  | keyof ProjectBridge
  | "readAsset"
  | "hasWords"
  | "loadWords"
  | "readFile"
  | "markChanges"
  | "storage"
  | "live";

export const editors: Omit<Bridge, Elsewhere> = {
  mount(name, slot, options) {
    const editor = mounted.get(name);
    if (!editor) {
      mounted.set(name, new Editor(slot, options, (...change) => listeners.get(name)?.(...change)));
      return editors.getText(name);
    }
    editor.setLabel(options.label);
    editor.setReadOnly(options.readOnly ?? false);
    editor.moveTo(slot);
    if (held?.editor === editor) {
      held.holder.remove();
      held = undefined;
    }
    return editor.text;
  },
  getText: (name) => mounted.get(name)?.text ?? "",
  setText: (name, text) => mounted.get(name)?.setText(text),
  showDocument: (name, history, text) => mounted.get(name)?.showDocument(history, text),
  onChange: (name, callback) => void listeners.set(name, callback),
  setDiagnostics: (name, json) => mounted.get(name)?.setDiagnostics(JSON.parse(json) ?? [], (id) => act?.(id)),
  onAction(callback) {
    act = callback;
  },
  reveal: (name, line, column) => mounted.get(name)?.reveal(line, column),
  setLabel: (name, label) => mounted.get(name)?.setLabel(label),
  setVocabulary(json) {
    setVocabulary(json);
    const views = [...mounted.values()].map((editor) => editor.view);
    setQuoting(JSON.parse(json).quoting ?? {}, views);
  },
  setOwnNames,
  setLit(name, json) {
    const editor = mounted.get(name);
    if (editor) setLit(editor.view, JSON.parse(json) ?? []);
  },
  onPoint,
};

export function mountPrerendered(): void {
  const texts: Record<string, string> = JSON.parse(document.getElementById("opening-texts")?.textContent ?? "{}");
  for (const [name, text] of Object.entries(texts)) {
    // While a link or a draft loads there are no slots, and the editors wait outside the page.
    const slot = document.querySelector<HTMLElement>(`[data-editor="${name}"]`) ?? document.createElement("div");
    editors.mount(name, slot, {
      text,
      syntax: name === "config" ? "yaml" : "sql",
      label: slot.dataset.label ?? name,
    });
  }
}

export async function compositionEnded(): Promise<void> {
  await Promise.all([...mounted.values()].map((editor) => editor.compositionEnded()));
}

/**
 * go-app removes the prerendered page some frames before it mounts its own, and keys pressed in between would be
 * lost. So the editor in use waits outside go-app's root, at the same place on screen, until mount() claims it.
 */
export function holdFocusedEditor(): void {
  const editor = [...mounted.values()].find((candidate) => candidate.focused);
  if (!editor || held) return;
  const { left, top, width, height } = editor.view.dom.getBoundingClientRect();
  const holder = document.createElement("div");
  holder.style.cssText = `position:fixed;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  holder.style.font = getComputedStyle(editor.view.dom).font;
  document.body.append(holder);
  editor.moveTo(holder);
  held = { editor, holder };
}
