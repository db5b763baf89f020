/** Writes the bundle, the grammar and the bundled packages' licences to the given folder, by default `dist`. */

import { buildSync } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { grammarJson } from "./grammar";

function licence(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

const out = process.argv[2] ?? "dist";
const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: join(out, "extension.js"),
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});
const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
writeFileSync(join(out, "licences.txt"), [...new Set(packages)].sort().map(licence).join("\n\n"));
writeFileSync(join(out, "grammar.json"), grammarJson);
