// What a class or a fragment declares, and the values that it starts with.

import type { Value } from "./values.js";

/** One value of an enum. */
export interface EnumValueInfo {
  readonly name: string;
  readonly ordinal: number;
  readonly displayName: string;
  readonly metadata: Readonly<Record<string, string>>;
  readonly doc: string | null;
}

/** An enum, whether it stands alone, in a `var` or in a struct. */
export interface EnumInfo {
  readonly name: string;
  readonly values: readonly EnumValueInfo[];
  /** The name after the last value. UE3's compiler adds it; before UE3 only C++ headers have it. */
  readonly maxName: string | null;
  readonly doc: string | null;
}

/** A constant, with other constants in its value resolved. */
export interface ConstInfo {
  readonly name: string;
  readonly kind: string;
  readonly value: Value;
  readonly doc: string | null;
}

/** A variable. */
export interface VarInfo {
  readonly name: string;
  /** For an array, the type of its elements. */
  readonly type: string;
  readonly array: "static" | "dynamic" | null;
  /** The size of a static array, if the given files settle it. */
  readonly size: number | null;
  readonly metadata: Readonly<Record<string, string>>;
  readonly signature: string;
  readonly doc: string | null;
}

/** The class and the line that last changed a value. A compiled package has no lines. */
export interface Origin {
  readonly className: string;
  readonly file: string;
  readonly line: number | null;
}

/** A variable's default value. */
export interface Setting {
  readonly name: string;
  /** A literal's kind, such as int, name or identifier, or else struct, array or unknown. */
  readonly kind: string;
  readonly value: Value;
  /** The value as a script would write it. */
  readonly text: string;
  /** For an unknown value, the text that sets it, if a single line does. */
  readonly written: string | null;
  /** For an enum's value, its number. */
  readonly ordinal: number | null;
  /** `null` if nothing sets the variable. */
  readonly origin: Origin | null;
}

/** A `Begin Object`, with the values that its own lines set. */
export interface SubobjectInfo {
  readonly name: string;
  readonly className: string | null;
  readonly settings: readonly Setting[];
}

/** @internal */
export type Ask = (question: string | object) => unknown;

/** The values that a class starts with. It iterates over the variables that the class or an ancestor sets. */
export class Defaults implements Iterable<Setting> {
  readonly #ask: Ask;
  #listed?: readonly Setting[];

  /** @internal */
  constructor(ask: Ask) {
    this.#ask = ask;
  }

  /**
   * Any variable, in any case, or a path such as `Modes[0].Rate`. A path leads into structs, arrays,
   * subobjects, and the defaults of a class that a value names.
   */
  get(path: string): Setting | undefined {
    if (typeof path !== "string") throw new TypeError("the path must be a string");
    return (this.#ask({ setting: path }) as Setting | null) ?? undefined;
  }

  [Symbol.iterator](): Iterator<Setting> {
    return (this.#listed ??= this.#ask("settings") as Setting[]).values();
  }

  toJSON(): Setting[] {
    return [...this];
  }
}

/** What a class and a parsed text have in common. Each part is worked out when it is first read. */
export class Members {
  /** Its effective defaults, the inherited ones included. */
  readonly defaults: Defaults;
  readonly #ask: Ask;
  readonly #known = new Map<string, unknown>();

  /** @internal */
  constructor(ask: Ask) {
    this.#ask = ask;
    this.defaults = new Defaults(ask);
  }

  /** Its own enums. */
  get enums(): readonly EnumInfo[] {
    return this.#part("enums") as EnumInfo[];
  }

  /** Its own constants. */
  get consts(): readonly ConstInfo[] {
    return this.#part("consts") as ConstInfo[];
  }

  /** Its own variables. */
  get vars(): readonly VarInfo[] {
    return this.#part("vars") as VarInfo[];
  }

  /** Its own and its inherited subobjects. */
  get subobjects(): readonly SubobjectInfo[] {
    return this.#part("subobjects") as SubobjectInfo[];
  }

  /** What the comments before the class's header say. */
  get doc(): string | null {
    return this.#part("doc") as string | null;
  }

  #part(question: string): unknown {
    if (!this.#known.has(question)) this.#known.set(question, this.#ask(question));
    return this.#known.get(question);
  }
}
