/** `npm run survey -- FILE…` names the scripts in which a rule of the grammar runs on to the end. */

import { readFileSync } from "node:fs";

import { loadGrammar, tokenize } from "./tokenize";

void loadGrammar().then((grammar) => {
  for (const path of process.argv.slice(2)) {
    const bytes = readFileSync(path);
    const text = bytes.toString(bytes.toString("hex", 0, 2) === "fffe" ? "utf16le" : "latin1");
    const { openFrom } = tokenize(grammar, text);
    if (openFrom === undefined) continue;
    console.log(`${path}:${String(openFrom)}`);
    process.exitCode = 1;
  }
});
