// The values of literals and defaults, and places in a text.

/** A place in the text that was passed: `text.slice(span.start, span.end)`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** `Sound'Pack.Beep'`. A default may leave the class out. */
export interface ObjectRef {
  readonly className: string | null;
  readonly path: readonly string[];
}

/** `vect(1,2,3)` */
export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** `rot(1,2,3)` */
export interface Rotator {
  readonly pitch: number;
  readonly yaw: number;
  readonly roll: number;
}

/** `rng(1,2)` */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** The members of a struct that are set. */
export interface StructValue {
  readonly [member: string]: Value;
}

/** A name or an enum's value is a string, `None` is `null`, and what the given files do not settle is `undefined`. */
export type Value =
  | null
  | undefined
  | boolean
  | number
  | string
  | ObjectRef
  | Vector
  | Rotator
  | Range
  | readonly Value[]
  | StructValue;

/** A piece of the text. Together, the tokens cover all of it. */
export interface Token {
  /** space, comment, word, number, string, name, symbol, directive, macro, text, unread or invalid */
  readonly kind: string;
  readonly span: Span;
}
