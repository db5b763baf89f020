import type { LogOutputChannel } from "vscode";
import { LanguageClient, NotificationType, type InitializeParams } from "vscode-languageclient/node";

import { provideRenameEdits } from "./rename";

export const LANGUAGE = "unrealscript";

/** Sent once the server knows whether it has the game's classes, and whenever that changes. */
export const GAME_STATUS = new NotificationType<{ isMissing: boolean }>("uscript/gameStatus");

/** One run of `uscript lsp`. */
export class Client extends LanguageClient {
  constructor(command: string, flags: readonly string[], log: LogOutputChannel) {
    super(
      LANGUAGE,
      "UnrealScript",
      { command, args: ["lsp", "--stdio", ...flags] },
      {
        documentSelector: [
          { scheme: "file", language: LANGUAGE },
          { scheme: "untitled", language: LANGUAGE },
          // By name, so that config files keep whichever language they have.
          { scheme: "file", pattern: "**/*.[iI][nN][iI]" },
        ],
        outputChannel: log,
        middleware: { provideRenameEdits },
      },
    );
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { gameStatus: true };
  }
}
