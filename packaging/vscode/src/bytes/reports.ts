/** Tells the user what a save cannot keep, or did not. */

import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  Range,
  window,
  workspace,
  type CodeActionProvider,
  type TextDocument,
} from "vscode";

import { labelOf } from "./encodings";
import type { OpenFile, Saved } from "./file";

export const UTF_16_COMMAND = "unrealscript.saveAsUtf16";

const SAVE_AS_UTF_16 = "Save as UTF-16";
const OPEN = "Open";
const LACKING_CODE = "unsavable-character";
const MOST_DIAGNOSTICS = 100;
const MOST_LISTED = 10;

/** One for each run of characters that the file's encoding lacks. */
export function diagnoseLacking(file: OpenFile): Diagnostic[] {
  const { document } = file;
  const runs: { start: number; text: string }[] = [];
  for (const { 0: character, index } of file.findLacking(document.getText())) {
    const last = runs.at(-1);
    if (last && last.start + last.text.length === index) last.text += character;
    else runs.push({ start: index, text: character });
  }
  const label = runs.length > 0 ? labelOf(file.encoding) : "";
  return runs.slice(0, MOST_DIAGNOSTICS).map(({ start, text }) => {
    const range = new Range(document.positionAt(start), document.positionAt(start + text.length));
    const message = `${label} has no \`${text}\`, so saving loses it. The games also read UTF-16, which has it.`;
    return Object.assign(new Diagnostic(range, message), { source: "uscript", code: LACKING_CODE });
  });
}

export const utf16Fix: CodeActionProvider = {
  provideCodeActions({ uri }, _range, context) {
    const diagnostics = context.diagnostics.filter(({ code }) => code === LACKING_CODE);
    const command = { command: UTF_16_COMMAND, title: SAVE_AS_UTF_16, arguments: [uri] };
    const fix = Object.assign(new CodeAction(SAVE_AS_UTF_16, CodeActionKind.QuickFix), { diagnostics, command });
    return diagnostics.length > 0 ? [fix] : [];
  },
};

/** Gives whether the user wants UTF-16. A dialog is not for auto save, where it would catch a typed Enter. */
export async function askAboutLacking(document: TextDocument, saved: Saved, modal: boolean): Promise<boolean> {
  const message =
    `${nameOf(document)} was saved without ${list(saved.lacking)}, which ${labelOf(saved.edit.encoding)} lacks. ` +
    "UTF-16 keeps every character, and the games read it.";
  return (await window.showErrorMessage(message, { modal }, SAVE_AS_UTF_16)) === SAVE_AS_UTF_16;
}

export function reportDamage(document: TextDocument, lines: readonly number[]): void {
  if (lines.length === 0) return;
  reportHarm(`Saving ${nameOf(document)} changed bytes in ${listLines(lines)}, and they could not be put back.`);
}

export function reportSkipped(document: TextDocument, lines: readonly number[]): void {
  if (lines.length === 0) return;
  const message =
    `Nothing was replaced in ${listLines(lines)} of ${nameOf(document)}, since VS Code misses its place after ` +
    "an accent in a closed file. Open the file, and replace there.";
  void window.showWarningMessage(message, OPEN).then(async (answer) => {
    if (answer === OPEN) await window.showTextDocument(document.uri);
  });
}

export function reportMisplaced(document: TextDocument): void {
  reportHarm(`In ${nameOf(document)}, a replacement that follows an accent may have landed in the wrong place.`);
}

export function reportFailedRestore(document: TextDocument, error: unknown): void {
  reportHarm(`Saving ${nameOf(document)} changed bytes that could not be put back: ${reasonOf(error)}.`);
}

export function reportFailedConversion(document: TextDocument, error: unknown): void {
  void window.showErrorMessage(`${nameOf(document)} was not saved as UTF-16: ${reasonOf(error)}.`);
}

export function reportOverruled({ document, encoding }: OpenFile, chosen: string): void {
  void window.showWarningMessage(
    `${nameOf(document)} is open as ${labelOf(encoding)} again, since ${labelOf(chosen)} cannot keep all its bytes.`,
  );
}

/** With a button, an error stays until it is answered. */
function reportHarm(message: string): void {
  void window.showErrorMessage(`${message} Compare the file with an earlier copy.`, "OK");
}

function listLines(lines: readonly number[]): string {
  return `${lines.length === 1 ? "line" : "lines"} ${list(lines.map(String))}`;
}

function list(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${String(rest)} more` : "");
}

function nameOf({ uri }: TextDocument): string {
  return workspace.asRelativePath(uri);
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
