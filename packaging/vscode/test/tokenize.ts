import { readFileSync } from "node:fs";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry, type IGrammar } from "vscode-textmate";

import { grammarJson, SCOPE_NAME } from "../grammar";

export interface Token {
  readonly text: string;
  /** The innermost scope, without the language's suffix. */
  readonly scope: string;
}

/** The grammar, on the engine that VS Code uses. */
export async function loadGrammar(): Promise<IGrammar> {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
    loadGrammar: () => Promise.resolve(parseRawGrammar(grammarJson, "grammar.json")),
  }).loadGrammar(SCOPE_NAME);
  if (!grammar) throw new Error("The grammar did not load");
  return grammar;
}

/** `openFrom` is the line, from 1, of a rule that the text never closes. */
export function tokenize(grammar: IGrammar, text: string): { tokens: Token[]; openFrom: number | undefined } {
  const tokens: Token[] = [];
  let stack = INITIAL;
  let openFrom: number | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    openFrom = stack.depth > 1 ? (openFrom ?? index + 1) : undefined;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const scope = (scopes.at(-1) ?? "").replace(/\.unrealscript$/, "");
      tokens.push({ text: line.slice(startIndex, endIndex).trim(), scope });
    }
  }
  return { tokens, openFrom };
}
