// The package as Node gets it. The first call reads the module from disk.

import { readFileSync } from "node:fs";

import { provide } from "./instance.js";

let module: WebAssembly.Module | undefined;
provide(() => (module ??= new WebAssembly.Module(readFileSync(new URL("unrealscript.wasm", import.meta.url)))));

export * from "./index.js";
