// Reads one text: a literal, a fragment or a script.

import { read } from "./answers.js";
import type { Node } from "./ast.js";
import type { Diagnostic } from "./diagnostics.js";
import type { Subject } from "./glue.js";
import { Instance } from "./instance.js";
import { type Ask, Members } from "./members.js";
import { type Tree, walk } from "./walk.js";
import { type Content, type Dialect, given, type Kind, type Options, optionsJson } from "./options.js";
import type { Token, Value } from "./values.js";

export interface ParseOptions extends Options {
  /** Without it, the kind is worked out. */
  readonly kind?: Kind | undefined;
  /** The file's name in reports. */
  readonly name?: string | undefined;
  /** Turns on the rules that are off by default. */
  readonly strict?: boolean | undefined;
}

export interface FormatOptions extends Options {
  /** Without it, the kind is worked out. */
  readonly kind?: Kind | undefined;
  /** Without it, a text that is mostly indented with spaces keeps them, and any other gets tabs. */
  readonly indent?: "tabs" | "spaces" | undefined;
  /** The columns of one level, from 1 to 16. */
  readonly width?: number | undefined;
}

/** How many texts stay in the shared instance. Another is read again when it is asked, so no caller frees anything. */
const MOST_HELD = 8;

/** The instance that all texts share, with the texts that were last asked, latest last. */
let shared: { instance: Instance; held: Map<symbol, Subject> } | undefined;

function sharedState(): NonNullable<typeof shared> {
  if (!shared?.instance.isUsable) shared = { instance: new Instance(), held: new Map() };
  return shared;
}

function asker([bytes, isString]: [Uint8Array, boolean], options: string): Ask {
  // The caller may change its array later.
  const [owner, kept] = [Symbol(), bytes.slice()];
  return (question) => {
    const [{ instance, held }, json] = [sharedState(), JSON.stringify(question)];
    const answer = instance.call(({ Subject }) => {
      const subject = held.get(owner) ?? Subject.ofText(kept, isString, options);
      held.delete(owner);
      held.set(owner, subject);
      for (const [oldOwner, old] of [...held].slice(0, -MOST_HELD)) {
        held.delete(oldOwner);
        old.free();
      }
      return subject.ask(json);
    });
    return read(answer);
  };
}

/** A text with its tree and its diagnostics, and with what it declares. */
export class Parsed extends Members {
  /** The kind that was given or worked out. */
  declare readonly kind: Kind;
  /** The generation that was given or worked out. */
  declare readonly dialect: Dialect;
  declare readonly diagnostics: readonly Diagnostic[];
  /** The string that the spans index. Bytes are decoded for it. */
  declare readonly text: string;
  declare readonly tree: Tree;
  readonly #ask: Ask;
  #tokens?: readonly Token[];

  /** @internal */
  constructor(ask: Ask) {
    super((question) => ask({ class: [0, question] }));
    this.#ask = ask;
    Object.assign(this, ask("summary"));
    // The tree costs more than the rest, so it waits to be read. As an own property, it is copied and serialised.
    let tree: { value: unknown } | undefined;
    Object.defineProperty(this, "tree", { enumerable: true, get: () => (tree ??= { value: ask("tree") }).value });
  }

  /** The whole text in pieces, with its comments and white space. */
  get tokens(): readonly Token[] {
    return (this.#tokens ??= this.#ask("tokens") as Token[]);
  }

  get hasErrors(): boolean {
    return this.diagnostics.some((found) => found.severity === "error");
  }

  /** Every node of the tree, each before its children. */
  walk(): Generator<Node, void> {
    return walk(this.tree);
  }

  /** All the reports. Without any, it is empty. */
  render(): string {
    return this.diagnostics.map((found) => `${found.render()}\n`).join("");
  }
}

/** Parses and lints a fragment or a script. Broken text gives diagnostics, and no exception. */
export function parse(source: Content, options: ParseOptions = {}): Parsed {
  return new Parsed(asker(given(source), optionsJson(options)));
}

/** The value that the compiler gives a literal. Throws `ParseError` for any other text. */
export function literal(text: string, options: Options = {}): Value {
  const [content, json] = [given(text), optionsJson(options)];
  return read(sharedState().instance.call((exports) => exports.literal(...content, json))) as Value;
}

/** Changes only white space. Bytes keep their encoding. Throws `ParseError` for a syntax error. */
export function format(source: string, options?: FormatOptions): string;
export function format(source: Uint8Array, options?: FormatOptions): Uint8Array;
export function format(source: Content, options: FormatOptions = {}): Content {
  const [content, json] = [given(source), optionsJson(options)];
  if (typeof source === "string" && /\p{Surrogate}/u.test(source)) {
    throw new TypeError("the text has a lone surrogate, which would be lost; pass the file's bytes");
  }
  const formatted = sharedState().instance.call((exports) => exports.format(...content, json));
  return typeof source === "string" ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(formatted) : formatted;
}
