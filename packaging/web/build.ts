// Builds the package into dist/, and the playground into the given folder (default: target/playground).
// The `cargo` on the PATH must have the target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** What a visitor of the playground may have to download. */
const MOST_COMPRESSED_BYTES = 1_500_000;

const repository = resolve("../..");
const target = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target");
const glue = join(target, "glue");

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { stdio: "inherit", env: { ...process.env, CARGO_TARGET_DIR: target } });
}

function buildPackage(): void {
  const triple = "wasm32-unknown-unknown";
  run("cargo", "build", "--locked", "-p", "unrealscript-bindings", "--features", "wasm", "--target", triple, "--profile", "small");
  run("cargo", "run", "--locked", "-p", "unrealscript-glue", join(target, triple, "small/unrealscript_bindings.wasm"), glue);
  rmSync("dist", { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
  copyFileSync(join(glue, "native_bg.wasm"), "dist/unrealscript.wasm");
  // The generated script keeps one instance in its variables. In a function, each call has its own.
  const script = readFileSync(join(glue, "native.js"), "utf8");
  const ending = "wasm_bindgen.initSync({ module });\nreturn wasm_bindgen;\n}\n";
  writeFileSync("dist/glue.js", `export function instantiate(module) {\n${script}\n${ending}`);
}

function licence(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, file), "utf8")}\n\n`;
}

/** The page is one file, since a browser lets a page in a folder load no module and fetch nothing. */
function buildPlayground(out: string): void {
  const compressed = gzipSync(readFileSync("dist/unrealscript.wasm"), { level: 9 });
  const { outputFiles, metafile } = buildSync({
    entryPoints: ["playground/main.ts"],
    define: { COMPRESSED_MODULE: JSON.stringify(compressed.toString("base64")) },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    write: false,
  });
  const script = outputFiles[0]?.text ?? "";
  const parts: Record<string, string> = {
    script,
    hash: createHash("sha256").update(script).digest("base64"),
    style: readFileSync("playground/style.css", "utf8"),
  };
  const page = readFileSync("playground/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
  const size = gzipSync(page).length;
  if (size > MOST_COMPRESSED_BYTES) throw new Error(`the playground has ${String(size)} bytes when compressed`);
  const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "index.html"), page);
  writeFileSync(join(out, "THIRD-PARTY-LICENSES"), [...new Set(packages)].sort().map(licence).join(""));
  console.log(`the playground has ${(size / 1e6).toFixed(2)} MB when compressed`);
}

buildPackage();
buildPlayground(process.argv[2] ?? join(repository, "target/playground"));
