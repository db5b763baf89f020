/** File access that does not yield, since the editor goes on to save as soon as the extension does. */

import { closeSync, fstatSync, ftruncateSync, futimesSync, openSync, readFileSync, writeFileSync } from "node:fs";

/** A file that is yet to be saved, or was deleted, has none. */
export function readBytes(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Writes in place, which keeps links and access lists, and never shows the editor an empty file.
 * With the time that it saw, the editor's next save finds no conflict.
 */
export function overwriteKeepingTime(path: string, bytes: Buffer): void {
  const file = openSync(path, "r+");
  try {
    const { atime, mtime } = fstatSync(file);
    writeFileSync(file, bytes);
    ftruncateSync(file, bytes.length);
    futimesSync(file, atime, mtime);
  } finally {
    closeSync(file);
  }
}
