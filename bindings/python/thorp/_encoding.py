"""Checks Python's values on their way to C, where ctypes would cut them short, and copies C's on their way back."""
from __future__ import annotations

import ctypes
import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple, SupportsIndex, TypeVar

from . import raw
from ._errors import must


class Cell(NamedTuple):
    """x grows eastward and y southward, and floors count down from the surface."""
    x: int
    y: int
    floor: int = 0


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    floor: int = 0


CellLike = Sequence[int]
RectLike = Sequence[int]
Target = SupportsIndex | str  # an entity, its id or its label
Json = dict[str, Any]
FilePath = str | os.PathLike[str]
Argument = tuple[str, str, str, Any]  # a command's key, its type and form as in api.json, and its value
Record = TypeVar("Record", bound=ctypes.Structure)


def wrong_type(what: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {wanted}, not {type(value).__name__}")


def integer(value: Any, what: str, bits: int = 32, signed: bool = True) -> int:
    if not hasattr(type(value), "__index__"):
        raise wrong_type(what, "an integer", value)
    number = operator.index(value)
    least = -2 ** (bits - 1) if signed else 0
    if not least <= number < least + 2 ** bits:
        raise OverflowError(f"{what} must be from {least} to {least + 2 ** bits - 1}, not {number}")
    return number


def text(value: object, what: str) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(what, "a str", value)
    if "\0" in value:
        raise ValueError(f"{what} has a null character")
    return value.encode()


def file_path(value: FilePath) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError("the path has a null character")
    return encoded


def _integers(value: Any, what: str, form: str) -> list[int]:
    if isinstance(value, (str, bytes, set, Mapping)) or not hasattr(value, "__len__"):
        raise wrong_type(what, form, value)
    if len(value) not in (form.count(","), form.count(",") + 1):
        raise ValueError(f"{what} must be {form}, not {value!r}")
    return [integer(each, f"each part of {what}") for each in value]


def _halves(place: Cell | Rect, what: str) -> tuple[int, int]:
    """Of C's y, in which a row north of the map borrows from the floor."""
    if not 0 <= place.floor < raw.MAX_FLOORS:
        raise ValueError(f"the floor of {what} must be from 0 to {raw.MAX_FLOORS - 1}, not {place.floor}")
    return integer(place.y, f"the y of {what}", 16), place.floor - (place.y < 0)


def cell(value: CellLike | raw.Cell, what: str) -> raw.Cell:
    if isinstance(value, raw.Cell):
        return value
    at = Cell(*_integers(value, what, "(x, y[, floor])"))
    return raw.Cell(at.x, *_halves(at, what))


def rect(value: RectLike | raw.Rect, what: str) -> raw.Rect:
    if isinstance(value, raw.Rect):
        return value
    area = Rect(*_integers(value, what, "(x, y, width, height[, floor])"))
    return raw.Rect(area.x, *_halves(area, what), area.width, area.height)


def cell_from(at: raw.Cell | raw.Rect) -> Cell:
    return Cell(at.x, at.y, at.floor + (at.y < 0))


def rect_from(area: raw.Rect) -> Rect:
    return Rect(area.x, area.y, area.width, area.height, cell_from(area).floor)


def document(value: Mapping[str, Any]) -> bytes:
    def plain(other: Any) -> Any:
        if hasattr(other, "tolist"):  # NumPy's numbers and arrays
            return other.tolist()
        if isinstance(other, Mapping):
            return dict(other)
        raise wrong_type("a value in a mod or scenario", "one that JSON has", other)

    return json.dumps(value, allow_nan=False, default=plain).encode()


def _write_one(batch: ctypes.c_void_p, key: bytes | None, type_: str, value: Any, what: str) -> None:
    if type_ in ("text", "name", "word") or (type_ == "entity" and isinstance(value, str)):
        raw.batch_text(batch, key, text(value, what))
    elif type_ == "cell":
        raw.batch_cell(batch, key, cell(value, what))
    elif type_ == "rect":
        raw.batch_rect(batch, key, rect(value, what))
    elif type_ == "bool":
        if value not in (False, True):
            raise wrong_type(what, "a bool", value)
        raw.batch_bool(batch, key, bool(value))
    elif type_ == "decimal":
        if not isinstance(value, Real):
            raise wrong_type(what, "a number", value)
        raw.batch_decimal(batch, key, integer(round(float(value) * 1_000_000), f"{what} in millionths", 64))
    else:
        raw.batch_integer(batch, key, integer(value, what, 64))


def _with_floor_apart(arguments: list[Argument]) -> list[Argument]:
    """The engine takes a rectangle's floor as a key beside it."""
    given = {key: value for key, _, _, value in arguments}
    if given.get("rect") is None or not (area := rect_from(rect(given["rect"], "rect"))).floor:
        return arguments
    if given["floor"] not in (None, area.floor):
        raise ValueError("the rect is on another floor than `floor` says")
    given.update(rect=area[:4], floor=area.floor)
    return [(key, type_, form, given[key]) for key, type_, form, _ in arguments]


def write_command(batch: ctypes.c_void_p, command: str, arguments: list[Argument]) -> None:
    raw.batch_begin(batch, command.encode())
    for key, type_, form, value in _with_floor_apart(arguments):
        if value is None:
            continue
        if form == "one":
            _write_one(batch, key.encode(), type_, value, key)
        elif form == "list":
            if isinstance(value, str) or not isinstance(value, Iterable):
                raise wrong_type(key, "a list", value)
            raw.batch_open_list(batch, key.encode())
            for each in value:
                _write_one(batch, None, type_, each, f"each of {key}")
            raw.batch_close(batch)
        else:
            if not isinstance(value, Mapping):
                raise wrong_type(key, "a dict", value)
            raw.batch_open_map(batch, key.encode())
            for name, each in value.items():
                _write_one(batch, text(name, f"a key of {key}"), type_, each, f"{key}[{name!r}]")
            raw.batch_close(batch)
    must(raw.batch_end, batch)


def decode(value: bytes | int | None) -> str | None:
    """A string that C gave, or the one at an address."""
    if isinstance(value, int):
        value = ctypes.string_at(value) if value else None
    return None if value is None else value.decode(errors="replace")


def take_bytes(function: Callable[..., int], *arguments: object) -> bytes:
    """Calls a function whose last parameters are bytes to free and the error."""
    answer = raw.Bytes()
    try:
        must(function, *arguments, answer)
        return ctypes.string_at(answer.data, answer.size)
    finally:
        raw.bytes_free(answer)


def json_value(pointer: int | None) -> Any:
    return json.loads(take_bytes(raw.json_write, None, pointer))


def fill(record: type[Record], call: Callable[[ctypes.Array[Record], int], int], guess: int) -> ctypes.Array[Record]:
    """For a call that returns how many there are, and writes as many as it has room for."""
    room = (record * guess)()
    count = call(room, guess)
    if count < 0:
        raise MemoryError
    if count <= guess:
        return (record * count).from_buffer(room)
    room = (record * count)()
    call(room, count)
    return room
