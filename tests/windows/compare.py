"""Checks that the Windows command does what the Linux one does, and spells paths as Windows does.

Paths are written here with `/`, and start with `C:` if absolute. `System.path` respells them.
"""

from __future__ import annotations

import argparse
import difflib
import json
import os
import re
import shutil
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pprint import pformat
from typing import Any
from urllib.parse import unquote

from systems import DRIVE, HOLD, ROOT, Client, Result, StatusLost, System, deadline, status_of, wine

TOP = DRIVE / "Мои моды"
MOD = TOP / "Новый мод"
CLASSES = MOD / "Lamps/Classes"
ABSOLUTE_MOD = f"C:/{MOD.relative_to(DRIVE)}"

LAMP = """\
class Lamp extends Actor;
`include(Общие части\\Parts.uci)
var int Watts;
// Лампа
function Touch(Actor Other, optional int Force)
{
\tWatts = Price(`SLOTS)
\tOwner = Other.Ownr;
\tSleep("long", 2);
}
"""
MOD_FILES = {
    "uscript.toml": "dialect = 'ue3'\nreferences = ['..\\Old Game\\Src']\nexclude = ['Old/*.uc']\n",
    "Lamps/Classes/Lamp.uc": LAMP,
    "Lamps/Classes/Torch.UC": "class Torch extends Lamp;\n\nfunction Dim()\n{\n\tWatts = 1;\n}\n"
    "function int Trigger();\n",
    "Lamps/Общие части/Parts.uci": "`define SLOTS 4\n`else\n",
    "Old/Excluded.uc": "class Excluded extends;\n",
}
ENCODINGS = {
    "Plain": ("utf-8", ""),
    "Marked": ("utf-8", "\ufeff"),
    "Little": ("utf-16-le", "\ufeff"),
    "Big": ("utf-16-be", "\ufeff"),
    "Ansi": ("cp1251", ""),
}

Check = Callable[[System], object]
CHECKS: dict[str, Check] = {}


def check(function: Check) -> Check:
    """The function runs on each system, in fresh folders, and must return the same on both."""
    CHECKS[function.__name__] = function
    return function


def lay_out() -> None:
    shutil.rmtree(TOP, ignore_errors=True)
    shutil.copytree(ROOT / "fixtures/game", TOP / "Old Game/Src")
    for name, text in MOD_FILES.items():
        (MOD / name).parent.mkdir(parents=True, exist_ok=True)
        (MOD / name).write_bytes(text.replace("\n", "\r\n").encode())


def portable(system: System, text: str) -> str:
    """Text whose every slash is in a path, with those respelled as they are written here."""
    if not system.is_windows:
        return text.replace(str(DRIVE), "C:")
    assert "\\\\?\\" not in text, f"a verbatim path in:\n{text}"
    assert "/" not in text, f"a forward slash in:\n{text}"
    lines = text.splitlines(keepends=True)
    # An excerpt of a script is the user's own text.
    return "".join(own if re.match(r" *\d+ │", own) else own.replace("\\", "/") for own in lines)


def run(system: System, folder: Path, status: int, *arguments: str) -> Result:
    result = system.run(folder, *map(system.path, arguments))
    assert result.status == status, result
    return result


def report(system: System, folder: Path, status: int, *arguments: str) -> str:
    result = run(system, folder, status, *arguments)
    return portable(system, result.out + result.err)


def holds(text: str, *parts: str) -> str:
    for part in parts:
        assert part in text, f"no {part!r} in:\n{text}"
    return text


def values(tree: Any, key: str) -> list[Any]:
    """Every value under a key, at any depth."""
    if isinstance(tree, dict):
        return [tree[key]] if key in tree else values(list(tree.values()), key)
    return [value for item in tree for value in values(item, key)] if isinstance(tree, list) else []


def text_format(name: str, system: System, folder: Path, path: str) -> object:
    text = report(system, folder, 1, "check", "--format", name, path)
    assert "Excluded" not in text, text
    return holds(text, "Lamp.uc", "Torch.UC", "missing-semicolon", "unknown-member")


def json_format(system: System, folder: Path, path: str) -> object:
    def respelled(fields: dict[str, Any]) -> dict[str, Any]:
        if "file" in fields:
            fields["file"] = portable(system, fields["file"])
            files.append(folder / fields["file"].replace("C:", str(DRIVE)))
        return fields

    files: list[Path] = []
    lines = run(system, folder, 1, "check", "--format", "json", path).out.splitlines()
    reports = [json.loads(line, object_hook=respelled) for line in lines]
    assert_are_the_reported(files)
    return reports


