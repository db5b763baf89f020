"""What a class or a fragment declares, and the values that it starts with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Callable, Literal, cast

from ._records import Record
from ._values import Value


class EnumValueInfo(Record):
    """One value of an enum."""

    name: str
    ordinal: int
    display_name: str
    metadata: dict[str, str]
    doc: str | None


class EnumInfo(Record):
    """An enum, whether it stands alone, in a `var` or in a struct."""

    name: str
    values: list[EnumValueInfo]
    max_name: str | None
    """The name after the last value. UE3's compiler adds it; before UE3 only C++ headers have it."""
    doc: str | None


class ConstInfo(Record):
    """A constant, with other constants in its value resolved."""

    name: str
    kind: str
    value: Value
    doc: str | None


class VarInfo(Record):
    """A variable."""

    name: str
    type: str
    """For an array, the type of its elements."""
    array: Literal["static", "dynamic"] | None
    size: int | None
    """The size of a static array, if the given files settle it."""
    metadata: dict[str, str]
    signature: str
    doc: str | None


class Origin(Record):
    """The class and the line that last changed a value. A compiled package has no lines."""

    class_name: str
    file: str
    line: int | None


class Setting(Record):
    """A variable's default value. `str` gives it as a script would write it."""

    name: str
    kind: str
    """A literal's kind, such as int, name or identifier, or else struct, array or unknown."""
    value: Value
    text: str
    written: str | None
    """For an unknown value, the text that sets it, if a single line does."""
    ordinal: int | None
    """For an enum's value, its number."""
    origin: Origin | None
    """`None` if nothing sets the variable."""

    def __str__(self) -> str:
        return self.text


class SubobjectInfo(Record):
    """A `Begin Object`, with the values that its own lines set."""

    name: str
    class_name: str | None
    settings: list[Setting]


Ask = Callable[[object], Any]


class Defaults(Mapping[str, Setting]):
    """The values that a class starts with. It lists the variables that the class or an ancestor sets.

    A key may be any variable, in any case, or a path such as `Modes[0].Rate`. A path leads into
    structs, arrays, subobjects, and the defaults of a class that a value names.
    """

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    @cached_property
    def _listed(self) -> dict[str, Setting]:
        return {setting.name: setting for setting in self._ask("settings")}

    def __getitem__(self, path: str) -> Setting:
        found = vars(self).get("_listed", {}).get(path)
        if found is None and isinstance(path, str):
            found = self._ask({"setting": path})
        if found is None:
            raise KeyError(path)
        return cast(Setting, found)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __repr__(self) -> str:
        return f"<Defaults {', '.join(f'{name}={it}' for name, it in self._listed.items())}>"


class Members:
    """What a class and a parsed text have in common. Each part is worked out when it is first read."""

    @property
    def _ask_class(self) -> Ask:
        """It does not refer to this object, so that `defaults` makes no cycle."""
        raise NotImplementedError

    @cached_property
    def enums(self) -> list[EnumInfo]:
        """Its own enums."""
        return list(self._ask_class("enums"))

    @cached_property
    def consts(self) -> list[ConstInfo]:
        """Its own constants."""
        return list(self._ask_class("consts"))

    @cached_property
    def vars(self) -> list[VarInfo]:
        """Its own variables."""
        return list(self._ask_class("vars"))

    @cached_property
    def defaults(self) -> Defaults:
        """Its effective defaults, the inherited ones included."""
        return Defaults(self._ask_class)

    @cached_property
    def subobjects(self) -> list[SubobjectInfo]:
        """Its own and its inherited subobjects."""
        return list(self._ask_class("subobjects"))

    @cached_property
    def doc(self) -> str | None:
        """What the comments before the class's header say."""
        return cast("str | None", self._ask_class("doc"))
