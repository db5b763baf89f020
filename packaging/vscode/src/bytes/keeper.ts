import {
  CodeActionKind,
  commands,
  Disposable,
  languages,
  TextDocumentSaveReason,
  window,
  workspace,
  type LogOutputChannel,
  type TextDocument,
  type Uri,
} from "vscode";

import type { Scope } from "../scope";
import { OpenFile, type Saved } from "./file";
import * as reports from "./reports";

/** After a key, the editor says that the document is dirty only in a second event. */
const PAUSE_MS = 100;

interface Entry {
  readonly file: OpenFile;
  timer?: NodeJS.Timeout;
  /** Reopenings take turns. */
  turn: Promise<void>;
  isAutoSave?: boolean;
  /** Takes the next save's result in place of the user. */
  onSaved?: (saved: Saved) => void;
}

/** Sees that scripts and config files open as what they are, and that saving changes only what was edited. */
export class ByteKeeper {
  private readonly entries = new WeakMap<TextDocument, Entry>();
  private readonly diagnostics = languages.createDiagnosticCollection("unrealscript.encoding");
  private readonly subscriptions: Disposable;

  constructor(
    private readonly scope: Scope,
    private readonly log: LogOutputChannel,
  ) {
    this.subscriptions = Disposable.from(
      this.diagnostics,
      scope.onDidChange(() => {
        this.adoptAll();
      }),
      workspace.onDidOpenTextDocument((document) => {
        // A document that is opened again has a new language.
        this.entries.get(document)?.file.followLanguage();
        this.adopt(document);
      }),
      window.onDidChangeVisibleTextEditors(() => {
        this.markVisible();
      }),
      workspace.onDidChangeTextDocument((event) => {
        const entry = this.entries.get(event.document);
        entry?.file.followChange(event);
        if (entry) this.refreshSoon(entry);
      }),
      workspace.onWillSaveTextDocument(({ document, reason }) => {
        const entry = this.entries.get(document);
        entry?.file.prepareSave();
        if (entry) entry.isAutoSave = reason !== TextDocumentSaveReason.Manual;
      }),
      workspace.onDidSaveTextDocument((document) => {
        const entry = this.entries.get(document);
        if (entry) this.finishSave(entry);
      }),
      workspace.onDidCloseTextDocument(({ uri }) => {
        this.diagnostics.delete(uri);
      }),
      commands.registerCommand(reports.UTF_16_COMMAND, (uri?: Uri) => this.saveAsUtf16(uri)),
      languages.registerCodeActionsProvider({ scheme: "file" }, reports.utf16Fix, {
        providedCodeActionKinds: [CodeActionKind.QuickFix],
      }),
    );
    this.adoptAll();
  }

  /** Opens a file, and waits until its text is the right one. */
  async open(uri: Uri): Promise<TextDocument> {
    const document = await workspace.openTextDocument(uri);
    const entry = this.entries.get(document);
    if (entry) {
      entry.file.isKnown = true;
      await this.refresh(entry);
    }
    return document;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private adoptAll(): void {
    for (const document of workspace.textDocuments) this.adopt(document);
    this.markVisible();
  }

  private markVisible(): void {
    for (const { document } of window.visibleTextEditors) {
      const entry = this.entries.get(document);
      if (entry) entry.file.isKnown = true;
    }
  }

  private adopt(document: TextDocument): void {
    if (!this.scope.holds(document)) {
      if (!document.isDirty) this.entries.delete(document);
      return;
    }
    const entry = this.entries.get(document) ?? { file: new OpenFile(document), turn: Promise.resolve() };
    this.entries.set(document, entry);
    void this.refresh(entry);
  }

  private refreshSoon(entry: Entry): void {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => void this.refresh(entry), PAUSE_MS);
  }

  private refresh(entry: Entry): Promise<void> {
    const { file } = entry;
    entry.turn = entry.turn.then(async () => {
      try {
        const overruled = await file.settle();
        if (overruled) reports.reportOverruled(file, overruled);
      } catch (error) {
        // An edit came first. Its save is mended, and the document is reopened then.
        this.log.warn(`Not reopened: ${String(error)}`);
      }
      if (!file.document.isClosed) this.diagnostics.set(file.document.uri, reports.diagnoseLacking(file));
    });
    return entry.turn;
  }

  private finishSave(entry: Entry): void {
    const { file, isAutoSave, onSaved } = entry;
    entry.isAutoSave = entry.onSaved = undefined;
    let saved: Saved | undefined;
    try {
      saved = file.finishSave();
    } catch (error) {
      reports.reportFailedRestore(file.document, error);
    }
    this.refreshSoon(entry);
    if (!saved) return;
    reports.reportDamage(file.document, saved.damagedLines);
    reports.reportSkipped(file.document, saved.skippedLines);
    if (saved.isMisplaced) reports.reportMisplaced(file.document);
    if (onSaved) onSaved(saved);
    else if (saved.lacking.length > 0) void this.offerUtf16(entry, saved, !isAutoSave);
  }

  private async offerUtf16(entry: Entry, saved: Saved, isModal: boolean): Promise<void> {
    const { document } = entry.file;
    if (!(await reports.askAboutLacking(document, saved, isModal))) return;
    if (document.isDirty) await this.saveAsUtf16(document.uri);
    else this.rewriteAsUtf16(entry, saved);
  }

  private async saveAsUtf16(uri = window.activeTextEditor?.document.uri): Promise<void> {
    const entry = uri && this.entries.get(await workspace.openTextDocument(uri));
    if (!entry) {
      void window.showErrorMessage("Only a script, include or config file that is on disk can be saved as UTF-16.");
      return;
    }
    entry.onSaved = (saved): void => {
      this.rewriteAsUtf16(entry, saved);
    };
    const { document } = entry.file;
    if (document.isDirty) await document.save();
    else this.finishSave(entry);
    entry.onSaved = undefined;
  }

  private rewriteAsUtf16(entry: Entry, saved: Saved): void {
    const { file } = entry;
    try {
      reports.reportDamage(file.document, file.rewriteAsUtf16(saved));
    } catch (error) {
      reports.reportFailedConversion(file.document, error);
    }
    void this.refresh(entry);
  }
}
