// The tab that says what the text means: ordinals, constants, sizes and defaults.

import type { Dialect, EnumInfo, ObjectRef, Parsed, Setting, Value } from "unrealscript";

import { clipped, element, note } from "./dom.js";

const MOST_ROWS = 500;
const LONGEST_CELL = 400;

const UNKNOWN_VALUES = "A value depends on the type of its variable. To settle an unknown one, add its declaration to the text.";

type Row = (string | number | null)[];

export function shown(value: Value, kind?: string): string {
  if (value === undefined) return "unknown";
  if (value === null) return "None";
  if (typeof value === "number") return kind === "float" && Number.isSafeInteger(value) ? value.toFixed(1) : String(value);
  if (kind === "name") return `'${value as string}'`;
  if (kind === "identifier" || kind === "self") return value as string;
  if (kind === "object") return `${(value as ObjectRef).className ?? ""}'${(value as ObjectRef).path.join(".")}'`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `(${Object.entries(value).map(([key, part]: [string, Value]) => (Array.isArray(value) ? "" : `${key}=`) + shown(part)).join(", ")})`;
}

/** A column that no row fills is left out. */
function table(title: string, heads: string[], rows: Row[]): HTMLElement[] {
  if (rows.length === 0) return [];
  const isUsed = heads.map((_, column) => rows.some((row) => (row[column] ?? "") !== ""));
  const line = (tag: string, cells: Row): HTMLElement =>
    element("tr", "", ...cells.filter((_, column) => isUsed[column]).map((cell) => element(tag, "", clipped(String(cell ?? ""), LONGEST_CELL))));
  const body = rows.slice(0, MOST_ROWS).map((row) => line("td", row));
  const rest = rows.length > MOST_ROWS ? [note(`${String(rows.length - MOST_ROWS)} more rows are not shown.`)] : [];
  return [element("h2", "", title), element("table", "", line("th", heads), ...body), ...rest];
}

function enumTable({ name, values, maxName }: EnumInfo, dialect: Dialect): HTMLElement[] {
  const rows: Row[] = values.map((it) => [it.ordinal, it.name, it.displayName === it.name ? "" : it.displayName, it.doc]);
  if (maxName && dialect === "ue3") rows.push([values.length, maxName, "", "The compiler adds it."]);
  return table(`enum ${name}`, ["Ordinal", "Name", "Shown as", "Comment"], rows);
}

function settingRow({ kind, text, written, ordinal }: Setting, path: string): Row {
  if (kind === "unknown") return [path, kind, written === null ? "" : `written as ${written}`];
  return [path, kind, ordinal === null ? text : `${text} (${String(ordinal)})`];
}

/** Each element of an array has a row, so that a gap shows. */
function settingRows(parsed: Parsed, setting: Setting, path: string): Row[] {
  const { value } = setting;
  if (!Array.isArray(value) || value.length === 0 || value.length > MOST_ROWS) {
    return [settingRow(setting, path)];
  }
  return value.flatMap((_, index) => {
    const inner = `${path}[${String(index)}]`;
    const item = parsed.defaults.get(inner);
    return item ? settingRows(parsed, item, inner) : [];
  });
}

export function values(parsed: Parsed): HTMLElement[] {
  const literals = ["literal", "expression", "statements"].includes(parsed.kind) ? [...parsed.walk()] : [];
  const defaults = (settings: Iterable<Setting>, prefix: string): Row[] =>
    [...settings].flatMap((it) => settingRows(parsed, it, prefix + it.name));
  const tables = [
    ...parsed.enums.slice(0, MOST_ROWS).flatMap((it) => enumTable(it, parsed.dialect)),
    ...table("Constants", ["Name", "Kind", "Value"], parsed.consts.map((it) => [it.name, it.kind, shown(it.value, it.kind)])),
    ...table("Variables", ["Name", "Type", "Array"], parsed.vars.map((it) => {
      return [it.name, it.type, it.array === "static" ? `static, of ${String(it.size ?? "unknown size")}` : it.array];
    })),
    ...table("Defaults, as the compiler stores them", ["Name", "Kind", "Value"], [
      ...defaults(parsed.defaults, ""),
      ...parsed.subobjects.flatMap((object) => object.settings.map((it) => settingRow(it, `${object.name}.${it.name}`))),
    ]),
    ...([...parsed.defaults].some((it) => it.kind === "unknown") ? [note(UNKNOWN_VALUES)] : []),
    ...table("Literals", ["Written", "Kind", "Value"], literals.flatMap((node) => {
      return node.node === "Literal" ? [[parsed.text.slice(node.span.start, node.span.end), node.kind, shown(node.value, node.kind)]] : [];
    })),
  ];
  return tables.length > 0 ? tables : [note("This text has no literal, enum, constant, variable or default to show.")];
}