def github_format(system: System, folder: Path, path: str) -> object:
    out = run(system, folder, 1, "check", "--format", "github", path).out
    out = out.replace(str(DRIVE), "C%3A")
    files = re.findall(r"^::\w+ file=([^,]*),", out, re.MULTILINE)
    assert len(files) == len(out.splitlines()) > 0, out
    for file in files:
        assert "\\" not in file and not {".", ".."} & set(file.split("/")), file
        assert (folder / file.replace("C%3A", str(DRIVE))).is_file(), file
    return out


def sarif_format(system: System, folder: Path, path: str) -> object:
    def resolved(fields: dict[str, Any]) -> dict[str, Any]:
        if uri := fields.get("uri"):
            assert re.fullmatch(
                r"(file:///(C:/)?)?(?!/)([\w./~-]|%(?!5C|3F)\w\w)+", uri, re.ASCII
            ), uri
            is_absolute = uri.startswith("file:")
            files.append(system.file(uri) if is_absolute else folder / unquote(uri))
            fields["uri"] = str(files[-1]) if is_absolute else uri
        return fields

    files: list[Path] = []
    out = run(system, folder, 1, "check", "--format", "sarif", path).out
    log = json.loads(out, object_hook=resolved)
    assert_are_the_reported(files)
    return log


def assert_are_the_reported(files: list[Path]) -> None:
    assert all(file.is_file() for file in files), files
    assert {file.name for file in files} == {"Lamp.uc", "Torch.UC", "Parts.uci", "Actor.uc"}, files


FORMATS: dict[str, Callable[..., object]] = {
    **{name: partial(text_format, name) for name in ("human", "short", "ucc")},
    "json": json_format,
    "github": github_format,
    "sarif": sarif_format,
}
PLACES = {
    "in the mod": (MOD, "."),
    "above the mod": (TOP, f"./{MOD.name}"),
    "below the settings": (CLASSES, "."),
    "by a full path": (DRIVE / "windows", ABSOLUTE_MOD),
}
for name, function in FORMATS.items():
    for place, (folder, path) in PLACES.items():
        CHECKS[f"{name} {place}"] = partial(function, folder=folder, path=path)


@check
def forward_slashes_as_typed(system: System) -> object:
    flags = ["--no-settings", "--dialect", "ue3", "--reference", "../Old Game/Src"]
    result = system.run(MOD, "check", "Lamps/Classes", *flags)
    return holds(portable(system, result.out), "Lamps/Classes/Lamp.uc", "Engine/Classes/Actor.uc")


@check
def wildcards(system: System) -> object:
    def matched(pattern: str) -> list[str]:
        text = report(system, TOP, 1, "check", "--format", "short", pattern)
        return sorted(set(re.findall(r"^(.*?):\d+:\d+: ", text, re.MULTILINE)))

    lamp, torch = (f"{CLASSES.relative_to(TOP)}/{name}" for name in ("Lamp.uc", "Torch.UC"))
    patterns = {
        "Нов*/Lamps/Classes/*.uc": [lamp, torch],
        f"{MOD.name}/**/l?mp.uc": [lamp],
        f"{ABSOLUTE_MOD}/*/Classes/*": [f"C:/{TOP.name}/{lamp}", f"C:/{TOP.name}/{torch}"],
    }
    for pattern, files in patterns.items():
        assert matched(pattern) == files, (pattern, matched(pattern))
    return None


@check
def unmatched_wildcard(system: System) -> object:
    text = report(system, MOD, 2, "check", "Lamps/*.uc")
    assert "os error" not in text, text
    return holds(text, "Lamps/*.uc", "match")


@check
def backslash_before_the_closing_quote(system: System) -> object:
    # This is what a program gets for `"C:\Mod\"`. Linux shells have no such trap.
    if system.is_windows:
        holds(run(system, TOP, 2, "check", f'{ABSOLUTE_MOD}"').err, "backslash", "quote")
    return None


@check
def backslash_in_settings(system: System) -> object:
    # `\G` is no escape, and `\t` is the wrong one.
    for path in ("..\\Game\\Src", "..\\test"):
        (MOD / "uscript.toml").write_text(f'references = ["{path}"]\n')
        holds(run(system, MOD, 2, "check", ".").err, "single quotes")
    return None


