/** A script opens as what it is, and a typed character is saved as the games read it. */

import assert from "node:assert/strict";

import { utf16be, utf16le, utf8, type Mod, type Topic } from "../mod";
import { eventually, type Workbench } from "../workbench";

const HIGH_BYTES = String.fromCharCode(...Array.from({ length: 128 }, (_, index) => 128 + index));
const ACCENTS = "Größe geändert für Spieler, très élevé";
const FILLER = "// This line and the ones like it push the first accent far from the start.\r\n".repeat(2700);

const script = (name: string, comment: string): string => `class ${name} extends Lamp;\r\n//${comment}\r\n`;

/** Opens, edits, formats and saves 200 KB, with `late` at the end. */
function large(name: string, label: string, late: string, encode = (text: string): string => text) {
  return async (code: Workbench, mod: Mod): Promise<void> => {
    const content = (comment: string, statement: string): string =>
      encode(
        `${script(name, comment)}var string Motto;\r\n\r\nfunction Shine()\r\n{\r\n\t${statement}\r\n}\r\n\r\n${FILLER}\r\n` +
          `// ${late}\r\ndefaultproperties\r\n{\r\n\tMotto="${late}"\r\n}\r\n`,
      );
    const file = `Classes/${name}.uc`;
    await code.openFile(mod.write(file, content("", "Watts=Watts-1;")));
    await code.expectSymbol("Motto");
    await code.append(2, " Tür");
    await code.run("Format Document");
    await code.find(".view-line", /Watts\s=\sWatts\s-\s1;/).waitFor();
    await code.save();
    await mod.expect(file, content(" Tür", "Watts = Watts - 1;"));
    await code.expectEncoding(label);
  };
}

async function openAs(code: Workbench, path: string, label: string): Promise<void> {
  await code.openFile(path);
  await code.expectEncoding(label);
}

async function changeEncoding(code: Workbench, how: "Reopen" | "Save", label: string): Promise<void> {
  await code.run("Change File Encoding");
  await code.choose(`${how} with Encoding`);
  await code.find(".quick-input-list .monaco-list-row", "UTF-16").waitFor();
  await code.choose(label);
}

