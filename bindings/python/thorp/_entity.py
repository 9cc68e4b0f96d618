"""One thing in a world, read by name instead of by number."""
from __future__ import annotations

import ctypes
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import raw
from ._encoding import Cell, Json, Rect, cell_from, decode, fill, integer, rect_from, take_bytes, text
from ._errors import NotFoundError
from ._records import Lot

if TYPE_CHECKING:
    from ._world import World

_SECTIONS = {raw.CREATURE: "kinds", raw.BUILDING: "buildings", raw.JOB: "jobs", raw.PLANT: "plants"}
_LONGEST_ROUTE = 256
_USUAL_ITEMS = 64


class Entity:
    """A creature, building, pile, job or plant, as it is now. Reading one that is gone raises NotFoundError."""
    __slots__ = ("world", "id")

    def __init__(self, world: World, id: int) -> None:
        self.world = world
        self.id = integer(id, "an id", 64, signed=False)

    def __index__(self) -> int:
        return self.id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and other.id == self.id and other.world is self.world

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Entity {self.id}>"

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self.world._handle.reading() as pointer:
            self.record  # the engine answers 0 for what is gone
            return function(pointer, self.id, *arguments)

    @property
    def record(self) -> raw.Entity:
        """All of thorp_entity, with names as numbers."""
        record = raw.Entity()
        if not self.world._read(raw.world_entity, self.id, record, ctypes.sizeof(record)):
            raise NotFoundError(f"entity {self.id} is gone, or never was")
        return record

    @property
    def exists(self) -> bool:
        return bool(self.world._read(raw.world_entity, self.id, raw.Entity(), ctypes.sizeof(raw.Entity)))

    @property
    def kind(self) -> raw.EntityKind:
        return raw.EntityKind(raw.id_kind(self.id))

    @property
    def label(self) -> str | None:
        """The `id` that a command or scenario gave it."""
        return decode(self.world._read(raw.world_label, self.id))

    @property
    def type(self) -> str | None:
        """Its name in the content, such as "citizen" or "barn"."""
        number = self.record.type
        return self.world.rules.name(_SECTIONS.get(self.kind, ""), number)

    @property
    def name(self) -> str | None:
        with self.world._handle.reading():
            return decode(self.record.name_address)

    @property
    def at(self) -> Cell:
        return cell_from(self.record.area)

    @property
    def area(self) -> Rect:
        return rect_from(self.record.area)

    @property
    def goal(self) -> str | None:
        return self.world.rules.name("goals", self.record.goal)

    @property
    def job(self) -> Entity | None:
        job = self._ask(raw.world_job_of)
        return Entity(self.world, job) if job else None

    @property
    def route(self) -> list[Cell]:
        """The cells that it has yet to enter, as far as they are planned."""
        cells = fill(raw.Cell, lambda out, room: int(self._ask(raw.world_route, out, room)), _LONGEST_ROUTE)
        return [cell_from(each) for each in cells]

    @property
    def inventory(self) -> dict[str, int]:
        size = ctypes.sizeof(raw.Holding)
        with self.world._handle.reading():
            held = fill(raw.Holding, lambda out, room: int(self._ask(raw.world_inventory, out, room, size)),
                        _USUAL_ITEMS)
        return {self.world.rules.name("items", each.item) or "": each.count for each in held if each.count}

    @property
    def lots(self) -> list[Lot]:
        size = ctypes.sizeof(raw.Lot)
        with self.world._handle.reading():
            held = fill(raw.Lot, lambda out, room: int(self._ask(raw.world_lots, out, room, size)), _USUAL_ITEMS)
        return [Lot._from(self.world, each) for each in held]

    def need(self, name: str) -> float:
        """From 0 to 100."""
        thousandths: int = self._ask(raw.world_need, self.world.rules.number("needs", name))
        if thousandths < 0:
            raise NotFoundError(f'entity {self.id} has no need "{name}"')
        return thousandths / 1000

    def attribute(self, name: str) -> int:
        return int(self._ask(raw.world_attribute, self.world.rules.number("attributes", name)))

    def status_left(self, name: str) -> int:
        """The ticks until the status runs out, FOREVER, or 0 if it does not hold."""
        return int(self._ask(raw.world_status_left, self.world.rules.number("statuses", name)))

    def slot(self, name: str) -> raw.Claim | None:
        claim = raw.Claim()
        return claim if self._ask(raw.world_slot, text(name, "slot"), claim, ctypes.sizeof(claim)) else None

    def random(self, bound: int, purpose: str = "", draw: int = 0) -> int:
        """Below `bound`, and the same for one seed, tick, entity, purpose and draw, so callbacks may use it."""
        if integer(bound, "bound") < 1:
            raise ValueError("bound must be at least 1")
        return int(self.world._read(raw.world_random, self.id, text(purpose, "purpose"), integer(draw, "draw"), bound))

    def explain(self) -> Json:
        """All that `thorp why --json` gives. It also tells why a creature died."""
        with self.world._handle.reading() as pointer:
            explanation: Json = json.loads(take_bytes(raw.world_explain, pointer, self.id))
        return explanation

    def why(self, everything: bool = False) -> str:
        """The goals on offer to a creature, a line each, or with `everything` all of them; else its one reason."""
        facts = self.explain()
        lines = [facts["reason"]] if facts.get("reason") else []
        for goal in sorted(facts.get("goals", []), key=lambda each: bool(each["state"] != "running")):
            if everything or goal["priority"] or goal["state"] == "running":
                lines.append(f'{goal["goal"]}: {goal["state"]}' + (f'; {goal["reason"]}' if goal.get("reason") else ""))
        return "\n".join(lines)
