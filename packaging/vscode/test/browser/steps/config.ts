/** Config files keep their language, so none of the defaults for scripts reaches them. */

import { dirname, join } from "node:path";

import { utf8, type Topic } from "../mod";

const config = (key: string, more = ""): string => `; Réglé à la main \x80\r\n[Lamps.Lamp]\r\n${key}=5${more}\r\n`;

const steps: Topic["steps"] = {
  async "edit in Windows-1252"(code, mod) {
    await code.openFile(mod.write("Config/Edited.ini", config("Watts")));
    await code.expectEncoding("Windows 1252");
    await code.append(3, " ; Tür");
    await code.save();
    await mod.expect("Config/Edited.ini", config("Watts", " ; Tür"));
    await code.find(".view-line", /Réglé.*€/).waitFor();
  },

  async "Enter ends a line"(code, mod) {
    await code.openFile("Lamp.uc");
    await code.expectSymbol("Watts");
    await code.openFile(mod.write("Config/Typed.ini", "[Lamps.Lamp]\r\n"));
    await code.append(2, "Wat");
    await code.suggestion("Watts").waitFor();
    await code.type("\n;");
    await code.save();
    await mod.expect("Config/Typed.ini", "[Lamps.Lamp]\r\nWat\r\n;");
  },

  async "another project keeps its own"(code, mod) {
    const other = dirname(mod.write("../Other/tox.ini", "; \n"));
    await code.openFolder(other);
    await code.openFile(join(mod.folder, "Classes/Lamp.uc"));
    await code.expectSymbol("Watts");
    await code.openFile("tox.ini");
    await code.append(1, "ü");
    await code.save();
    await mod.expect("../Other/tox.ini", utf8("; ü\n"));
  },

  async "rename in a closed file"(code, mod) {
    mod.write("Config/Closed.ini", config("Watts"));
    // A new window, so that the server has the file from its start.
    await code.openFolder(mod.folder);
    await code.openFile("Lamp.uc");
    await code.expectSymbol("Watts");
    await code.goTo(4, 17);
    await code.rename("Glow");
    await mod.expect("Config/Closed.ini", config("Glow"));
  },
};

export const configFiles: Topic = { steps };
