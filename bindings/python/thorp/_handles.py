"""Owns the engine's objects, so that none is used once freed, or by two threads at once."""
from __future__ import annotations

import ctypes
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._calls import raising_failures
from ._errors import ClosedError


class Handle:
    """`needs` is kept alive until the object is destroyed. Without `destroy`, the object is only borrowed."""

    def __init__(self, what: str, destroy: Callable[[ctypes.c_void_p], None] | None, needs: object = None) -> None:
        self.pointer = ctypes.c_void_p()
        self.is_read_only = False
        self._what = what
        self._lock = threading.RLock()
        self._users = 0
        self._finalize = weakref.finalize(self, _release, self.pointer, destroy, needs)
        self._finalize.atexit = False  # another thread may still be using it

    @contextmanager
    def reading(self) -> Iterator[ctypes.c_void_p]:
        with self._lock:
            if not self.pointer:
                raise ClosedError(f"{self._what} is closed")
            self._users += 1
            try:
                with raising_failures():
                    yield self.pointer
            finally:
                self._users -= 1

    @contextmanager
    def changing(self) -> Iterator[ctypes.c_void_p]:
        try:
            with self.reading() as pointer:
                if self.is_read_only:
                    raise RuntimeError("a condition or a score may only read the world")
                yield pointer
        except MemoryError:  # after which the engine can only destroy it
            if not self._users:
                self.close()
            raise

    @contextmanager
    def alone(self, verb: str) -> Iterator[None]:
        with self._lock:
            if self._users:
                raise RuntimeError(f"cannot {verb} {self._what} inside one of its callbacks")
            yield

    def close(self) -> None:
        with self.alone("close"):
            self._finalize()


def _release(pointer: ctypes.c_void_p, destroy: Callable[[ctypes.c_void_p], None] | None, needs: object) -> None:
    if destroy:
        destroy(pointer)
    pointer.value = None
