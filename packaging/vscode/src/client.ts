import type { LogOutputChannel } from "vscode";
import { LanguageClient, NotificationType, type InitializeParams, type Middleware } from "vscode-languageclient/node";

import { CONFIG_PATTERNS, LANGUAGE } from "./scope";
import { SECTION } from "./settings";

export interface GameStatus {
  readonly isMissing: boolean;
  /** Why the game's classes, which are there, do not fit the mod. */
  readonly misfit?: string;
}

/** Sent once the server knows whether it has the game's classes, and whenever that changes. */
export const GAME_STATUS = new NotificationType<GameStatus>("uscript/gameStatus");

/** All the includes in use that are not named `.uci` or `.uc`, sent whenever they change. */
export const INCLUDES = new NotificationType<{ uris: string[] }>("uscript/includes");

/** One run of `uscript lsp`. */
export class Client extends LanguageClient {
  constructor(command: string, flags: readonly string[], log: LogOutputChannel, middleware: Middleware) {
    super(
      LANGUAGE,
      "UnrealScript",
      { command, args: ["lsp", "--stdio", ...flags] },
      {
        documentSelector: [
          { scheme: "file", language: LANGUAGE },
          { scheme: "untitled", language: LANGUAGE },
          // By name, so that config files keep whichever language they have.
          ...CONFIG_PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
        ],
        outputChannel: log,
        middleware,
        // The server's help texts name these in place of its flags.
        initializationOptions: { settingNames: { game: `${SECTION}.gameFolder`, dialect: `${SECTION}.dialect` } },
      },
    );
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { gameStatus: true, includes: true };
  }
}
