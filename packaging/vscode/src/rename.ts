import { workspace, type TextDocument } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import { isDamagedByDecoding } from "./encoding";

/**
 * The server counts columns in its own decoding of a closed file, which may not be the editor's.
 * Opening the files sends it the editor's text, so a second answer is sure to fit.
 */
export const provideRenameEdits: Middleware["provideRenameEdits"] = async (document, position, name, token, next) => {
  const edit = await next(document, position, name, token);
  if (!edit) return edit;
  const known = new Set(workspace.textDocuments);
  const affected = await Promise.all(edit.entries().map(async ([uri]) => workspace.openTextDocument(uri)));
  await Promise.all(affected.map(refuseIfDamaged));
  return affected.every((own) => known.has(own)) ? edit : next(document, position, name, token);
};

/** A rename saves files that nobody has looked at, so a wrong encoding would go unnoticed. */
async function refuseIfDamaged(document: TextDocument): Promise<void> {
  if (document.uri.scheme !== "file") return;
  if (await isDamagedByDecoding(document.getText(), document.uri.fsPath)) {
    throw new Error(
      `Saving ${workspace.asRelativePath(document.uri)} would lose characters, as it was read in the wrong ` +
        `encoding. Open it, choose "Reopen with Encoding" in the status bar, and rename again.`,
    );
  }
}
