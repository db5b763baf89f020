import { workspace } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import type { ByteKeeper } from "./bytes/keeper";

/**
 * The server counts columns in its own decoding of a closed file, which may not be the editor's.
 * Opening the files sends it the editor's text, so a second answer is sure to fit.
 */
export function renameInOpenFiles(keeper: ByteKeeper): Middleware["provideRenameEdits"] {
  return async (document, position, name, token, next) => {
    const versions = new Map(workspace.textDocuments.map((own) => [own, own.version]));
    const edit = await next(document, position, name, token);
    if (!edit) return edit;
    const affected = await Promise.all(edit.entries().map(([uri]) => keeper.open(uri)));
    return affected.every((own) => versions.get(own) === own.version) ? edit : next(document, position, name, token);
  };
}
