"""Calls the native module, and makes objects of its answers."""

from __future__ import annotations

import json
import keyword
from types import SimpleNamespace
from typing import Any, Callable, TypeVar

from . import _diagnostics, _members, _native, _records, _values
from ._options import to_json

T = TypeVar("T")
Fields = dict[str, Any]

_RENAMED = {word: f"{word}_" for word in keyword.kwlist} | {"report": "_report"}

_RECORDS: dict[str, type] = {
    name: value
    for module in (_diagnostics, _members, _records)
    for name, value in vars(module).items()
    if isinstance(value, type) and issubclass(value, _records.Record)
}

_OTHERS: dict[str, Callable[..., object]] = {
    "Span": _records.Span,
    "ObjectRef": _values.ObjectRef,
    "Vector": _values.Vector,
    "Rotator": _values.Rotator,
    "Range": _values.Range,
    "Unknown": lambda: _values.UNKNOWN,
    "Mapping": lambda entries: dict(entries),
    "Fields": SimpleNamespace,
    "ParseError": _diagnostics.ParseError,
    "WrongUsage": lambda message: ValueError(message),
}


def call(function: Callable[..., T], *arguments: object) -> T:
    try:
        return function(*arguments)
    except _native.Refusal as refusal:
        answer = refusal.args[0]
    raise read(answer)


def ask(subject: _native.Subject, question: object, *, is_parallel: bool = False) -> Any:
    return read(call(subject.ask, to_json(question), is_parallel))


def ask_class(subject: _native.Subject, number: int, question: object) -> Any:
    return ask(subject, {"class": [number, question]})


def read(answer: str) -> Any:
    """An answer is a line for each of its parts. The last is the whole, and refers to the others."""
    parts: list[object] = []

    def build(fields: Fields) -> object:
        name = fields.pop("$")
        if name in _OTHERS:
            return _OTHERS[name](**fields)
        if name == "Part":
            return parts[fields["index"]]
        if not _RENAMED.keys().isdisjoint(fields):
            fields = {_RENAMED.get(key, key): value for key, value in fields.items()}
        record: object = object.__new__(_RECORDS.get(name) or _node_class(name))
        record.__dict__ = fields
        return record

    decoder = json.JSONDecoder(object_hook=build)
    for line in answer.split("\n"):
        parts.append(decoder.decode(line))
    return parts[-1]


def _node_class(name: str) -> type:
    from . import ast

    return _RECORDS.setdefault(name, getattr(ast, name))
