"""The module that packaging/bindings builds. Options, questions and answers are JSON."""

from collections.abc import Sequence
from typing import final

from typing_extensions import TypeAlias

__all__ = ["FILE_SIZE", "Refusal", "Subject", "format", "literal"]

# A file's bytes, and whether they are the UTF-8 of a string.
_Given: TypeAlias = tuple[bytes, bool]

FILE_SIZE: int

class Refusal(Exception): ...

@final
class Subject:
    @staticmethod
    def of_text(text: _Given, options: str) -> Subject: ...
    @staticmethod
    def of_files(
        files: Sequence[tuple[str, _Given]], references: Sequence[tuple[str, _Given]], options: str
    ) -> Subject: ...
    @staticmethod
    def of_paths(
        paths: Sequence[str],
        game: str | None,
        references: Sequence[str],
        configs: Sequence[str],
        options: str,
    ) -> Subject: ...
    def ask(self, question: str, is_parallel: bool) -> str: ...

def literal(text: _Given, options: str) -> str: ...
def format(text: _Given, options: str) -> bytes: ...
