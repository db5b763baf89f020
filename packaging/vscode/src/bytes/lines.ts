/** Lines as the editor sees them: CR LF, LF and a lone CR each end one. */

import { decode, isUtf16 } from "./encodings";

export interface Line {
  readonly text: string;
  /** Without the line end. */
  readonly bytes: Buffer;
  /** Empty for the last line. */
  readonly end: string;
}

const LINE_END = /\r\n|\r|\n/g;

export function splitText(text: string): string[] {
  return text.split(LINE_END);
}

/** Splits bytes that have no mark before them, and in UTF-16 no half unit after them. */
export function splitBytes(bytes: Buffer, encoding: string): Line[] {
  const width = isUtf16(encoding) ? 2 : 1;
  // With one character for each unit, a place in this text tells a place in the bytes.
  const units = width === 2 ? decode(bytes, encoding) : bytes.toString("latin1");
  const ends = units.match(LINE_END) ?? [];
  let start = 0;
  return splitText(units).map(({ length }, index) => {
    const own = bytes.subarray(start * width, (start + length) * width);
    const end = ends[index] ?? "";
    start += length + end.length;
    return { text: decode(own, encoding), bytes: own, end };
  });
}

/** The line end that the editor gives every line of a text, unless that has only one line. */
export function editorLineEnd(text: string): string | undefined {
  const ends = text.match(LINE_END);
  if (!ends) return undefined;
  return ends.filter((end) => end !== "\n").length > ends.length / 2 ? "\r\n" : "\n";
}

export function withLineEnd(text: string, end: string): string {
  return text.replace(LINE_END, end);
}
