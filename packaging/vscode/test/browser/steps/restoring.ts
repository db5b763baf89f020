/** Files whose bytes VS Code itself changes when it saves them. */

import { utf8, type Topic } from "../mod";

const mixed = (name: string, first: string): string =>
  `class ${name} extends Lamp;\r\n//${first}\nvar int Lone;\r// Double\r\r\n// Usual\r\n`;

const steps: Topic["steps"] = {
  async "mixed line ends"(code, mod) {
    await code.openFile(mod.write("Classes/Mixed.uc", mixed("Mixed", "")));
    await code.expectSymbol("Mixed");
    // The second save would find a conflict if the editor had noticed the first one's mending.
    for (const [typed, comment] of [["1", "1"], ["2", "12"]] as const) {
      await code.append(2, typed);
      await code.save();
      await mod.expect("Classes/Mixed.uc", mixed("Mixed", comment));
    }
    await code.append(2, "3");
    await code.run("File: Save without Formatting");
    await mod.expect("Classes/Mixed.uc", mixed("Mixed", "123"));
  },

  async "formatted mixed line ends"(code, mod) {
    const script = (body: string): string => `class Tidy extends Lamp;\r\n\r\nfunction Shine()\r\n{\n${body}\n}\r\n`;
    await code.openFile(mod.write("Classes/Tidy.uc", script("\tWatts=1;")));
    await code.expectSymbol("Shine");
    await code.run("Format Document");
    await code.save();
    await mod.expect("Classes/Tidy.uc", script("\tWatts = 1;"));
  },

  async "chosen line end"(code, mod) {
    await code.openFile(mod.write("Classes/Even.uc", mixed("Even", "")));
    await code.expectEncoding("Windows 1252");
    await code.run("Change End of Line Sequence");
    await code.find(".quick-input-list .monaco-list-row", "CRLF").waitFor();
    await code.choose("LF");
    await code.save();
    // A later save shows that nothing was put back in between.
    await code.append(2, "1");
    await code.save();
    await mod.expect("Classes/Even.uc", mixed("Even", "1").replace(/\r\n?/g, "\n"));
  },

  async "UTF-8 mark before 8-bit text"(code, mod) {
    const script = (more: string): string => `\xEF\xBB\xBFclass Odd extends Lamp;\r\n// Größe${more}\r\n// très\r\n`;
    await code.openFile(mod.write("Classes/Odd.uc", script("")));
    await code.append(2, " 1");
    await code.save();
    await mod.expect("Classes/Odd.uc", script(" 1"));
  },

  async "bytes that cannot be put back"(code, mod) {
    await code.openFile(mod.write("Classes/Lost.uc", "\xEF\xBB\xBFclass Lost extends Lamp;\r\n// é\r\n// è\r\n"));
    await code.goTo(3, 1);
    await code.run("Copy Line Down");
    await code.save();
    await code.message(/Lost.uc changed bytes in line \d, and they could not be put back/).waitFor();
  },

  async "Replace in Files"(code, mod) {
    const files = (word: string): [string, string][] => [
      ["Config/Closed.ini", `; Réglé\r\nMotto=${word} Größe\r\nLate=Größe Lantern\r\n`],
      ["Classes/Later.uc", "class Later extends Lamp;\r\n// très élevé Lantern\r\n"],
      ["System/Lamps.int", `[Lamp]\r\nMotto=${word}\r\n`],
      ["Classes/Narrow.uc", `class Narrow extends Lamp;\r\n// ${word} «été» \x90 ß°\n`],
      ["Classes/Broad.uc", utf8(`class Broad extends Lamp;\r\n// Größe ${word} Ж ${word}\r\n`)],
    ];
    for (const [name, content] of files("Lantern")) mod.write(name, content);
    await code.openFile("Lamp.uc");
    await code.expectSymbol("Watts");
    await code.replaceInFiles("Lantern", "Glühbirne");
    for (const [name, content] of files("Glühbirne")) await mod.expect(name, content);
    await code.message("Nothing was replaced in line 3 of Config/Closed.ini").waitFor();
  },
};

export const restoring: Topic = { steps };
