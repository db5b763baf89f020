"""What all results are made of: objects with attributes, and places in a text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

# How many levels of nodes a `repr` shows.
_DEPTH = 2


class Span(NamedTuple):
    """A place in the text that was passed: `text[span.start : span.end]`."""

    start: int
    end: int

    def __repr__(self) -> str:
        return f"Span({self.start}, {self.end})"


class Record:
    """Plain data. Dataclasses would take longer to define than a mod takes to read."""

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)


class Token(Record):
    """A piece of the text. Together, the tokens cover all of it."""

    kind: str
    """space, comment, word, number, string, name, symbol, directive, macro, text, unread, invalid"""
    span: Span


class Node:
    """A node of a tree. The module `ast` has a subclass for each kind."""

    span: Span

    def children(self) -> list[Node]:
        """The nodes directly inside this one, in the order of the text."""
        found: list[Node] = []
        for value in vars(self).values():
            items = value if isinstance(value, list) else [value]
            found.extend(item for item in items if isinstance(item, Node))
        return sorted(found, key=lambda node: node.span.start)

    def walk(self) -> Iterator[Node]:
        """This node and all inside it, each before its children."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children()))

    def __repr__(self) -> str:
        return _shown(self, _DEPTH)


def _shown(value: object, depth: int) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_shown(item, depth) for item in value)}]"
    if not isinstance(value, Node):
        return repr(value)
    if depth < 0:
        return f"{type(value).__name__}(…)"
    # A node's span and empty fields would hide the rest.
    fields = (
        f"{name}={_shown(field, depth - 1)}"
        for name, field in vars(value).items()
        if (name != "span" or depth == _DEPTH) and (name == "value" or field not in (None, []))
    )
    return f"{type(value).__name__}({', '.join(fields)})"
