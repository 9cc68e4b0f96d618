#!/usr/bin/env python3
"""Drives libthorp through ctypes alone. A sexton walks to a bell and rings it, by an action written
in Python. The world is saved between two strokes, and the loaded copy must end up the same.

Usage: python3 bell.py [path/to/libthorp.so]
"""
import ctypes.util
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, byref, c_char, c_char_p, c_int32, c_int64,
                    c_size_t, c_uint32, c_uint64, c_void_p, cast, sizeof, string_at)
from typing import Any

CONTENT = {
    "kinds": [{"name": "sexton"}],
    "items": [{"name": "rope"}],
    "goals": [{
        "name": "Ring the bell",
        "selectors": [{"priority": "JOB_NORMAL"}],
        "steps": [{"do": "find_goods", "goods": "rope"}, "go", {"do": "ring", "strokes": 3},
                  {"do": "wait", "hours": 1}],
    }],
}
SCENARIO = {
    "map": {"size": [16, 16]},
    "creatures": [{"id": "sam", "at": [1, 1]}],
    "commands": [{"do": "add_stock", "at": [6, 4], "stock": {"rope": 1}}],
}
ACTION_PASS = 0
TICKS_PER_STROKE = 60


class Error(Structure):
    _fields_ = [("code", c_int32), ("message", c_char * 508)]


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t), ("allocator", c_void_p * 2)]


class WorldDef(Structure):
    """Only the members used here: Thorp takes the size and gives the rest their defaults."""

    _fields_ = [("size", c_uint32), ("rules", c_void_p), ("seed", c_uint64),
                ("scenario", c_char_p), ("scenario_size", c_size_t)]


class ActionCall(Structure):
    _fields_ = [("context", c_void_p), ("world", c_void_p), ("creature", c_uint64),
                ("job", c_uint64), ("parameters", c_void_p), ("state", c_void_p)]


Callback = CFUNCTYPE(c_int32, POINTER(ActionCall))


class ActionDef(Structure):
    _fields_ = [("size", c_uint32), ("name", c_char_p), ("context", c_void_p),
                ("state_size", c_uint32), ("state_version", c_int32),
                ("start", Callback), ("wake", Callback), ("cancel", c_void_p)]


# Each function's result and arguments, without the last one of those that take a thorp_error.
HANDLE = c_void_p
FALLIBLE: dict[str, list[Any]] = {
    "rules_create": [c_void_p, POINTER(HANDLE)],
    "rules_add_action": [HANDLE, POINTER(ActionDef)],
    "rules_add_file": [HANDLE, c_char_p, c_char_p, c_size_t],
    "rules_finish": [HANDLE],
    "world_create": [POINTER(WorldDef), POINTER(HANDLE)],
    "world_load": [POINTER(WorldDef), c_char_p, c_size_t, POINTER(HANDLE)],
    "world_step": [HANDLE, c_int64],
    "world_save": [HANDLE, POINTER(Bytes)],
    "world_explain": [HANDLE, c_uint64, POINTER(Bytes)],
}
INFALLIBLE: dict[str, tuple[Any, list[Any]]] = {
    "bytes_free": (None, [POINTER(Bytes)]),
    "json_get": (HANDLE, [HANDLE, c_char_p]),
    "json_scaled": (c_int64, [HANDLE, c_int64, c_int64]),
    "rules_destroy": (None, [HANDLE]),
    "world_def_init": (None, [POINTER(WorldDef), c_size_t]),
    "world_destroy": (None, [HANDLE]),
    "world_digest": (c_uint64, [HANDLE]),
    "world_find": (c_uint64, [HANDLE, c_char_p]),
    "world_tick": (c_int64, [HANDLE]),
}


class ThorpError(Exception):
    pass


class Thorp:
    """`thorp("world_step", world, 60)` calls thorp_world_step, and raises on failure."""

    def __init__(self, path: str) -> None:
        self.library = CDLL(path)

    def __call__(self, name: str, *arguments: Any) -> Any:
        function = self.library[f"thorp_{name}"]
        if name in INFALLIBLE:
            function.restype, function.argtypes = INFALLIBLE[name]
            return function(*arguments)
        function.restype, function.argtypes = c_int32, [*FALLIBLE[name], POINTER(Error)]
        error = Error()
        if function(*arguments, byref(error)) != 0:
            raise ThorpError(error.message.decode())
        return None

    def take_bytes(self, name: str, *arguments: Any) -> bytes:
        out = Bytes()
        self(name, *arguments, byref(out))
        copy = string_at(out.data, out.size)
        self("bytes_free", byref(out))
        return copy


