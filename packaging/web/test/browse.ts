// Uses the playground in Chromium, from its folder, on a desktop and on a phone. The argument is that
// folder (default: target/playground). CHROMIUM names the browser (default: chromium on the PATH).
// Screenshots go to target/playground-test/.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Locator, type Page } from "playwright-core";

import { SAMPLES } from "../playground/samples.js";

const address = pathToFileURL(path.resolve(process.argv[2] ?? "../../target/playground", "index.html")).href;

interface Visit {
  page: Page;
  /** Clicks, or taps on a phone. */
  press: (target: Locator) => Promise<void>;
  /** Checks that the page fits the screen, and takes a picture of it. */
  look: (name: string) => Promise<void>;
}

async function paste(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function status(page: Page, start: string): Promise<void> {
  await page.getByRole("status").getByText(new RegExp(`^${start}`)).waitFor();
}

async function row(page: Page, text: string): Promise<string[]> {
  const found = page.getByRole("row").filter({ hasText: text }).first();
  await found.waitFor();
  return found.getByRole("cell").allTextContents();
}

const steps: Record<string, (visit: Visit) => Promise<void>> = {
  async "it opens on an enum"({ page, look }) {
    assert.deepEqual(await row(page, "G_Low"), ["1", "G_Low", "Low gear", "For hills"]);
    assert.deepEqual(await row(page, "Ratios[2]"), ["Ratios[2]", "float", "0.8"]);
    await look("enum");
  },

  async "typing, a report and its fix"({ page, press, look }) {
    await paste(page, "/* é😀 */ ");
    await page.keyboard.type("enum E { A B };", { delay: 30 });
    await status(page, "1 error. Read as declarations");
    await page.locator(".report").getByText("missing , before B").waitFor();
    assert.deepEqual(await row(page, "B"), ["1", "B", ""]);
    await look("report");
    await press(page.getByRole("button", { name: "Fix:" }));
    await status(page, "No reports");
    await page.locator(".cm-focused").waitFor();
    assert.equal(await page.getByRole("textbox").textContent(), "/* é😀 */ enum E { A, B };");
  },

  async "a node and its text highlight each other"({ page, press, look }) {
    await press(page.getByRole("tab", { name: "Tree" }));
    await press(page.getByRole("button", { name: "EnumValue ordinal=1" }).last());
    assert.equal((await page.locator(".chosen").allTextContents()).join(""), "G_Low<DisplayName=Low gear>");
    await look("tree");
    await page.getByRole("textbox").press("ControlOrMeta+End");
    for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowLeft");
    await page.locator('[aria-current="true"]').getByText("float 0.8").waitFor();
  },

  async "the generation and the samples"({ page, look }) {
    for (const { title } of SAMPLES) {
      await page.getByLabel("Sample").selectOption(title);
      await page.getByRole("table").first().waitFor();
      assert.equal(await page.locator(".report").count() > 0, title !== "An enum", title);
      await look(title);
    }
    await paste(page, 'const S = "a\\nb";');
    await page.getByLabel("Generation").selectOption("ue2");
    assert.deepEqual(await row(page, "anb"), ["S", "string", '"anb"']);
    await page.getByLabel("Generation").selectOption("ue3");
    assert.deepEqual(await row(page, "a\\nb"), ["S", "string", '"a\\nb"']);
  },

  async "an inherited default, your text after a sample, and the tabs by keyboard"({ page }) {
    await paste(page, "Damage=10");
    assert.deepEqual(await row(page, "Damage"), ["Damage", "unknown", "written as 10"]);
    await page.getByLabel("Sample").selectOption("An enum");
    await page.getByLabel("Sample").selectOption("Your text");
    assert.equal(await page.getByRole("textbox").textContent(), "Damage=10");
    await page.getByRole("tab", { name: "Values" }).press("ArrowLeft");
    await page.getByRole("tab", { name: "Formatted", selected: true }).waitFor();
  },

  async "formatting, and a link that holds the state"({ page, press }) {
    const text = 'if(A>1) S="<img src=x>é";';
    await paste(page, text);
    await page.getByLabel("Generation").selectOption("ue1");
    await press(page.getByRole("tab", { name: "Formatted" }));
    await press(page.getByRole("button", { name: "Copy link" }));
    const link = page.url();
    await page.goto("about:blank");
    await page.goto(link);
    await status(page, "No reports. Read as statements, in UE1");
    assert.equal(await page.getByRole("textbox").textContent(), text);
    assert.equal(await page.locator("#panel pre").textContent(), 'if (A > 1) S = "<img src=x>é";');
    assert.equal(await page.locator("#panel img").count(), 0);
    await page.goto(link.slice(0, -8));
    await status(page, "The link is damaged");
  },

  async "a large class, and text that is too deep"({ page, press }) {
    await press(page.getByRole("tab", { name: "Tree" }));
    const functions = Array.from({ length: 3000 }, (_, n) => `function int F${String(n)}(int A) { return A * 2; }`);
    await paste(page, `class Large;\n${functions.join("\n")}`);
    await status(page, "No reports. Read as a class");
    await page.locator('[aria-current="true"]').waitFor();
    await paste(page, "(".repeat(5000));
    await page.locator(".report").getByText("limit-exceeded").waitFor();
  },
};

const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find((file) => existsSync(file)) });
try {
  for (const [device, width, height] of [["desktop", 1180, 640], ["phone", 375, 740]] as const) {
    for (const [name, step] of Object.entries(steps)) {
      const isPhone = device === "phone";
      const page = await browser.newPage({ viewport: { width, height }, hasTouch: isPhone, colorScheme: isPhone ? "dark" : "light", offline: true });
      const problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => problems.push(message.text()));
      page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
      await page.goto(address);
      await status(page, "No reports");
      await step({
        page,
        press: (target) => (isPhone ? target.tap() : target.click()),
        look: async (picture) => {
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${picture} is too wide`);
          await page.screenshot({ path: `../../target/playground-test/${device}-${picture.replace(/\W+/g, "-")}.png`, fullPage: true });
        },
      });
      assert.deepEqual(problems, []);
      await page.close();
      console.log(`ok  ${device}: ${name}`);
    }
  }
} finally {
  await browser.close();
}
