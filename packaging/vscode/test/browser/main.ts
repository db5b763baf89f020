/** Runs the steps whose "topic: name" matches `STEPS`. `tests/editor/vscode.sh` starts code-server and runs this. */

import { join } from "node:path";
import { chromium, type Browser } from "playwright-core";

import { Mod, type Topic } from "./mod";
import { configFiles } from "./steps/config";
import { encodings } from "./steps/encodings";
import { restoring } from "./steps/restoring";
import { server } from "./steps/server";
import { start } from "./steps/start";
import { typing } from "./steps/typing";
import { Workbench } from "./workbench";

const TOPICS: Record<string, Topic> = { start, typing, encodings, restoring, config: configFiles, server };

const [executablePath = "", url = "", work = "", screenshots = ""] = process.argv.slice(2);
const wanted = new RegExp(process.env.STEPS ?? "");

/** Gives whether each step that ran passed. */
async function runTopic(browser: Browser, title: string, { isStory, steps }: Topic): Promise<boolean[]> {
  const all = Object.entries(steps);
  const isWanted = ([name]: [string, unknown]): boolean => wanted.test(`${title}: ${name}`);
  const chosen = isStory ? all.slice(0, all.map(isWanted).lastIndexOf(true) + 1) : all.filter(isWanted);
  const results: boolean[] = [];
  let open: { code: Workbench; mod: Mod } | undefined;
  for (const [name, step] of chosen) {
    const id = `${title}-${name.replace(/\W+/g, "-")}`;
    // The steps of a topic share a window, unless a failure has left it in an unknown state.
    if (!open) {
      const code = new Workbench(await browser.newPage({ viewport: { width: 1000, height: 640 } }), url);
      open = { code, mod: new Mod(join(work, id), { hasGame: !isStory }) };
      await code.openFolder(open.mod.folder);
    }
    const { code, mod } = open;
    const failure: unknown = await step(code, mod).catch((error: unknown) => error);
    await code.page.screenshot({ path: join(screenshots, `${id}.png`), animations: "disabled" });
    results.push(!failure);
    console.log(`${failure ? "FAILED" : "ok"}: ${title}: ${name}`);
    if (failure) {
      console.log(failure instanceof Error ? failure.stack : failure);
      await code.page.close();
      open = undefined;
      if (isStory) break;
    } else if (!isStory) await code.tidy();
  }
  await open?.code.page.close();
  return results;
}

async function main(): Promise<void> {
  const browser = await chromium.launch({ executablePath });
  const results: boolean[] = [];
  try {
    for (const [title, topic] of Object.entries(TOPICS)) results.push(...(await runTopic(browser, title, topic)));
  } finally {
    await browser.close();
  }
  const passed = results.filter(Boolean).length;
  console.log(`${String(passed)} of ${String(results.length)} steps passed`);
  if (passed === 0 || passed < results.length) process.exitCode = 1;
}

void main();
