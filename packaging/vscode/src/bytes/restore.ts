/** Works out the bytes of an edited file, such that all that the edit did not touch is as it was. */

import { diffArrays } from "diff";

import { decode, encode, encodeCharacter, isUtf16, keepsBytes, markOf, splitMark, UNREADABLE } from "./encodings";
import { editorLineEnd, splitBytes, splitText, type Line } from "./lines";

export interface Edit {
  /** The file before the edit. */
  readonly before: Buffer;
  /** The encoding in which the editor read it, rightly or not. */
  readonly readAs: string;
  /** The editor's text after the edit. */
  readonly text: string;
  /** The encoding for new characters. */
  readonly encoding: string;
  /** The user asked for that encoding for the whole file. */
  readonly convertsEncoding: boolean;
  /** The user asked for the text's line end for the whole file. */
  readonly convertsLineEnds: boolean;
}

export interface Restored {
  readonly bytes: Buffer;
  /** The lines, counted from 1, whose old bytes or line ends could not be found again. */
  readonly damagedLines: readonly number[];
}

/** Old lines, and the new ones that stand in their place. */
interface Hunk {
  readonly old: readonly Line[];
  readonly texts: readonly string[];
}

/** A character as the editor showed it, with what stood for it in the file. */
interface Cell {
  readonly text: string;
  readonly bytes?: Buffer;
  readonly end?: string;
}

/** A new line. Its `end` is known only if it is an old one. */
interface Draft {
  readonly cells: Cell[];
  end?: string;
  isUncertain?: boolean;
}

/** For all comparing in one file. Only thousands of changed lines reach it. */
const PATIENCE_MS = 5000;
const LONGEST_CHARACTER = 4;

export function restore(edit: Edit): Restored {
  const { before, readAs, text, encoding, convertsEncoding, convertsLineEnds } = edit;
  const [mark, body] = splitMark(before, readAs);
  // A tool that appends a one-byte NUL or Ctrl-Z leaves half a unit, which the editor drops.
  const whole = body.length - (isUtf16(readAs) ? body.length % 2 : 0);
  const old = splitBytes(body.subarray(0, whole), readAs);
  const deadline = Date.now() + PATIENCE_MS;
  const drafts = align(old, splitText(text), deadline).flatMap((hunk) => merge(hunk, readAs, deadline));

  const usualEnd = editorLineEnd(text) ?? "\r\n";
  const hasOtherEnds = !convertsLineEnds && old.some(({ end }) => end !== "" && end !== usualEnd);
  const wasMisread = !keepsBytes(before, readAs);
  const copies = unambiguousLines(old);
  const parts = [convertsEncoding ? markOf(encoding) : mark];
  const damagedLines: number[] = [];
  let lastEnd = "";
  for (const [index, draft] of drafts.entries()) {
    const own = draft.cells.map((cell) => cell.text).join("");
    const copy = draft.cells.some(isUnreadable) ? copies.get(own) : undefined;
    const cells = convertsEncoding ? [{ text: own }] : copy ? [copy] : draft.cells;
    if ((wasMisread && cells.some(isUnreadable)) || (hasOtherEnds && draft.isUncertain)) damagedLines.push(index + 1);

    let end = index === drafts.length - 1 ? "" : convertsLineEnds || !draft.end ? usualEnd : draft.end;
    // A lone CR and the LF of an empty line after it would be read as one line end.
    if (lastEnd === "\r" && own === "" && end === "\n") end = "\r\n";
    lastEnd = end;
    for (const cell of cells) parts.push(cell.bytes ?? encodeNew(cell.text, edit));
    parts.push(encode(end, encoding));
  }
  if (!convertsEncoding) parts.push(body.subarray(whole));
  return { bytes: Buffer.concat(parts), damagedLines };
}

