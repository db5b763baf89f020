import { commands, Disposable, EventEmitter, languages, Uri, workspace, type TextDocument } from "vscode";

export const LANGUAGE = "unrealscript";

/** Config files, and the localisation files of each language that the server knows. */
const CONFIG_EXTENSIONS =
  "ini int det est frt itt kot rut smt tmt chn cht cze deu esm esn fra hun ita jpn kor pol ptb rus".split(" ");
const CONFIG_FILE = new RegExp(`\\.(${CONFIG_EXTENSIONS.join("|")})$`, "i");
/** The same as globs, which have no flag to ignore case. */
export const CONFIG_PATTERNS: string[] = CONFIG_EXTENSIONS.map(
  (extension) => `**/*.${extension.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`)}`,
);
/** The keybinding for Enter in config files asks for it. */
const CONTEXT_KEY = "unrealscript.isUnrealWorkspace";

/** Knows which documents are the game's: scripts, includes of any name, and config files that lie near scripts. */
export class Scope {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private includes = new Set<string>();
  /** A stray script also starts the extension, and must not make another project's `.ini` files ours. */
  private isUnrealWorkspace = false;
  /** A language that the user sets afterwards stands. */
  private readonly relabelled = new WeakSet<TextDocument>();
  private readonly subscriptions: Disposable;

  constructor() {
    this.subscriptions = Disposable.from(
      this.changed,
      workspace.onDidOpenTextDocument((document) => {
        this.follow(document);
      }),
      workspace.onDidChangeWorkspaceFolders(() => this.searchForScripts()),
    );
    for (const document of workspace.textDocuments) this.follow(document);
    // With no script open, one in the workspace has started the extension. A save may come before the search ends.
    if (!workspace.textDocuments.some(({ languageId }) => languageId === LANGUAGE)) this.setUnrealWorkspace(true);
    void this.searchForScripts();
  }

  holds({ uri, languageId }: TextDocument): boolean {
    if (uri.scheme !== "file") return false;
    if (languageId === LANGUAGE || this.includes.has(uri.toString())) return true;
    return this.isUnrealWorkspace && CONFIG_FILE.test(uri.path);
  }

  setIncludes(uris: readonly string[]): void {
    // The server may escape other characters than the editor does.
    this.includes = new Set(uris.map((uri) => Uri.parse(uri).toString()));
    this.changed.fire();
    for (const document of workspace.textDocuments) this.follow(document);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(document: TextDocument): void {
    const { uri, languageId } = document;
    if (languageId === LANGUAGE) {
      if (!workspace.workspaceFolders || workspace.getWorkspaceFolder(uri)) this.setUnrealWorkspace(true);
    } else if (this.includes.has(uri.toString()) && !this.relabelled.has(document)) {
      // The language is what sends a document's unsaved text to the server.
      this.relabelled.add(document);
      void languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }

  private async searchForScripts(): Promise<void> {
    this.setUnrealWorkspace((await workspace.findFiles("**/*.[uU][cC]", null, 1)).length > 0);
    for (const document of workspace.textDocuments) this.follow(document);
  }

  private setUnrealWorkspace(isUnreal: boolean): void {
    if (this.isUnrealWorkspace === isUnreal) return;
    this.isUnrealWorkspace = isUnreal;
    void commands.executeCommand("setContext", CONTEXT_KEY, isUnreal);
    this.changed.fire();
  }
}
