import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE ?? 90) * 1000;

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

  /** Types at the end of a line. */
  async append(line: number, text: string): Promise<void> {
    await this.goTo(line, 1);
    await this.press("End");
    await this.type(text);
  }

  async save(): Promise<void> {
    await this.find(".tab.active.dirty").waitFor();
    await this.press("Control+s");
    await this.find(".tab.active.dirty").waitFor({ state: "hidden" });
  }

  async rename(name: string): Promise<void> {
    await this.press("F2");
    await this.find(".rename-box input").fill(name);
    await this.press("Enter");
  }

  /** Opens the quick fixes at the cursor, and takes one. */
  async fix(title: string): Promise<void> {
    // A request for text that has since changed is dropped, and the editor does not repeat it.
    await this.find(".lightBulbWidget, .codicon-gutter-lightbulb, .codicon-gutter-lightbulb-auto-fix").waitFor();
    await this.press("Control+Period");
    await this.find(".action-widget .monaco-list-row.focused", title).waitFor();
    await this.press("Enter");
  }

  suggestion(label: string): Locator {
    return this.find(".suggest-widget .monaco-list-row", label);
  }

  message(text: string | RegExp): Locator {
    return this.find(".notification-toast", text);
  }

  async expectEncoding(label: string): Promise<void> {
    await this.find('[id="status.editor.encoding"]', new RegExp(`^\\s*${label}\\s*$`)).waitFor();
  }

  async expectProblem(text: string | RegExp): Promise<void> {
    await this.run("View: Focus Problems");
    await this.find(".markers-panel .monaco-list-row", text).waitFor();
    await this.run("View: Focus Active Editor Group");
  }

  /** The list shows only the rows that fit, so a step that waits for one to go must narrow it. */
  async filterProblems(text: string): Promise<void> {
    await this.run("View: Focus Problems");
    await this.find(".panel .viewpane-filter input").fill(text);
  }

  /** Waits until the server has the open file, which must have a variable of this name. */
  async expectSymbol(name: string): Promise<void> {
    await eventually(async () => {
      await this.press("F1");
      await this.find(".quick-input-box input").fill(`@${name}`);
      await this.find(".quick-input-list .monaco-list-row .label-name", new RegExp(`${name}$`)).waitFor({ timeout: 3000 });
    });
    await this.press("Escape");
  }

  /** Answers a list that a command has opened. */
  async choose(row: string): Promise<void> {
    await this.find(".quick-input-box input").fill(row);
    await this.find(".quick-input-list .monaco-list-row.focused .highlight", row).waitFor();
    await this.press("Enter");
  }

  async replaceInFiles(from: string, to: string): Promise<void> {
    await this.run("Search: Replace in Files");
    await this.find(".search-view .search-container textarea").fill(from);
    await this.find(".search-view .replace-container textarea").fill(to);
    await this.find(".search-view .message", /results? in/).waitFor();
    await this.find(".search-view .codicon-search-replace-all:not(.disabled)").click();
    await this.find(".monaco-dialog-box .monaco-button", "Replace").click();
    await this.find(".search-view .message", "Replaced").waitFor();
  }

  /** Leaves no editor or message for the next step. */
  async tidy(): Promise<void> {
    await this.run("View: Close All Editors");
    await this.find(".tab").waitFor({ state: "hidden" });
    await this.run("Notifications: Clear All Notifications");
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
