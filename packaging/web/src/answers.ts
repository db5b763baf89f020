// Makes objects of the module's answers.

import { Diagnostic, ParseError } from "./diagnostics.js";

type Fields = Record<string, unknown>;

/** What has a span and is no node. */
const PLACES = new Set(["Edit", "Related", "Token"]);

const camelCased = new Map<string, string>();

/** An answer is a line for each of its parts. The last is the whole, and refers to the others. */
export function read(answer: string): unknown {
  const parts: unknown[] = [];
  for (const line of answer.split("\n")) parts.push(build(JSON.parse(line), parts));
  return parts.at(-1);
}

function build(json: unknown, parts: readonly unknown[]): unknown {
  if (Array.isArray(json)) return json.map((item) => build(item, parts));
  if (typeof json !== "object" || json === null) return json;
  const given = json as Fields & { $: string };
  const isNode = "span" in given && given.$ !== "Diagnostic" && !PLACES.has(given.$);
  const fields: Fields = isNode ? { node: given.$ } : {};
  for (const key of Object.keys(given)) if (key !== "$") fields[camelCase(key)] = build(given[key], parts);
  switch (given.$) {
    case "Part":
      return parts[fields.index as number];
    case "Unknown":
      return undefined;
    case "Mapping":
      return Object.fromEntries(fields.entries as [string, unknown][]);
    case "Diagnostic":
      return new Diagnostic(fields);
    case "ParseError":
      return new ParseError(fields.diagnostics as Diagnostic[]);
    case "WrongUsage":
      return new TypeError(fields.message as string);
    default:
      return fields;
  }
}

function camelCase(key: string): string {
  const known = camelCased.get(key) ?? key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  camelCased.set(key, known);
  return known;
}
