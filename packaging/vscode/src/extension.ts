import { commands, window, workspace, type ExtensionContext } from "vscode";

import { CHOOSE_COMMAND, GameNotice } from "./notice";
import { Session } from "./session";
import { SECTION } from "./settings";

let session: Session | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("UnrealScript", { log: true });
  const notice = new GameNotice(context.workspaceState);
  const own = new Session(context.extensionPath, log, notice);
  session = own;
  context.subscriptions.push(
    log,
    notice,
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
