import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";

const UTF16_MARKS = ["fffe", "feff"];

/** Whether the text has replacement characters that come from reading the file, and are not in it. */
export async function isDamagedByDecoding(text: string, path: string): Promise<boolean> {
  if (!text.includes("\uFFFD")) return false;
  const bytes = await readFile(path);
  return !isUtf8(bytes) && !UTF16_MARKS.includes(bytes.toString("hex", 0, 2));
}
