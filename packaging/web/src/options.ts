// Checks a caller's arguments, and puts them as the module takes them.

export type Dialect = "ue1" | "ue2" | "ue3";
export type Kind = "file" | "declarations" | "type" | "literal" | "expression" | "statements" | "defaults";

/** A text, or a file's bytes in any encoding that the games read. */
export type Content = string | Uint8Array;

export interface Options {
  /** Without it, the generation is worked out. */
  readonly dialect?: Dialect | undefined;
  /** Macros, by name. */
  readonly defines?: Readonly<Record<string, string>> | ReadonlyMap<string, string> | undefined;
}

const encoder = new TextEncoder();

/** @internal The bytes, and whether they are the UTF-8 of a string. */
export function given(content: Content): [Uint8Array, boolean] {
  if (typeof content === "string") return [encoder.encode(content), true];
  // `instanceof` would refuse the arrays of a test runner's sandbox.
  if (!ArrayBuffer.isView(content)) throw new TypeError("expected a string or a Uint8Array");
  return [new Uint8Array(content.buffer, content.byteOffset, content.byteLength), false];
}

/** @internal */
export function optionsJson(options: unknown): string {
  if (typeof options !== "object" || options === null) throw new TypeError("the options must be an object");
  const { defines } = options as Options;
  return JSON.stringify({ ...options, defines: defines && Object.fromEntries(entriesOf(defines, "macros") as [string, string][]) });
}

/** @internal The pairs of an object, a `Map` or a list. A promise has none, and is a mistake. */
export function entriesOf(pairs: unknown, what: string): unknown[] {
  if (typeof pairs !== "object" || pairs === null || pairs instanceof Promise) throw new TypeError(`expected an object or a Map of ${what}`);
  return Symbol.iterator in pairs ? [...(pairs as Iterable<unknown>)] : Object.entries(pairs);
}
