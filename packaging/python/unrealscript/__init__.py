"""Parses UnrealScript of Unreal Engine 1, 2 and 3, and explains what is wrong.

>>> literal("0x1F")
31
>>> parsed = parse("enum EGear { G_Low, G_Low };")
>>> parsed.diagnostics[0].code
'duplicate-enum-value'

`load` reads a mod or a game, and `ast` has the nodes of a tree.
"""

import importlib
from typing import TYPE_CHECKING

from ._diagnostics import Diagnostic, Edit, Fix, ParseError, Related, Severity
from ._members import (
    ConstInfo,
    Defaults,
    EnumInfo,
    EnumValueInfo,
    Origin,
    Setting,
    SubobjectInfo,
    VarInfo,
)
from ._options import Dialect, Kind
from ._project import Class, LoadError, Project, load
from ._records import Node, Span, Token
from ._text import Parsed, format, literal, parse
from ._values import UNKNOWN, ObjectRef, Range, Rotator, Unknown, Value, Vector

if TYPE_CHECKING:
    from . import ast
else:

    def __getattr__(name: str) -> object:
        # A program that reads no tree does not wait for the nodes' classes.
        if name == "ast":
            return importlib.import_module(".ast", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "UNKNOWN",
    "Class",
    "ConstInfo",
    "Defaults",
    "Diagnostic",
    "Dialect",
    "Edit",
    "EnumInfo",
    "EnumValueInfo",
    "Fix",
    "Kind",
    "LoadError",
    "Node",
    "ObjectRef",
    "Origin",
    "ParseError",
    "Parsed",
    "Project",
    "Range",
    "Related",
    "Rotator",
    "Setting",
    "Severity",
    "Span",
    "SubobjectInfo",
    "Token",
    "Unknown",
    "Value",
    "VarInfo",
    "Vector",
    "ast",
    "format",
    "literal",
    "load",
    "parse",
]
