import assert from "node:assert/strict";
import { test } from "node:test";

import { loadGrammar, tokenize, type Token } from "./tokenize";

const grammar = loadGrammar();
const MARK = /«([\w.-]+) (.*?)»/g;

/** Places count no white space, since tokens are trimmed. */
const solid = (text: string) => text.replace(/\s/g, "").length;

/** `«scope text»` marks a whole token and the start of its scope. The text must leave no rule open. */
function colours(title: string, marked: string): void {
  test(title, async () => {
    const text = marked.replace(MARK, "$2");
    const { tokens, openFrom } = tokenize(await grammar, text);
    const byStart = new Map<number, Token>();
    let offset = 0;
    for (const token of tokens) {
      byStart.set(offset, token);
      offset += solid(token.text);
    }
    const marks = [...marked.matchAll(MARK)];
    assert.notEqual(marks.length, 0);
    for (const { 1: scope = "", 2: word, index } of marks) {
      const found = byStart.get(solid(marked.slice(0, index).replace(MARK, "$2")));
      assert.deepEqual({ text: found?.text, scope: found?.scope.slice(0, scope.length) }, { text: word, scope });
    }
    assert.equal(openFrom, undefined);
  });
}

colours("block comments nest", `/* a /* b */ «comment.block if» */ «keyword.control if» (A) «comment.line // it's "x»`);
colours("an operator does not take a comment's start", `A «keyword.operator +»«comment.line // more»`);
colours(
  "strings have escapes and macros",
  '"«string a»«constant.character \\"»«entity.name.function `{Who}»" «keyword.operator $» B',
);
colours("an open string or name ends with its line", `A = "lit\nB = 'dim\n«keyword.control return»;`);
colours("names and objects", `«entity.name.type Texture»«string 'Lamps.Glow'»; «keyword.control case»«string 'A\\'»:`);
colours("numbers", `«constant.numeric 0x1F» + «constant.numeric 2.5f» + «constant.numeric 987.» + «variable Lamp2»`);
colours(
  "keywords ignore case",
  `«keyword.control ForEach» «constant.language NONE» «variable.language Super».«entity.name.function Dim»()`,
);
colours(
  "words are keywords only in their place",
  `«variable.other Event» = Lamp.«variable.other State»; «variable.other Server» = «variable.other Stop» + «variable.other Name»;
  «keyword.control stop»; «variable.other Dot» = A «keyword.operator dot» B;
  «keyword.control default»: A = «variable.language default».B + C.«variable.language static».D();`,
);
colours(
  "a class",
  `«storage.type class» «entity.name.type.class Lamp» «storage.modifier extends» «entity.other.inherited-class Engine.Light»
    «storage.modifier config»(«variable Game») «storage.modifier placeable»;`,
);
colours(
  "variables",
  `«storage.type var»(«entity.name.section Light») «storage.modifier config» «storage.type.primitive name» «variable Name», «variable Input»[«constant.numeric 2»];
  var «storage.modifier private»{private} «storage.type array»<«storage.type class»<«entity.name.type Lamp»> > «variable Kinds»;
  var «storage.type pointer»<struct FWire*> «variable Wire»;
  local «entity.name.type Lamp» «variable Other»; «storage.type const» «variable.other.constant MAX» = 3;`,
);
colours(
  "metadata is raw text",
  `enum «entity.name.type.enum EGlow» { «variable.other.enummember G_Dim»<«entity.other.attribute-name DisplayName»=«string.unquoted It's // dim»|«entity.other.attribute-name Tip»=x>,
    «variable.other.enummember G_Lit» };
  var float «variable Watts»<«entity.other.attribute-name ClampMin»=0>;
  for (I = 0; I «keyword.operator <» N; I = 1) if (A «keyword.operator <» B == C) {}`,
);
colours(
  "structs",
  `struct «storage.modifier native» «entity.name.type.struct Bulb» extends «entity.other.inherited-class Part»
  { var «storage.type enum» EFit { F_A } «variable Fit»; structdefaultproperties { «variable.other.property Fit»=F_A } «storage.type var» int A; };
  struct {QWORD} «entity.name.type.struct Wide» { var int A; };`,
);
colours(
  "functions",
  `«storage.modifier native»(12) «storage.modifier static» «storage.type.function function» «entity.name.type Lamp» «entity.name.function Find»(
    «storage.modifier out» «storage.type.primitive int» «variable.parameter Count», optional vector At = «support.function vect»(0,0,1), class<Lamp> «variable.parameter Skip»);
  «storage.type.function event» «entity.name.function Tick»(float «variable.parameter Time») { «keyword.control return»; }
  final «storage.type.function operator»(«constant.numeric 20») «entity.name.type Bulb» «keyword.operator +» (Bulb «variable.parameter A», Bulb B);`,
);
colours(
  "states and replication",
  `«storage.modifier auto» «storage.type state»() «entity.name.namespace Lit» { «keyword.other ignores» Touch;
  «entity.name.label Begin»:
  }
  «keyword.other.block replication»
  { «storage.modifier reliable» «keyword.control if» (bLit) Watts; }`,
);
colours(
  "macros",
  "«keyword.control.directive `include»(«string.unquoted Lamps\\Globals.uci»)\n" +
    "«keyword.control.directive `define» «entity.name.function.preprocessor GLOW»(x) «entity.name.function.preprocessor `x»\n" +
    "«keyword.control.directive `if»(«keyword.control.directive `isdefined»(A)) «entity.name.function.preprocessor `iffy»\n" +
    "«keyword.control.directive `{endif}»",
);
colours(
  "a directive's line is raw",
  `«keyword.control.directive #exec» «string.unquoted TEXTURE IMPORT FILE=Art/*.pcx NAME="It»
  «keyword.control.directive #if» GLOW\n«storage.type var» int A;`,
);
colours(
  "C++ is passed over",
  `«keyword.other.block cpptext»\n{\n«meta.cpptext class A» { '}' "}" /* } */ }\n«meta.cpptext var int B;»\n}\n«storage.type var» int C;`,
);
colours(
  "defaults",
  `«keyword.other.block DefaultProperties» // {
  {
    «keyword.control Begin Object» Class=«entity.name.type Bulb» «variable.other.property Name»=B0
      «variable.other.property Event»=«constant.numeric 1e-3»
    «keyword.control End Object»
    «variable.other.property Parts».«support.function Add»(B0)
    «variable.other.property Glow»(1)={(«variable.other.property State»=«constant.language true»)}
    «variable.other.property Last»=1
  }
  «storage.type.function function» Late();`,
);
colours(
  "a half-typed declaration spoils no other",
  `class Lamp extends\n«storage.type var» array<\n«storage.type.function function» Dim(int\n«storage.type.function function» Glow() { «keyword.control return»; }`,
);
