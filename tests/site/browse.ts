// Writes the site of fixtures/site and uses it in Chromium, from its folder, on a desktop and on a phone.
// The argument is the command (default: the debug build). CHROMIUM names the browser (default: chromium
// on the PATH). Screenshots go to target/site-test/.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Locator, type Page } from "playwright-core";

const repository = path.resolve(import.meta.dirname, "../..");
const results = path.join(repository, "target/site-test");
const site = path.join(results, "site");

interface Visit {
  page: Page;
  isPhone: boolean;
  /** Clicks, or taps on a phone. */
  press: (target: Locator) => Promise<void>;
  /** Waits for an address, checks that the page fits the screen, and takes a picture of it. */
  arrive: (address: string) => Promise<void>;
}

function addressOf(file: string): string {
  return `${pathToFileURL(site).href}/${file}`;
}

async function assertOnScreen(page: Page, target: Locator): Promise<void> {
  const [box, bar] = [await target.boundingBox(), await page.locator("header").boundingBox()];
  assert.ok(box && bar && box.y >= bar.height - 1 && box.y < (page.viewportSize()?.height ?? 0), "the target is hidden");
}

const steps: Record<string, (visit: Visit) => Promise<void>> = {
  async "search from the keyboard"({ page, arrive }) {
    await page.keyboard.press("/");
    // Enter comes before the index has loaded.
    await page.keyboard.type("torch\n");
    await arrive("Lamps.Torch.html");

    await page.keyboard.press("s");
    await page.keyboard.type("toggle");
    await page.getByRole("option").nth(3).waitFor();
    const found = await page.locator(".results code").allTextContents();
    assert.deepEqual(found.sort(), ["Lamp.Empty.Toggle", "Lamp.Toggle", "Switchable.Toggle", "Torch.Toggle"]);
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.getByRole("option").last().getAttribute("aria-selected"), "true");
    await page.keyboard.press("Escape");
    assert.ok(await page.getByRole("listbox").isHidden());

    await page.keyboard.press("/");
    await page.keyboard.type("Headlamp.fuel\n");
    await arrive("Lamps.Lamp.html#Fuel");
    await assertOnScreen(page, page.locator("#Fuel"));
  },

  async "search by pointing"({ page, press, arrive }) {
    await press(page.getByRole("combobox"));
    const firsts = { "Toggle()": "Lamp.Toggle", "class'Torch'": "Lamps.Torch", "Torch.uc": "Lamps.Torch", "head lamp": "Lamps.Headlamp", "Lamps.Fuel": "Lamp.Fuel" };
    for (const [query, first] of Object.entries(firsts)) {
      await page.getByRole("combobox").fill(query);
      await page.locator('[aria-selected="true"] code').getByText(first, { exact: true }).waitFor();
    }
    await page.getByRole("combobox").clear();
    await page.keyboard.type("<img src=x>");
    await page.getByText("No class or member").waitFor();
    await page.getByRole("combobox").fill("mode_d");
    await press(page.getByRole("option", { name: "MODE_Dim" }));
    await arrive("Lamps.Lamp.html#EMode.MODE_Dim");
  },

  async "the tree"({ page, press, arrive }) {
    await press(page.getByRole("link", { name: "Tree", exact: true }));
    await arrive("tree.html");
    const headlamp = page.getByRole("link", { name: "Headlamp" });
    await press(page.getByRole("button", { name: "Expand all" }));
    await press(page.getByRole("button", { name: "Collapse all" }));
    assert.ok(await headlamp.isHidden());
    await press(page.getByRole("button", { name: "Expand all" }));
    await press(headlamp);
    await arrive("Lamps.Headlamp.html");
    await press(page.getByRole("link", { name: "show in the tree" }));
    await arrive("tree.html#Lamps.Headlamp");
    await assertOnScreen(page, headlamp);
  },

  async "a type's link, and inherited members"({ page, press, arrive }) {
    await page.goto(addressOf("Lamps.Torch.html"));
    await page.locator(".inherited summary").first().press("Enter");
    const inherited = page.locator(".inherited .names a");
    await inherited.first().waitFor();
    assert.ok(!(await inherited.allTextContents()).includes("Toggle"), "Torch has its own Toggle");
    await press(inherited.getByText("Refill"));
    await arrive("Lamps.Lamp.html#Refill");
    await press(page.locator("#Toggle h3").getByRole("link", { name: "Pawn" }));
    await arrive("Engine.Pawn.html");
  },

  async "the source"({ page, press, arrive }) {
    await page.goto(addressOf("Lamps.Torch.html"));
    await press(page.locator("#Toggle").getByRole("link", { name: "source" }));
    await arrive("source/Lamps-Torch.html#4");
    assert.equal(await page.locator(":target").textContent(), "function bool Toggle(Pawn User)\n");
    await page.locator('[id="6"]').click({ position: { x: 30, y: 8 } });
    await arrive("source/Lamps-Torch.html#6");
    await press(page.locator(":target").getByRole("link", { name: "Toggle" }));
    await arrive("Lamps.Lamp.html#Toggle");
    await page.goBack();
    await page.keyboard.press("/");
    await page.keyboard.type("engine.actor\n");
    await arrive("Engine.Actor.html");
  },

  async "the sidebar, Tab and the theme"({ page, isPhone, press, arrive }) {
    await page.goto(addressOf("Lamps.Lamp.html"));
    await arrive("Lamps.Lamp.html");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("main :focus").textContent(), "Lamps");

    const sidebar = page.getByRole("navigation", { name: "Contents" });
    if (isPhone) await press(page.getByRole("button", { name: "Contents" }));
    await press(sidebar.getByRole("link", { name: "Variables" }));
    await arrive("Lamps.Lamp.html#-variables");
    assert.equal(await sidebar.isHidden(), isPhone);

    const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    const dark = await background();
    assert.notEqual(dark, light);
    await press(page.getByRole("button", { name: "light and dark" }));
    await page.goto(addressOf("Lamps.Torch.html"));
    assert.equal(await background(), light);
  },
};

const command = process.argv[2] ?? path.join(repository, "target/debug/uscript");
const [lamps, game] = [path.join(repository, "fixtures/site"), path.join(repository, "fixtures/game")];
execFileSync(command, ["doc", "--out", site, lamps, "--reference", game], { stdio: "inherit" });

const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
const browser = await chromium.launch({ executablePath });
try {
  for (const [device, width, height] of [["desktop", 1280, 860], ["phone", 375, 740]] as const) {
    for (const [name, step] of Object.entries(steps)) {
      const isPhone = device === "phone";
      const page = await browser.newPage({ viewport: { width, height }, hasTouch: isPhone, offline: true });
      const problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("requestfailed", (request) => problems.push(request.url()));
      await page.goto(addressOf("index.html"));
      await step({
        page,
        isPhone,
        press: (target) => (isPhone ? target.tap() : target.click()),
        arrive: async (address) => {
          await page.waitForURL(addressOf(address));
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${address} is too wide`);
          await page.screenshot({ path: path.join(results, `${device}-${address.replace(/\W+/g, "-")}.png`) });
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
