"""Loads the native library that lies in the package."""
from __future__ import annotations

import ctypes
import sys
from pathlib import Path
from typing import Any

_library = ctypes.CDLL(str(Path(__file__).absolute().with_name(
    "thorp_native.dll" if sys.platform == "win32" else "libthorp_native.so")))


class Struct(ctypes.Structure):
    def __repr__(self) -> str:
        members = (f"{name}={getattr(self, name)!r}" for name, *_ in self._fields_ if not name.startswith("_"))
        return f"{type(self).__name__}({', '.join(members)})"


def bind(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, _library))
