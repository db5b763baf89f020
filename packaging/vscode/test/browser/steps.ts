/** A modder's first minutes. `tests/editor/vscode.sh` starts code-server and runs this. */

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

import { eventually, Workbench } from "./workbench";

const [executablePath = "", url = "", work = "", screenshots = ""] = process.argv.slice(2);
const mod = join(work, "Lamps");
const read = (path: string) => readFileSync(join(mod, path), "latin1");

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
  // The editor's own word list has neither: they are in no open file.
  await code.find(".suggest-widget .monaco-list-row", "Spare").waitFor();
  await code.find(".suggest-widget .monaco-list-row", "Location").waitFor();
}

async function rename(code: Workbench, name: string): Promise<void> {
  await code.press("F2");
  await code.find(".rename-box input").fill(name);
  await code.press("Enter");
}

const steps: Record<string, (code: Workbench) => Promise<void>> = {
  async "missing game"(code) {
    await code.openFolder(mod);
    await code.find(...PROMPT).waitFor();
  },

  async "chosen game"(code) {
    await code.find(".notification-toast .monaco-button", "Choose Folder").click();
    await code.chooseFolder(join(work, "Game"));
    await eventually(() => {
      const saved = JSON.parse(read(".vscode/settings.json")) as unknown;
      assert.deepEqual(saved, { "unrealscript.gameFolder": join(work, "Game") });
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
    await code.run("View: Focus Problems");
    await code.find(".markers-panel .monaco-list-row", /`;`.*Ln 10/).waitFor();
    await code.run("View: Focus Active Editor Group");
  },

  completion: completeAfterDot,

  async "accepted completion"(code) {
    await code.type("Spa");
    await code.find(".suggest-widget .monaco-list-row.focused", "Spare").waitFor();
    await code.press("Enter");
    await code.find(".view-line", /^\s*Target\.Spare$/).waitFor();
    await code.type(" = None;");
  },

  async "quick fix"(code) {
    await code.goTo(10, 19);
    // A request for text that has since changed is dropped, and the editor does not repeat it.
    await code.find(".lightBulbWidget, .codicon-gutter-lightbulb, .codicon-gutter-lightbulb-auto-fix").waitFor();
    await code.press("Control+Period");
    await code.find(".action-widget .monaco-list-row.focused", "`;`").waitFor();
    await code.press("Enter");
    await code.find(".view-line", "Target.Dim(10);").waitFor();
    await code.find(".squiggly-error").waitFor({ state: "hidden" });
    await code.press("Control+s");
  },

  async rename(code) {
    await code.goTo(8, 18);
    await rename(code, "Power");
    await eventually(() => {
      assert.match(read("Classes/LightSwitch.uc"), /Target\.Power < 10/);
      assert.match(read("Classes/Lamp.uc"), /int Power;.*Power = Power - Amount;.*Power=60/s);
      assert.match(read("Config/DefaultLamps.ini"), /^Power=40$/m);
      assert.equal(read("Classes/Lantern.uc"), ANSI_SCRIPT.replace("Watts", "Power"));
    });
  },

  async "renamed class"(code) {
    await code.goTo(3, 8);
    await rename(code, "Bulb");
    await eventually(() => {
      assert.equal(existsSync(join(mod, "Classes/Lamp.uc")), false);
      assert.match(read("Classes/Bulb.uc"), /^class Bulb extends/);
      assert.match(read("Config/DefaultLamps.ini"), /^\[Lamps\.Bulb\]/);
    });
  },

  async "refused rename"(code) {
    // Config files are not the extension's, so the editor reads this one as UTF-8.
    const config = "; Réglé à la main\n[Lamps.Bulb]\nPower=5\n";
    writeFileSync(join(mod, "Config/BaseLamps.ini"), config, "latin1");
    await code.openFile(join(mod, "Config/BaseLamps.ini"));
    await code.openFile("LightSwitch.uc");
    await code.goTo(8, 18);
    await rename(code, "Glow");
    await code.find(".notification-toast", "BaseLamps.ini would lose characters").waitFor();
    assert.equal(read("Config/BaseLamps.ini"), config);
  },

  async "game beside the mod"(code) {
    const beside = join(work, "Game/Lamps");
    cpSync(join(__dirname, "fixture/Lamps"), beside, { recursive: true });
    await code.openFolder(beside);
    await code.openFile("LightSwitch.uc");
    await eventually(async () => {
      assert.equal(await code.colourOf("TM_Once"), COLOURS.constant);
    });
    await completeAfterDot(code);
    assert.equal(await code.find(...PROMPT).count(), 0);
  },
};

async function main(): Promise<void> {
  writeFileSync(join(mod, "Classes/Lantern.uc"), ANSI_SCRIPT, "latin1");
  const browser = await chromium.launch({ executablePath });
  try {
    const code = new Workbench(await browser.newPage({ viewport: { width: 1000, height: 640 } }), url);
    for (const [index, [name, step]] of Object.entries(steps).entries()) {
      const path = join(screenshots, `${String(index + 1).padStart(2, "0")}-${name.replaceAll(" ", "-")}.png`);
      await step(code).finally(() => code.page.screenshot({ path, animations: "disabled" }));
      console.log(`ok: ${name}`);
    }
  } finally {
    await browser.close();
  }
}

void main();
