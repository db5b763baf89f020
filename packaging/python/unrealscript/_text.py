"""Reads one text: a literal, a fragment or a script."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any, AnyStr, Literal, cast

from . import _native
from ._answers import ask, ask_class, call, read
from ._diagnostics import Diagnostic
from ._members import Ask, Members
from ._options import Content, Dialect, Kind, given, options, whole
from ._records import Node, Token
from ._values import Value


class Parsed(Members):
    """A text with its tree and its diagnostics, and with what it declares."""

    kind: Kind
    """The kind that was given or worked out, as is the dialect."""
    dialect: Dialect
    text: str
    """The string that the spans index. Bytes are decoded for it."""
    diagnostics: list[Diagnostic]

    def __init__(self, content: tuple[bytes, bool], chosen: str) -> None:
        self._given = content, chosen
        self._subject = call(_native.Subject.of_text, content, chosen)
        vars(self).update(vars(ask(self._subject, "summary")))

    def __reduce__(self) -> tuple[object, ...]:
        # A copy, also in another process, reads the text again.
        return Parsed, self._given

    @property
    def _ask_class(self) -> Ask:
        return partial(ask_class, self._subject, 0)

    @cached_property
    def tree(self) -> Any:
        """An `ast.File` for a file, and a list of nodes for declarations, statements or defaults.

        For any other kind it is one node, or `None` if none could be read.
        """
        return ask(self._subject, "tree")

    @cached_property
    def tokens(self) -> list[Token]:
        """The whole text in pieces, with its comments and white space."""
        return list(ask(self._subject, "tokens"))

    @property
    def has_errors(self) -> bool:
        """Whether any diagnostic is an error."""
        return any(found.severity == "error" for found in self.diagnostics)

    def walk(self) -> Iterator[Node]:
        """Every node of the tree, each before its children."""
        for root in self.tree if isinstance(self.tree, list) else filter(None, [self.tree]):
            yield from root.walk()

    def render(self) -> str:
        """All the reports. Without any, it is empty."""
        return "".join(found.render() + "\n" for found in self.diagnostics)

    def __repr__(self) -> str:
        return f"<Parsed {self.kind} as {self.dialect}, diagnostics={self.diagnostics!r}>"


def parse(
    source: Content | os.PathLike[str],
    *,
    kind: Kind | None = None,
    dialect: Dialect | None = None,
    name: str | None = None,
    strict: bool = False,
    defines: Mapping[str, str] | None = None,
) -> Parsed:
    """Parses and lints a fragment or a script. Broken text gives diagnostics, and no exception.

    `source` is the text, a file's bytes, or a `Path` to read. `name` is the file's name in
    reports. `strict` turns on the rules that are off by default, and `defines` gives macros.
    """
    if isinstance(source, os.PathLike):
        path = os.fspath(source)
        with open(path, "rb") as file:
            # That is enough, even in UTF-16, for the library to see that a file is too large.
            source = file.read(3 * _native.FILE_SIZE)
        name, kind = name or path, kind or ("file" if path.lower().endswith(".uc") else None)
    chosen = options(kind=kind, dialect=dialect, name=name, strict=strict, defines=defines)
    return Parsed(given(source), chosen)


def literal(text: str, *, dialect: Dialect | None = None) -> Value:
    """The value that the compiler gives a literal. Raises `ParseError` for any other text."""
    return cast(Value, read(call(_native.literal, given(text), options(dialect=dialect))))


def format(
    source: AnyStr,
    *,
    kind: Kind | None = None,
    dialect: Dialect | None = None,
    defines: Mapping[str, str] | None = None,
    indent: Literal["tabs", "spaces"] | None = None,
    width: int | None = None,
) -> AnyStr:
    """Changes only white space. Bytes keep their encoding. Raises `ParseError` for a syntax error.

    Without `indent`, a text that is mostly indented with spaces keeps them, and any other gets tabs.
    """
    chosen = options(kind=kind, dialect=dialect, defines=defines, indent=indent, width=width)
    if isinstance(source, str) and whole(source) != source:
        raise ValueError(
            "the text has a lone surrogate, which would be lost; pass the file's bytes"
        )
    formatted = call(_native.format, given(source), chosen)
    return formatted.decode() if isinstance(source, str) else formatted