class Bell:
    """The action. What must survive a save lives in Thorp's state block, not in Python."""

    def __init__(self, thorp: Thorp) -> None:
        self.thorp = thorp
        self.heard: dict[int, list[tuple[int, int]]] = {}  # by world: each tick and stroke
        # ctypes frees a callback with its object, so this one is kept as long as the rules.
        self.callback = Callback(lambda call: self.pull(call.contents))

    def pull(self, call: ActionCall) -> int:
        done = cast(call.state, POINTER(c_int32)).contents
        done.value += 1
        tick = self.thorp("world_tick", call.world)
        self.heard.setdefault(call.world, []).append((tick, done.value))
        strokes = self.thorp("json_get", call.parameters, b"strokes")
        wanted = self.thorp("json_scaled", strokes, 1, 1)
        return ACTION_PASS if done.value >= wanted else TICKS_PER_STROKE

    def strokes(self, world: c_void_p) -> list[tuple[int, int]]:
        return self.heard.get(world.value or 0, [])


@contextmanager
def open_rules(thorp: Thorp, bell: Bell) -> Iterator[c_void_p]:
    rules = HANDLE()
    thorp("rules_create", None, byref(rules))
    try:
        action = ActionDef(size=sizeof(ActionDef), name=b"ring", state_size=sizeof(c_int32),
                           start=bell.callback, wake=bell.callback)
        thorp("rules_add_action", rules, byref(action))
        text = json.dumps(CONTENT).encode()
        thorp("rules_add_file", rules, b"bell.json", text, len(text))
        thorp("rules_finish", rules)
        yield rules
    finally:
        thorp("rules_destroy", rules)


@contextmanager
def open_world(thorp: Thorp, rules: c_void_p, save: bytes | None = None) -> Iterator[c_void_p]:
    definition, world = WorldDef(), HANDLE()
    thorp("world_def_init", byref(definition), sizeof(definition))
    definition.rules = rules
    if save:
        thorp("world_load", byref(definition), save, len(save), byref(world))
    else:
        text = json.dumps(SCENARIO).encode()
        definition.scenario, definition.scenario_size = text, len(text)
        thorp("world_create", byref(definition), byref(world))
    try:
        yield world
    finally:
        thorp("world_destroy", world)


def play(thorp: Thorp, stack: ExitStack) -> bool:
    bell = Bell(thorp)
    rules = stack.enter_context(open_rules(thorp, bell))
    world = stack.enter_context(open_world(thorp, rules))
    while not bell.strokes(world) and thorp("world_tick", world) < 1000:
        thorp("world_step", world, 1)
    why = json.loads(thorp.take_bytes("world_explain", world, thorp("world_find", world, b"sam")))
    print(f"Saving while Sam is at {why['at']}, in the action {why['action']} of {why['goal']!r}.")

    copy = stack.enter_context(open_world(thorp, rules, thorp.take_bytes("world_save", world)))
    for name, each in ("original", world), ("copy", copy):
        thorp("world_step", each, 2 * TICKS_PER_STROKE)
        strokes = ", ".join(f"{stroke} at tick {tick}" for tick, stroke in bell.strokes(each))
        print(f"The {name} rang stroke {strokes}; digest {thorp('world_digest', each):016x}.")
    return bool(thorp("world_digest", world) == thorp("world_digest", copy))


def main() -> None:
    path = sys.argv[1] if len(sys.argv) > 1 else ctypes.util.find_library("thorp")
    if not path:
        sys.exit("libthorp is not installed. Give its path, such as build/libthorp.so.")
    try:
        with ExitStack() as stack:
            same = play(Thorp(path), stack)
    except (OSError, ThorpError) as error:
        sys.exit(str(error))
    print("They agree." if same else "They differ.")
    sys.exit(0 if same else 1)


if __name__ == "__main__":
    main()
