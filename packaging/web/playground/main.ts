// The playground: reads the editor's text after each pause, and shows the results.

import { type Dialect, format, init, type Kind, parse, type Parsed, ParseError } from "unrealscript";

import { button, byId, element, note } from "./dom.js";
import { Editor } from "./editor.js";
import { fromHash, LONGEST_TEXT, type State, toHash } from "./link.js";
import { report, status } from "./reports.js";
import { SAMPLES } from "./samples.js";
import { TreeView } from "./tree.js";
import { values } from "./values.js";

/** The WebAssembly module, as gzip in base 64. The build defines it. */
declare const COMPRESSED_MODULE: string;

const [SHORTEST_PAUSE, LONGEST_PAUSE] = [60, 1000];
/** The time for a shorter text says nothing about its characters. */
const SHORTEST_TIMED_TEXT = 10_000;
/** Safari refuses more than 100 changes of the address in 10 seconds. */
const LINK_PAUSE = 300;

const [sample, dialect, kind] = [byId("sample", HTMLSelectElement), byId("dialect", HTMLSelectElement), byId("kind", HTMLSelectElement)];
const [statusLine, reports, panel] = [byId("status", HTMLElement), byId("report-list", HTMLElement), byId("panel", HTMLElement)];
const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const editor = new Editor(byId("editor", HTMLElement), schedule, revealSelection);

/** It is `undefined` from a change until the text has been read again, since its spans are then stale. */
let parsed: Parsed | undefined;
let tree: TreeView | undefined;
/** The last text that was no sample, for "Your text" to bring back. */
let own: State | undefined;
let [tab, millisecondsPerCharacter, updating, linking] = ["values", 0, 0, 0];

function state(): State {
  return { text: editor.text, dialect: dialect.value, kind: kind.value, tab };
}

function schedule(): void {
  parsed = undefined;
  reports.inert = panel.inert = true;
  clearTimeout(updating);
  // A large text is read only when the typist rests for longer than that takes.
  const pause = Math.max(SHORTEST_PAUSE, Math.min(millisecondsPerCharacter * editor.length, LONGEST_PAUSE));
  updating = window.setTimeout(update, pause);
}

function update(): void {
  clearTimeout(updating);
  const [start, text] = [performance.now(), editor.text];
  sample.value = SAMPLES.find((it) => it.text === text)?.title ?? "";
  if (!sample.value) own = state();
  try {
    if (text.length > LONGEST_TEXT) throw new Error("it has more than 2 million characters");
    parsed = parse(text, { dialect: (dialect.value || undefined) as Dialect, kind: (kind.value || undefined) as Kind });
    editor.show(parsed);
    statusLine.textContent = status(parsed);
  } catch (error) {
    parsed = undefined;
    editor.show(undefined);
    statusLine.textContent = `The text could not be read: ${(error as Error).message}.`;
  }
  reports.replaceChildren(...(parsed?.diagnostics ?? []).map((found) => report(found, editor)));
  reports.inert = panel.inert = false;
  showTab(tab);
  millisecondsPerCharacter = (performance.now() - start) / Math.max(text.length, SHORTEST_TIMED_TEXT);
}

function formatted({ text, dialect: generation, kind: form }: Parsed): HTMLElement[] {
  try {
    const result = format(text, { kind: form, dialect: dialect.value ? generation : undefined });
    const take = button("", () => { editor.text = result; editor.focus(); }, "Put it in the editor");
    return [result === text ? note("The text is formatted already.") : take, element("pre", "", result)];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return [note("Only a text without syntax errors is formatted.")];
  }
}

function showTab(chosen: string): void {
  tab = tabs.some(({ id }) => id === chosen) ? chosen : "values";
  for (const each of tabs) each.setAttribute("aria-selected", String(each.id === tab));
  panel.setAttribute("aria-labelledby", tab);
  editor.highlight(undefined);
  tree = parsed && tab === "tree" ? new TreeView(parsed.tree, (span, isChosen) => { if (parsed) editor.highlight(span, isChosen); }) : undefined;
  panel.replaceChildren(...(tree ? [tree.element] : !parsed ? [] : tab === "values" ? values(parsed) : formatted(parsed)));
  revealSelection();
  clearTimeout(linking);
  linking = window.setTimeout(saveLink, LINK_PAUSE);
}

function revealSelection(): void {
  // The editor takes no change while it reports one.
  queueMicrotask(() => {
    if (parsed && tree) editor.highlight(tree.reveal(editor.selection)?.span);
  });
}

function saveLink(): void {
  if (editor.text.length <= LONGEST_TEXT) history.replaceState(null, "", toHash(state()));
}

function open(next: State): void {
  for (const [list, value] of [[dialect, next.dialect], [kind, next.kind]] as const) {
    list.value = value;
    list.selectedIndex = Math.max(list.selectedIndex, 0);
  }
  [editor.text, tab] = [next.text, next.tab];
  update();
}

function openLink(): void {
  const linked = fromHash(location.hash);
  const isDamaged = location.hash.length > 1 && !linked;
  open(linked ?? { ...SAMPLES[0], kind: "", tab: "" });
  if (isDamaged) statusLine.textContent = "The link is damaged or cut short, so this is the first sample.";
}

async function share(on: HTMLElement): Promise<void> {
  saveLink();
  try {
    await navigator.clipboard.writeText(location.href);
    on.textContent = "Copied";
  } catch {
    on.textContent = "Copy the address bar";
  }
  setTimeout(() => (on.textContent = "Copy link"), 2000);
}

const bytes = Uint8Array.from(atob(COMPRESSED_MODULE), (character) => character.charCodeAt(0));
await init(new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))));

sample.append(...SAMPLES.map(({ title }) => new Option(title)));
sample.addEventListener("change", () => {
  const chosen = SAMPLES.find(({ title }) => title === sample.value);
  if (chosen) open({ ...chosen, kind: "", tab });
  else if (own) open({ ...own, tab });
});
for (const list of [dialect, kind]) list.addEventListener("change", update);
for (const [place, each] of tabs.entries()) {
  each.addEventListener("click", () => { showTab(each.id); });
  each.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs.at((place + step) % tabs.length);
    if (!next) return;
    next.focus();
    showTab(next.id);
  });
}
const shareButton = byId("share", HTMLElement);
shareButton.addEventListener("click", () => void share(shareButton));
addEventListener("hashchange", openLink);
openLink();