@check
def missing_reference_in_settings(system: System) -> object:
    (MOD / "uscript.toml").write_text("references = ['..\\Gone']\n")
    first_lines = run(system, CLASSES, 2, "check", ".").err.split("references =")[0]
    return holds(portable(system, first_lines), "does not exist", "uscript.toml")


def rewrites(system: System, before: str, after: str, command: str, *flags: str) -> object:
    def encoded(name: str, body: str) -> bytes:
        encoding, mark = ENCODINGS[name]
        text = f"{mark}class {name} extends Actor;\n\n// Лампа\n{body}"
        return text.replace("\n", "\r\n").encode(encoding)

    folder = MOD / "Кодировки" / "Classes"
    folder.mkdir(parents=True)
    for name in ENCODINGS:
        (folder / f"{name}.uc").write_bytes(encoded(name, before))
    # On Linux, a file with two names is written in place, and the others are replaced.
    os.link(folder / "Plain.uc", MOD / "Second name")
    diff = run(system, MOD, 1, command, "--diff", "Кодировки").out
    text = report(system, MOD, 0, command, *flags, "Кодировки")
    written = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert written == {f"{name}.uc": encoded(name, after) for name in ENCODINGS}, written
    assert (MOD / "Second name").read_bytes() == written["Plain.uc"]
    # `patch` and `git apply` take only forward slashes.
    return holds(diff, "+++ Кодировки/Classes/Big.uc"), text


@check
def fix_keeps_encodings_and_line_ends(system: System) -> object:
    return rewrites(system, "var int A\nvar int B;\n", "var int A;\nvar int B;\n", "check", "--fix")


@check
def fmt_keeps_encodings_and_line_ends(system: System) -> object:
    before = "function F(int N)\n{\n\t\t\tif(N>1)\nN=N+1;   \n}\n"
    after = "function F(int N)\n{\n\tif (N > 1)\n\t\tN = N + 1;\n}\n"
    return rewrites(system, before, after, "fmt")


@check
def a_written_file_keeps_its_access_rights(system: System) -> object:
    # Wine stores an access list as a mode. A file that is never replaced keeps all of a real one.
    lamp = CLASSES / "Lamp.uc"
    lamp.chmod(0o600)
    before = lamp.stat()
    run(system, MOD, 1, "check", "--fix", ".")
    assert not system.is_windows or lamp.stat().st_ino == before.st_ino, "it was replaced"
    assert lamp.stat().st_mode == before.st_mode, lamp.stat()
    return holds(lamp.read_bytes().decode(), "SLOTS);\r\n")


@check
def a_baseline_is_the_same_file_and_moves_with_its_mod(system: System) -> object:
    run(system, TOP, 0, "check", MOD.name, "--write-baseline", f"{ABSOLUTE_MOD}/old.json")
    moved = MOD.rename(TOP / "Другой мод")
    text = report(system, moved / "Lamps", 0, "check", "Classes", "--baseline", "../old.json")
    stored = (moved / "old.json").read_bytes().decode("ascii")
    return holds(text, "the baseline hides"), holds(stored, '"file":"Lamps/Classes/Lamp.uc"')


@check
def fmt_follows_editorconfig(system: System) -> object:
    rules = "[Lamps/**.UC]\nindent_style = space\nindent_size = 3\n"
    (MOD / ".editorconfig").write_bytes(rules.replace("\n", "\r\n").encode())
    run(system, CLASSES, 0, "fmt", "Torch.UC")
    return holds((CLASSES / "Torch.UC").read_bytes().decode(), "{\r\n   Watts = 1;\r\n")


@check
def fix_of_a_file_that_is_open_elsewhere(system: System) -> object:
    holder = System(HOLD, is_windows=True).start(CLASSES, "Lamp.uc")
    with holder, deadline(holder):
        assert holder.stdout and holder.stdout.read(4) == b"open"
        run(system, MOD, 1, "check", "--fix", ".")
    return holds((CLASSES / "Lamp.uc").read_bytes().decode(), "SLOTS);\r\n")


@check
def fmt_of_standard_input(system: System) -> object:
    result = system.run(MOD, "fmt", "-", stdin="class A;\r\nconst B=1; // Я\r\n".encode())
    assert result.out == "class A;\r\nconst B = 1; // Я\r\n", result
    return result


