"""Prints, as JSON, what the command says of each case in fixtures/fragments, in each generation.

    expected.py COMMAND ENCODING

The tests of both packages compare their results with it. A span counts the units of ENCODING,
which is utf-32-le for Python and utf-16-le for JavaScript.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FRAGMENTS = Path(__file__).resolve().parents[2] / "fixtures" / "fragments"
# Bytes, code points and UTF-16 units all count this differently.
WIDE = "/* é😀 */ "
PARTS = {"vector": ["x", "y", "z"], "rotator": ["pitch", "yaw", "roll"], "range": ["min", "max"]}


def texts() -> list[str]:
    """The format is that of tests/library/fragment_snapshots.rs."""
    files = sorted(FRAGMENTS.glob("*/*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").split("\n")]
    cases = [line for line in lines if line and not line.startswith("#")]
    cases = [it.replace(" ⇒ ", "⏎defaultproperties⏎{⏎") + "⏎}" * (" ⇒ " in it) for it in cases]
    return [prefix + case.replace("⏎", "\n") for case in cases for prefix in ("", WIDE)]


def plain(value: Any) -> Any:
    """A value of the command's JSON, as the packages give it."""
    if value is None:
        return "<unknown>"
    kind, inside = value["kind"], value.get("value")
    if kind in PARTS:
        return dict(zip(PARTS[kind], ("<infinite>" if it is None else it for it in inside)))
    if kind == "object":
        return {"class_name": value["class"], "path": inside}
    if kind == "struct":
        return {name: plain(member) for name, member in inside.items()}
    if kind == "array":
        return [plain(element) for element in inside]
    return {"self": "Self", "float": "<infinite>"}.get(kind) if inside is None else inside


class Case:
    def __init__(self, text: str, encoding: str) -> None:
        self.bytes, self.encoding = text.encode(), encoding

    def index(self, offset: int) -> int:
        before = self.bytes[:offset].decode()
        return len(before.encode(self.encoding)) // len(" ".encode(self.encoding))

    def reshaped(self, tree: Any) -> Any:
        """A part of the command's JSON, as the packages give it."""
        if isinstance(tree, list):
            return [self.reshaped(item) for item in tree]
        if not isinstance(tree, dict):
            return tree
        if tree.keys() == {"start", "end"}:
            return {end: self.index(offset) for end, offset in tree.items()}
        is_literal = "kind" in tree and tree.get("node", "literal") == "literal"
        if is_literal and tree.keys() <= {"node", "span", "kind", "class", "value"}:
            return self.reshaped({key: tree[key] for key in tree.keys() & {"span"}}) | {
                "kind": tree["kind"],
                "value": plain(tree),
            }
        fields = {
            key: self.reshaped(value) for key, value in tree.items() if key not in ("node", "form")
        }
        if form := tree.get("form"):
            inside = self.reshaped(form.get("value"))
            fields |= (
                inside if form["node"] == "literal" else {"kind": form["node"], "value": inside}
            )
        return fields

    def nodes(self, outline: str) -> list[str]:
        found = re.findall(r"^ *(?:\w+: )?(\w+) (\d+)\.\.(\d+)", outline, re.MULTILINE)
        return [
            f"{kind} {self.index(int(start))}..{self.index(int(end))}" for kind, start, end in found
        ]


def results(command: str, encoding: str, dialect: str | None, folder: Path) -> list[Any]:
    cases = {f"{number:05}.txt": text for number, text in enumerate(texts())}
    for name, text in cases.items():
        (folder / name).write_bytes(text.encode())

    def run(*words: str) -> str:
        options = ["--as", "auto", "--color", "never", *(["--dialect", dialect] if dialect else [])]
        done = subprocess.run(
            [command, *words, *options], cwd=folder, capture_output=True, check=False
        )
        # A check folds the reports that have one cause, and names the flags that list each.
        flags = re.search(r"to list each, add (.*)", done.stderr.decode())
        return run(*words, *flags[1].split()) if flags else done.stdout.decode()

    def objects(*words: str) -> list[Any]:
        return [json.loads(line) for line in run(*words, "--format", "json").split("\n")[:-1]]

    parsed, symbols, defaults = (
        {it["file"]: it for it in objects(subcommand, *cases)}
        for subcommand in ("parse", "symbols", "defaults")
    )
    outlines = re.split(r"^\d{5}\.txt:\n", run("parse", *cases), flags=re.MULTILINE)[1:]
    reported = ["code", "severity", "message", "help", "line", "column", "span", "fix"]
    all_results = []
    for (name, text), outline in zip(cases.items(), outlines):
        case, document, declared, values = (
            Case(text, encoding),
            parsed[name],
            symbols[name],
            defaults[name],
        )
        result = {
            "kind": document["as"],
            "dialect": document["dialect"],
            "tree": case.reshaped(document["tree"]),
            "diagnostics": [
                case.reshaped({key: it[key] for key in reported}) for it in objects("check", name)
            ],
            "enums": [
                [[it["name"], it["ordinal"]] for it in each["values"]] for each in declared["enums"]
            ],
            "consts": [plain(it["value"]) for it in declared["consts"]],
            "vars": [
                [it["name"], it["type"], it["array"], it.get("size")] for it in declared["vars"]
            ],
            "defaults": {key: plain(it["value"]) for key, it in values["values"].items()},
        }
        all_results.append(
            {"text": text, "dialect": dialect, "nodes": case.nodes(outline), "result": result}
        )
    return all_results


def main() -> None:
    command, encoding = str(Path(sys.argv[1]).resolve()), sys.argv[2]
    with tempfile.TemporaryDirectory() as folder:
        dialects = [None, "ue1", "ue2", "ue3"]
        print(
            json.dumps(
                [it for each in dialects for it in results(command, encoding, each, Path(folder))]
            )
        )


if __name__ == "__main__":
    main()
