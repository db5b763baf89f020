/** A modder's first minutes. */

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

import type { Topic } from "../mod";
import { eventually, type Workbench } from "../workbench";

/** Of the theme Dark Modern. */
const COLOURS = { control: "#C586C0", number: "#B5CEA8", constant: "#4FC1FF" };
const PROMPT = [".notification-toast", "The game's classes were not found"] as const;
/** Windows-1252, with accents before the name that is renamed. */
const ANSI_SCRIPT = `class Lantern extends Lamp;
// Créée pour éclairer la forêt, même en été, à côté du château.
function Flare() { /* très élevé */ Watts = 100; }
`;

async function completeAfterDot(code: Workbench): Promise<void> {
  await code.goTo(11, 28);
  await code.press("Enter");
  await code.type("Target.");
  await code.suggestion("Spare").waitFor();
  await code.suggestion("Location").waitFor();
}

const steps: Topic["steps"] = {
  async "missing game"(code, mod) {
    mod.write("Classes/Lantern.uc", ANSI_SCRIPT);
    await code.find(...PROMPT).waitFor();
  },

  async "chosen game"(code, mod) {
    await code.find(".notification-toast .monaco-button", "Choose Folder").click();
    await code.chooseFolder(mod.game);
    await eventually(() => {
      const saved = JSON.parse(mod.read(".vscode/settings.json")) as unknown;
      assert.deepEqual(saved, { "unrealscript.gameFolder": mod.game });
    });
  },

  async "grammar colours"(code) {
    await code.openFile("LightSwitch.uc");
    await eventually(async () => {
      assert.equal(await code.colourOf("return"), COLOURS.control);
      assert.equal(await code.colourOf("2.5"), COLOURS.number);
    });
  },

  async "semantic colours"(code) {
    // To the grammar, this enum value of the game is a variable.
    await eventually(async () => {
      assert.equal(await code.colourOf("TM_Once"), COLOURS.constant);
    });
  },

  async diagnostic(code) {
    await code.find(".squiggly-error").waitFor();
    await code.expectProblem(/`;`.*Ln 10/);
  },

  completion: completeAfterDot,

  async "accepted completion"(code) {
    await code.type("Spa");
    await code.find(".suggest-widget .monaco-list-row.focused", "Spare").waitFor();
    await code.press("Tab");
    await code.find(".view-line", /^\s*Target\.Spare$/).waitFor();
    await code.type(" = None;");
  },

  async "quick fix"(code) {
    await code.goTo(10, 19);
    await code.fix("`;`");
    await code.find(".view-line", "Target.Dim(10);").waitFor();
    await code.find(".squiggly-error").waitFor({ state: "hidden" });
    await code.press("Control+s");
  },

  async rename(code, mod) {
    await code.goTo(8, 18);
    await code.rename("Power");
    await eventually(() => {
      assert.match(mod.read("Classes/LightSwitch.uc"), /Target\.Power < 10/);
      assert.match(mod.read("Classes/Lamp.uc"), /int Power;.*Power = Power - Amount;.*Power=60/s);
      assert.match(mod.read("Config/DefaultLamps.ini"), /^Power=40$/m);
      assert.equal(mod.read("Classes/Lantern.uc"), ANSI_SCRIPT.replace("Watts", "Power"));
    });
  },

  async "renamed class"(code, mod) {
    await code.goTo(3, 8);
    await code.rename("Bulb");
    await eventually(() => {
      assert.equal(existsSync(join(mod.folder, "Classes/Lamp.uc")), false);
      assert.match(mod.read("Classes/Bulb.uc"), /^class Bulb extends/);
      assert.match(mod.read("Config/DefaultLamps.ini"), /^\[Lamps\.Bulb\]/);
    });
  },

  async "game folder that does not exist"(code, mod) {
    mod.configure({ "unrealscript.gameFolder": "../Nowhere" });
    await code.message(/There is no folder at .*Nowhere, which the setting unrealscript.gameFolder names/).waitFor();
  },

  async "game beside the mod"(code, mod) {
    const beside = join(mod.game, "Lamps");
    cpSync(join(__dirname, "../fixture/Lamps"), beside, { recursive: true });
    await code.openFolder(beside);
    await code.openFile("LightSwitch.uc");
    await eventually(async () => {
      assert.equal(await code.colourOf("TM_Once"), COLOURS.constant);
    });
    await completeAfterDot(code);
    assert.equal(await code.find(...PROMPT).count(), 0);
  },
};

export const start: Topic = { isStory: true, steps };
