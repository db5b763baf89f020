/** The `Key=Value` lines of defaults, in which no word of code is a keyword. */

import { block } from "./lexical";
import { re, token, tokens, use, WORD, type Rules } from "./rule";

const OPERATION = String.raw`(?:add|remove|removeindex|replace|empty)\b`;
const INDEX = String.raw`(?:\(\s*[\w.]+\s*\)|\[[^\]]*\])`;

const lines = [
  ...use("aside"),
  token(re`\b(?:begin|end)\s+object\b`, "keyword.control"),
  tokens(re`\b(class)\s*=\s*([\w.]+)(?![\w.'])`, "variable.other.property", "entity.name.type"),
  token(re`(?<=\.)${OPERATION}(?!\s*=)`, "support.function"),
  token(re`${WORD}(?=\s*${INDEX}?\s*=|\.${OPERATION})`, "variable.other.property"),
  token(re`\b\d+\.?\d*e[-+]\d+`, "constant.numeric"),
  ...use("literal", "defaultsBraces"),
];

export const defaults: Rules = {
  defaults: block("defaultproperties structdefaultproperties", "meta.defaults", use("defaultsLines")),
  defaultsLines: { patterns: lines },
  defaultsBraces: { begin: re`\{`, end: re`\}`, patterns: use("defaultsLines") },
};
