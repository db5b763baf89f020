/** The shape of TextMate rules, and short ways to write them. */

export interface Rule {
  readonly name?: string;
  readonly contentName?: string;
  readonly include?: string;
  readonly match?: string;
  readonly captures?: Captures;
  readonly begin?: string;
  readonly beginCaptures?: Captures;
  readonly end?: string;
  readonly patterns?: readonly Rule[];
}

export type Rules = Record<string, Rule>;
type Captures = Record<number, Rule>;

/** An Oniguruma pattern that ignores case, as the language does. */
export function re(parts: TemplateStringsArray, ...values: string[]): string {
  return `(?i)${String.raw(parts, ...values)}`;
}

export const WORD = String.raw`\b[a-z_]\w*\b`;
/** `Engine.Actor` */
export const PATH = String.raw`${WORD}(?:\.${WORD})*`;
/** A template cannot hold a backtick, and in a pattern this is one. */
export const TICK = String.raw`\x60`;

/** Any of some words, unless it follows a dot: no word is reserved, so there it is a member. */
export function anyOf(words: string): string {
  return String.raw`(?<![.\w])(?:${words.trim().split(/\s+/).join("|")})\b`;
}

export function scope(name: string): string {
  return `${name}.unrealscript`;
}

/** The scopes of a pattern's groups, in order. */
export function groups(...names: string[]): Captures {
  return Object.fromEntries(names.map((name, index) => [index + 1, { name: scope(name) }]));
}

export function token(match: string, name: string): Rule {
  return { match, name: scope(name) };
}

export function tokens(match: string, ...names: string[]): Rule {
  return { match, captures: groups(...names) };
}

export function use(...names: string[]): Rule[] {
  return names.map((name) => ({ include: `#${name}` }));
}
