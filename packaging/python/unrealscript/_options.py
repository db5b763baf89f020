"""Checks a caller's arguments, and puts them as the native module takes them."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Literal, Union

Dialect = Literal["ue1", "ue2", "ue3"]
Kind = Literal["file", "declarations", "type", "literal", "expression", "statements", "defaults"]
StrPath = Union[str, "os.PathLike[str]"]
Content = Union[str, bytes]

_SURROGATE = re.compile("[\ud800-\udfff]")
_TYPES = {"strict": bool, "complete": bool, "width": int, "defines": Mapping}


def given(content: Content) -> tuple[bytes, bool]:
    if isinstance(content, str):
        return whole(content).encode(), True
    if isinstance(content, (bytes, bytearray, memoryview)):
        return bytes(content), False
    raise TypeError(f"expected str or bytes, not {type(content).__name__}")


def whole(text: str) -> str:
    """A lone surrogate has no UTF-8. One character takes its place, so that spans still fit."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def options(**chosen: object) -> str:
    chosen = {name: value for name, value in chosen.items() if value is not None}
    for name, value in chosen.items():
        expected = _TYPES.get(name, str)
        if not isinstance(value, expected):
            raise TypeError(f"{name} must be {expected.__name__}, not {type(value).__name__}")
    return to_json(chosen)


def to_json(value: object) -> str:
    return whole(json.dumps(value, ensure_ascii=False, default=dict))
