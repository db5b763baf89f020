"""Prints UT2004's weapons as a Markdown table: `python weapon_table.py SCRIPTS`"""

import sys

import unrealscript

COLUMNS = ["ItemName", "FireModeClass[0].FireRate", "FireModeClass[0].AmmoClass"]


def cell(weapon: unrealscript.Class, path: str) -> str:
    return str(weapon.defaults.get(path, "")).replace("|", "\\|")


project = unrealscript.load(sys.argv[1])
print(f"| Class | {' | '.join(COLUMNS)} |\n| --- | --- | --- | --- |")
for weapon in project.classes:
    if any(ancestor.name == "Weapon" for ancestor in weapon.ancestors):
        print(f"| {weapon.name} | {' | '.join(cell(weapon, path) for path in COLUMNS)} |")
