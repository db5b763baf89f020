/** What the server offers, as it shows in the editor. */

import type { Topic } from "../mod";

const inFunction = (name: string, body: string): string =>
  `class ${name} extends Lamp;\n\nfunction Shine()\n{\n    local class<Lamp> Kind;\n\n    ${body}\n}\n`;

const steps: Topic["steps"] = {
  async "unopened script that a save breaks"(code, mod) {
    mod.write("Classes/Caller.uc", "class Caller extends Callee;\n\nfunction Shine()\n{\n    Blink();\n}\n");
    await code.openFile(mod.write("Classes/Callee.uc", "class Callee extends Lamp;\n\nfunction Blink();\n"));
    await code.expectSymbol("Blink");
    await code.goTo(3, 16);
    await code.type("int Times");
    await code.save();
    await code.expectProblem("Caller.uc");
    await code.expectProblem(/Blink.*Ln 5/);
  },

  async "did you mean"(code, mod) {
    await code.openFile(mod.write("Classes/Typo.uc", inFunction("Typo", "Wats = 1;")));
    await code.find(".squiggly-error").waitFor();
    await code.goTo(7, 6);
    await code.fix("Watts");
    await code.save();
    await mod.expect("Classes/Typo.uc", inFunction("Typo", "Watts = 1;"));
  },

  async "refused formatting"(code, mod) {
    await code.openFile(mod.write("Classes/Broken.uc", inFunction("Broken", "Watts = (1;")));
    await code.find(".squiggly-error").waitFor();
    await code.run("Format Document");
    await code.message(/format/i).waitFor();
  },

  async "cursor in an override"(code, mod) {
    await code.openFile(mod.write("Classes/Child.uc", "class Child extends Lamp;\n\n"));
    await code.expectSymbol("Child");
    await code.append(3, "function Di");
    await code.suggestion("Dim").waitFor();
    await code.press("Tab");
    await code.find(".view-line", "Amount").waitFor();
    await code.type("// here");
    await code.save();
    await code.find(".view-lines", /function\sDim\(int\sAmount\)\s*\{.*\/\/\shere\s*\}/).waitFor();
  },

  async "closing quote"(code, mod) {
    // The editor adds no quote after a word, so the first has none and the second has one already.
    for (const [name, rest] of [["Open", ""], ["Shut", "'"]] as const) {
      await code.openFile(mod.write(`Classes/${name}.uc`, inFunction(name, `Kind = class'Light${rest}`)));
      await code.expectSymbol("Shine");
      await code.goTo(7, 23);
      await code.press("Control+Space");
      await code.suggestion("LightSwitch").waitFor();
      await code.press("Tab");
      await code.save();
      await mod.expect(`Classes/${name}.uc`, inFunction(name, "Kind = class'LightSwitch'"));
    }
  },

  async "include of any name"(code, mod) {
    const path = mod.write("Members.txt", "// Größe\nvar int Height;\n");
    await code.openFile(mod.write("Classes/Host.uc", "class Host extends Lamp;\n`include(Lamps/Members.txt)\ndefaultproperties\n{\n    Height=1\n    Width=1\n}\n"));
    await code.filterProblems("Width");
    await code.expectProblem("Width");
    await code.openFile(path);
    await code.expectEncoding("Windows 1252");
    await code.find('[id="status.editor.mode"]', "UnrealScript").waitFor();
    await code.append(2, " var int Width;");
    await code.find(".markers-panel .monaco-list-row", "Width").waitFor({ state: "hidden" });
    await code.save();
    await mod.expect("Members.txt", "// Größe\nvar int Height; var int Width;\n");
  },
};

export const server: Topic = { steps };
