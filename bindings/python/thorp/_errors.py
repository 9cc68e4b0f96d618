"""The engine's failures as exceptions."""
from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import raw


@dataclass(frozen=True)
class Diagnostic:
    file: str
    line: int
    column: int
    is_error: bool
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {'error' if self.is_error else 'warning'}: {self.message}"


class ThorpError(Exception):
    """What the engine refused, in a sentence."""


class ContentError(ThorpError, ValueError):
    """A mod or scenario has errors. For mods, `diagnostics` holds them all."""
    diagnostics: Sequence[Diagnostic] = ()


class RefusedError(ThorpError):
    """A command cannot run, and changed nothing."""


class NotFoundError(ThorpError, LookupError):
    """An entity is gone, or no such name or label exists."""


class SaveError(ThorpError, ValueError):
    """A save is damaged, or needs another version."""


class FileError(ThorpError, OSError):
    """The operating system refused."""


class OccupiedError(FileError, FileExistsError):
    """The path holds something that a save may not replace."""


class ArgumentError(ThorpError, ValueError):
    """An argument has the right type, but cannot be used."""


class ClosedError(ThorpError, ValueError):
    """A world was used after it was closed, or a callback's argument after the callback."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    raw.ERROR_MEMORY: MemoryError,
    raw.ERROR_ARGUMENT: ArgumentError,
    raw.ERROR_CONTENT: ContentError,
    raw.ERROR_DAMAGED: SaveError,
    raw.ERROR_VERSION: SaveError,
    raw.ERROR_REFUSED: RefusedError,
    raw.ERROR_NOT_FOUND: NotFoundError,
    raw.ERROR_FILE: FileError,
    raw.ERROR_OCCUPIED: OccupiedError,
}


def must(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last parameter is the error."""
    error = raw.Error()
    if result := function(*arguments, error):
        raise _EXCEPTIONS.get(result, ThorpError)(error.message.decode(errors="replace"))
