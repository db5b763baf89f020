import { resolve } from "node:path";
import { ConfigurationTarget, workspace, type TextDocument } from "vscode";

import { isOtherCodePage, UTF_8 } from "./bytes/encodings";

export const SECTION = "unrealscript";

export interface Settings {
  readonly command: string | undefined;
  readonly dialect: string | undefined;
  /** An absolute path. */
  readonly gameFolder: string | undefined;
}

export function readSettings(): Settings {
  const gameFolder = text("gameFolder");
  const dialect = text("dialect");
  return {
    command: text("command"),
    // As a flag, "auto" would override the dialect of uscript.toml.
    dialect: dialect === "auto" ? undefined : dialect,
    gameFolder: gameFolder && resolve(openFolders()[0] ?? "", gameFolder),
  };
}

/** Saves it with the workspace if there is one, since other mods may be for other games. */
export async function saveGameFolder(folder: string): Promise<void> {
  const target = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await workspace.getConfiguration(SECTION).update("gameFolder", folder, target);
}

/** The user's encoding for files without a mark. The language's default would hide a general `files.encoding`. */
export function readCodePage(document: TextDocument): string | undefined {
  const set = workspace.getConfiguration("files", document).inspect<string>("encoding");
  const forLanguage = set?.workspaceFolderLanguageValue ?? set?.workspaceLanguageValue ?? set?.globalLanguageValue;
  const general = set?.workspaceFolderValue ?? set?.workspaceValue ?? set?.globalValue;
  // A general UTF-8 is meant for other languages: the games would misread it.
  return forLanguage ?? (general && isOtherCodePage(general) ? general : undefined);
}

/** The encoding in which search reads a closed file without a mark. */
export function readSearchEncoding({ uri }: TextDocument): string {
  return workspace.getConfiguration("files", uri).get("encoding", UTF_8);
}

export function openFolders(): string[] {
  const folders = workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}

function text(key: string): string | undefined {
  const value = workspace.getConfiguration(SECTION).get(key);
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}
