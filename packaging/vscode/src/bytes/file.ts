import {
  commands,
  EndOfLine,
  TextDocumentChangeReason,
  workspace,
  type TextDocument,
  type TextDocumentChangeEvent,
} from "vscode";

import { readCodePage, readSearchEncoding } from "../settings";
import { overwriteKeepingTime, readBytes } from "./disk";
import {
  detect,
  editorBytes,
  editorText,
  findLacking,
  isOtherCodePage,
  isUtf16,
  keepsBytes,
  LATIN_1,
  markOf,
  splitMark,
  UNREADABLE,
  UTF_16,
  UTF_8,
} from "./encodings";
import { editorLineEnd, withLineEnd } from "./lines";
import { mendReplacements, type Change, type Mended } from "./misplaced";
import { restore, type Edit } from "./restore";

/** A document that has been open for longer was not opened by the edit that it gets. */
const BULK_EDIT_MS = 30_000;

/** What a save could not keep. */
export interface Saved {
  readonly damagedLines: readonly number[];
  /** The characters that `edit.encoding` lacks. */
  readonly lacking: readonly string[];
  /** Where Replace in Files missed its place, and was taken back. */
  readonly skippedLines: readonly number[];
  /** Replace in Files may have missed its places, and something else changed the text before the save. */
  readonly isMisplaced: boolean;
  readonly edit: Edit;
  readonly bytes: Buffer;
}

/** An open document, and what is known of the file behind it. */
export class OpenFile {
  /** The user or a rename has seen the text, so edits count their columns in it. */
  isKnown = false;
  private readonly openedAt = Date.now();
  private wasEdited = false;
  /** The file as it was when the document last had no changes. */
  private bytes: Buffer;
  /** The encoding that gave the text. The document's own runs ahead, and stays ahead if a key stops the reload. */
  private readAs: string;
  /** What Reopen or Save with Encoding asked for. */
  private chosen: string | undefined;
  private hasChosenLineEnd = false;
  /** A coming change of encoding that is not the user's. */
  private expected: string | undefined;
  /** The text before the last change of encoding, and whether the reload has replaced it. */
  private earlier: { readonly text: string; isReplaced: boolean } | undefined;
  /** What Replace in Files made, and what it meant to make. */
  private replaced: (Mended & { readonly actual: string; readonly readAs: string }) | undefined;
  private textToSave: string | undefined;
  /** Events do not say what changed, so these are compared. */
  private last: Pick<TextDocument, "encoding" | "eol" | "isDirty">;

  constructor(readonly document: TextDocument) {
    this.bytes = this.read() ?? Buffer.alloc(0);
    this.readAs = document.encoding;
    this.last = { encoding: document.encoding, eol: document.eol, isDirty: document.isDirty };
  }

  /** The encoding that the document should have, and that new characters are saved in. */
  get encoding(): string {
    const own = this.document.encoding;
    return this.chosen ?? detect(this.bytes, isOtherCodePage(own) ? own : readCodePage(this.document));
  }

  /** The characters of a text that cannot be saved. Those that stand for unread bytes can. */
  findLacking(text: string): RegExpExecArray[] {
    const found = findLacking(text, this.encoding);
    return found.length === 0 || keepsBytes(this.bytes, this.readAs) ? found : found.filter(([c]) => c !== UNREADABLE);
  }

  /** Reopens the document as what it is. Gives the user's choice if that had to be overruled. */
  async settle(): Promise<string | undefined> {
    if (this.document.isDirty || this.document.isClosed) return undefined;
    const bytes = this.read();
    if (!bytes) return undefined;
    // A choice was about the bytes of that time.
    if (!bytes.equals(this.bytes)) this.chosen = undefined;
    this.bytes = bytes;
    const harmful = this.chosen && this.chosen !== detect(bytes) && !keepsBytes(bytes, this.chosen);
    const overruled = harmful ? this.chosen : undefined;
    if (overruled) this.chosen = undefined;

    const { encoding } = this;
    if (encoding !== this.document.encoding) {
      this.expected = encoding;
      try {
        await workspace.openTextDocument(this.document.uri, { encoding });
      } finally {
        this.expected = undefined;
      }
    }
    return overruled;
  }

  /** The editor reads the file again, with the new language's default. */
  followLanguage(): void {
    this.expected ??= LATIN_1;
  }

  followChange(event: TextDocumentChangeEvent): void {
    const { encoding, eol, isDirty } = this.document;
    const last = this.last;
    this.last = { encoding, eol, isDirty };
    const hasNewText = event.contentChanges.length > 0;

    if (encoding !== last.encoding) this.followEncoding(last.isDirty);
    if (isDirty && !last.isDirty) this.rememberBeforeEdit();
    // The text also equals the file when a save ends, but that was not read from it.
    const mayBeReload = hasNewText || encoding !== last.encoding;
    const isReload = mayBeReload && encoding !== this.readAs && this.followReload(hasNewText);
    if (eol !== last.eol) this.followLineEnd(event.reason);
    else if (last.isDirty && !isDirty && this.textToSave === undefined) this.hasChosenLineEnd = false;
    if (!hasNewText || isReload) return;

    if (event.reason === TextDocumentChangeReason.Undo) this.refuseUndoOfReload();
    if (!this.wasEdited) this.followFirstEdit(event.contentChanges);
    this.wasEdited = true;
  }

  prepareSave(): void {
    this.textToSave = this.document.getText();
    // The editor writes even a document without changes.
    if (!this.document.isDirty) this.bytes = this.read() ?? this.bytes;
  }

