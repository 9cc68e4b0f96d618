"""Thorp, a colony-simulation engine: citizens with needs, goals, jobs and paths, who can say why."""
from . import raw
from ._encoding import Cell, Rect
from ._entity import Entity
from ._errors import (ArgumentError, ClosedError, ContentError, Diagnostic, FileError, NotFoundError, OccupiedError,
                      RefusedError, SaveError, ThorpError)
from ._host import FAIL, PASS, Action, ActionCall
from ._records import Lot, Room, Structure, ZoneCell
from ._rules import DELVE, STOCK, Rules
from ._world import Batch, Event, World
from .raw import FOREVER, BuildingState, ClaimType, EntityKind, EventCode, Layer, ZonePurpose

__version__ = raw.VERSION
__all__ = ["Action", "ActionCall", "ArgumentError", "Batch", "BuildingState", "Cell", "ClaimType", "ClosedError",
           "ContentError", "DELVE", "Diagnostic", "Entity", "EntityKind", "Event", "EventCode", "FAIL", "FOREVER",
           "FileError", "Layer", "Lot", "NotFoundError", "OccupiedError", "PASS", "Rect", "RefusedError", "Room",
           "Rules", "STOCK", "SaveError", "Structure", "ThorpError", "World", "ZoneCell", "ZonePurpose", "raw"]
