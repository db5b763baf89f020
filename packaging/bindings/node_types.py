"""Writes the types of the tree's nodes for Python and TypeScript, from the tree's JSON Schema.

Run it after a node has changed. With `--check`, it fails if either file is out of date.
"""

from __future__ import annotations

import json
import keyword
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "The nodes of a tree. packaging/bindings/node_types.py writes this file."

Schema = dict[str, Any]


@dataclass(frozen=True)
class Language:
    types: dict[str, str]
    list_of: str
    word: str


PYTHON = Language(
    {"string": "str", "integer": "int", "boolean": "bool", "null": "None"}, "list[{}]", "_Word[{}]"
)
TYPESCRIPT = Language(
    {"string": "string", "integer": "number", "boolean": "boolean", "null": "null"},
    "readonly ({})[]",
    "{}",
)


def named(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def value_fields(kinds: str, *holds: Schema) -> Schema:
    """The two fields that packaging/bindings/src/tree.rs gives a literal and a default value."""
    return {
        "kind": {"type": "string", "description": kinds},
        "value": {"anyOf": [named("Value"), *holds], "description": "What the text means."},
    }


def definitions() -> dict[str, Schema]:
    found: dict[str, Schema] = json.loads((ROOT / "docs/schemas/parse.schema.json").read_bytes())[
        "$defs"
    ]
    kinds = (
        "int, float, bool, string, name, object, vector, rotator, range, none, self or identifier."
    )
    found["Literal"]["properties"] |= value_fields(kinds)
    found["Literal"]["required"] += ["kind", "value"]
    lists = [{"type": "array", "items": named(name)} for name in ("DefaultsEntry", "DefaultValue")]
    default = found["DefaultValue"]
    default["properties"] |= value_fields(
        "A literal's kind, or struct, list, text, macro or empty.", *lists
    )
    default["required"] = ["span", "raw", "kind", "value", "junk"]
    del default["properties"]["form"], found["ValueForm"]
    return {name: schema for name, schema in found.items() if name[0].isupper()}


def type_of(schema: Schema, language: Language) -> str:
    options = schema.get("anyOf") or schema.get("oneOf")
    if options and all("const" in option for option in options):
        words = [json.dumps(option["const"]) for option in options]
        return language.word.format((", " if language is PYTHON else " | ").join(words))
    if options:
        return " | ".join(dict.fromkeys(type_of(option, language) for option in options))
    if "$ref" in schema:
        name: str = schema["$ref"].rsplit("/")[-1]
        return "Span" if name == "span" else name
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return " | ".join(
        language.list_of.format(type_of(schema["items"], language))
        if kind == "array"
        else language.types[kind]
        for kind in kinds
    )


def fields(schema: Schema) -> list[tuple[str, Schema, bool]]:
    """Each field in its declared order, and whether it is left out where it is empty."""
    names = dict.fromkeys([*schema["required"], *schema["properties"]])
    return [(name, schema["properties"][name], name not in schema["required"]) for name in names]


def description(schema: Schema) -> str:
    """The first paragraph, without rustdoc's links."""
    text: str = schema.get("description", "").split("\n\n")[0].replace("\n", " ")
    return re.sub(r"\[(`[^`]+`)\](\([^)]*\))?", r"\1", text)


def python(found: dict[str, Schema]) -> str:
    def doc(schema: Schema) -> list[str]:
        text = description(schema).replace("\\", "\\\\").replace('"', '\\"')
        return [f'    """{text}"""'] if text else []

    lines = [f'"""{NOTICE}"""', "", "from __future__ import annotations", ""]
    lines += ["from collections.abc import Sequence"]
    lines += ["from typing import Literal as _Word", "from typing import Union", ""]
    lines += ["from ._records import Node, Span", "from ._values import Value"]
    for name, schema in found.items():
        if "properties" in schema:
            lines += ["", "", f"class {name}(Node):", *doc(schema), ""]
            for field, about, is_optional in fields(schema):
                kind = type_of(about, PYTHON)
                empty = {"boolean": "False", "array": "()"}.get(str(about.get("type")), "None")
                kind = kind.replace("list[", "Sequence[") if is_optional else kind
                field += "_" * keyword.iskeyword(field)
                lines += [f"    {field}: {kind}" + f" = {empty}" * is_optional, *doc(about)]
    lines += ["", ""]
    for name, schema in found.items():
        if "properties" not in schema:
            kind = type_of(schema, PYTHON)
            lines.append(
                f"{name} = " + (f"Union[{kind.replace(' |', ',')}]" if "|" in kind else kind)
            )
    return "\n".join([*lines, ""])


def typescript(found: dict[str, Schema]) -> str:
    def doc(schema: Schema, indent: str) -> list[str]:
        text = description(schema).replace("*/", "*\\/")
        return [f"{indent}/** {text} */"] if text else []

    lines = [f"// {NOTICE}", "", 'import type { Span, Value } from "./values.js";']
    for name, schema in found.items():
        lines += ["", *doc(schema, "")]
        if "properties" not in schema:
            lines.append(f"export type {name} = {type_of(schema, TYPESCRIPT)};")
            continue
        lines += [f"export interface {name} {{", f'  readonly node: "{name}";']
        for field, about, is_optional in fields(schema):
            field = re.sub("_(.)", lambda match: match[1].upper(), field) + "?" * is_optional
            kind = re.sub(r"\((\w+)\)", r"\1", type_of(about, TYPESCRIPT))
            lines += [*doc(about, "  "), f"  readonly {field}: {kind};"]
        lines.append("}")
    nodes = " | ".join(name for name, schema in found.items() if "properties" in schema)
    return "\n".join([*lines, "", "/** Any node. */", f"export type Node = {nodes};", ""])


def main() -> None:
    found = definitions()
    files = {"python/unrealscript/ast.py": python(found), "web/src/ast.ts": typescript(found)}
    for name, text in files.items():
        path = ROOT / "packaging" / name
        if "--check" not in sys.argv:
            path.write_bytes(text.encode())
        elif path.read_text("utf-8") != text:
            sys.exit(
                f"error: packaging/{name} is out of date; run packaging/bindings/node_types.py"
            )


if __name__ == "__main__":
    main()
