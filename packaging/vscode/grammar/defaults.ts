/** The `Key=Value` lines of defaults, in which no word of code is a keyword. */

import { block } from "./lexical";
import { re, token, tokens, use, WORD, type Rules } from "./rule";

const lines = [
  ...use("aside"),
  token(re`\b(?:begin|end)\s+object\b`, "keyword.control"),
  tokens(re`\b(class)\s*=\s*([\w.]+)(?![\w.'])`, "variable.other.property", "entity.name.type"),
  token(re`(?<=\.)(?:add|remove|removeindex|replace|empty)\b(?!\s*=)`, "support.function"),
  token(re`${WORD}(?=\s*(?:\(\s*[\w.]+\s*\)|\[[^\]]*\])?\s*=|\.(?:add|remove|removeindex|replace|empty)\b)`, "variable.other.property"),
  token(re`\b\d+\.?\d*e[-+]\d+`, "constant.numeric"),
  ...use("literal", "defaultsBraces"),
];

export const defaults: Rules = {
  defaults: block("defaultproperties structdefaultproperties", "meta.defaults", use("defaultsLines")),
  defaultsLines: { patterns: lines },
  defaultsBraces: { begin: re`\{`, end: re`\}`, patterns: use("defaultsLines") },
};
