"""Copies of what is built cell by cell, of rooms, zones and lots, with names for numbers."""
from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import raw
from ._encoding import Cell, Rect, cell_from, rect_from

if TYPE_CHECKING:
    from ._entity import Entity
    from ._world import World


@dataclass(frozen=True)
class Structure:
    """A floor, wall, door or piece of furniture in one cell."""
    at: Cell
    type: str
    layer: raw.Layer
    state: raw.BuildingState
    item: str | None  # that it is made of
    material: str | None
    quality: int
    faction: int
    job: Entity | None  # that builds or demolishes it
    building: Entity | None  # through which furniture is used

    @classmethod
    def _from(cls, world: World, found: raw.Structure) -> Structure:
        name = world.rules.name
        return cls(cell_from(found.at), name("structures", found.type) or "", raw.Layer(found.layer),
                   raw.BuildingState(found.state), name("items", found.item), name("materials", found.material),
                   found.quality, found.faction, world._entity_or_none(found.job),
                   world._entity_or_none(found.building))


@dataclass(frozen=True)
class Room:
    """A space that walls, doors and rock enclose."""
    at: Cell  # its first cell, which tells it from others
    bounds: Rect
    cells: int
    role: str | None
    owner: Entity | None
    quality: int  # from 0 to 100
    warmth: int

    @classmethod
    def _from(cls, world: World, found: raw.Interior) -> Room:
        return cls(cell_from(found.at), rect_from(found.bounds), found.cells,
                   world.rules.name("room_roles", found.role), world._entity_or_none(found.owner), found.quality,
                   found.warmth)


@dataclass(frozen=True)
class ZoneCell:
    at: Cell
    zone: Entity
    purpose: raw.ZonePurpose
    priority: int

    @classmethod
    def _from(cls, world: World, found: raw.ZoneCell) -> ZoneCell:
        return cls(cell_from(found.at), world.entity(found.zone), raw.ZonePurpose(found.purpose), found.priority)


@dataclass(frozen=True)
class Lot:
    """Units of one item that are alike."""
    item: str
    count: int
    material: str | None
    quality: int  # from 0 to 5
    wear: float  # from 0 to 1
    spoils_at: int | None  # a tick
    liquid: str | None
    filled: int
    maker: Entity | None

    @classmethod
    def _from(cls, world: World, found: raw.Lot) -> Lot:
        name = world.rules.name
        return cls(name("items", found.item) or "", found.count, name("materials", found.material), found.quality,
                   found.wear / 1000, found.spoils_at or None, name("items", found.liquid), found.filled,
                   world._entity_or_none(found.maker))
