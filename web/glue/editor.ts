import { isolateHistory } from "@codemirror/commands";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { ChangeListener, Diagnostic, EditorOptions } from "./bridge.js";
import { Histories, replacesMost } from "./editor-history.js";
import { lighting } from "./editor-lights.js";
import { setup } from "./editor-setup.js";
import { offsetAt, rangeOf } from "./positions.js";

const fromProgram = Annotation.define<boolean>();
const labelling = new Compartment();
const locking = new Compartment();
const compositionPollMs = 50;

// Without tabindex, a read-only editor that scrolls cannot be reached by keyboard.
const labelled = (label: string): Extension => EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });

/** A CodeMirror view that can move from slot to slot. */
export class Editor {
  readonly view: EditorView;
  private readonly histories = new Histories();
  private options: EditorOptions;
  private unreported = false;
  private replaced = false;

  constructor(
    slot: HTMLElement,
    options: EditorOptions,
    private readonly onChange: ChangeListener,
  ) {
    this.options = { ...options };
    slot.replaceChildren();
    this.view = new EditorView({ root: document, parent: slot, doc: options.text, extensions: this.extensions() });
  }

  private extensions(): Extension {
    return [
      setup(this.options.syntax),
      lighting(),
      labelling.of(labelled(this.options.label)),
      locking.of(EditorState.readOnly.of(this.options.readOnly ?? false)),
      EditorView.updateListener.of((update) => this.observe(update)),
      // A composition ends with the focus, and the click that took it may open another document.
      EditorView.domEventObservers({ blur: () => queueMicrotask(() => this.report()) }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get focused(): boolean {
    return this.view.root.activeElement === this.view.contentDOM;
  }

  moveTo(slot: HTMLElement): void {
    const { view, focused } = this;
    if (view.dom.parentNode === slot) return;
    const scroll = view.scrollSnapshot();
    slot.replaceChildren(view.dom);
    view.dispatch({ effects: scroll });
    if (focused) view.focus();
  }

  /** Replaces only the part that differs, which leaves the cursor and the scroll position alone. */
  setText(text: string): void {
    const [old, next] = [this.text, this.view.state.toText(text).toString()];
    if (old === next) return;
    const shorter = Math.min(old.length, next.length);
    let head = 0;
    while (head < shorter && old[head] === next[head]) head++;
    let tail = 0;
    while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) },
      annotations: [fromProgram.of(true), isolateHistory.of("full")],
    });
  }

  showDocument(history: string, text: string): void {
    const { view } = this;
    const doc = view.state.toText(text);
    const scroll = doc.eq(view.state.doc) ? view.scrollSnapshot() : EditorView.scrollIntoView(0);
    this.unreported = this.replaced = false;
    view.setState(this.histories.swap(view.state, history, doc, this.extensions()));
    view.dispatch({ effects: scroll });
  }

  setLabel(label: string): void {
    if (label === this.options.label) return;
    this.options.label = label;
    this.view.dispatch({ effects: labelling.reconfigure(labelled(label)) });
  }

  setReadOnly(readOnly: boolean): void {
    if (readOnly === (this.options.readOnly ?? false)) return;
    this.options.readOnly = readOnly;
    this.view.dispatch({ effects: locking.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  setDiagnostics(diagnostics: Diagnostic[], onAction: (id: string) => void): void {
    const { state } = this.view;
    const button = ({ label, id }: NonNullable<Diagnostic["action"]>) => ({ name: label, apply: () => onAction(id) });
    const marks = diagnostics
      .filter(({ line }) => line)
      .map((diagnostic) => ({
        ...rangeOf(state.doc, diagnostic),
        severity: diagnostic.severity || "error",
        message: diagnostic.message,
        markClass: diagnostic.class,
        actions: diagnostic.action && [button(diagnostic.action)],
      }));
    if (marks.length > 0 || diagnosticCount(state) > 0) this.view.dispatch(setDiagnostics(state, marks));
  }

  reveal(line: number, column: number): void {
    const anchor = offsetAt(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
    // The caller may be showing the slot's tab in this same frame.
    if (!this.focused) requestAnimationFrame(() => requestAnimationFrame(() => this.view.focus()));
  }

  /** Resolves once no IME candidate is open. */
  async compositionEnded(): Promise<void> {
    while (this.view.composing && this.focused) {
      await new Promise((resolve) => setTimeout(resolve, compositionPollMs));
    }
  }

  // The listener runs after the update, as it may well dispatch another.
  private observe(update: ViewUpdate): void {
    const edits = update.transactions.filter((change) => change.docChanged && !change.annotation(fromProgram));
    if (edits.length === 0) return;
    if (edits.some(replacesMost)) {
      this.replaced = true;
      this.histories.beforeReplacing(update.startState);
    }
    if (this.unreported) return;
    this.unreported = true;
    void this.compositionEnded().then(() => this.report());
  }

  private report(): void {
    const { unreported, replaced } = this;
    this.unreported = this.replaced = false;
    if (unreported) this.onChange(this.text, replaced);
  }
}
