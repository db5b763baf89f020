"""Reads many files as one project, in which classes inherit from each other."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from . import _native
from ._answers import ask, ask_class, call
from ._diagnostics import Diagnostic
from ._members import Ask, Members
from ._options import Content, Dialect, StrPath, given, options, whole


class Class(Members):
    """A class of a project."""

    name: str
    package: str | None
    file: str
    is_reference: bool
    """Whether the project only builds on the class, and does not check it."""
    parent: Class | None
    """`None` if it has no parent, or if that is not given."""

    def __init__(self, subject: _native.Subject, number: int, row: list[Any]) -> None:
        self._subject, self._number = subject, number
        self.name, self.package, self.file, self.is_reference, _ = row

    @property
    def _ask_class(self) -> Ask:
        return partial(ask_class, self._subject, self._number)

    @property
    def ancestors(self) -> list[Class]:
        """The given ancestors, from the parent up."""
        line, above = [], self.parent
        while above:
            line.append(above)
            above = above.parent
        return line

    def __repr__(self) -> str:
        return f"<Class {self.package}.{self.name}>" if self.package else f"<Class {self.name}>"


class Project:
    """Scripts, compiled packages and config files, read together. `load` reads one from folders."""

    dialect: Dialect
    classes: list[Class]
    """Its own classes, and those of its references."""
    notes: list[str]
    """The game's packages that could not be read."""

    def __init__(
        self,
        files: Mapping[str, Content],
        *,
        references: Mapping[str, Content] | None = None,
        dialect: Dialect | None = None,
        strict: bool = False,
        complete: bool | None = None,
        defines: Mapping[str, str] | None = None,
    ) -> None:
        """Reads files that are in memory, each under a path such as `Lamps/Classes/Lamp.uc`.

        The extension says what a file is. With `complete`, a class that is not given is an error.
        Raises `LoadError` for a damaged package.
        """
        chosen = options(dialect=dialect, strict=strict, complete=complete, defines=defines)
        self._open(call(_native.Subject.of_files, _files(files), _files(references or {}), chosen))

    def _open(self, subject: _native.Subject) -> None:
        summary = ask(subject, "summary")
        self._subject, self.dialect, self.notes = subject, summary.dialect, summary.notes
        self.classes = [Class(subject, *numbered) for numbered in enumerate(summary.classes)]
        for each, (_, _, _, _, parent) in zip(self.classes, summary.classes):
            each.parent = None if parent is None else self.classes[parent]
        if summary.errors:
            raise LoadError("\n".join(summary.errors), self)

    def find(self, name: str) -> Class | None:
        """The class `Name` or `Package.Name`, in any case. It is `None` if none or several fit."""
        if not isinstance(name, str):
            raise TypeError(f"name must be str, not {type(name).__name__}")
        number = ask(self._subject, {"find": name})
        return None if number is None else self.classes[int(number)]

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Every report of every script, file by file. References and packages are not checked.

        The command shows the reports that have one cause only once.
        """
        return list(ask(self._subject, "diagnostics", is_parallel=True))

    def __repr__(self) -> str:
        return f"<Project of {len(self.classes)} classes as {self.dialect}>"


class LoadError(OSError):
    """Some files could not be read. `project` has all the others."""

    def __init__(self, message: str, project: Project | None = None) -> None:
        super().__init__(message)
        self.project = project

    def __reduce__(self) -> tuple[type[LoadError], tuple[str]]:
        # A project cannot leave its process.
        return LoadError, (str(self),)


def load(
    *paths: StrPath,
    game: StrPath | None = None,
    references: Iterable[StrPath] = (),
    configs: Iterable[StrPath] = (),
    dialect: Dialect | None = None,
    strict: bool = False,
    complete: bool | None = None,
    defines: Mapping[str, str] | None = None,
) -> Project:
    """Reads scripts, compiled packages, or folders of either, on all cores.

    Without `game`, it takes an installed game that lies above the paths. `configs` are `.ini` and
    `.int` files or their folders. Raises `OSError` for a path that cannot be read.
    """
    if not paths:
        raise TypeError("load() needs at least one path")
    places = [_paths(paths), game and _paths([game])[0], _paths(references), _paths(configs)]
    chosen = options(dialect=dialect, strict=strict, complete=complete, defines=defines)
    project = Project.__new__(Project)
    project._open(call(_native.Subject.of_paths, *places, chosen))
    return project


def _paths(paths: Iterable[StrPath]) -> list[str]:
    if isinstance(paths, (str, bytes, os.PathLike)):
        raise TypeError("expected a list of paths, not a single path")
    found = [os.fsdecode(path) for path in paths]
    for path in found:
        os.stat(path)
    return found


def _files(files: Mapping[str, Content]) -> list[tuple[str, tuple[bytes, bool]]]:
    if not isinstance(files, Mapping):
        raise TypeError("expected a dict of paths and contents; load() reads folders")
    return [(whole(os.fsdecode(path)), given(content)) for path, content in files.items()]
