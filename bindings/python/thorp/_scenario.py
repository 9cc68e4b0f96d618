"""A scenario, and the keys in it that are for the program that runs it, not for the engine."""
from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import raw
from ._encoding import FilePath, document, file_path, json_value, take_bytes
from ._errors import ContentError, must


class Scenario:
    def __init__(self, source: FilePath | Mapping[str, Any] | None) -> None:
        if source is None or isinstance(source, Mapping):
            self.path, self.content = b"scenario", document(source or {})
        else:
            self.path = file_path(source)
            self.content = take_bytes(raw.file_read, self.path, raw.MAX_SCENARIO_FILE)
        root = ctypes.c_void_p()
        must(raw.json_parse_scenario, None, self.path, self.content, len(self.content), root)
        try:
            mods, seed, steward = (json_value(raw.json_get(root, key)) for key in (b"mods", b"seed", b"steward"))
        finally:
            raw.json_destroy(root)
        mods = [mods] if isinstance(mods, str) else mods or []
        if not isinstance(mods, list) or not all(isinstance(each, str) for each in mods):
            raise ContentError(f'{os.fsdecode(self.path)}: "mods" must list paths')
        if steward not in (None, False, True):
            raise ContentError(f'{os.fsdecode(self.path)}: "steward" must be true or false')
        self.mods = [Path(os.fsdecode(self.path)).parent / each.replace("\\", "/") for each in mods]
        self.seed = 1 if seed is None else seed
        self.steward = bool(steward)
