// What is wrong with a text.

import type { Span } from "./values.js";

export type Severity = "error" | "warning" | "note";

/** Another place that a diagnostic is about, such as a first definition. */
export interface Related {
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly span: Span;
}

/** Replaces a span of the text. */
export interface Edit {
  readonly span: Span;
  readonly replacement: string;
}

/** Edits that are certain to mend a problem, in the order of the text. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

/** An error, a warning or a note. */
export class Diagnostic {
  declare readonly code: string;
  declare readonly severity: Severity;
  declare readonly message: string;
  /** What really happens, and what to write instead. */
  declare readonly help: string;
  declare readonly file: string;
  /** From 1. */
  declare readonly line: number;
  /** From 1, in characters. */
  declare readonly column: number;
  declare readonly span: Span;
  declare readonly related: readonly Related[];
  declare readonly fix: Fix | null;
  readonly #report: string;

  /** @internal */
  constructor({ report, ...fields }: Record<string, unknown>) {
    Object.assign(this, fields);
    this.#report = report as string;
  }

  /** The report with its excerpt, as the command prints it without colour. */
  render(): string {
    return this.#report;
  }

  toString(): string {
    return `${[this.file, this.line, this.column].join(":")}: ${this.severity}[${this.code}]: ${this.message}`;
  }
}

/** A text could not be read, so it has no value or formatted form. */
export class ParseError extends Error {
  override readonly name = "ParseError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.join("\n"));
  }
}
