// The WebAssembly module and its instances.

import { read } from "./answers.js";
import { type Exports, instantiate } from "./glue.js";

let load: (() => WebAssembly.Module) | undefined;
let loading: Promise<void> | undefined;

/** @internal Says where the module comes from. */
export function provide(source: () => WebAssembly.Module): void {
  load = source;
}

/**
 * Loads the WebAssembly module, which a browser must await before any other call. By default it is
 * the file `unrealscript.wasm` beside this one. Node needs no such call.
 */
export async function init(source?: string | URL | Response | ArrayBuffer | ArrayBufferView): Promise<void> {
  if (load) return;
  loading ??= compile(source ?? new URL("unrealscript.wasm", import.meta.url)).finally(() => (loading = undefined));
  await loading;
}

async function compile(source: string | URL | Response | ArrayBuffer | ArrayBufferView): Promise<void> {
  const got = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  try {
    if (got instanceof Response && !got.ok) throw new Error(`status ${String(got.status)}`);
    const module = await WebAssembly.compile(got instanceof Response ? await got.arrayBuffer() : (got as BufferSource));
    provide(() => module);
  } catch (cause) {
    // A bundler that leaves the file behind makes the server answer with an error, or with a page.
    const where = got instanceof Response && got.url ? got.url : "what init() was given";
    throw new Error(`${where} is not the WebAssembly module; pass init() the address of unrealscript/unrealscript.wasm`, { cause });
  }
}

/** @internal One instance, whose memory goes when this object does. */
export class Instance {
  #exports: Exports | undefined;

  constructor() {
    if (!load) throw new Error("unrealscript is not loaded yet: await init() first");
    this.#exports = instantiate(load());
  }

  /** An instance that has run out of memory or stack is in no known state, and takes no more calls. */
  get isUsable(): boolean {
    return this.#exports !== undefined;
  }

  call<T>(work: (exports: Exports) => T): T {
    if (!this.#exports) throw new Error("an earlier call on this project failed; make the project again");
    try {
      return work(this.#exports);
    } catch (error) {
      if (typeof error === "string") throw read(error);
      this.#exports = undefined;
      throw new Error("unrealscript could not finish, most likely for lack of memory or stack", { cause: error });
    }
  }
}
