"""Rules: the content of a game, and the host's part in it."""
from __future__ import annotations

import ctypes
import difflib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import raw
from ._encoding import FilePath, Json, decode, document, file_path, integer, json_value, text
from ._errors import ContentError, Diagnostic, NotFoundError, must
from ._handles import Handle
from ._saves import unpack

if TYPE_CHECKING:
    from ._entity import Entity
    from ._host import Action, ActionCall

STOCK = Path(__file__).absolute().parent / "content/base"
"""The stock town, as a mod."""
DELVE = STOCK.with_name("delve")
"""A fortress of several floors, as a mod to follow STOCK."""


class Rules:
    """Mods, merged in order. Each is a folder, a JSON file, a dict, or the bytes of a save, for the content in it.

    With no mod, they are those of the stock town. Rules never change, and worlds on any threads can share them.
    """

    def __init__(self, *mods: FilePath | Mapping[str, Any] | bytes,
                 actions: Mapping[str, Action | Callable[[ActionCall], int]] | None = None,
                 conditions: Mapping[str, Callable[[Entity, Json], bool | tuple[bool, str]]] | None = None,
                 scores: Mapping[str, Callable[[Entity, Entity], int | None]] | None = None) -> None:
        from ._host import register  # callbacks are given worlds, which are made from rules

        self._handle = Handle("the rules", raw.rules_destroy)
        self._pointer = self._handle.pointer
        must(raw.rules_create, None, self._pointer)
        self._callbacks = register(self, actions or {}, conditions or {}, scores or {})
        for number, mod in enumerate(mods or [STOCK], 1):
            self._add(mod, f"mod{number}")
        try:
            must(raw.rules_finish, self._pointer)
        except ContentError as error:
            error.diagnostics = self.diagnostics
            raise

    def _add(self, mod: FilePath | Mapping[str, Any] | bytes, name: str) -> None:
        if isinstance(mod, Mapping):
            content = document(mod)
            must(raw.rules_begin_mod, self._pointer, name.encode())
            must(raw.rules_add_file, self._pointer, f"{name}.json".encode(), content, len(content))
        elif isinstance(mod, bytes):
            save = unpack(mod)
            must(raw.rules_add_save, self._pointer, save, len(save))
        else:
            must(raw.rules_add_path, self._pointer, file_path(mod))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The warnings about the mods."""
        found: list[Diagnostic] = []
        each = raw.Diagnostic()
        while raw.rules_diagnostic(self._pointer, len(found), each, ctypes.sizeof(each)):
            found.append(Diagnostic(decode(each.file) or "", each.line, each.column, bool(each.is_error),
                                    decode(each.code) or "", decode(each.message) or ""))
        return found

    @property
    def fingerprint(self) -> int:
        return raw.rules_fingerprint(self._pointer)

    def names(self, section: str) -> list[str]:
        """The definitions of a section, such as "items". The first has the number 1."""
        count = raw.rules_count(self._pointer, text(section, "section"))
        return [self.name(section, number) or "" for number in range(1, count + 1)]

    def name(self, section: str, number: int) -> str | None:
        """What a number in a view stands for; None for 0."""
        return decode(raw.rules_name(self._pointer, text(section, "section"), integer(number, "number")))

    def number(self, section: str, name: str) -> int:
        found = raw.rules_find(self._pointer, text(section, "section"), text(name, "name"))
        if not found:
            near = difflib.get_close_matches(name, self.names(section), 1)
            raise NotFoundError(f'there is no "{name}" in {section}' + (f'; did you mean "{near[0]}"?' if near else ""))
        return found

    def definition(self, section: str, name: str) -> Json:
        """As the engine understood it, with every default filled in."""
        number = self.number(section, name)
        resolved: Json = json_value(raw.rules_resolved(self._pointer, section.encode(), number))
        return resolved

    def text(self, section: str, name: str, language: str = "en") -> str:
        """What to show a player for a definition."""
        self.number(section, name)
        shown = raw.rules_text(self._pointer, text(language, "language"), section.encode(), name.encode())
        return decode(shown) or name
