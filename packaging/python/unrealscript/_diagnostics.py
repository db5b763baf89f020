"""What is wrong with a text."""

from __future__ import annotations

from typing import Literal

from ._records import Record, Span

Severity = Literal["error", "warning", "note"]


class Related(Record):
    """Another place that a diagnostic is about, such as a first definition."""

    message: str
    file: str
    line: int
    column: int
    span: Span


class Edit(Record):
    """Replaces a span of the text."""

    span: Span
    replacement: str


class Fix(Record):
    """Edits that are certain to mend a problem, in the order of the text."""

    title: str
    edits: list[Edit]


class Diagnostic(Record):
    """An error, a warning or a note."""

    code: str
    severity: Severity
    message: str
    help: str
    """What really happens, and what to write instead."""
    file: str
    line: int
    """From 1, as is the column."""
    column: int
    span: Span
    related: list[Related]
    fix: Fix | None
    _report: str

    def render(self) -> str:
        """The report with its excerpt, as the command prints it without colour."""
        return self._report

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"
        )

    def __repr__(self) -> str:
        return f"<Diagnostic {self}>"


class ParseError(ValueError):
    """A text could not be read, so it has no value or formatted form."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))
