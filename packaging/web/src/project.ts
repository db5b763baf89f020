// Reads many files as one project, in which classes inherit from each other.

import { read } from "./answers.js";
import type { Diagnostic } from "./diagnostics.js";
import { Instance } from "./instance.js";
import { type Ask, Members } from "./members.js";
import { type Content, type Dialect, entriesOf, given, type Options, optionsJson } from "./options.js";

/** Contents by path, such as `Lamps/Classes/Lamp.uc`. The extension says what a file is. */
export type Files = Readonly<Record<string, Content>> | Iterable<readonly [string, Content]>;

export interface ProjectOptions extends Options {
  /** Scripts and compiled packages to build on. They are not checked. */
  readonly references?: Files | undefined;
  /** Turns on the rules that are off by default. */
  readonly strict?: boolean | undefined;
  /** Says that every class is given, so that an unknown one is an error. */
  readonly complete?: boolean | undefined;
}

interface Summary {
  dialect: Dialect;
  classes: [name: string, inPackage: string | null, file: string, isReference: boolean, parent: number | null][];
  errors: string[];
}

/** A class of a project. */
export class Class extends Members {
  declare readonly name: string;
  declare readonly package: string | null;
  declare readonly file: string;
  /** Whether the project only builds on the class, and does not check it. */
  declare readonly isReference: boolean;
  readonly #parent: () => Class | undefined;

  /** @internal */
  constructor(ask: Ask, fields: object, parent: () => Class | undefined) {
    super(ask);
    Object.assign(this, fields);
    this.#parent = parent;
  }

  /** `undefined` if it has no parent, or if that is not given. */
  get parent(): Class | undefined {
    return this.#parent();
  }

  /** The given ancestors, from the parent up. */
  get ancestors(): Class[] {
    const line: Class[] = [];
    for (let above = this.parent; above; above = above.parent) line.push(above);
    return line;
  }
}

/** Scripts, compiled packages and config files, read together. */
export class Project {
  readonly dialect: Dialect;
  /** Its own classes, and those of its references. */
  readonly classes: readonly Class[];
  readonly #ask: Ask;
  #diagnostics?: readonly Diagnostic[];

  /** Throws `LoadError` for a damaged package. */
  constructor(files: Files, options: ProjectOptions = {}) {
    const { references = [], ...rest } = options;
    const [lists, json, instance] = [[listed(files), listed(references)], optionsJson(rest), new Instance()];
    const subject = instance.call((exports) => {
      const [own, others] = [new exports.Files(), new exports.Files()];
      lists.forEach((list, place) => { for (const file of list) (place === 0 ? own : others).add(...file); });
      return exports.Subject.ofFiles(own, others, json);
    });
    this.#ask = (question) => {
      const asked = JSON.stringify(question);
      return read(instance.call(() => subject.ask(asked)));
    };
    const { dialect, classes, errors } = this.#ask("summary") as Summary;
    this.dialect = dialect;
    this.classes = classes.map(([name, inPackage, file, isReference, parent], number) => {
      const ask: Ask = (question) => this.#ask({ class: [number, question] });
      return new Class(ask, { name, package: inPackage, file, isReference }, () => this.classes[parent ?? -1]);
    });
    if (errors.length > 0) throw new LoadError(errors.join("\n"), this);
  }

  /** The class `Name` or `Package.Name`, in any case. It is `undefined` if none or several fit. */
  find(name: string): Class | undefined {
    if (typeof name !== "string") throw new TypeError("the name must be a string");
    return this.classes[(this.#ask({ find: name }) as number | null) ?? -1];
  }

  /** Every report of every script, file by file. The command shows reports with one cause only once. */
  get diagnostics(): readonly Diagnostic[] {
    return (this.#diagnostics ??= this.#ask("diagnostics") as Diagnostic[]);
  }
}

/** Some files could not be read. `project` has all the others. */
export class LoadError extends Error {
  override readonly name = "LoadError";

  constructor(message: string, readonly project: Project) {
    super(message);
  }
}

function listed(files: unknown): [path: string, bytes: Uint8Array, isString: boolean][] {
  return entriesOf(files, "paths and contents").map((entry) => {
    if (!Array.isArray(entry) || typeof entry[0] !== "string") throw new TypeError("each file must be a path with its content");
    return [entry[0], ...given(entry[1] as Content)];
  });
}
