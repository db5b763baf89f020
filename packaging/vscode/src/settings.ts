import { resolve } from "node:path";
import { ConfigurationTarget, workspace } from "vscode";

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

export function openFolders(): string[] {
  const folders = workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}

function text(key: string): string | undefined {
  const value = workspace.getConfiguration(SECTION).get(key);
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}
