"""Carries what happens inside a callback out through the C code that called it."""
from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")

# A condition that asks why is itself asked several times, so Python's own limit would take years to reach.
_DEEPEST = 4


class _Thread(threading.local):
    failure: BaseException | None = None
    depth = 0


thread = _Thread()


def guarded(function: Callable[..., Result], on_failure: Result) -> Callable[..., Result]:
    """A function for C to call. Its first exception waits for `raising_failures`."""
    def call(*arguments: Any) -> Result:
        first, thread.failure = thread.failure, None
        thread.depth += 1
        try:
            if thread.depth > _DEEPEST:
                raise RecursionError("callbacks set one another off too deeply")
            return function(*arguments)
        except BaseException as failure:
            first = failure if first is None else first
            return on_failure
        finally:
            thread.depth -= 1
            thread.failure = first

    return call


@contextmanager
def raising_failures() -> Iterator[None]:
    try:
        yield
    finally:
        failure, thread.failure = thread.failure, None
        if failure is not None:
            raise failure


@contextmanager
def deferring_interrupt() -> Iterator[None]:
    """Holds one Ctrl-C back, which would otherwise land in a callback, and fail its action or be lost."""
    if (threading.current_thread() is not threading.main_thread()
            or signal.getsignal(signal.SIGINT) is not signal.default_int_handler):
        yield
        return
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
