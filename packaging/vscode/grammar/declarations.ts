/** Declarations. Each also ends where the next one starts, so that a half-typed one spoils no other. */

import { block } from "./lexical";
import { OF_FUNCTION, OF_PARAMETER, OF_VARIABLE } from "./modifiers";
import { anyOf, groups, PATH, re, TICK, token, tokens, use, WORD, type Rules } from "./rule";

const KEYWORD = "storage.type";
const MODIFIER = "storage.modifier";
const TYPE = "entity.name.type";

const FUNCTION = anyOf("function event delegate preoperator postoperator");
const BEFORE_WORD = String.raw`(?=\s+[a-z_${TICK}])`;
const NEXT = String.raw`^(?=\s*(?:(?:var|local|function|defaultproperties)\b|(?:simulated|event)\s+[a-z_]))`;

export const declarations: Rules = {
  declaration: {
    patterns: [
      ...use("class", "struct", "enum", "variable", "function"),
      tokens(re`(${anyOf("const")})\s+(${WORD})(?=\s*=)`, KEYWORD, "variable.other.constant"),
      tokens(re`(${anyOf("state")})(?:\s*\(\s*\)\s*|\s+)(?!dot\b|cross\b)(${WORD})`, KEYWORD, "entity.name.namespace"),
      ...use("parent"),
      token(re`${anyOf("ignores import")}${BEFORE_WORD}`, "keyword.other"),
      token(re`(?:${OF_FUNCTION}|${anyOf("auto")})(?=\s*\(\s*\d+\s*\)|\s+[a-z_${TICK}])`, MODIFIER),
      block("replication", "meta.replication", [
        token(re`${anyOf("reliable unreliable")}`, MODIFIER),
        ...use("statement"),
      ]),
    ],
  },
  parent: tokens(re`(${anyOf("extends expands within")})\s+(${PATH})`, MODIFIER, "entity.other.inherited-class"),

  class: {
    begin: re`(${anyOf("class interface")})\s+(${WORD})`,
    beginCaptures: groups(KEYWORD, `${TYPE}.class`),
    end: re`;|${NEXT}`,
    patterns: [...use("aside", "parent", "parentheses"), token(re`${WORD}`, MODIFIER)],
  },

  struct: {
    begin: re`(${anyOf("struct")})(?=\s+[a-z_{${TICK}])`,
    beginCaptures: groups(KEYWORD),
    end: re`\}|(?=;)`,
    patterns: [
      ...use("aside", "parent"),
      // The C++ name in `struct {QWORD} qword`.
      { match: re`\{\s*\w+\s*\}` },
      token(re`${WORD}(?=\s+(?!extends\b|expands\b)[a-z_])`, MODIFIER),
      token(re`${WORD}`, `${TYPE}.struct`),
      { begin: re`\{`, end: re`(?=\})`, patterns: [{ include: "$self" }] },
    ],
  },

  enum: {
    begin: re`(${anyOf("enum")})\s+(${WORD})`,
    beginCaptures: groups(KEYWORD, `${TYPE}.enum`),
    end: re`\}|(?=;)|${NEXT}`,
    patterns: [...use("aside", "metadata"), token(re`${WORD}`, "variable.other.enummember")],
  },

  variable: {
    begin: re`(${anyOf("var local")})(?:\s*\(([^)]*)\)|${BEFORE_WORD}|(?=\s*$))`,
    beginCaptures: groups(KEYWORD, "entity.name.section"),
    end: re`;|(?=\})|${NEXT}`,
    patterns: [
      ...use("aside", "struct", "enum", "metadata", "cppBraces"),
      token(re`${OF_VARIABLE}(?=\s+[a-z_${TICK}]|\s*[({])`, MODIFIER),
      ...use("type", "literal"),
      token(re`${WORD}`, "variable.other"),
    ],
  },

  function: {
    begin: re`(${FUNCTION}${BEFORE_WORD}|${anyOf("function")}(?=\s*$)|${anyOf("operator")}(?=\s*\(\s*\d))`,
    beginCaptures: groups(`${KEYWORD}.function`),
    end: re`(?=[{};])|${NEXT}`,
    patterns: [
      ...use("aside"),
      tokens(re`\(\s*(\d+)\s*\)`, "constant.numeric"),
      token(re`${WORD}(?=\s*\()`, "entity.name.function"),
      token(re`${OF_FUNCTION}`, MODIFIER),
      ...use("type", "parameters"),
      token(re`${PATH}(?=\s*[^\w\s/])`, TYPE),
      token(re`${WORD}`, "entity.name.function"),
      ...use("operator"),
    ],
  },
  parameters: {
    begin: re`\(`,
    end: re`\)|(?=[{};])|${NEXT}`,
    patterns: [
      ...use("aside"),
      token(re`${OF_PARAMETER}${BEFORE_WORD}`, MODIFIER),
      { begin: "=", end: re`(?=[,){};])`, patterns: use("parentheses", "expression") },
      ...use("type", "literal"),
      token(re`${WORD}`, "variable.parameter"),
    ],
  },

  // A type is known by the name that follows it: `name Name;` declares a variable called Name.
  type: {
    patterns: [
      ...use("genericType"),
      token(re`${anyOf("bool byte int float string name")}(?=\s+[^\s,;)=\[</]|\s+<[<=\s(])`, `${KEYWORD}.primitive`),
      token(re`${PATH}(?=\s+[a-z_${TICK}]|\s*\{[^}]*\}\s*\w)`, TYPE),
    ],
  },
  genericType: {
    begin: re`(${anyOf("array class delegate map pointer lazyarray")})\s*<`,
    beginCaptures: groups(KEYWORD),
    end: re`>|(?=[;)])|$`,
    patterns: [
      ...use("aside", "genericType"),
      token(re`${anyOf("bool byte int float string name")}`, `${KEYWORD}.primitive`),
      token(re`${PATH}`, TYPE),
    ],
  },
};
