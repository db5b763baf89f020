/**
 * After an accent, Replace in Files misses its place in a closed file. Search reads the file by the general
 * `files.encoding`, which is not how the editor reads it, and it miscounts after bytes that it cannot read.
 */

import { UNREADABLE } from "./encodings";
import { splitText } from "./lines";

interface Place {
  readonly line: number;
  readonly character: number;
}

export interface Change {
  readonly range: { readonly start: Place; readonly end: Place };
  readonly text: string;
}

export interface Mended {
  readonly text: string;
  /** The lines, counted from 1, in which the place that was meant is unknown, and which are left as they were. */
  readonly skippedLines: readonly number[];
}

/** What replacements were meant to give, unless they landed right. The texts are two readings of one file. */
export function mendReplacements(
  changes: readonly Change[],
  searched: string,
  edited: string,
  lineEnd: string,
): Mended | undefined {
  // Other tools edit closed files too, but insert, or replace whole lines.
  const isMatch = ({ range: { start, end } }: Change): boolean => start.line === end.line && start.character < end.character;
  if (!changes.every(isMatch)) return undefined;
  const [lines, editedLines] = [splitText(searched), splitText(edited)];
  const lead = ({ line, character }: Place): string => lines[line]?.slice(0, character) ?? "";

  const miscounted = changes.filter(({ range }) => lead(range.start).includes(UNREADABLE));
  const skipped = new Set(miscounted.map(({ range }) => range.start.line));
  const isShifted = changes.some(
    ({ range: { end } }) => /\P{ASCII}/u.test(lead(end)) && lines[end.line]?.length !== editedLines[end.line]?.length,
  );
  if (skipped.size === 0 && !isShifted) return undefined;

  for (const { range, text } of [...changes].sort((a, b) => b.range.start.character - a.range.start.character)) {
    const { line } = range.start;
    if (!skipped.has(line)) lines[line] = lead(range.start) + text + (lines[line]?.slice(range.end.character) ?? "");
  }
  return { text: lines.join(lineEnd), skippedLines: [...skipped].map((line) => line + 1).sort((a, b) => a - b) };
}
