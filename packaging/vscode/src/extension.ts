import { commands, window, workspace, type ExtensionContext } from "vscode";

import { ByteKeeper } from "./bytes/keeper";
import { CHOOSE_COMMAND, GameNotice } from "./notice";
import { renameInOpenFiles } from "./rename";
import { Scope } from "./scope";
import { Session } from "./session";
import { SECTION } from "./settings";

let session: Session | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("UnrealScript", { log: true });
  const notice = new GameNotice(context.workspaceState);
  const scope = new Scope();
  const keeper = new ByteKeeper(scope, log);
  const own = new Session(context.extensionPath, log, notice, scope, { provideRenameEdits: renameInOpenFiles(keeper) });
  session = own;
  context.subscriptions.push(
    log,
    notice,
    scope,
    keeper,
    commands.registerCommand(CHOOSE_COMMAND, () => notice.choose()),
    commands.registerCommand("unrealscript.restart", () => own.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SECTION)) await own.restart();
    }),
  );
  await own.restart();
}

export async function deactivate(): Promise<void> {
  await session?.stop();
}
