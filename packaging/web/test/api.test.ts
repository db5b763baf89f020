// The built package, as a program uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { format, literal, LoadError, parse, ParseError, Project } from "unrealscript";

const WEAPONS = "../../fixtures/weapons";

function node(...words: string[]): string {
  return execFileSync(process.execPath, words, { encoding: "utf8" });
}

function evaluate(program: string, ...flags: string[]): string {
  return node(...flags, "--input-type=module", "--eval", program);
}

test("a literal is a plain value", () => {
  const texts = ["010", "0.1", `-${"9".repeat(50)}.0`, "tRuE", '"a\\"b"', "'Red'", "None", "Sound'Pack.Beep'", "vect(1,2,3)"];
  const values = [10, 0.1, -Infinity, true, 'a"b', "Red", null, { className: "Sound", path: ["Pack", "Beep"] }, { x: 1, y: 2, z: 3 }];
  assert.deepEqual(texts.map((text) => literal(text)), values);
  assert.throws(() => literal('"open'), (error) => error instanceof ParseError && error.diagnostics[0]?.code === "unterminated-string");
});

test("a span indexes the string that was passed", () => {
  for (const start of ["", "\ufeff", "// é😀\r\n", "// \udc80\n"]) {
    const text = `${start}enum E { A, /* ü */ A };`;
    const parsed = parse(text);
    assert.deepEqual(parsed.diagnostics[0]?.span, { start: text.lastIndexOf("A"), end: text.lastIndexOf("A") + 1 });
    assert.equal(parsed.diagnostics[0].related[0]?.span.start, text.indexOf("A"));
    assert.deepEqual([...parsed.walk()][0]?.span, { start: start.length, end: text.length });
    assert.equal(parsed.tokens.at(-1)?.span.end, parsed.text.length);
  }
});

test("bytes are decoded, and a result outlives them and later calls", () => {
  const text = 'class Lamp;\r\nconst Tip = "Müh";\r\n';
  const files = [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, "utf16le")];
  const results = files.map((bytes) => parse(bytes));
  for (const bytes of files) bytes.fill(0);
  for (const parsed of results) assert.deepEqual([parsed.kind, parsed.text, parsed.consts[0]?.value], ["file", text, "Müh"]);
});