/** Pairs old lines with new ones. Blanks do not count, so that formatting leaves the pairs as they are. */
function align(old: readonly Line[], texts: readonly string[], deadline: number): Hunk[] {
  const key = (text: string): string => text.replace(/[ \t]/g, "");
  const changes = diffArrays(
    old.map(({ text }) => key(text)),
    texts.map(key),
    // The other half is left for the characters.
    { timeout: (deadline - Date.now()) / 2 },
  );
  const hunks: Hunk[] = [];
  let [oldAt, newAt] = [0, 0];
  const take = (oldCount: number, newCount: number): void => {
    const hunk = { old: old.slice(oldAt, (oldAt += oldCount)), texts: texts.slice(newAt, (newAt += newCount)) };
    if (newCount > 0) hunks.push(hunk);
  };
  const pair = (count: number): void => {
    for (let done = 0; done < count; done++) take(1, 1);
  };
  // A replacement in every line is too much to compare, but keeps their number.
  if (!changes && old.length === texts.length) pair(old.length);

  let [removed, added] = [0, 0];
  for (const change of changes ?? []) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      take(removed, added);
      [removed, added] = [0, 0];
      pair(change.count);
    }
  }
  take(old.length - oldAt, texts.length - newAt);
  return hunks;
}

/** Gives each character and line end that a hunk keeps what stood for it in the file. */
function merge({ old, texts }: Hunk, readAs: string, deadline: number): Draft[] {
  const [only] = old;
  if (only && old.length === 1 && texts.length === 1) {
    const [text = ""] = texts;
    if (text === only.text) return [{ cells: [only], end: only.end }];
    if (!/\P{ASCII}/u.test(text)) return [{ cells: [{ text }], end: only.end }];
  }
  const cells = old.flatMap((line): Cell[] => [...cellsOf(line, readAs), { text: "\n", end: line.end }]);
  const changes = diffArrays(
    cells.map(({ text }) => text),
    Array.from(`${texts.join("\n")}\n`),
    { timeout: deadline - Date.now() },
  );
  if (!changes) return texts.map((text) => ({ cells: [{ text }], isUncertain: true }));

  const drafts: Draft[] = [];
  let line: Cell[] = [];
  let at = 0;
  for (const { added, removed, count, value } of changes) {
    const run: Cell[] = added ? value.map((text) => ({ text })) : cells.slice(at, (at += count));
    for (const cell of removed ? [] : run) {
      if (cell.text !== "\n") line.push(cell);
      else {
        drafts.push({ cells: line, end: cell.end });
        line = [];
      }
    }
  }
  return drafts;
}

/** Each cell takes as many bytes as still read as one character. */
function cellsOf({ bytes }: Line, readAs: string): Cell[] {
  const width = isUtf16(readAs) ? 2 : 1;
  const cells: Cell[] = [];
  for (let start = 0, end = width; start < bytes.length; start = end, end += width) {
    const limit = Math.min(bytes.length, start + LONGEST_CHARACTER);
    while (end < limit && /^.$/su.test(decode(bytes.subarray(start, end + width), readAs))) end += width;
    cells.push({ text: decode(bytes.subarray(start, end), readAs), bytes: bytes.subarray(start, end) });
  }
  return cells;
}

/** The old lines by their text, for those that were moved or copied. Lines that only look alike are left out. */
function unambiguousLines(old: readonly Line[]): Map<string, Cell> {
  const lines = new Map(old.map((line) => [line.text, line]));
  for (const { text, bytes } of old) {
    if (!lines.get(text)?.bytes.equals(bytes)) lines.delete(text);
  }
  return lines;
}

function isUnreadable({ text, bytes }: Cell): boolean {
  return !bytes && text.includes(UNREADABLE);
}

/** A character that the file's encoding lacks stays as the editor wrote it, which is no worse than `?`. */
function encodeNew(text: string, { encoding, readAs }: Edit): Buffer {
  if (encoding.startsWith("utf") || !/\P{ASCII}/u.test(text)) return encode(text, encoding);
  const fallback = readAs === "utf8" ? readAs : "ascii";
  return Buffer.concat(Array.from(text, (own) => encodeCharacter(own, encoding) ?? encode(own, fallback)));
}
