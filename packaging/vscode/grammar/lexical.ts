/** Comments, literals, the preprocessor, and text that is not script. */

import { anyOf, groups, re, scope, TICK, token, tokens, use, WORD, type Rule, type Rules } from "./rule";

const DIRECTIVE = "keyword.control.directive";
const MACRO = "entity.name.function.preprocessor";

/** A keyword and the block after it, which often starts on a later line. */
export function block(keywords: string, name: string, patterns: Rule[]): Rule {
  return {
    begin: re`(${anyOf(keywords)})(?=\s*(?:[{/]|$))`,
    beginCaptures: groups("keyword.other.block"),
    end: re`\}|(?=[^\s{/])`,
    patterns: [...use("comment"), { begin: re`\{`, end: re`(?=\})`, contentName: scope(name), patterns }],
  };
}

const cpp = [...use("comment", "string", "cppBraces"), token(re`'\\?.'`, "string.quoted.single")];

export const lexical: Rules = {
  comment: { patterns: [token(re`//.*`, "comment.line.double-slash"), ...use("blockComment")] },
  blockComment: { name: scope("comment.block"), begin: re`/\*`, end: re`\*/`, patterns: use("blockComment") },

  string: {
    name: scope("string.quoted.double"),
    begin: '"',
    end: '"|$',
    patterns: [token(re`\\.`, "constant.character.escape"), ...use("macroName")],
  },
  literal: {
    patterns: [
      ...use("string"),
      tokens(re`(?!${anyOf("case return goto")})(${WORD})(?=')`, "entity.name.type"),
      token(re`'[^']*'`, "string.quoted.single"),
      token(re`(?:\b|(?<![\w)\]])\.)\d[\da-fx.]*`, "constant.numeric"),
      token(re`${anyOf("true false none")}`, "constant.language"),
    ],
  },

  directive: {
    patterns: [
      // These hold paths, whose quotes, backslashes and `/*` mean nothing.
      tokens(re`^\s*(#\s*(?:exec|call|include|error))\b(.*?)(\s//.*)?$`, DIRECTIVE, "string.unquoted", "comment.line"),
      tokens(re`^\s*(#\s*(?:if|ifdef|ifndef|elif|else|endif|define|linenumber))\b`, DIRECTIVE),
    ],
  },
  macro: {
    patterns: [
      tokens(re`(${TICK}include)\s*\(([^)]*)\)`, DIRECTIVE, "string.unquoted"),
      tokens(re`(${TICK}define)\s+(${WORD})`, DIRECTIVE, MACRO),
      token(re`${TICK}(\{)?${anyOf("if else endif define undefine isdefined notdefined")}(?(1)\})`, DIRECTIVE),
      ...use("macroName"),
    ],
  },
  macroName: token(re`${TICK}(?:\w+|\{\w+\}|#)`, MACRO),

  /** What may stand anywhere. */
  aside: { patterns: use("comment", "directive", "macro") },

  // A `;` ends it too, so that a half-typed one does not take the rest of the file.
  metadata: {
    name: scope("meta.metadata"),
    begin: re`<(?=\s*${WORD}\s*=(?!=))`,
    end: re`>|(?=;)`,
    patterns: [
      tokens(re`(?<=[<|])\s*(${WORD})`, "entity.other.attribute-name"),
      token(re`[^=|>;][^|>;]*`, "string.unquoted"),
    ],
  },

  // The C++ grammar is not embedded: it loses count of braces at the engine's macros and `#if` lines.
  cppBlock: block("cpptext structcpptext cppstruct", "meta.cpptext", cpp),
  cppBraces: { begin: re`\{`, end: re`\}`, patterns: cpp },
};
