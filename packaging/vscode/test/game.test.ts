import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { findGameAbove } from "../src/game";

const root = mkdtempSync(join(tmpdir(), "uscript-"));
after(() => {
  rmSync(root, { recursive: true });
});

function write(name: string): void {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
}

test("the game is found one or two folders up, in any letter case", async () => {
  write("Game/CORE/classes/Object.UC");
  assert.equal(await findGameAbove([join(root, "Game/Mod")]), join(root, "Game"));
  assert.equal(await findGameAbove([join(root, "Other"), join(root, "Game/Mods/Mod")]), join(root, "Game"));
  assert.equal(await findGameAbove([join(root, "Game/Mods/Old/Mod")]), undefined);
});

test("the nearer game wins, and a Core without Object.uc is none", async () => {
  write("Far/Core/Classes/Object.uc");
  write("Far/Near/Core/Object.uc");
  write("Far/Bare/Core/Classes/Other.uc");
  assert.equal(await findGameAbove([join(root, "Far/Near/Mod")]), join(root, "Far/Near"));
  assert.equal(await findGameAbove([join(root, "Far/Bare/Mod")]), join(root, "Far"));
});
