// The editor. Its colours and underlines come from the parser, so it has no grammar of its own.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { type Range, StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Edit, Parsed, Span } from "unrealscript";

const setColors = StateEffect.define<DecorationSet>();
const setHighlight = StateEffect.define<DecorationSet>();

/** Marks that an effect replaces, and that move with the text until then. */
function marks(effect: StateEffectType<DecorationSet>): StateField<DecorationSet> {
  return StateField.define({
    create: () => Decoration.none,
    update: (old, change) => change.effects.findLast((it) => it.is(effect))?.value ?? old.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** A word is a keyword unless the tree has it as a name or a value. */
function colors(parsed: Parsed): Range<Decoration>[] {
  const [names, modifiers] = [new Set<number>(), new Set<number>()];
  for (const node of parsed.walk()) {
    if (node.node === "Modifier") modifiers.add(node.span.start);
    else if (["Ident", "DefaultValue", "MetadataValue"].includes(node.node)) names.add(node.span.start);
  }
  return parsed.tokens.flatMap(({ kind, span }) => {
    const isKeyword = kind === "word" && (modifiers.has(span.start) || !names.has(span.start));
    if (!isKeyword && ["word", "space", "symbol", "text"].includes(kind)) return [];
    return Decoration.mark({ class: `token-${isKeyword ? "keyword" : kind}` }).range(span.start, span.end);
  });
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, onChange: () => void, onMove: () => void) {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      marks(setColors),
      marks(setHighlight),
      EditorView.contentAttributes.of({ "aria-label": "UnrealScript" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange();
        else if (update.selectionSet) onMove();
      }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the earlier text back. */
  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert }, userEvent: "input.replace" });
  }

  get length(): number {
    return this.#view.state.doc.length;
  }

  get selection(): Span {
    const { from, to } = this.#view.state.selection.main;
    return { start: from, end: to };
  }

  show(parsed: Parsed | undefined): void {
    const reports = (parsed?.diagnostics ?? []).map(({ span, severity, message, help }) => ({
      from: span.start,
      to: span.end,
      severity: severity === "note" ? ("info" as const) : severity,
      message: `${message}\n${help}`,
    }));
    const effects = [setColors.of(Decoration.set(parsed ? colors(parsed) : [])), setHighlight.of(Decoration.none)];
    this.#view.dispatch(setDiagnostics(this.#view.state, reports), { effects });
  }

  highlight(span: Span | undefined, scrolls = false): void {
    const marked = span && span.start < span.end ? [Decoration.mark({ class: "chosen" }).range(span.start, span.end)] : [];
    const scroll = span && scrolls ? [EditorView.scrollIntoView(span.start)] : [];
    this.#view.dispatch({ effects: [setHighlight.of(Decoration.set(marked)), ...scroll] });
  }

  select({ start, end }: Span): void {
    this.#view.dispatch({ selection: { anchor: start, head: end }, scrollIntoView: true });
    this.focus();
  }

  apply(edits: readonly Edit[]): void {
    this.#view.dispatch({ changes: edits.map(({ span, replacement }) => ({ from: span.start, to: span.end, insert: replacement })) });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }
}