test("a node says what it is, and a result is plain JSON", () => {
  const parsed = parse("var enum EGear { G_Low, G_Top } Gear; // Now");
  const values = [...parsed.walk()].flatMap((it) => (it.node === "EnumValue" ? [[it.name.text, it.ordinal]] : []));
  assert.deepEqual(values, [["G_Low", 0], ["G_Top", 1]]);
  assert.match(JSON.stringify(parsed), /"tree":\[\{"node":"Var".*"trailingComment":\{"node":"DocComment"/);
});

test("macros come from a Map too, and an unknown default keeps its text", () => {
  assert.equal(parse("const A = `N;", { defines: new Map([["N", "2"]]) }).consts[0]?.value, 2);
  assert.match(JSON.stringify(parse("Damage=10").defaults), /^\[\{"name":"Damage","kind":"unknown".*"written":"10"/);
});

test("more results than the instance holds all stay usable", () => {
  const numbers = Array.from({ length: 20 }, (_, number) => number);
  assert.deepEqual(numbers.map((it) => parse(`const A = ${String(it)};`)).map((it) => it.consts[0]?.value), numbers);
});

test("a script's names never reach a prototype", () => {
  const [value] = parse("enum E { A<__proto__=1|node=2> };").enums[0]?.values ?? [];
  assert.deepEqual(Object.entries(value?.metadata ?? {}), [["__proto__", "1"], ["node", "2"]]);
});

test("formatting keeps every other byte", () => {
  const [text, formatted] = ["\ufeffenum E{\r\nA,B // é\r\n};\r\n", "\ufeffenum E {\r\n  A, B // é\r\n};\r\n"];
  const style = { indent: "spaces", width: 2 } as const;
  assert.equal(format(text, style), formatted);
  assert.deepEqual(Buffer.from(format(Buffer.from(text, "utf16le"), style)), Buffer.from(formatted, "utf16le"));
  assert.throws(() => format("enum E { A B };"), ParseError);
  assert.throws(() => format("A=1; // \udc80"), /would be lost/);
});

test("wrong usage throws, and harms no later call", () => {
  const calls = [
    () => parse(5 as never),
    () => parse("A", "ue2" as never),
    () => parse("A", { dialect: "ue4" as never }),
    () => parse("A", { dialekt: "ue2" } as never),
    () => format("A", { width: 0 }),
    () => literal("1", { indent: "tabs" } as never),
    () => new Project("Mod" as never),
    () => new Project(["Lamp.uc"] as never),
    () => new Project(Promise.resolve({}) as never),
    () => new Project({}).find(5 as never),
  ];
  for (const call of calls) assert.throws(call, TypeError);
  assert.equal(literal("0x1F"), 31);
});

test("deep input gives a tree or a diagnostic", () => {
  const texts = [`1${"+1".repeat(999)}`, `${"(".repeat(60)}1${")".repeat(60)}`, "(".repeat(100_000), `A${".B".repeat(100_000)}`];
  const results = texts.map((text) => parse(text));
  assert.deepEqual(results.map((it) => it.hasErrors), [false, false, true, true]);
  assert.equal([...(results[0]?.walk() ?? [])].length, 1000 + 2 * 999);
});

test("a call that runs out of stack throws, and the next one works", () => {
  const program = `import { parse } from "unrealscript";
    const earlier = parse("const A = 1;");
    try { parse("1" + "+1".repeat(999)).tree; } catch (error) { console.log(error.message); }
    console.log(parse("const B = 2;").consts[0].value, earlier.consts[0].value);`;
  assert.match(evaluate(program, "--stack-size=120"), /^unrealscript could not finish.*\n2 1\n$/);
});

test("a project has classes, enums, effective defaults and diagnostics", () => {
  const read = (name: string): [string, Buffer] => [`Arms/Classes/${name}.uc`, readFileSync(`${WEAPONS}/Arms/Classes/${name}.uc`)];
  const script = "\ufeffclass Sniper extends Rifle; // é\nfunction Hold() { Grip = G_Twoo; }";
  const project = new Project({ "Mod/Classes/Sniper.uc": script }, { references: ["Weapon", "Rifle", "Fire", "Burst"].map(read) });
  const sniper = project.find("mod.sniper");
  assert.deepEqual(sniper?.ancestors.map((it) => [it.name, it.isReference, it.doc]), [["Rifle", true, "A long gun."], ["Weapon", true, null]]);
  assert.deepEqual(project.find("Weapon")?.enums[0]?.values.map((it) => it.name), ["G_One", "G_Two"]);
  assert.deepEqual([...sniper.defaults].map((it) => [it.name, it.ordinal]), [["ItemName", null], ["FireModeClass", null], ["Grip", 1]]);
  assert.equal(sniper.defaults.get("FireModeClass[0].FireRate")?.value, 0.5);
  assert.deepEqual([sniper.defaults.get("Grip.Size"), project.find("Bow")], [undefined, undefined]);
  assert.deepEqual(project.diagnostics.map(({ span }) => script.slice(span.start, span.end)), ["G_Twoo"]);
});

test("a damaged package throws, and keeps the rest", () => {
  const files = { "Cut.u": Uint8Array.of(0xc1, 0x83, 0x2a, 0x9e), "Lamp.uc": "class Lamp;" };
  assert.throws(() => new Project(files), (error) => error instanceof LoadError && error.project.classes[0]?.name === "Lamp");
});

test("CommonJS can require it, and the browser's entry works after init", () => {
  assert.equal(node("--input-type=commonjs", "--eval", 'console.log(require("unrealscript").literal("010"))'), "10\n");
  const program = `import { readFileSync } from "node:fs";
    import { init, literal } from "./dist/index.js";
    try { literal("1"); } catch (error) { console.log(error.message); }
    await init(new Response("<html>")).catch((error) => console.log(error.message.split(";")[0]));
    await init(readFileSync("dist/unrealscript.wasm"));
    console.log(literal("010"));`;
  assert.equal(evaluate(program), "unrealscript is not loaded yet: await init() first\nwhat init() was given is not the WebAssembly module\n10\n");
});

test("the weapon table has under 30 lines", () => {
  assert.equal(node("examples/weapon_table.mjs", WEAPONS), readFileSync(`${WEAPONS}/table.md`, "utf8"));
  assert.ok(readFileSync("examples/weapon_table.mjs", "utf8").split("\n").length < 30);
});

test("the manual's examples print what their comments say", () => {
  const pages = ["../../docs/javascript.md", "README.md"].map((path) => readFileSync(path, "utf8"));
  const blocks = [...pages.join("").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1] ?? "");
  assert.ok(blocks.length > 0);
  for (const block of blocks) {
    const said = [...block.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1] ?? ""}\n`);
    assert.equal(evaluate(block), said.join(""));
  }
});
