import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";

import { eventually, type Workbench } from "./workbench";

export interface Topic {
  /** Each step builds on the one before, and the first starts without a game. */
  readonly isStory?: boolean;
  readonly steps: Record<string, (code: Workbench, mod: Mod) => Promise<void>>;
}

/** A copy of the fixture. A file's content is a string with one character for each byte. */
export class Mod {
  readonly folder: string;
  readonly game: string;

  constructor(root: string, { hasGame }: { hasGame: boolean }) {
    cpSync(join(__dirname, "fixture"), root, { recursive: true });
    this.folder = join(root, "Lamps");
    this.game = join(root, "Game");
    if (hasGame) this.configure({});
  }

  configure(settings: Record<string, unknown>): void {
    this.write(".vscode/settings.json", JSON.stringify({ "unrealscript.gameFolder": this.game, ...settings }));
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), "latin1");
  }

  /** Gives the file's path. */
  write(name: string, content: string): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, "latin1");
    return path;
  }

  /** Waits until a file has exactly these bytes. A failure shows only where they start to differ. */
  async expect(name: string, content: string): Promise<void> {
    await eventually(() => {
      const actual = this.read(name);
      let at = 0;
      while (at < content.length && actual[at] === content[at]) at++;
      const around = (own: string): string => inspect(Buffer.from(own.slice(Math.max(0, at - 8), at + 24), "latin1"));
      assert.equal(around(actual), around(content), `${name} differs at byte ${String(at)}`);
    });
  }
}

export const utf8 = (text: string): string => Buffer.from(text).toString("latin1");
export const utf16le = (text: string): string => Buffer.from(text, "utf16le").toString("latin1");
export const utf16be = (text: string): string => Buffer.from(text, "utf16le").swap16().toString("latin1");
