/** Enter ends a line, whatever the suggestion list shows. */

import { setTimeout as sleep } from "node:timers/promises";

import type { Topic } from "../mod";
import type { Workbench } from "../workbench";

/** Has longer names that start like the words at the ends of the typed lines. */
const PARENT = `class Glimmer extends Lamp;

enum EGravity { LowGrav, HighGrav };

var int IDOfPlayer, ElseWhere;
var name Tag;
var EGravity Gravity;

// Idleness, Lowest, Truest, Elsewise
state Idleness
{
}
`;

const TYPED = `class Beacon extends Glimmer;

// Shines until it is touched
var bool bLit;

state Idle
{
    event Touch(Actor Other)
    {
        if (Other.bHidden)
        {
            Dim(1);
        }
        else
        {
            bLit = true;
        }
    }
}

defaultproperties
{
    // Starts low
    Tag=Low
    bLit=True
    bHidden=False
    Watts=25
    Gravity=HighGrav
    Spare=None
}
`;

/** Long enough for a list to show. Where there is nothing to offer, none comes. */
const PAUSE_MS = 1500;

/** Types as a person does, who leaves the indentation to the editor. */
async function typeLine(code: Workbench, line: string): Promise<void> {
  await code.type(line.trim());
  // The editor adds a closing brace only if it has kept up with the typing.
  if (line.endsWith("{")) await code.press("Delete");
  if (/\w$/.test(line)) await code.suggestion("").waitFor({ timeout: PAUSE_MS }).catch(() => undefined);
  await sleep(PAUSE_MS / 5);
  await code.press("Enter");
  await sleep(PAUSE_MS / 5);
}

export const typing: Topic = {
  steps: {
    async "a class of 30 lines"(code, mod) {
      await code.openFile(mod.write("Classes/Glimmer.uc", PARENT));
      await code.expectSymbol("IDOfPlayer");
      await code.openFile(mod.write("Classes/Beacon.uc", ""));
      for (const line of TYPED.trimEnd().split("\n")) await typeLine(code, line);
      await code.save();
      await mod.expect("Classes/Beacon.uc", TYPED);
    },

    async "Enter with the list open"(code, mod) {
      const script = (lines: string): string => `class Torch extends Lamp;\n\ndefaultproperties\n{\n    Watts=1${lines}\n}\n`;
      await code.openFile(mod.write("Classes/Torch.uc", script("")));
      await code.expectSymbol("Torch");
      await code.append(5, "\nbHidden=Tr");
      await code.press("Control+Space");
      await code.suggestion("True").waitFor();
      await code.type("\nSpare=None");
      await code.save();
      await mod.expect("Classes/Torch.uc", script("\n    bHidden=Tr\n    Spare=None"));
    },
  },
};
