// Prints UT2004's weapons as a Markdown table: `node weapon_table.mjs SCRIPTS`

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Project } from "unrealscript";

const COLUMNS = ["ItemName", "FireModeClass[0].FireRate", "FireModeClass[0].AmmoClass"];

const folder = process.argv[2] ?? ".";
const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.uc$/i.test(name));
const project = new Project(new Map(names.sort().map((name) => [name, readFileSync(join(folder, name))])));

console.log(`| Class | ${COLUMNS.join(" | ")} |\n| --- | --- | --- | --- |`);
for (const weapon of project.classes) {
  if (!weapon.ancestors.some((ancestor) => ancestor.name === "Weapon")) continue;
  const cells = COLUMNS.map((path) => weapon.defaults.get(path)?.text.replaceAll("|", "\\|") ?? "");
  console.log(`| ${weapon.name} | ${cells.join(" | ")} |`);
}