const steps: Topic["steps"] = {
  "all 128 high bytes": large("AllBytes", "ISO 8859-1", ACCENTS + HIGH_BYTES),
  "Windows-1252": large("Western", "Windows 1252", ACCENTS + HIGH_BYTES.replace(/[\x81\x8D\x8F\x90\x9D]/g, "")),
  "UTF-8": large("Plain", "UTF-8", `${ACCENTS} Ж€😀`, utf8),
  "UTF-8 with a mark": large("Marked", "UTF-8 with BOM", `${ACCENTS} Ж€😀`, (text) => utf8(`\uFEFF${text}`)),
  "UTF-16 LE": large("Little", "UTF-16 LE", `${ACCENTS} Ж€😀`, (text) => utf16le(`\uFEFF${text}`)),
  "UTF-16 BE": large("Big", "UTF-16 BE", `${ACCENTS} Ж€😀`, (text) => utf16be(`\uFEFF${text}`)),
  "UTF-16 without a mark": large("Bare", "UTF-16 LE", `${ACCENTS} Ж€😀`, utf16le),

  async "German is not Greek"(code, mod) {
    const log = 'function Say()\r\n{\r\n\tLog("Größe geändert für Spieler");\r\n}\r\n';
    await code.openFile(mod.write("Classes/German.uc", script("German", "") + log));
    await code.append(2, "ü");
    await code.save();
    await mod.expect("Classes/German.uc", script("German", "ü") + log);
    await code.find(".view-line", /Größe\sgeändert/).waitFor();
  },

  async "typed into ASCII"(code, mod) {
    await code.openFile(mod.write("Classes/Ascii.UC", script("Ascii", "")));
    await code.append(2, "ü€");
    await code.save();
    await mod.expect("Classes/Ascii.UC", script("Ascii", "\xFC\x80"));
  },

  async "typed beside an odd byte"(code, mod) {
    await code.openFile(mod.write("Classes/Colour.uc", script("Colour", "\x90")));
    for (const [typed, bytes] of [["€", "\x90\x80"], ["”", "\x90\x80\x94"]] as const) {
      await code.append(2, typed);
      await code.save();
      await mod.expect("Classes/Colour.uc", script("Colour", bytes));
    }
  },

  async "lacking character"(code, mod) {
    await code.openFile(mod.write("Classes/Lacking.uc", script("Lacking", "é")));
    await code.append(2, "Жук");
    await code.expectProblem("Windows-1252 has no `Жук`");
    await code.press("Control+s");
    await code.find(".monaco-dialog-box", "was saved without Ж, у, к").waitFor();
    await code.find(".monaco-dialog-box .monaco-button", "Save as UTF-16").click();
    await mod.expect("Classes/Lacking.uc", utf16le(`\uFEFF${script("Lacking", "éЖук")}`));
    await code.expectEncoding("UTF-16 LE");
    await code.find(".view-line", "éЖук").waitFor();
    await code.append(2, "и");
    await code.save();
    await mod.expect("Classes/Lacking.uc", utf16le(`\uFEFF${script("Lacking", "éЖуки")}`));
  },

  async "quick fix for a lacking character"(code, mod) {
    await code.openFile(mod.write("Classes/Fixed.uc", `${script("Fixed", "")}// LF\n`));
    await code.append(2, "Ж");
    await code.find(".squiggly-error").waitFor();
    await code.fix("Save as UTF-16");
    await mod.expect("Classes/Fixed.uc", utf16le(`\uFEFF${script("Fixed", "Ж")}// LF\n`));
    await code.expectEncoding("UTF-16 LE");
    await code.find(".squiggly-error").waitFor({ state: "hidden" });
  },

  async "undo stops at the opened text"(code, mod) {
    await openAs(code, mod.write("Classes/Undone.uc", utf8(script("Undone", "é"))), "UTF-8");
    await code.find(".view-line", "//é").waitFor();
    await code.append(2, "x");
    await code.press("Control+z", "Control+z", "Control+z");
    await code.find(".view-line", /^\/\/é$/).waitFor();
    await code.append(2, "ü");
    await code.save();
    await mod.expect("Classes/Undone.uc", utf8(script("Undone", "éü")));
  },

  async "changed on disk"(code, mod) {
    await openAs(code, mod.write("Classes/Changing.uc", script("Changing", "")), "Windows 1252");
    for (const [comment, encode, label] of [
      ["é", utf8, "UTF-8"],
      ["Ж", (text: string) => utf16le(`\uFEFF${text}`), "UTF-16 LE"],
      ["ü", (text: string) => text, "Windows 1252"],
    ] as const) {
      mod.write("Classes/Changing.uc", encode(script("Changing", comment)));
      await code.expectEncoding(label);
      await code.find(".view-line", `//${comment}`).waitFor();
    }
  },

  async "Reopen with Encoding"(code, mod) {
    await openAs(code, mod.write("Classes/Reopened.uc", script("Reopened", "\xC6\xF3\xEA")), "Windows 1252");
    await changeEncoding(code, "Reopen", "UTF-8");
    await code.message("UTF-8 cannot keep all its bytes").waitFor();
    await changeEncoding(code, "Reopen", "Cyrillic (Windows 1251)");
    await code.find(".view-line", "Жук").waitFor();
    await code.append(2, "и");
    await code.save();
    await mod.expect("Classes/Reopened.uc", script("Reopened", "\xC6\xF3\xEA\xE8"));
    await code.expectEncoding("Windows 1251");
  },

  async "Save with Encoding"(code, mod) {
    await openAs(code, mod.write("Classes/Turned.uc", `${script("Turned", "é")}// LF\n`), "Windows 1252");
    const text = `${script("Turned", "é")}// LF\n`;
    for (const [label, bytes] of [
      ["UTF-8 with BOM", utf8(`\uFEFF${text}`)],
      ["UTF-16 LE", utf16le(`\uFEFF${text}`)],
    ] as const) {
      await changeEncoding(code, "Save", label);
      await mod.expect("Classes/Turned.uc", bytes);
      await code.expectEncoding(label);
    }
  },

  async "lacking character in auto save"(code, mod) {
    await openAs(code, mod.write("Classes/Auto.uc", script("Auto", "")), "Windows 1252");
    await code.run("File: Toggle Auto Save");
    await code.append(2, "Ж");
    await code.message("Auto.uc was saved without Ж").getByRole("button", { name: "Save as UTF-16" }).click();
    await code.run("File: Toggle Auto Save");
    await mod.expect("Classes/Auto.uc", utf16le(`\uFEFF${script("Auto", "Ж")}`));
  },

  async "untitled file"(code, mod) {
    await code.run("File: New Untitled Text File");
    await code.find(".tab.active", "Untitled").waitFor();
    await code.type("// für");
    await code.press("Control+s");
    await code.find(".quick-input-list .monaco-list-row", "..").waitFor();
    await code.find(".quick-input-box input").fill(`${mod.folder}/Fresh.uc`);
    // The dialog drops a key that comes while it lists the folder.
    await eventually(async () => {
      await code.press("Enter");
      await code.find(".quick-input-box input").waitFor({ state: "hidden", timeout: 3000 });
    });
    await mod.expect("Fresh.uc", "// f\xFCr");
    await code.expectEncoding("Windows 1252");
    await code.find(".view-line", "für").waitFor();
  },

  async "restored editor"(code, mod) {
    await openAs(code, mod.write("Classes/Kept.uc", script("Kept", "é")), "Windows 1252");
    await Promise.all([code.page.waitForEvent("framenavigated"), code.run("Developer: Reload Window")]);
    mod.write("Classes/Kept.uc", utf8(script("Kept", "Ж")));
    await code.find(".view-line", "//Ж").waitFor();
    assert.equal(await code.find(".tab.dirty").count(), 0);
  },

  async "code page in the settings"(code, mod) {
    mod.configure({ "files.encoding": "windows1251" });
    await code.openFolder(mod.folder);
    await openAs(code, mod.write("Classes/Russian.uc", script("Russian", "\xC6\xF3\xEA")), "Windows 1251");
    await code.append(2, "и");
    await code.save();
    await mod.expect("Classes/Russian.uc", script("Russian", "\xC6\xF3\xEA\xE8"));
  },
};

export const encodings: Topic = { steps };
