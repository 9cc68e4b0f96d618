"""Reads bindings/api.json for the generators of raw layers, and writes or checks what they make.

scripts/generate-bindings runs each bindings/NAME/generate_NAME.py with this module on its path.
"""
from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

ROOT = Path(__file__).resolve().parents[2]
DESCRIPTION = ROOT / "bindings/api.json"
# C folds their floor into y. Each binding takes it out again.
FLOORED = {"thorp_cell", "thorp_rect"}
NOTICE = "Written by scripts/generate-bindings. Do not edit."


@dataclass
class Type:
    c: str  # as the header spells it
    base: str  # without pointers, `const` or an array's size, such as "int32_t" or "thorp_cell"
    kind: str  # of the base: void, bool, char, integer, struct, handle (opaque) or callback
    pointers: int = 0
    const: bool = False  # of the base
    count: int = 0  # the elements of an array

    @property
    def is_text(self) -> bool:
        return self.kind == "char" and self.pointers == 1 and self.const


@dataclass
class Value:
    """A parameter, or a result, whose name is empty."""
    name: str
    type: Type
    # A pointer is "in", "out", "in_out", an "array" for Thorp to fill, or the "error". A number may
    # be the "sizeof", "capacity" or "length" in bytes of the parameter in `of`. All else is "in".
    role: str = "in"
    of: str = ""
    nullable: bool = False
    freed_by: str = ""  # set if the caller owns what it receives; any other pointer is borrowed


@dataclass
class Function:
    """A function or a callback. A callback in a struct is named STRUCT_FIELD."""
    name: str
    header: str
    doc: str
    result: Value
    parameters: list[Value]
    variadic: bool = False


@dataclass
class Field:
    name: str
    type: Type
    doc: str
    offset: dict[str, int]  # in bytes, for "native" (64 bits) and "wasm32"


@dataclass
class Struct:
    name: str
    header: str
    doc: str
    size: dict[str, int]
    fields: list[Field]


@dataclass
class Constant:
    name: str
    value: int
    doc: str


@dataclass
class Enum:
    name: str  # empty for constants that merely stand together
    header: str
    doc: str
    constants: list[Constant]


@dataclass
class Argument:
    """A key of a command. thorp/batch.h has a call for each type."""
    name: str
    # integer, decimal, bool, text, cell, rect, "name" (in `section`), "word" (one of `words`),
    # "entity" (an id or a label), or "host_value" (64 bits).
    type: str
    form: str  # "one", "list", or "map" from the names in `section` to values of the type
    required: bool
    doc: str
    section: str = ""
    words: list[str] = field(default_factory=list)


@dataclass
class Command:
    name: str
    doc: str
    arguments: list[Argument]  # the required ones first


@dataclass
class Event:
    name: str
    code: int
    doc: str


@dataclass
class Api:
    version: str
    libraries: dict[str, str]  # by header
    aliases: dict[str, str]  # such as thorp_id, for uint64_t
    handles: list[str]
    enums: list[Enum]
    structs: list[Struct]  # each after those that it holds
    callbacks: list[Function]
    functions: list[Function]
    sections: list[str]
    commands: list[Command]
    events: list[Event]


def _build(kind: Any, value: Any) -> Any:
    if get_origin(kind) is list:
        return [_build(get_args(kind)[0], item) for item in value]
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{name: _build(hints[name], member) for name, member in value.items()})
    return value


def load(libraries: set[str] | None = None) -> Api:
    """The description, or the part that is in `libraries`, such as {"thorp", "thorp_files"}."""
    whole = json.loads(DESCRIPTION.read_text("utf-8"))
    del whole["notice"]
    wanted = libraries or set(whole["libraries"].values())
    for key in "enums", "structs", "callbacks", "functions":
        whole[key] = [item for item in whole[key] if whole["libraries"][item["header"]] in wanted]
    api: Api = _build(Api, whole)
    return api


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel_case(name: str) -> str:
    return name[0].lower() + pascal_case(name)[1:]


def write(path: Path, text: str) -> None:
    """Writes a generated file. With --check it only exits with an error if the file differs."""
    if path.exists() and path.read_text("utf-8") == text:
        return
    if "--check" in sys.argv:
        sys.exit(f"{path.relative_to(ROOT)} is out of date; run scripts/generate-bindings.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