@check
def other_commands(system: System) -> object:
    table = report(system, MOD, 0, "symbols", "../Old Game/Src/Engine")
    tree = run(system, MOD, 0, "parse", "Lamps/Classes/Torch.UC").out
    literal = system.run(MOD, "literal", '"a \\"b\\" Я"')
    return holds(table, "ROLE_Authority"), holds(tree, "Dim"), holds(literal.out, "Я")


@check
def server(system: System) -> object:
    lamp, torch = (system.uri(CLASSES / name) for name in ("Lamp.uc", "Torch.UC"))
    actor = TOP / "Old Game/Src/Engine/Classes/Actor.uc"

    def at(word: str) -> dict[str, object]:
        lines = LAMP[: LAMP.index(word)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return {"textDocument": {"uri": lamp}, "position": position}

    with system.start(DRIVE, "lsp") as process, deadline(process):
        client = Client(process)
        folders = [{"uri": system.uri(MOD), "name": MOD.name}]
        capabilities = {"textDocument": {"publishDiagnostics": {"relatedInformation": True}}}
        client.request("initialize", {"capabilities": capabilities, "workspaceFolders": folders})
        client.notify("initialized", {})
        unopened = client.diagnostics_of_file(system, CLASSES / "Torch.UC")
        text = (CLASSES / "Lamp.uc").read_bytes().decode()
        document = {"uri": lamp, "languageId": "unrealscript", "version": 1, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": document})
        diagnostics = client.diagnostics(lamp)
        definition = client.request("textDocument/definition", at("Price"))
        hover = client.request("textDocument/hover", at("Watts ="))
        completion = client.request("textDocument/completion", at("Ownr"))
        mended = text.replace("SLOTS)", "SLOTS);").replace("Ownr", "Owner")
        change = {"textDocument": {"uri": lamp, "version": 2}, "contentChanges": [{"text": mended}]}
        client.notify("textDocument/didChange", change)
        rename = client.request("textDocument/rename", {**at("Watts"), "newName": "Power"})
        client.request("shutdown", None)
        client.notify("exit", None)
        assert status_of(process) == 0

    assert {"missing-semicolon", "unknown-member"} <= set(values(diagnostics, "code")), diagnostics
    assert values(unopened, "code"), unopened
    assert [system.file(uri) for uri in values(definition, "uri")] == [actor], definition
    assert "Location" in values(completion, "label"), completion
    edited = sorted(system.file(uri) for uri in rename["changes"])
    assert edited == [system.file(lamp), system.file(torch)] and lamp in rename["changes"], rename
    rename = dict(sorted(rename["changes"].items(), key=lambda item: system.file(item[0])))
    answers = json.dumps([unopened, diagnostics, definition, hover, completion, rename], indent=1)
    return re.sub(r'file://[^"]*', lambda uri: str(system.file(uri[0])), answers)


def outcome(function: Check, system: System, retries: int = 2) -> object:
    lay_out()
    try:
        return function(system)
    except StatusLost:
        if retries == 0:
            raise
        return outcome(function, system, retries - 1)


def compare(function: Check, systems: list[System]) -> None:
    results = []
    for system in systems:
        result = outcome(function, system)
        text = result if isinstance(result, str) else pformat(result)
        results.append(text.splitlines(keepends=True))
    difference = "".join(difflib.unified_diff(results[0], results[1], "Linux", "Windows"))
    assert not difference, f"\n{difference}"


def built(name: str) -> Path:
    for command in ROOT.glob(f"target/packaging/*-x64/*/*.data/scripts/{name}"):
        return command
    sys.exit("error: run `packaging/build linux windows` first, or name the two commands")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("linux", nargs="?", type=Path)
    parser.add_argument("windows", nargs="?", type=Path)
    arguments = parser.parse_args()
    systems = [
        System((arguments.linux or built("uscript")).resolve(), is_windows=False),
        System((arguments.windows or built("uscript.exe")).resolve(), is_windows=True),
    ]
    failures = 0
    with wine():
        for name, function in CHECKS.items():
            try:
                compare(function, systems)
                print(f"ok      {name}", flush=True)
            except AssertionError:
                failures += 1
                print(f"FAILED  {name}\n{traceback.format_exc()}", flush=True)
    print(f"{len(CHECKS) - failures} passed, {failures} failed")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
