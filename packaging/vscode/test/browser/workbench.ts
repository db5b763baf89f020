import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

const PATIENCE_MS = 90_000;

/** Repeats a check until it passes, or throws its last failure. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

/** VS Code in a page, worked by keys and clicks. */
export class Workbench {
  constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
  }

  find(selector: string, hasText: string | RegExp = ""): Locator {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 30 });
  }

  async openFolder(path: string): Promise<void> {
    await this.page.goto(`${this.url}/?folder=${encodeURIComponent(path)}`);
    await this.find(".explorer-item").waitFor();
  }

  async openFile(path: string): Promise<void> {
    const name = basename(path);
    await this.pick(path, name);
    await this.find(".tab.active", name).waitFor();
    await this.find(".view-line").waitFor();
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick(`:${String(line)}:${String(column)}`, "Enter");
    await this.find(".statusbar-item", `Ln ${String(line)}, Col ${String(column)}`).waitFor();
  }

  /** Answers the dialog for a folder. */
  async chooseFolder(path: string): Promise<void> {
    const input = this.find(".quick-input-box input");
    await this.find(".quick-input-list .monaco-list-row", "..").waitFor();
    await input.fill(`${path}/`);
    await this.find(".quick-input-list .monaco-list-row", "Core").waitFor();
    await this.find(".quick-input-action .monaco-button", "Use as Game Folder").click();
  }

  /** The colour of the first token that is this word, as `#RRGGBB`. */
  async colourOf(word: string): Promise<string> {
    const token = this.find(".view-line span span", new RegExp(`^\\s*${word}\\s*$`));
    const colour = await token.evaluate((element) => getComputedStyle(element).color);
    const parts = (colour.match(/\d+/g) ?? []).map((part) => Number(part).toString(16).padStart(2, "0"));
    return `#${parts.join("").toUpperCase()}`;
  }

  private async pick(query: string, row: string): Promise<void> {
    await this.press("F1");
    await this.find(".quick-input-box input").fill(query);
    await this.find(".quick-input-list .monaco-list-row", row).click();
  }
}
