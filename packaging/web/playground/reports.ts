// The reports below the editor.

import type { Diagnostic, Parsed } from "unrealscript";

import { button, counted, element } from "./dom.js";
import type { Editor } from "./editor.js";

export function status({ diagnostics, kind, dialect }: Parsed): string {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const count = diagnostics.filter((found) => found.severity === severity).length;
    return count > 0 ? counted(count, severity) : [];
  });
  return `${counts.join(", ") || "No reports"}. Read as ${kind === "file" ? "a class" : kind}, in ${dialect.toUpperCase()}.`;
}

/** The command's help for these names flags, which the page lacks. */
const ABSENT = /^missing-(classes|macros)$/;

/** A message quotes code in backticks. A macro's own backtick would pair up wrongly, and stays as it is. */
function prose(text: string): (HTMLElement | string)[] {
  const parts = text.split("`");
  return parts.length % 2 === 0 ? [text] : parts.map((part, place) => (place % 2 === 1 ? element("code", "", part) : part));
}

export function report(found: Diagnostic, editor: Editor): HTMLElement {
  const { severity, code, line, message, help, fix, span } = found;
  // The message and the help are prose that may wrap, and only the excerpt keeps its lines.
  const excerpt = found.render().split("\n").filter((text) => /^\s*(\d+ │|·)/.test(text));
  return element(
    "div",
    `report ${severity}`,
    button("place", () => { editor.select(span); }, `${severity}[${code}], line ${String(line)}`),
    element("p", "", ...prose(message)),
    element("pre", "", excerpt.join("\n")),
    element("p", "note", ...prose(ABSENT.test(code) ? "this page reads one text; the command `uscript` also reads the game" : help)),
    ...(fix ? [button("", () => { editor.apply(fix.edits); }, ...prose(`Fix: ${fix.title}`))] : []),
  );
}
