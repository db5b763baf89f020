/** Statements and expressions. */

import { anyOf, PATH, re, token, tokens, use, WORD, type Rules } from "./rule";

const CONTROL = "if else while do until for foreach switch case return break continue goto assert";

export const code: Rules = {
  statement: {
    patterns: [
      token(re`${anyOf(CONTROL)}|${anyOf("stop")}(?=\s*;)|${anyOf("default")}(?=\s*:)`, "keyword.control"),
      tokens(re`^\s*(?!default\b)(${WORD}):(?=\s*(?:$|/[/*]))`, "entity.name.label"),
      ...use("expression"),
    ],
  },
  expression: {
    patterns: [
      ...use("aside", "literal"),
      token(re`${anyOf("self super global")}|\b(?:default|static|const)(?=\.)`, "variable.language"),
      token(re`${anyOf("new")}`, "keyword.operator.new"),
      token(re`(?<=[\w)\]]\s)${anyOf("dot cross clockwisefrom")}(?=\s+[\w(])`, "keyword.operator.wordlike"),
      token(re`${anyOf("bool byte int float string name")}(?=\s*\()`, "storage.type.primitive"),
      tokens(re`(${anyOf("class")})\s*<\s*(${PATH})\s*>`, "storage.type", "entity.name.type"),
      token(re`${anyOf("vect rot rng arraycount enumcount nameof")}(?=\s*\()`, "support.function"),
      token(re`${WORD}(?=\s*\()`, "entity.name.function"),
      token(re`${WORD}`, "variable.other"),
      ...use("operator"),
    ],
  },
  operator: token(re`(?:[-+*%<>=!~&|^$@?:]|/(?![/*]))+`, "keyword.operator"),
  parentheses: { begin: re`\(`, end: re`\)|(?=[{;])`, patterns: use("parentheses", "expression") },
};
