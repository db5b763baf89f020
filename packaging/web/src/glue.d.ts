// The exports of packaging/bindings/src/wasm.rs. The build writes glue.js.

export interface Files {
  add(path: string, bytes: Uint8Array, isString: boolean): void;
}

export interface Subject {
  ask(question: string): string;
  free(): void;
}

export interface Exports {
  Files: new () => Files;
  Subject: {
    ofText(bytes: Uint8Array, isString: boolean, options: string): Subject;
    ofFiles(files: Files, references: Files, options: string): Subject;
  };
  literal(bytes: Uint8Array, isString: boolean, options: string): string;
  format(bytes: Uint8Array, isString: boolean, options: string): Uint8Array;
}

/** Each instance has a memory of its own. */
export function instantiate(module: WebAssembly.Module): Exports;
