"""A world: making it, stepping it, commanding it, reading it and saving it."""
from __future__ import annotations

import ctypes
import json
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from . import raw
from ._calls import deferring_interrupt, guarded, raising_failures
from ._commands import Commands
from ._encoding import (Argument, Cell, CellLike, FilePath, Json, Record, Rect, RectLike, Target, cell, cell_from,
                        decode, file_path, fill, integer, rect, rect_from, take_bytes, text, write_command, wrong_type)
from ._entity import Entity
from ._errors import NotFoundError, must
from ._handles import Handle
from ._records import Room, Structure, ZoneCell
from ._rules import STOCK, Rules
from ._saves import unpack
from ._scenario import Scenario

_LONGEST_SLICE = 600  # ticks between looks at Ctrl-C and at failed callbacks
_USUAL_COUNT = 64
_worlds: weakref.WeakValueDictionary[int, World] = weakref.WeakValueDictionary()


def world_at(address: int) -> World | None:
    world = _worlds.get(address)
    return world if world and world._handle.pointer.value == address else None


@dataclass(frozen=True)
class Event:
    """The reference lists the types, and what each puts in these members."""
    tick: int
    type: str
    code: int  # an EventCode
    name: str | None
    action: str | None
    detail: str | None
    subject: Entity | None
    other: Entity | None
    at: Cell
    area: Rect
    amount: int
    sequence: int


class Batch(Commands[None]):
    """Commands that run together when the `with` block ends. `made` then has what each created, or None."""

    def __init__(self) -> None:
        self.made: list[Entity | None] = []
        self._handle = Handle("the batch", raw.batch_destroy)
        must(raw.batch_create, None, self._handle.pointer)

    def _give(self, command: str, arguments: list[Argument]) -> None:
        with self._handle.changing() as pointer:
            write_command(pointer, command, arguments)

    def _run(self, world: World) -> None:
        with self._handle.changing() as batch, world._handle.changing() as pointer:
            try:
                must(raw.world_run_batch, pointer, batch)
            finally:
                entry = raw.BatchEntry()
                while raw.batch_describe(batch, len(self.made), entry, ctypes.sizeof(entry)):
                    self.made.append(world._entity_or_none(entry.made))


def _define(rules: Rules) -> raw.WorldDef:
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "Rules", rules)
    definition = raw.WorldDef()
    raw.world_def_init(definition, ctypes.sizeof(definition))
    definition.rules = rules._pointer
    return definition


def _set_terrain(definition: raw.WorldDef, terrain: Sequence[Sequence[int]]) -> None:
    rows = terrain.tolist() if hasattr(terrain, "tolist") else terrain
    if len({len(row) for row in rows}) != 1:
        raise ValueError("terrain must be rows of one length")
    cells = b"".join(bytes(list(row)) for row in rows)
    definition.terrain = (ctypes.c_uint8 * len(cells)).from_buffer_copy(cells)
    definition.width, definition.height = len(rows[0]), len(rows)


