"""The values of literals and defaults."""

from __future__ import annotations

import enum
from typing import NamedTuple, Union


class ObjectRef(NamedTuple):
    """`Sound'Pack.Beep'`. A default may leave the class out."""

    class_name: str | None
    path: list[str]

    def __hash__(self) -> int:
        return hash((self.class_name, *self.path))


class Vector(NamedTuple):
    """`vect(1,2,3)`"""

    x: float
    y: float
    z: float


class Rotator(NamedTuple):
    """`rot(1,2,3)`"""

    pitch: int
    yaw: int
    roll: int


class Range(NamedTuple):
    """`rng(1,2)`"""

    min: float
    max: float


class Unknown(enum.Enum):
    """The type of `UNKNOWN`, a value that the given files do not settle."""

    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return "UNKNOWN"


UNKNOWN = Unknown.UNKNOWN

Value = Union[
    None,
    bool,
    int,
    float,
    str,
    ObjectRef,
    Vector,
    Rotator,
    Range,
    Unknown,
    list["Value"],
    dict[str, "Value"],
]
"""A name or an enum's value is a string, an array is a list, and a struct is a dict."""
