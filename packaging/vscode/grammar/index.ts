/** The TextMate grammar. It colours what the text alone shows; the server's semantic tokens refine that. */

import { code } from "./code";
import { declarations } from "./declarations";
import { defaults } from "./defaults";
import { lexical } from "./lexical";
import { use } from "./rule";

export const SCOPE_NAME = "source.unrealscript";

export const grammarJson = JSON.stringify({
  name: "UnrealScript",
  scopeName: SCOPE_NAME,
  patterns: use("aside", "cppBlock", "defaults", "declaration", "statement"),
  repository: { ...lexical, ...code, ...declarations, ...defaults },
});