class World(Commands[Entity]):
    """A town. The engine's commands are its methods, and raise RefusedError if they cannot run.

    Without a `scenario` or `terrain`, it starts as the content says. `terrain` is rows of numbers in
    rules.names("terrain"), counted from 1. With `steward`, the town plays itself. A scenario's "mods", "seed"
    and "steward" stand in for the arguments that are not given.
    """

    def __init__(self, rules: Rules | None = None, *, seed: int | None = None,
                 scenario: FilePath | Mapping[str, Any] | None = None,
                 terrain: Sequence[Sequence[int]] | None = None, steward: bool | None = None) -> None:
        start = Scenario(scenario)
        rules = Rules(STOCK, *start.mods) if rules is None else rules
        definition = _define(rules)
        definition.seed = integer(start.seed if seed is None else seed, "seed", 64, signed=False)
        if terrain is not None:
            _set_terrain(definition, terrain)
        if scenario is not None:
            definition.scenario = ctypes.cast(ctypes.c_char_p(start.content), ctypes.c_void_p)
            definition.scenario_size, definition.scenario_path = len(start.content), start.path
        self._make(rules, raw.world_create, definition)
        if start.steward if steward is None else steward:
            self.steward = True

    def _make(self, rules: Rules, function: Callable[..., int], *arguments: object) -> None:
        self._begin(rules, raw.world_destroy)
        with raising_failures():
            must(function, *arguments, self._handle.pointer)
        _worlds[self._handle.pointer.value or 0] = self

    def _begin(self, rules: Rules, destroy: Callable[[ctypes.c_void_p], None] | None) -> None:
        self._rules = rules
        self._handle = Handle("the world", destroy, needs=rules._handle)
        self._last_count = _USUAL_COUNT
        self._inspector: Handle | None = None
        self.events: list[Event] = []
        """Those of the last step, as far as it came."""

    @classmethod
    def load(cls, save: FilePath | bytes, rules: Rules | None = None) -> World:
        """Continues a save, compressed or not. Without `rules`, it runs under the content that it carries."""
        content = unpack(save) if isinstance(save, bytes) else take_bytes(raw.save_read, file_path(save))
        rules = Rules(content) if rules is None else rules
        definition = _define(rules)
        world = cls.__new__(cls)
        world._make(rules, raw.world_load, definition, content, len(content))
        return world

    def save(self, path: FilePath, *, replace: bool = False) -> None:
        """Whole or not at all. It replaces only an earlier save of this town, or with `replace` any save."""
        with self._handle.reading() as pointer:
            must(raw.save_write, file_path(path), pointer, raw.SAVE_REPLACE if replace else 0)

    def to_bytes(self) -> bytes:
        with self._handle.reading() as pointer:
            return take_bytes(raw.world_save, pointer)

    def __reduce__(self) -> Any:
        raise TypeError("a world cannot be copied or pickled; use World.load(world.to_bytes(), world.rules)")

    def close(self) -> None:
        """Frees it now, instead of when the last reference goes."""
        self._handle.close()
        if self._inspector:
            self._inspector.close()

    def __enter__(self) -> World:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def step(self, ticks: int = 1) -> list[Event]:
        """Sixty ticks are a second at normal speed. A callback's exception is raised here, within 600 ticks."""
        if integer(ticks, "ticks") < 0:
            raise ValueError("ticks must be 0 or more")
        with self._handle.alone("step"):
            self.events = []
            end = self.tick + ticks
            while self.tick < end:
                with deferring_interrupt(), self._handle.changing() as pointer:
                    self._step_slice(pointer, min(end, self.tick + _LONGEST_SLICE))
            return self.events

    def _step_slice(self, pointer: ctypes.c_void_p, until: int) -> None:
        if raw.steward_is_appointed(pointer):
            must(raw.steward_play, pointer, _carry, pointer)
            until = min(until, raw.steward_next_turn(pointer))
        must(raw.world_step, pointer, until - raw.world_tick(pointer))
        each, index = raw.Event(), 0
        while raw.world_event(pointer, index, each, ctypes.sizeof(each)):
            self.events.append(Event(
                each.tick, decode(each.type_address) or "", each.code, decode(each.name_address),
                decode(each.action_address), decode(each.detail_address), self._entity_or_none(each.subject),
                self._entity_or_none(each.other), cell_from(each.at), rect_from(each.area), each.amount,
                each.sequence))
            index += 1
        if self._inspector:
            must(raw.inspector_serve, self._inspector.pointer, pointer, 0)

    def inspect(self, port: int = 0) -> str:
        """Lets a browser on this machine look in, and returns the address.

        From then on each step answers the browser. While not stepping, go on calling this.
        """
        with self._handle.alone("inspect"), self._handle.reading() as pointer:
            inspector = self._inspector or Handle("the inspector", raw.inspector_destroy)
            must(raw.inspector_serve, inspector.pointer, pointer, integer(port, "port"))
            self._inspector = inspector
            return decode(raw.inspector_address(inspector.pointer)) or ""

    def _give(self, command: str, arguments: list[Argument]) -> Entity:
        with self.batch() as batch:
            batch._give(command, arguments)
        return batch.made[0] or Entity(self, 0)

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Many commands in one call. One that is refused does not stop the rest, and the first is raised."""
        batch = Batch()
        try:
            yield batch
            batch._run(self)
        finally:
            batch._handle.close()

    def _read(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._handle.reading() as pointer:
            return function(pointer, *arguments)

    def _report(self, function: Callable[..., int]) -> Json:
        with self._handle.reading() as pointer:
            report: Json = json.loads(take_bytes(function, pointer))
        return report

    def _entity_or_none(self, id: int) -> Entity | None:
        return Entity(self, id) if id else None

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def tick(self) -> int:
        return int(self._read(raw.world_tick))

    @property
    def digest(self) -> str:
        """Equal for equal worlds, on every machine; as `thorp run` prints it."""
        return f"{self._read(raw.world_digest):016x}"

    @property
    def steward(self) -> bool:
        return bool(self._read(raw.steward_is_appointed))

    @steward.setter
    def steward(self, appointed: bool) -> None:
        with self._handle.changing() as pointer:
            must(raw.steward_appoint, pointer, bool(appointed))

    @property
    def town(self) -> raw.Town:
        """The map's size, the date and the population."""
        town = raw.Town()
        self._read(raw.world_town, town, ctypes.sizeof(town))
        return town

    def entity(self, target: Target) -> Entity:
        """By its label or its id."""
        if not isinstance(target, str):
            return Entity(self, integer(target, "an id", 64, signed=False))
        id = self._read(raw.world_find, text(target, "label"))
        if not id:
            raise NotFoundError(f'nothing has the label "{target}"')
        return Entity(self, id)

    def entities(self, kind: raw.EntityKind = raw.EntityKind.CREATURE) -> Iterator[Entity]:
        id, kind = 0, raw.EntityKind(kind)
        while id := self._read(raw.world_next, kind, id):
            yield Entity(self, id)

    def poses(self) -> ctypes.Array[raw.Pose]:
        """Where every creature is. Like `view` and `terrain`, a new buffer that numpy.asarray does not copy."""
        with self._handle.reading() as pointer:
            size = ctypes.sizeof(raw.Pose)
            poses = fill(raw.Pose, lambda out, room: raw.world_poses(pointer, out, room, size), self._last_count)
            self._last_count = len(poses)
        return poses

    def bounds(self, floor: int = 0) -> Rect:
        """All of one floor, for the methods that take an area. They take the surface by default."""
        town = self.town
        if not 0 <= integer(floor, "floor") < town.floors:
            raise ValueError(f"floor must be from 0 to {town.floors - 1}, not {floor}")
        return Rect(0, 0, town.width, town.height, floor)

    def _area(self, area: RectLike | None) -> raw.Rect:
        return rect(self.bounds() if area is None else area, "area")

    def _within(self, area: RectLike | None, function: Callable[..., int],
                record: type[Record]) -> ctypes.Array[Record]:
        with self._handle.reading() as pointer:
            within, size = self._area(area), ctypes.sizeof(record)
            return fill(record, lambda out, room: function(pointer, within, out, room, size), _USUAL_COUNT)

    def view(self, area: RectLike | None = None) -> ctypes.Array[raw.Entity]:
        """The creatures, buildings, piles and plants in an area."""
        return self._within(area, raw.world_view, raw.Entity)

    def structures(self, area: RectLike | None = None) -> list[Structure]:
        """What is built or ordered cell by cell, row by row, with a cell's floor first."""
        return [Structure._from(self, each) for each in self._within(area, raw.world_structures, raw.Structure)]

    def rooms(self, area: RectLike | None = None) -> list[Room]:
        """Those that have a cell in the area."""
        return [Room._from(self, each) for each in self._within(area, raw.world_rooms, raw.Interior)]

    def room_at(self, at: CellLike) -> Room | None:
        found = raw.Interior()
        is_room = self._read(raw.world_room_at, cell(at, "at"), found, ctypes.sizeof(found))
        return Room._from(self, found) if is_room else None

    def zone_cells(self, area: RectLike | None = None) -> list[ZoneCell]:
        """Allowed areas overlap other zones, so a cell can come more than once."""
        return [ZoneCell._from(self, each) for each in self._within(area, raw.world_zone_cells, raw.ZoneCell)]

    def terrain(self, area: RectLike | None = None) -> memoryview:
        """Numbers in "terrain", indexed [y, x]; 0 off the map."""
        within = self._area(area)
        if not (1 <= within.width <= raw.NAV_MAX_SIDE and 1 <= within.height <= raw.NAV_MAX_SIDE):
            raise ValueError(f"the area's sides must be from 1 to {raw.NAV_MAX_SIDE}")
        cells = (ctypes.c_uint8 * (within.width * within.height))()
        self._read(raw.world_copy_terrain, within, cells, len(cells))
        return memoryview(cells).cast("B").cast("B", (within.height, within.width))

    def stock(self, goods: str) -> int:
        """How many the town has of an item, or of all with a tag."""
        return int(self._read(raw.world_stock, 0, self.rules.number("goods", goods)))

    def attribute(self, name: str) -> int:
        return int(self._read(raw.world_attribute, 0, self.rules.number("attributes", name)))

    def status_left(self, name: str) -> int:
        return int(self._read(raw.world_status_left, 0, self.rules.number("statuses", name)))

    def building_at(self, at: CellLike) -> Entity | None:
        return self._entity_or_none(self._read(raw.world_building_at, cell(at, "at")))

    def is_connected(self, start: CellLike, end: CellLike) -> bool:
        return bool(self._read(raw.world_connected, cell(start, "start"), cell(end, "end")))

    def is_line_open(self, start: CellLike, end: CellLike) -> bool:
        return bool(self._read(raw.world_line_is_open, cell(start, "start"), cell(end, "end")))

    def chunk(self, name: str) -> bytes:
        """The host's own bytes, which are saved with the world; empty if there are none."""
        size = ctypes.c_size_t()
        with self._handle.reading() as pointer:
            address = raw.world_chunk(pointer, text(name, "name"), size)
            return ctypes.string_at(address, size.value) if address else b""

    def set_chunk(self, name: str, content: bytes) -> None:
        content = memoryview(content).tobytes()
        with self._handle.changing() as pointer:
            must(raw.world_set_chunk, pointer, text(name, "name"), content, len(content))

    def summary(self) -> Json:
        """What `thorp run --json` prints. It visits every creature."""
        return self._report(raw.world_summary)

    def overview(self) -> Json:
        """The part of the summary that costs the same in a town of any size."""
        return self._report(raw.world_overview)

    def chronicle(self) -> Json:
        return self._report(raw.world_chronicle)

    def watch(self, on: bool = True) -> None:
        """Looks for follies, which become events and counts in the summary. It is slow, and changes no digest."""
        with self._handle.alone("watch"):
            self._read(raw.world_watch, bool(on))

    def audit(self) -> None:
        """Raises ThorpError if one of the engine's invariants is broken."""
        with self._handle.reading() as pointer:
            must(raw.world_audit, pointer)


_carry = raw.StewardCourier(guarded(lambda world, command, error: raw.world_command(world, command, None, error),
                                    raw.ERROR_REFUSED))
