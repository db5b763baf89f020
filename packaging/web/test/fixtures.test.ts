// The package says of every fragment fixture what the command says. USCRIPT names the command
// (default: the debug build).

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { type Dialect, literal, parse } from "unrealscript";

const COMMAND = process.env.USCRIPT ?? "../../target/debug/uscript";

interface Case {
  text: string;
  dialect: Dialect | null;
  nodes: string[];
  result: { tree: { value: unknown } };
}

/** The command's fields are in snake case, and a struct's members keep their names. */
function plain(value: unknown): unknown {
  if (value === undefined) return "<unknown>";
  if (value === Infinity || value === -Infinity) return "<infinite>";
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== "object" || value === null) return value;
  const isOurs = "span" in value || "className" in value;
  const name = (key: string): string => (isOurs ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : key);
  return Object.fromEntries(Object.entries(value).filter(([key]) => key !== "node").map(([key, item]) => [name(key), plain(item)]));
}

test("every case in every generation", () => {
  const printed = execFileSync("python3", ["../bindings/expected.py", COMMAND, "utf-16-le"], { encoding: "utf8", maxBuffer: 1 << 28 });
  const cases = JSON.parse(printed) as Case[];
  assert.ok(cases.length > 1000);
  for (const { text, dialect, nodes, result } of cases) {
    const options = { dialect: dialect ?? undefined };
    const parsed = parse(text, options);
    const found = {
      kind: parsed.kind,
      dialect: parsed.dialect,
      tree: parsed.tree,
      diagnostics: parsed.diagnostics.map(({ code, severity, message, help, line, column, span, fix }) => {
        return { code, severity, message, help, line, column, span, fix };
      }),
      enums: parsed.enums.map(({ values }) => values.map((it) => [it.name, it.ordinal])),
      consts: parsed.consts.map((it) => it.value),
      vars: parsed.vars.map((it) => [it.name, it.type, it.array, it.size]),
      defaults: Object.fromEntries([...parsed.defaults].map((it) => [it.name, it.value])),
    };
    assert.deepEqual({ text, dialect, result: plain(found) }, { text, dialect, result });
    const walked = new Set([...parsed.walk()].map(({ node, span }) => `${node} ${[span.start, span.end].join("..")}`));
    assert.deepEqual(nodes.filter((node) => !walked.has(node)), [], text);
    if (parsed.kind === "literal" && !parsed.hasErrors) assert.deepEqual(plain(literal(text, options)), result.tree.value, text);
  }
});

test("a report is the command's", () => {
  const text = "enum EGear { G_Low, G_Low };";
  const printed = spawnSync(COMMAND, ["check", "--color", "never", "-e", text], { encoding: "utf8" }).stdout;
  assert.match(printed, /duplicate-enum-value/);
  assert.equal(parse(text).render(), printed);
});
