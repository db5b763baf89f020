// The page's state, which lives after the `#` of its address. A browser never sends that part.

import lz from "lz-string";

/** The most characters that the page reads. The largest real scripts have a quarter of that. */
export const LONGEST_TEXT = 2_000_000;

export interface State {
  text: string;
  /** Each of these is the value of an option or the id of a tab, or is empty. */
  dialect: string;
  kind: string;
  tab: string;
}

export function toHash({ text, ...choices }: State): string {
  const chosen = Object.entries(choices).filter(([, value]) => value);
  // The mark at the end tells a whole link from one that a chat has cut short.
  return `#${new URLSearchParams([...chosen, ["text", lz.compressToEncodedURIComponent(`${text}.`)]]).toString()}`;
}

/** Gives `undefined` for a link that is damaged. */
export function fromHash(hash: string): State | undefined {
  const parts = new URLSearchParams(hash.slice(1));
  const [dialect, kind, tab, packed] = [parts.get("dialect"), parts.get("kind"), parts.get("tab"), parts.get("text")];
  try {
    const text = lz.decompressFromEncodedURIComponent(packed ?? "") as string | null;
    if (!text || text.length > LONGEST_TEXT + 1 || !text.endsWith(".")) return undefined;
    return { text: text.slice(0, -1), dialect: dialect ?? "", kind: kind ?? "", tab: tab ?? "" };
  } catch {
    return undefined;
  }
}