  /** Puts back what the editor's save changed unasked. Throws if the file cannot be written. */
  finishSave(): Saved | undefined {
    const written = this.read();
    const { encoding: own } = this.document;
    const { replaced, textToSave } = this;
    try {
      if (!written) return undefined;
      // Typing goes on during a save, and Save without Formatting gives no notice.
      const texts = [this.document.getText(), textToSave ?? ""];
      const text = texts.find((each) => editorBytes(each, own).equals(written)) ?? editorText(written, own);
      const asSaved = this.editTo(text);
      const isMended = replaced?.actual === text;
      const edit = isMended ? { ...asSaved, text: replaced.text, readAs: replaced.readAs } : asSaved;
      const lacking = [...new Set(this.findLacking(text).map(([character]) => character))];
      const { bytes, damagedLines } = survives(edit, written, own) ? { bytes: written, damagedLines: [] } : restore(edit);
      if (!bytes.equals(written)) overwriteKeepingTime(this.document.uri.fsPath, bytes);
      this.bytes = bytes;
      if (edit.convertsEncoding) this.readAs = own;
      const skippedLines = isMended ? replaced.skippedLines : [];
      return { damagedLines, lacking, skippedLines, isMisplaced: replaced !== undefined && !isMended, edit, bytes };
    } finally {
      this.replaced = this.textToSave = undefined;
      this.hasChosenLineEnd = false;
    }
  }

  /**
   * Writes a saved edit again, as UTF-16. The editor's text will not do: it may have been reloaded with `?`.
   * Gives the damaged lines.
   */
  rewriteAsUtf16({ edit, bytes }: Saved): readonly number[] {
    if (this.document.isDirty || !this.read()?.equals(bytes)) throw new Error("it has changed since it was saved");
    const wide = restore({ ...edit, encoding: UTF_16, convertsEncoding: true });
    overwriteKeepingTime(this.document.uri.fsPath, wide.bytes);
    return wide.damagedLines;
  }

  private editTo(text: string): Edit {
    const { bytes: before, readAs, encoding: wanted } = this;
    const convertsEncoding = wanted === this.chosen && wanted !== readAs;
    // Old and new characters of different widths cannot share a file.
    const encoding = !convertsEncoding && (isUtf16(readAs) || isUtf16(wanted)) ? readAs : wanted;
    return { before, readAs, text, encoding, convertsEncoding, convertsLineEnds: this.hasChosenLineEnd };
  }

  private followEncoding(wasDirty: boolean): void {
    const { encoding } = this.document;
    this.earlier = { text: this.document.getText(), isReplaced: false };
    // The editor itself follows a mark that comes or goes on disk.
    const isChoice = encoding !== this.expected && (wasDirty || (this.read()?.equals(this.bytes) ?? true));
    this.chosen = isChoice ? encoding : undefined;
    this.expected = undefined;
  }

  private rememberBeforeEdit(): void {
    const bytes = this.read();
    // If the extension was busy, the editor has already saved the edit.
    if (bytes && !bytes.equals(editorBytes(this.document.getText(), this.document.encoding))) this.bytes = bytes;
  }

  /** Gives whether the text is now the file's, in the document's new encoding. */
  private followReload(hasNewText: boolean): boolean {
    const { encoding } = this.document;
    const bytes = this.read();
    if (!bytes || withLineEnd(editorText(bytes, encoding), this.lineEnd) !== this.document.getText()) return false;
    // Save with Encoding can add a mark and leave the text as it is.
    if (encoding === this.chosen && !splitMark(bytes, encoding)[0].equals(markOf(encoding))) return false;
    this.bytes = bytes;
    this.readAs = encoding;
    if (hasNewText && this.earlier) this.earlier.isReplaced = true;
    return true;
  }

  private followLineEnd(reason: TextDocumentChangeReason | undefined): void {
    // A reload changes it too, but to that of the file.
    const onDisk = editorLineEnd(editorText(this.read() ?? this.bytes, this.document.encoding));
    if (onDisk !== this.lineEnd) this.hasChosenLineEnd = true;
    else if (reason === TextDocumentChangeReason.Undo) this.hasChosenLineEnd = false;
  }

  /** A reload is a step that can be undone, which would bring the misread text back under the right encoding. */
  private refuseUndoOfReload(): void {
    if (this.earlier?.isReplaced && this.earlier.text === this.document.getText()) void commands.executeCommand("redo");
  }

  private followFirstEdit(changes: readonly Change[]): void {
    const actual = this.document.getText();
    // Save As hands on an untitled document's UTF-8, which nobody chose.
    const isFromUntitled = workspace.textDocuments.some((own) => own.isUntitled && own.getText() === actual);
    if (isFromUntitled && this.chosen === UTF_8) this.chosen = undefined;

    if (this.isKnown || Date.now() - this.openedAt > BULK_EDIT_MS || isUtf16(this.readAs)) return;
    const readAs = markOf(this.readAs).length > 0 ? this.readAs : readSearchEncoding(this.document);
    const [searched, edited] = [editorText(this.bytes, readAs), editorText(this.bytes, this.readAs)];
    const mended = mendReplacements(changes, searched, edited, this.lineEnd);
    this.replaced = mended && { ...mended, actual, readAs };
  }

  private get lineEnd(): string {
    return this.document.eol === EndOfLine.CRLF ? "\r\n" : "\n";
  }

  private read(): Buffer | undefined {
    return readBytes(this.document.uri.fsPath);
  }
}

/** Whether the editor's own save is right, as it nearly always is. */
function survives({ before, readAs, text, encoding }: Edit, written: Buffer, savedAs: string): boolean {
  if (readAs !== savedAs || encoding !== savedAs || editorText(written, savedAs) !== text) return false;
  const old = editorText(before, readAs);
  return keepsBytes(before, readAs) && withLineEnd(old, editorLineEnd(old) ?? "") === old;
}
